#!/usr/bin/env python3
"""seed.py TARGET FOLDER: writes a first corpus, from the examples and from the texts in the tests."""

import random
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LONGEST = 2048
TESTS = {
    "bowling": "bowling rulebooks",
    "poker": "poker boards",
    "table": "letters tables",
    "layout": "layout_commands layouts",
    "word": "letters",
    "script": "scripts habits warnings",
    "formatter": "scripts formatting",
}


def texts(tests: list[Path]) -> list[bytes]:
    literals = (literal for test in tests for literal in re.findall(r'r#"(.+?)"#|"((?:[^"\\]|\\.)+)"', test.read_text()))
    unescaped = (raw or plain.replace("\\n", "\n").replace("\\t", "\t").replace('\\"', '"') for raw, plain in literals)
    return [text.encode() for text in unescaped if len(text) > 8]


def seeds(target: str) -> list[bytes]:
    chance = random.Random(1)
    if target in ("grid", "workbook"):
        return [chance.randbytes(400) for _ in range(100)]
    tests = [test for test in (ROOT / "tests" / "it").glob("*.rs") if test.stem in TESTS.get(target, test.stem).split()]
    found = texts(tests) + [path.read_bytes() for path in (ROOT / "examples").rglob("*.*")]
    return [chance.randbytes(8) + text for text in found] if target == "editor" else found


def main() -> None:
    folder = Path(sys.argv[2])
    folder.mkdir(parents=True)
    for number, seed in enumerate(seeds(sys.argv[1])):
        (folder / str(number)).write_bytes(seed[:LONGEST])


if __name__ == "__main__":
    main()
