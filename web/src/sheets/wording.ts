import type { Counts, Finding } from "../engine/protocol";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function verdict({ errors, warnings }: Counts): string {
  const parts = [
    errors > 0 && `${counted(errors, "slip")} to correct`,
    warnings > 0 && `${counted(warnings, "thing")} to look at`,
  ];
  return parts.filter(Boolean).join(", ") || "No mistakes";
}

/** Empty for a finding about the whole file. */
export function placeOf(finding: Finding): string {
  if (finding.cell !== undefined) return finding.cell;
  if (finding.labels.length === 0) return "";
  return `${finding.cells.length > 0 ? "Row" : "Line"} ${String(finding.line)}`;
}

/** The same for a finding that is made again when its file is read again. */
export function findingKey({ file, cell, line, column, code, message }: Finding): string {
  return JSON.stringify([file, cell, line, column, code, message]);
}

/** For a place that takes no markup, such as a tooltip. */
export function unquoted(text: string): string {
  return text.replace(/`([^`]+)`/g, "“$1”");
}
