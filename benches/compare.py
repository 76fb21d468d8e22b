#!/usr/bin/env python3
"""Times kata beside its peers, and prints the table of docs/performance.md."""

from __future__ import annotations

import statistics
import subprocess
import sys
from pathlib import Path

from measure import KATA, ROOT, WORK, Command, all_hands, cached, cargo, random_games, run

PEERS = ROOT / "benches" / "peers"
ROUNDS = 11


def output(command: Command) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def require_same(ours: Command, theirs: Command) -> None:
    if output(ours) != output(theirs):
        sys.exit(f"{ours} and {theirs} disagree")


def side_by_side(ours: Command, theirs: Command, rounds: int, their_stdin: Path | None = None) -> tuple[float, float]:
    """The median of each, taking turns so that both meet the same machine."""
    pairs = [(run(ours), run(theirs, their_stdin)) for _ in range(rounds)]
    if any(cost.status != 0 for pair in pairs for cost in pair):
        sys.exit(f"{ours} or {theirs} failed")
    return statistics.median(a.seconds for a, _ in pairs), statistics.median(b.seconds for _, b in pairs)


def main() -> None:
    cargo("build", "--release", "--locked")
    cargo("build", "--release", "--locked", "--examples", "--manifest-path", PEERS / "Cargo.toml", "--target-dir", WORK)
    cargo("install", "bowling_score", "--version", "1.2.1", "--root", WORK)
    suited = cached("suited.txt", lambda: all_hands("23456789TJQKA", "shdc"))
    french = cached("french.txt", lambda: all_hands("2 3 4 5 6 7 8 9 10 valet dame roi as".split(), [""] * 4))
    games = cached("games.txt", lambda: map("".join, random_games(2_000_000)))
    fewer = cached("fewer.txt", lambda: map("".join, random_games(200_000)))
    named = cached("named.txt", lambda: (f"Bowler {n % 97}: {''.join(g)}" for n, g in enumerate(random_games(1_000_000))))

    total = [KATA, "score", "--total"]
    aya = [WORK / "release" / "examples" / "aya-peer", suited]
    script, python = [KATA, "run", PEERS / "averages.kata", named], [sys.executable, PEERS / "averages.py", named]
    fib, python_fib = [KATA, "run", PEERS / "fib.kata"], [sys.executable, PEERS / "fib.py"]
    require_same(fib, python_fib)
    require_same([*total, suited], aya)
    require_same([*total, french], aya)
    require_same(script, python)

    print("| work | peer | kata | peer's time | ratio |\n|---|---|--:|--:|--:|")
    for work, peer, (ours, theirs) in [
        ("total of all 2,598,960 hands", "aya_poker 0.1", side_by_side([*total, suited], aya, ROUNDS)),
        ("the same in French, without suits", "the same aya_poker run", side_by_side([*total, french], aya, ROUNDS)),
        ("total of 2 million games", "`wc -l`", side_by_side([*total, games], ["wc", "-l", games], ROUNDS)),
        ("each of 200,000 games", "bowling_score 1.2.1", side_by_side([KATA, "score", fewer], [WORK / "bin" / "bowling_score"], 5, fewer)),
        ("script: averages of a million games", "Python 3", side_by_side(script, python, 5)),
        ("script: `fib(30)`", "Python 3", side_by_side(fib, python_fib, ROUNDS)),
        ("`kata eval XXXXXXXXXXXX`", "`/bin/true`", side_by_side([KATA, "eval", "X" * 12], ["/bin/true"], 1001)),
    ]:
        print(f"| {work} | {peer} | {ours * 1000:.1f} ms | {theirs * 1000:.1f} ms | {ours / theirs:.3g} |")


if __name__ == "__main__":
    main()
