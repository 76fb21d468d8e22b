import { library } from "./library";
import type { DeskFile, FromWorker, Task, ToWorker } from "./messages";
import type { Notice, Questions } from "./protocol";
import DeskWorker from "./worker?worker&inline";

/** The question was dropped, by Stop or because an earlier one killed the worker. */
export class Stopped extends Error {}
/** The question killed the worker. */
export class Crashed extends Error {}

interface Request {
  task: Task;
  onNotice?: (notice: Notice) => void;
  resolve: (reply: string | Uint8Array | undefined) => void;
  reject: (error: Error) => void;
}

/** The library in a worker, which is replaced when it is stopped or fails. It is asked one thing at a time. */
export class Engine {
  /** What the desk is to hold from the next question on. */
  files: readonly DeskFile[] = [];
  /** The new worker will have the files, but will have read none. */
  onRestart: ((why: Stopped | Crashed) => void) | undefined;

  private worker: Worker | undefined;
  private laid: readonly DeskFile[] = [];
  private queue: Request[] = [];

  async ask<Name extends keyof Questions>(name: Name, fields: Questions[Name]["ask"], onNotice?: Request["onNotice"]) {
    const reply = await this.request({ question: JSON.stringify({ ask: name, ...fields }) }, onNotice);
    return JSON.parse(reply as string) as Questions[Name]["reply"];
  }

  /** The file as it now is, in the encoding that it came in. */
  async bytes(name: string) {
    return (await this.request({ bytesOf: name })) as Uint8Array<ArrayBuffer> | undefined;
  }

  stop(): void {
    this.restart(new Stopped());
  }

  private request(task: Task, onNotice?: Request["onNotice"]) {
    return new Promise<string | Uint8Array | undefined>((resolve, reject) => {
      if (this.queue.push({ task, onNotice, resolve, reject }) === 1) void this.sendFirst();
    });
  }

  private async sendFirst(): Promise<void> {
    const request = this.queue[0];
    try {
      const module = await library;
      if (!request || request !== this.queue[0]) return;
      const [before, now] = [this.laid, this.files];
      const isSameFile = (a: DeskFile, b: DeskFile) => a.name === b.name && a.bytes === b.bytes;
      const message: ToWorker = {
        module,
        gone: before.filter((old) => !now.some((file) => isSameFile(old, file))).map(({ name }) => name),
        changed: now.filter((file) => !before.some((old) => isSameFile(old, file) && old.text === file.text)),
        task: request.task,
      };
      this.laid = now;
      (this.worker ??= this.start()).postMessage(message);
    } catch (error) {
      this.restart(new Crashed(String(error)));
    }
  }

  private start(): Worker {
    const worker = new DeskWorker();
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.worker) this.restart(new Crashed(event.message));
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("failure" in data) this.restart(new Crashed(data.failure));
      else if ("notices" in data) {
        for (const notice of data.notices) this.queue[0]?.onNotice?.(JSON.parse(notice) as Notice);
      } else {
        this.queue.shift()?.resolve(data.reply);
        if (this.queue.length > 0) void this.sendFirst();
      }
    };
    return worker;
  }

  private restart(why: Stopped | Crashed): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.laid = [];
    for (const [index, request] of this.queue.splice(0).entries()) request.reject(index === 0 ? why : new Stopped());
    this.onRestart?.(why);
  }
}
