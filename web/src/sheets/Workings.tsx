import type { ShownWorking } from "../engine/protocol";
import { useAnswer } from "../state/useAnswer";
import type { Result } from "../state/results";
import { Scorecard } from "./Scorecard";
import "./Workings.css";

/** How the entries on a line come to their scores. */
export function Workings({ result, tab, line }: { result: Result; tab: number; line: number }) {
  const { reply: workings } = useAnswer("workings", { file: result.file.name, tab, line }, result.reading);
  // A bare figure has no working.
  if (!workings?.some(({ frames, lines }) => frames !== null || lines.length > 0)) return null;
  return (
    <section class="workings panel" aria-label="Working" tabIndex={0}>
      {workings.map((working, index) => (
        <WorkingView key={index} working={working} />
      ))}
    </section>
  );
}

export function WorkingView({ working: { name, heading, frames, lines } }: { working: ShownWorking }) {
  return (
    <div class="working">
      <h3>
        {name} <span class="soft">{heading}</span>
      </h3>
      {frames && <Scorecard frames={frames} />}
      {lines.length > 0 && <pre>{lines.join("\n")}</pre>}
    </div>
  );
}
