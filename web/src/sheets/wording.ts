import type { KindCounts, Finding } from "../engine/protocol";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function verdict({ question, error, warning }: KindCounts): string {
  const parts = [
    question > 0 && counted(question, "question"),
    error > 0 && `${counted(error, "mistake")} to correct`,
    warning > 0 && `${counted(warning, "thing")} to look at`,
  ];
  return parts.filter(Boolean).join(", ") || "No mistakes";
}

/** Empty for a finding about the whole file. */
export function placeOf({ cell, cells, labels: [start] }: Finding): string {
  return cell ?? (start ? `${cells.length > 0 ? "Row" : "Line"} ${String(start.line)}` : "");
}

/** The same for a finding that is made again when its file is read again. */
export function findingKey({ file, cell, labels: [start], code, message }: Finding): string {
  return JSON.stringify([file, cell, start?.line, start?.column, code, message]);
}

/** For a place that takes no markup, such as a tooltip. */
export function unquoted(text: string): string {
  return text.replace(/`([^`]+)`/g, "“$1”");
}
