import { execFileSync } from "node:child_process";

/** The browser that a variable names, or else the first of these on the path. */
export function browserPath(variable: string, ...names: string[]): string {
  const search = names.map((name) => `command -v ${name}`).join(" || ");
  return process.env[variable] ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
}
