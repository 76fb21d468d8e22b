import { useLayoutEffect, useRef } from "preact/hooks";
import { hint, openPrompt, session } from "./promptLine";
import { Transcript, Working } from "./Transcript";
import "./Prompt.css";

export function Prompt() {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (line.current ? openPrompt(line.current) : undefined), []);
  return (
    <section class="prompt panel" aria-label="Prompt">
      <div class="panel-head">
        <h2 class="spread">Try a line</h2>
        <Working session={session} />
      </div>
      <Transcript session={session} invitation="Type a game, a hand or a line of script. For more, type :help." />
      <div ref={line} class="prompt-line" />
      <p class="prompt-hint" role="status">
        {hint.value}
      </p>
    </section>
  );
}
