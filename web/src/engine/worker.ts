import { Desk, initSync } from "../../generated/kata.js";
import type { FromWorker, ToWorker } from "./messages";

const PROGRESS_PAUSE_MS = 50;

let desk: Desk | undefined;
let lastProgress = 0;

function send(message: FromWorker): void {
  postMessage(message);
}

function notify(notice: string): void {
  if (notice.startsWith('{"type":"progress"')) {
    if (performance.now() - lastProgress < PROGRESS_PAUSE_MS) return;
    lastProgress = performance.now();
  }
  send({ notice });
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
