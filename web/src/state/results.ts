// What the library has said of the current workspace. `pipeline.ts` keeps it up to date.

import { signal } from "@preact/signals";
import type { Catalogue, KindCounts, Finding, FileReading, ShownStandings } from "../engine/protocol";
import type { SheetFile } from "./file";

export interface Result {
  /** The file as it was read. While the user types, the workspace has a newer one. */
  file: SheetFile;
  reading: FileReading;
  /** The reading's, or a league's for this file, which hold the audit's too. */
  findings: Finding[];
  counts: KindCounts;
  /** False while a league's audit is yet to come, or had too many findings to give them all. */
  isWhole: boolean;
}

export const catalogue = signal<Catalogue | null>(null);

/** By the file's name. */
export const results = signal<ReadonlyMap<string, Result>>(new Map());

/** Null until the workspace has been read. The last ones stay while newer ones are worked out. */
export const standings = signal<ShownStandings | null>(null);

export function whenCatalogued(): Promise<Catalogue> {
  return new Promise((resolve) => {
    catalogue.subscribe((value) => {
      if (value) resolve(value);
    });
  });
}
