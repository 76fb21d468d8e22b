import { library } from "./library";
import type { EngineFile, FromWorker, Task, ToWorker } from "./messages";
import type { Notice, ProgressNotice, Questions, Setup } from "./protocol";
import LibraryWorker from "./worker?worker&inline";

/** The question was dropped, by Stop or because an earlier one killed the worker. */
export class Stopped extends Error {}
/** The question killed the worker. */
export class Crashed extends Error {}

export function isInterruption(error: unknown): boolean {
  return error instanceof Crashed || error instanceof Stopped;
}

interface Contents {
  files: readonly EngineFile[];
  setup?: Setup;
}

interface Request {
  task: Task;
  /** As they were when it was asked. */
  contents: Contents;
  onNotice?: (notice: Notice | ProgressNotice) => void;
  resolve: (reply: string | Uint8Array | undefined) => void;
  reject: (error: Error) => void;
}

/** The library in a worker, which is replaced when it is stopped or fails. It is asked one thing at a time. */
export class Engine {
  /** The new worker will have the files, but will have read none. */
  onRestart: ((why: Stopped | Crashed) => void) | undefined;

  private worker: Worker | undefined;
  private sent: Contents = { files: [] };
  private queue: Request[] = [];

  /** `contents` gives what the library is to hold for each question. */
  constructor(private readonly contents: () => Contents) {}

  async ask<Name extends keyof Questions>(name: Name, fields: Questions[Name]["ask"], onNotice?: Request["onNotice"]) {
    const reply = await this.request({ question: JSON.stringify({ ask: name, ...fields }) }, onNotice);
    return JSON.parse(reply as string) as Questions[Name]["reply"];
  }

  /** The file as it now is, in the encoding that it came in. */
  async download(name: string) {
    return (await this.request({ download: name })) as Uint8Array<ArrayBuffer> | undefined;
  }

  stop(): void {
    this.restart(new Stopped());
  }

  private request(task: Task, onNotice?: Request["onNotice"]) {
    return new Promise<string | Uint8Array | undefined>((resolve, reject) => {
      if (this.queue.push({ task, contents: this.contents(), onNotice, resolve, reject }) === 1) void this.sendFirst();
    });
  }

  private async sendFirst(): Promise<void> {
    const request = this.queue[0];
    try {
      const module = await library;
      if (!request || request !== this.queue[0]) return;
      const message: ToWorker = { module, ...difference(this.sent, request.contents), task: request.task };
      this.sent = request.contents;
      (this.worker ??= this.start()).postMessage(message);
    } catch (error) {
      this.restart(new Crashed(String(error)));
    }
  }

  private start(): Worker {
    const worker = new LibraryWorker();
    worker.onerror = (event) => {
      event.preventDefault();
      if (worker === this.worker) this.restart(new Crashed(event.message));
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (worker !== this.worker) return;
      if ("failure" in data) this.restart(new Crashed(data.failure));
      else if ("notices" in data) {
        for (const notice of data.notices) this.queue[0]?.onNotice?.(JSON.parse(notice) as Notice | ProgressNotice);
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
    this.sent = { files: [] };
    for (const [index, request] of this.queue.splice(0).entries()) request.reject(index === 0 ? why : new Stopped());
    this.onRestart?.(why);
  }
}

function difference(before: Contents, now: Contents): Omit<ToWorker, "module" | "task"> {
  // A worker cannot take back an edit, so it is given the file anew.
  const isKept = (old: EngineFile, file: EngineFile) =>
    old.name === file.name && old.bytes === file.bytes && (old.text === null || file.text !== null);
  const changed = now.files.flatMap((file) => {
    const old = before.files.find((each) => isKept(each, file));
    return old?.text === file.text ? [] : { name: file.name, bytes: old ? null : file.bytes, text: file.text };
  });
  return {
    gone: before.files.filter((old) => !now.files.some((file) => isKept(old, file))).map(({ name }) => name),
    changed,
    configure: now.setup === before.setup ? null : JSON.stringify({ ask: "configure", ...now.setup }),
  };
}

/** Works on some files in a worker of its own, so that it need not wait for a long check. */
export async function alone<T>(files: EngineFile[], work: (engine: Engine) => Promise<T>): Promise<T> {
  const engine = new Engine(() => ({ files }));
  try {
    return await work(engine);
  } finally {
    engine.stop();
  }
}
