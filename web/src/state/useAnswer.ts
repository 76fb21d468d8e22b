import { useEffect, useState } from "preact/hooks";
import { isInterruption } from "../engine/Engine";
import type { Questions } from "../engine/protocol";
import { ask } from "./checker";

/** The library's reply, asked for again when the question or `basis` changes. The last one stays meanwhile. */
export function useAnswer<Name extends keyof Questions>(name: Name, fields: Questions[Name]["ask"], basis?: unknown) {
  const [last, setLast] = useState<{ question: string; reply: Questions[Name]["reply"] }>();
  const question = JSON.stringify(fields);
  useEffect(() => {
    let isWanted = true;
    ask(name, JSON.parse(question) as typeof fields).then(
      (reply) => {
        if (isWanted) setLast({ question, reply });
      },
      (error: unknown) => {
        if (isWanted) setLast(undefined);
        if (!isInterruption(error)) throw error;
      },
    );
    return () => {
      isWanted = false;
    };
  }, [name, question, basis]);
  return { reply: last?.reply, isCurrent: last?.question === question };
}
