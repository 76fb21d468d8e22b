import { useLayoutEffect, useRef } from "preact/hooks";
import { hint, promptLine, runner } from "./promptLine";
import { Transcript, Working } from "./Transcript";
import "./Prompt.css";

export function Prompt() {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    line.current?.append(promptLine.dom);
  }, []);
  return (
    <section class="prompt panel" aria-label="Prompt">
      <div class="panel-head">
        <h2 class="spread">Try a line</h2>
        <Working runner={runner} />
      </div>
      <Transcript runner={runner} invitation="Type a game, a hand or a line of script. For more, type :help." />
      <div ref={line} class="prompt-line" data-own-undo />
      <p class="prompt-hint" role="status">
        {hint.value}
      </p>
    </section>
  );
}
