// What passes between the page and its worker.

export interface DeskFile {
  name: string;
  bytes: Uint8Array | null;
  /** Typed text, which stands in place of the bytes. */
  text: string | null;
}

export type Task = { question: string } | { bytesOf: string };

export interface ToWorker {
  module: WebAssembly.Module;
  gone: string[];
  changed: DeskFile[];
  task: Task;
}

export type FromWorker = { notices: string[] } | { reply: string | Uint8Array | undefined } | { failure: string };
