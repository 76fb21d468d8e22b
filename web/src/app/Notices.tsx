import { useEffect, useState } from "preact/hooks";
import { Button } from "../Button";
import { Message } from "../sheets/Message";
import { longWork, stop } from "../state/checker";
import { dismiss, notices, type PageNotice } from "../state/notices";
import { isHalted, resume } from "../state/pipeline";
import "./Notices.css";

/** A notice stays for this long, and for longer the more it says. */
const SHORTEST_MS = 6000;
const MS_A_CHARACTER = 60;

export function Notices() {
  const work = longWork.value;
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <Notice key={notice.text} notice={notice} />
      ))}
      {work && (
        <div class="toast">
          <span class="spread">Checking {work.file ?? "the sheets"}</span>
          <progress aria-label="Progress" {...(work.done === null ? {} : { value: work.done })} />
          <Button label="Stop" onClick={stop} />
        </div>
      )}
      {isHalted.value && (
        <div class="toast">
          <span class="spread">The check was stopped before its end.</span>
          <Button label="Check again" onClick={resume} />
        </div>
      )}
    </div>
  );
}

function Notice({ notice }: { notice: PageNotice }) {
  const [isHeld, setHeld] = useState(false);
  const close = () => {
    dismiss(notice);
  };
  useEffect(() => {
    const timer = isHeld ? undefined : setTimeout(close, SHORTEST_MS + notice.text.length * MS_A_CHARACTER);
    return () => {
      clearTimeout(timer);
    };
  }, [notice, isHeld]);
  const holding = (is: boolean) => () => {
    setHeld(is);
  };
  return (
    <div
      class="toast"
      onPointerMove={holding(true)}
      onPointerLeave={holding(false)}
      onFocusIn={holding(true)}
      onFocusOut={holding(false)}
    >
      <span class="spread">
        <Message text={notice.text} />
      </span>
      {notice.actions.map(({ label, run }) => (
        <Button
          key={label}
          label={label}
          onClick={() => {
            close();
            run();
          }}
        />
      ))}
      <Button label="×" kind="quiet" aria-label="Dismiss" onClick={close} />
    </div>
  );
}
