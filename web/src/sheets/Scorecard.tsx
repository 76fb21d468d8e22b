import type { ShownWorking } from "../engine/protocol";
import "./Scorecard.css";

/** A game as it is kept at the lanes. An unfinished one ends in empty frames. */
export function Scorecard({ frames }: { frames: NonNullable<ShownWorking["frames"]> }) {
  return (
    <ol class="scorecard" aria-label="Scorecard">
      {frames.map(({ marks, total }, index) => (
        <li key={index} style={{ flexGrow: marks.length }}>
          <span class="scorecard-number">{index + 1}</span>
          <span class="scorecard-marks">
            {marks.map((mark, box) => (
              <span key={box}>{mark}</span>
            ))}
          </span>
          <span class="scorecard-total">{total}</span>
        </li>
      ))}
    </ol>
  );
}
