import { Button } from "../Button";
import type { Finding } from "../engine/protocol";
import { act, repair } from "../state/actions";
import { Sentence } from "./Message";
import "./Offers.css";

/** A button for each other way to read the sheet that the library offers. */
export function Offers({ finding }: { finding: Finding }) {
  return (
    <>
      {finding.offers.map(({ purpose, buttons }) => (
        <div key={purpose} class="offer">
          {purpose !== "" && (
            <p>
              <Sentence text={`${purpose}:`} />
            </p>
          )}
          {buttons.map((button) => (
            <Button
              key={button.label}
              label={<Sentence text={button.label} />}
              onClick={keepingFocus(() => act(button, finding))}
            />
          ))}
        </div>
      ))}
    </>
  );
}

/** `text` is the one that the finding is about. Null while the file is being checked again. */
export function RepairButton({ finding, text }: { finding: Finding; text: string | null }) {
  if (!finding.repair) return null;
  const { title, edit, is_sure } = finding.repair;
  const condition = is_sure ? "" : "If this figure is the mistake";
  if (!edit) {
    return (
      <p class="finding-advice">
        {condition ? `${condition}, in` : "In"} your workbook: <Sentence text={title} />
      </p>
    );
  }
  return (
    <div class="offer">
      {condition && <p>{condition}:</p>}
      <Button
        label={<Sentence text={title} />}
        kind={is_sure ? "primary" : undefined}
        disabled={text === null}
        onClick={keepingFocus(() => {
          if (text !== null) repair(finding, text);
        })}
      />
    </div>
  );
}

/** The button is about to go, and the keyboard's place should not go with it. */
function keepingFocus(run: () => unknown) {
  return () => {
    document.activeElement?.parentElement?.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
    return run();
  };
}
