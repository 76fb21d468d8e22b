// The library's advice names the command line's options. This says where the page has the same.

import type { Finding } from "../engine/protocol";

const CONTROLS: [options: string[], where: string][] = [
  [["game", "rules", "lang", "table", "partial", "odds"], "open “Read as”, above the sheet"],
  [["columns"], "use the menu above each column"],
  [["handicap", "base", "establish", "blind", "vacancy", "points"], "use the rules under “Standings”"],
  [["details"], "choose the line to see its working"],
  [["sheet"], "drop a copy of the workbook with only that worksheet, unhidden"],
];

export function adviceForPage({ message, help, labels }: Finding): string | null {
  const texts = [message, help, ...labels.map(({ text }) => text)].join("\n");
  const named = [...texts.matchAll(/--([a-z]+)/g)].map(([, option]) => option);
  const places = CONTROLS.filter(([options]) => options.some((option) => named.includes(option)));
  return places.length === 0 ? null : `On this page, ${places.map(([, where]) => where).join(", or ")}.`;
}
