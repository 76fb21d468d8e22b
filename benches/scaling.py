#!/usr/bin/env python3
"""Measures every reader at one size and at ten times that size, on clean input and on input full of mistakes."""

from __future__ import annotations

import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

from measure import KATA, WORK, cached, cargo, peak_megabytes, random_games, random_words, run

SIZE = 4_000
GAMES = {"clean": "X 7/ 9- X -8 8/ -6 X X X81", "faulty": "X 7/ 87 X -8 8/ -6 X X X81"}
HANDS = {"clean": "3 3 3 roi roi", "faulty": "3 3 3 roi rio"}
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(path: Path, rows: dict[int, list[str]]) -> None:
    def row(number: int, cells: list[str]) -> str:
        inline = (f'<c r="{column}{number}" t="inlineStr"><is><t>{text}</t></is></c>' for column, text in zip("AB", cells))
        return f'<row r="{number}">{"".join(inline)}</row>'

    def link(kind: str, target: str) -> str:
        return f'<Relationships><Relationship Id="r" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>'

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", link("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml"))
        sheets = '<sheets><sheet name="Week" sheetId="1" r:id="r"/></sheets>'
        book.writestr("xl/workbook.xml", f'<workbook xmlns="{MAIN}" xmlns:r="{RELATIONS}">{sheets}</workbook>')
        data = "".join(row(number, cells) for number, cells in rows.items())
        book.writestr("xl/worksheets/sheet1.xml", f'<worksheet xmlns="{MAIN}"><sheetData>{data}</sheetData></worksheet>')


def tile(number: int) -> str:
    return "q" + "".join("abcdefghij"[int(digit)] for digit in str(number))


def table(kind: str, size: int) -> str:
    return "".join(f"{1 if kind == 'clean' else 1.5}: [{tile(number)}]\n" for number in range(size))


def frames(kind: str, size: int) -> str:
    return "Name,1,2,3,4,5,6,7,8,9,10\n" + f"Ana,{GAMES[kind].replace(' ', ',')}\n" * size


def record(kind: str) -> str:
    return f'{{"player": "Ana", "rolls": "{GAMES[kind]}"}}'


def score(kind: str) -> str:
    return "150" if kind == "clean" else "350"


