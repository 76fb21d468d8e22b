import { Session, initSync } from "../../generated/kata.js";
import type { FromWorker, ToWorker } from "./messages";

/** Notices go in batches, since a message for each line of a script's output would freeze the page. */
const BATCH_MS = 50;

let session: Session | undefined;
let notices: string[] = [];
let lastBatch = 0;

function send(message: FromWorker): void {
  if (notices.length > 0) flush();
  postMessage(message);
}

function flush(): void {
  postMessage({ notices } satisfies FromWorker);
  notices = [];
  lastBatch = performance.now();
}

function notify(notice: string): void {
  const isDue = performance.now() - lastBatch >= BATCH_MS;
  if (isDue || !notice.startsWith('{"type":"progress"')) notices.push(notice);
  if (isDue) flush();
}

addEventListener("message", ({ data: { module, gone, changed, configure, task } }: MessageEvent<ToWorker>) => {
  try {
    if (!session) initSync({ module });
    session ??= new Session();
    for (const name of gone) session.remove(name);
    for (const { name, bytes, text } of changed) {
      if (bytes) session.put(name, bytes);
      if (text !== null) session.edit(name, text);
    }
    if (configure !== null) session.ask(configure, notify);
    send({ reply: "question" in task ? session.ask(task.question, notify) : session.download(task.download) });
  } catch (error) {
    send({ failure: String(error) });
  }
});
