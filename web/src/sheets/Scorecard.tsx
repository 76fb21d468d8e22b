import type { Working } from "../engine/protocol";
import "./Scorecard.css";

const FRAMES = 10;

/** A game as it is kept at the lanes. An unfinished one ends in empty frames. */
export function Scorecard({ frames }: { frames: NonNullable<Working["frames"]> }) {
  return (
    <ol class="scorecard" aria-label="Scorecard">
      {Array.from({ length: FRAMES }, (_, index) => {
        const { marks, total } = frames[index] ?? { marks: [], total: null };
        const isLast = index === FRAMES - 1;
        return (
          <li key={index}>
            <span class="scorecard-number">{index + 1}</span>
            <span class="scorecard-marks">
              {Array.from({ length: isLast ? 3 : 2 }, (_, box) => (
                <span key={box}>{marks[box]}</span>
              ))}
            </span>
            <span class="scorecard-total">{total}</span>
          </li>
        );
      })}
    </ol>
  );
}
