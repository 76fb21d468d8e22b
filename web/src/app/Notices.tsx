import { longWork, stop } from "../state/desk";
import { dismiss, notices, type PageNotice } from "../state/notices";
import { isHalted, resume } from "../state/pipeline";
import "./Notices.css";

export function Notices() {
  const work = longWork.value;
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <Toast key={notice.text} notice={notice} />
      ))}
      {work && (
        <div class="toast panel">
          <span class="spread">Checking {work.file ?? "the sheets"}</span>
          <progress aria-label="Progress" {...(work.done === null ? {} : { value: work.done })} />
          <button type="button" class="button" onClick={stop}>
            Stop
          </button>
        </div>
      )}
      {isHalted.value && (
        <div class="toast panel">
          <span class="spread">The check was stopped before its end.</span>
          <button type="button" class="button" onClick={resume}>
            Check again
          </button>
        </div>
      )}
    </div>
  );
}

function Toast({ notice }: { notice: PageNotice }) {
  const { text, action } = notice;
  return (
    <div class="toast panel">
      <span class="spread">{text}</span>
      {action && (
        <button
          type="button"
          class="button"
          onClick={() => {
            dismiss(notice);
            action.run();
          }}
        >
          {action.label}
        </button>
      )}
      <button
        type="button"
        class="button quiet"
        aria-label="Dismiss"
        onClick={() => {
          dismiss(notice);
        }}
      >
        ×
      </button>
    </div>
  );
}
