// What passes between the page and its worker.

export interface EngineFile {
  name: string;
  bytes: Uint8Array | null;
  /** Typed text, which stands in place of the bytes. */
  text: string | null;
}

export type Task = { question: string } | { download: string };

export interface ToWorker {
  module: WebAssembly.Module;
  gone: string[];
  /** Each has its bytes only if the worker does not have them yet. */
  changed: EngineFile[];
  /** The question that gives the worker a new setup. */
  configure: string | null;
  task: Task;
}

export type FromWorker = { notices: string[] } | { reply: string | Uint8Array | undefined } | { failure: string };
