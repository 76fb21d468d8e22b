"""What the benchmarks share: the build, seeded inputs, and the cost of one process."""

from __future__ import annotations

import itertools
import os
import random
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / "target" / "bench"
KATA = ROOT / "target" / "release" / "kata"

Command = Sequence[str | Path]


@dataclass
class Cost:
    seconds: float
    status: int


def cargo(*args: str | Path) -> None:
    subprocess.run(["cargo", *args, "--quiet"], cwd=ROOT, check=True)


def run(command: Command, stdin: Path | None = None) -> Cost:
    """Processor time of the whole process, user and system, with its output thrown away."""
    actions = [
        (os.POSIX_SPAWN_OPEN, 0, str(stdin or os.devnull), os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
        (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
    ]
    arguments = [str(part) for part in command]
    _, status, usage = os.wait4(os.posix_spawnp(arguments[0], arguments, os.environ, file_actions=actions), 0)
    return Cost(usage.ru_utime + usage.ru_stime, os.waitstatus_to_exitcode(status))


def peak_megabytes(command: Command) -> float:
    """By GNU time, because a child of this process would inherit its high-water mark."""
    report = WORK / "peak.txt"
    run(["time", "--quiet", "--format=%M", f"--output={report}", *command])
    return int(report.read_text()) * 1024 / 1e6


def cached(name: str, lines: Callable[[], Iterable[str]]) -> Path:
    path = WORK / name
    if not path.exists():
        WORK.mkdir(parents=True, exist_ok=True)
        draft = path.with_name("draft")
        with draft.open("w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines())
        draft.rename(path)
    return path


def all_hands(ranks: Sequence[str], suits: Sequence[str]) -> list[str]:
    """Every hand once, with both the hands and their cards shuffled."""
    chance = random.Random(1)
    deck = [rank + suit for rank in ranks for suit in suits]
    hands = [" ".join(chance.sample(hand, 5)) for hand in itertools.combinations(deck, 5)]
    chance.shuffle(hands)
    return hands


def random_games(count: int) -> Iterator[list[str]]:
    """Each game's frames. Every ball knocks down any number of the standing pins with equal chance."""
    chance = random.Random(2)

    def rack(balls: int) -> str:
        first = chance.randint(0, 10)
        if first == 10 or balls == 1:
            return "-123456789X"[first]
        second = chance.randint(0, 10 - first)
        return "-123456789"[first] + ("/" if first + second == 10 else "-123456789"[second])

    for _ in range(count):
        frames = [rack(2) for _ in range(10)]
        while frames[9][-1] in "X/" and len(frames[9]) < 3:
            frames[9] += rack(3 - len(frames[9]))
        yield frames


def running_totals(frames: Sequence[str]) -> list[int]:
    pins: list[int] = []
    for mark in "".join(frames):
        pins.append(10 - pins[-1] if mark == "/" else "-123456789X".index(mark))
    starts = itertools.accumulate(map(len, frames[:-1]), initial=0)
    return list(itertools.accumulate(sum(pins[at : at + (2 if sum(pins[at : at + 2]) < 10 else 3)]) for at in starts))


def random_cards(count: int, size: int) -> Iterator[list[str]]:
    chance = random.Random(3)
    deck = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]
    return (chance.sample(deck, size) for _ in range(count))


def random_words(count: int) -> Iterator[str]:
    """Three to ten letters, about as often as an English set has them."""
    chance = random.Random(4)
    letters = "eeeeeeaaaaiiiioooonnnrrrtttllssuuddgbcmpfhvwykjxqz"
    return ("".join(chance.choices(letters, k=chance.randint(3, 10))) for _ in range(count))


def named(lines: Iterable[str], link: str = ": ") -> Iterator[str]:
    names = ["Ana Li", "Bo", "Chloé Martin", "Dev Patel", "Eve", "Farid Haddad", "Grace O'Neil", "Hans"]
    return (name + link + line for name, line in zip(itertools.cycle(names), lines))
