#!/usr/bin/env python3
"""Measures the time from an edit of a long sheet to its findings, beside `kata check` on the same file."""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

from measure import KATA, WORK, cargo, random_games

LINES = 5_000
EDITS = 31
NAMES = ["Ana", "Bo", "Chloé", "Dev Patel", "Mary Ann", "Søren", "Zoë"]

Line = Callable[[str, list[str], int], str]

SHEETS: list[tuple[str, str, list[str], Line]] = [
    ("text, with names and claims", "txt", [], lambda name, frames, score: f"{name}: {' '.join(frames)} = {score}"),
    ("the same without colons", "txt", [], lambda name, frames, score: f"{name} {' '.join(frames)} = {score}"),
    (
        "CSV, a frame a column",
        "csv",
        ["Name,1,2,3,4,5,6,7,8,9,10,Total"],
        lambda name, frames, score: f"{name},{','.join(frames)},{score}",
    ),
]


class Editor:
    def __init__(self) -> None:
        self.server = subprocess.Popen([KATA, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.exchange("initialize", {"capabilities": {}}, id=1)

    def exchange(self, method: str, params: Any, **more: int) -> tuple[float, Any]:
        """The next message, and the time from sending this one's first byte to having that one's last."""
        assert self.server.stdin and self.server.stdout
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}, ensure_ascii=False).encode()
        start = time.perf_counter()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        answer = self.server.stdout.read(length)
        return time.perf_counter() - start, json.loads(answer)

    def close(self) -> None:
        self.exchange("shutdown", None, id=2)
        self.server.communicate()


def score(frames: list[str]) -> int:
    pins: list[int] = []
    for mark in "".join(frames):
        pins.append(10 - pins[-1] if mark == "/" else "-123456789X".index(mark))
    total = ball = 0
    for frame in frames:
        total += sum(pins[ball : ball + (3 if frame[0] == "X" or frame[1] == "/" else 2)])
        ball += len(frame)
    return total


def measure(extension: str, header: list[str], line: Line) -> tuple[list[float], list[float]]:
    """The times of the edits and of the checks. Each edit gives another line a wrong score."""
    games = [(NAMES[row % len(NAMES)], frames, score(frames)) for row, frames in enumerate(random_games(LINES))]
    clean = header + [line(*game) for game in games]
    path = WORK / f"editor.{extension}"
    editor, edits, checks = Editor(), [], []
    item = {"uri": path.as_uri(), "languageId": "plaintext", "version": 0, "text": "\n".join(clean)}
    editor.exchange("textDocument/didOpen", {"textDocument": item})
    for version in range(1, EDITS + 1):
        game = version * (LINES - 1) // EDITS
        name, frames, right = games[game]
        row = len(header) + game
        text = "\n".join([*clean[:row], line(name, frames, right + 1), *clean[row + 1 :], ""])
        change = {"textDocument": {"uri": path.as_uri(), "version": version}, "contentChanges": [{"text": text}]}
        seconds, answer = editor.exchange("textDocument/didChange", change)
        found = [(each["code"], each["range"]["start"]["line"]) for each in answer["params"]["diagnostics"]]
        if found != [("sheet::wrong_claim", row)]:
            sys.exit(f"a wrong score in line {row + 1} of {path.name} gave {found[:5]}")
        edits.append(seconds)

        path.write_text(text, encoding="utf-8")
        start = time.perf_counter()
        checked = subprocess.run([KATA, "check", "--format", "json", path], stdout=subprocess.DEVNULL)
        checks.append(time.perf_counter() - start)
        if checked.returncode != 1:
            sys.exit(f"kata check {path} ended with {checked.returncode}")
    editor.close()
    return edits, checks


def main() -> None:
    cargo("build", "--release", "--locked")
    WORK.mkdir(parents=True, exist_ok=True)
    print(f"| sheet of {LINES:,} games | edit to findings: median | slowest | `kata check`: median |\n|---|--:|--:|--:|")
    for name, extension, header, line in SHEETS:
        edits, checks = measure(extension, header, line)
        cells = [f"{seconds * 1000:.1f} ms" for seconds in (statistics.median(edits), max(edits), statistics.median(checks))]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
