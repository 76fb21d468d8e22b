import { Desk, initSync } from "../../generated/kata.js";
import type { FromWorker, ToWorker } from "./messages";

/** Notices go in batches, since a message for each line of a script's output would freeze the page. */
const BATCH_MS = 50;

let desk: Desk | undefined;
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

addEventListener("message", ({ data: { module, gone, changed, task } }: MessageEvent<ToWorker>) => {
  try {
    if (!desk) initSync({ module });
    desk ??= new Desk();
    for (const name of gone) desk.remove(name);
    for (const { name, bytes, text } of changed) {
      if (bytes) desk.put(name, bytes);
      if (text !== null) desk.edit(name, text);
    }
    send({ reply: "question" in task ? desk.ask(task.question, notify) : desk.bytes(task.bytesOf) });
  } catch (error) {
    send({ failure: String(error) });
  }
});
