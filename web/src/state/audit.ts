// A season's findings stand in for those of each file that it counted, since they hold the audit's too.

import type { KindCounts, Finding, FileReading, ShownStandings } from "../engine/protocol";
import type { SheetFile } from "./file";
import type { Result } from "./results";

export function isAudited(name: string, standings: ShownStandings | null): standings is ShownStandings {
  return standings?.files.includes(name) ?? false;
}

export function resultOf(file: SheetFile, reading: FileReading, standings: ShownStandings | null): Result {
  const own = { file, reading, findings: reading.findings, counts: reading.counts, isWhole: true };
  const ofSeason = standings?.findings.filter((finding) => finding.file === file.name) ?? [];
  if (!isAudited(file.name, standings)) {
    // House rules have findings of their own when they are run.
    return ofSeason.length > 0 ? { ...own, findings: ofSeason, counts: count(ofSeason) } : own;
  }
  if (!standings.has_valid_rules) return { ...own, isWhole: false };

  // A sheet's layout is a file of its own.
  const findings = [...reading.findings.filter((finding) => finding.file !== file.name), ...ofSeason];
  const audited = { ...own, findings, counts: count(findings) };
  if (faults(count(standings.findings)) === faults(standings.counts)) return audited;

  // The season's list was cut short, so the file's own may be the fuller.
  return { ...(faults(own.counts) > faults(audited.counts) ? own : audited), isWhole: false };
}

function count(findings: readonly Finding[]): KindCounts {
  const counts = { question: 0, error: 0, warning: 0, note: 0 };
  for (const { kind } of findings) counts[kind]++;
  return counts;
}

/** How many findings are more than notes. */
export function faults({ question, error, warning }: KindCounts): number {
  return question + error + warning;
}

/** The gravest kind that there is. */
export function gravest(counts: KindCounts) {
  return (["error", "question", "warning"] as const).find((kind) => counts[kind] > 0);
}
