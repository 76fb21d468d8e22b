import house from "../../../examples/league/house.kata?raw";
import roster from "../../../examples/league/roster.csv?raw";
import week1 from "../../../examples/league/week1.csv?raw";
import week2 from "../../../examples/league/week2.csv?raw";
import week3 from "../../../examples/league/week3.csv?raw";
import legacy from "../../../examples/legacy.txt?raw";
import mistakes from "../../../examples/mistakes.txt?raw";
import poker from "../../../examples/poker.txt?raw";
import season from "../../../examples/season.csv?raw";
import showdowns from "../../../examples/showdowns.txt?raw";
import script from "../../../examples/standings.kata?raw";
import { newFile } from "./file";
import { fileItem, type Item } from "./item";
import { Workspace } from "./Workspace";

function files(texts: Record<string, string>): Item[] {
  return Object.entries(texts).map(([name, text]) => fileItem(newFile(name, text)));
}

const leagueFiles = {
  "house.kata": house,
  "roster.csv": roster,
  "week1.csv": week1,
  "week2.csv": week2,
  "week3.csv": week3,
};

export const leagueExample = new Workspace(
  "league",
  "League",
  [...files(leagueFiles), { kind: "house", name: "house.kata" }],
  "week3.csv",
);

export const scriptExample = new Workspace(
  "script",
  "Script",
  files({ "standings.kata": script, "season.csv": season }),
);

export const examples = [
  leagueExample,
  new Workspace("games", "Bowling games", files({ "mistakes.txt": mistakes })),
  new Workspace("poker", "Poker hands", files({ "poker.txt": poker, "showdowns.txt": showdowns })),
  new Workspace("letters", "Letter table", files({ "legacy.txt": legacy })),
  scriptExample,
];