def frame_rows(kind: str, size: int) -> str:
    game = "".join(f"Ana,{frame},9,{0 if kind == 'clean' else 9}\n" for frame in range(1, 11))
    return "Name,Frame,Ball 1,Ball 2\n" + game * (size // 10)


def ball_lines(kind: str, size: int) -> str:
    return "Ana 4\n" * 400 + ("Ana 4\n" * 19 + f"Ana {4 if kind == 'clean' else 9}\n") * (size // 20)


def weeks_across(kind: str, size: int) -> str:
    return "Name,Wk1 G1,Wk1 G2,Wk1 Total,Wk2 G1,Wk2 G2,Wk2 Total\n" + f"Ana,150,160,310,{score(kind)},130,280\n" * size


def side_by_side(kind: str, size: int) -> str:
    return "Bowler,G1,G2,Total,,Bowler,G1,G2,Total\n" + f"Ana,150,160,{310 if kind == 'clean' else 320},,Bo,140,130,270\n" * size


def nested(kind: str, size: int) -> str:
    team = f'{{"team": "Owls", "bowlers": [{{"name": "Ana", "games": [160, {score(kind)}]}}]}}'
    return f'{{"teams": [{",".join([team] * size)}]}}'


def boards(kind: str, size: int) -> str:
    return f"Board: 4d 9s Jh 2c 9d\nAna: Ah Jc\nBo: Ks Kd\nWinner: {'Bo' if kind == 'clean' else 'Ana'}\n\n" * (size // 5)


def recaps(kind: str, size: int) -> str:
    """Eight teams of four, for as many weeks as make so many rows."""

    def block(week: int, team: int) -> str:
        games = [[120 + (7 * week + 11 * team + 5 * seat + 13 * game) % 80 for game in range(3)] for seat in range(4)]
        mistake = 0 if kind == "clean" else 10
        rows = [f"Bowler {team}{seat},{','.join(map(str, own))},{sum(own) + mistake}" for seat, own in enumerate(games)]
        return "\n".join([f"Team {team},,,Lane {team},", "Bowler,Game 1,Game 2,Game 3,Total", *rows, "", ""])

    return "".join(f"Week {week}\n\n" + "".join(block(week, team) for team in range(1, 9)) for week in range(1, size // 56))


READERS: list[tuple[str, str, list[str], Callable[[str, int], str] | None]] = [
    ("games", "txt", [], lambda kind, size: f"Ana: {GAMES[kind]}\n" * size),
    ("hands", "txt", [], lambda kind, size: f"Ana: {HANDS[kind]}\n" * size),
    ("words", "txt", ["--lang", "en"], lambda kind, size: ("quiz\n" if kind == "clean" else "qu1z\n") * size),
    ("CSV", "csv", [], frames),
    ("typed scores", "txt", [], lambda kind, size: "Bo: 150 160 170\n" * 50 + f"Ana: 140 {score(kind)} 160\n" * size),
    ("aligned columns", "txt", [], lambda kind, size: "Name    1st  2nd  Total\n" + f"Ana Li  {score(kind)}  160  310\n" * size),
    ("weeks across", "csv", [], weeks_across),
    ("side by side", "csv", [], side_by_side),
    ("a row a frame", "csv", [], frame_rows),
    ("a line a ball", "txt", [], ball_lines),
    ("team blocks", "csv", [], recaps),
    ("`kata league` on those", "csv", ["league"], recaps),
    ("`Board:` lines", "txt", [], boards),
    ("test cases", "csv", [], lambda kind, size: "input,expected\n" + f"{GAMES['clean']},{167 if kind == 'clean' else 176}\n" * size),
    ("nested JSON", "json", [], nested),
    ("Markdown", "md", [], lambda kind, size: "|player|rolls|\n|-|-|\n" + f"|Ana|{GAMES[kind]}|\n" * size),
    ("JSON Lines", "jsonl", [], lambda kind, size: f"{record(kind)}\n" * size),
    ("JSON, on one line", "json", [], lambda kind, size: f"[{','.join([record(kind)] * size)}]"),
    ("pasted list", "txt", [], lambda kind, size: f"mains = {[HANDS[kind]] * size}"),
    ("table", "txt", ["--game", "table"], table),
    ("xlsx", "xlsx", [], None),
    ("script", "kata", [], lambda kind, size: ("let a = 1 + 2\n" if kind == "clean" else "let a = 1 + * 2\n") * size),
]


def cost(path: Path, options: list[str], status: int) -> tuple[float, float]:
    command = [KATA, *(options if options == ["league"] else ["check", *options]), "--format", "json", path]
    runs = [run(command) for _ in range(3)]
    if runs[0].status != status:
        sys.exit(f"{command} ended with {runs[0].status}")
    return min(each.seconds for each in runs), peak_megabytes(command)


def main() -> None:
    cargo("build", "--release", "--locked")
    WORK.mkdir(parents=True, exist_ok=True)
    print("| reader | clean: time | memory | faulty: time | memory |\n|---|--:|--:|--:|--:|")
    for name, extension, options, text in READERS:
        path, cells = WORK / f"scaling.{extension}", []
        for status, kind in enumerate(GAMES):
            costs = []
            for size in (SIZE, 10 * SIZE):
                if text:
                    path.write_text(text(kind, size))
                else:
                    workbook(path, {1: ["player", "rolls"]} | {2 + row: ["Ana", GAMES[kind]] for row in range(size)})
                costs.append(cost(path, options, status))
            cells += [f"×{large / small:.1f}" for small, large in zip(*costs)]
        print(f"| {name} | {' | '.join(cells)} |")

    names = (f"{first} {last}".title() for first, last in zip(*[random_words(800_000)] * 2))
    bowlers = cached("bowlers.txt", lambda: (f"Al {name}: {' '.join(game)}" for name, game in zip(names, random_games(400_000))))
    million, sparse = WORK / "million.csv", WORK / "sparse.xlsx"
    million.write_text(frames("clean", 1_000_000))
    workbook(sparse, {1: ["player", "rolls"], 1_048_576: ["Ana", GAMES["clean"]]})
    print(f"\nA CSV of a million rows: {cost(million, [], 0)[1]:.1f} MB")
    for form in ("text", "json", "html"):
        print(f"A report on 400,000 bowlers, as {form}: {peak_megabytes([KATA, 'report', '--format', form, bowlers]):.0f} MB")
    print(f"A workbook with an entry in its last row: {cost(sparse, [], 0)[1]:.1f} MB")


if __name__ == "__main__":
    main()
