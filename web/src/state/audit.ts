// A league's findings stand in for those of each file that it counted, since they hold the audit's too.

import type { Counts, Finding, Reading, Standings } from "../engine/protocol";
import type { SheetFile } from "./file";
import type { Result } from "./results";

export function isAudited(name: string, standings: Standings | null): standings is Standings {
  return standings?.kind === "league" && standings.files.includes(name);
}

export function resultOf(file: SheetFile, reading: Reading, standings: Standings | null): Result {
  const own = { file, reading, findings: reading.findings, counts: reading.counts, isWhole: true };
  if (!isAudited(file.name, standings)) return own;

  if (!standings.has_sound_rules) return { ...own, isWhole: false };

  const findings = standings.findings.filter((finding) => finding.file === file.name);
  const audited = { ...own, findings, counts: count(findings) };
  if (faults(count(standings.findings)) === faults(standings.counts)) return audited;

  // The league's list was cut short, so the file's own may be the fuller.
  return { ...(faults(own.counts) > faults(audited.counts) ? own : audited), isWhole: false };
}

function count(findings: readonly Finding[]): Counts {
  const of = (severity: Finding["severity"]) => findings.filter((finding) => finding.severity === severity).length;
  return { errors: of("error"), warnings: of("warning"), notes: of("note") };
}

function faults({ errors, warnings }: Counts): number {
  return errors + warnings;
}
