#!/usr/bin/env python3
"""Times kata beside its peers, and prints the table of docs/performance.md."""

from __future__ import annotations

import json
import math
import statistics
import subprocess
import sys
from pathlib import Path

from measure import KATA, ROOT, WORK, Command, all_hands, cached, cargo, named, random_cards, random_games, random_words, run, running_totals

PEERS = ROOT / "benches" / "peers"
ROUNDS = 5
LINES = 200_000
BOARDS = math.comb(48, 5)
SHOWDOWN = "Ana: {} {} vs Bo: {} {} on {} {} {} {} {}"


def output(command: Command) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def require_same(ours: Command, theirs: Command) -> None:
    if output(ours) != output(theirs):
        sys.exit(f"{ours} and {theirs} disagree")


def side_by_side(ours: Command, theirs: Command, rounds: int = ROUNDS, their_stdin: Path | None = None) -> tuple[float, float]:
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
    named_hands = cached("named-hands.txt", lambda: named(suited.read_text().splitlines()))
    showdowns = cached("showdowns.txt", lambda: (SHOWDOWN.format(*cards) for cards in random_cards(LINES, 9)))
    before_flop = cached("before-flop.txt", lambda: ["Ana: Ah Kh vs Bo: Qs Qd"])
    games = cached("bare-games.txt", lambda: map("".join, random_games(LINES)))
    claims = cached("claims.txt", lambda: named(f"{' '.join(g)} = {running_totals(g)[-1]}" for g in random_games(LINES)))
    totals = cached("totals.txt", lambda: named(" ".join([*g, "=", *map(str, running_totals(g))]) for g in random_games(LINES)))
    rows = named((",".join([*g, str(running_totals(g)[-1])]) for g in random_games(LINES)), ",")
    cells = cached("cells.csv", lambda: ["Name,1,2,3,4,5,6,7,8,9,10,Total", *rows])
    words = cached("words.txt", lambda: random_words(LINES))
    season = cached("season.txt", lambda: (f"Bowler {n % 97}: {''.join(g)}" for n, g in enumerate(random_games(LINES))))

    total, peers, python = [KATA, "score", "--total"], WORK / "release" / "examples", sys.executable
    aya, aya_showdowns, csv = [peers / "aya-peer", suited], [peers / "showdown-peer", showdowns], [peers / "csv-peer", cells]
    for_words = [*total, "--lang", "en", words], [python, PEERS / "words.py", words]
    averages = [KATA, "run", PEERS / "averages.kata", season], [python, PEERS / "averages.py", season]
    fib = [KATA, "run", PEERS / "fib.kata"], [python, PEERS / "fib.py"]
    for pair in [for_words, averages, fib, ([*total, cells], csv), *(([*total, hands], aya) for hands in (suited, french, named_hands))]:
        require_same(*pair)
    if json.loads(output([*total, "--format", "json", showdowns]))["wins"] != json.loads(output(aya_showdowns)):
        sys.exit("kata and aya_poker disagree on the showdowns")
    odds, aya_odds = [KATA, "score", "--odds", before_flop], [peers / "showdown-peer", before_flop]
    equity = json.loads(output([*odds, "--format", "json"]).splitlines()[0])["hands"][0]["equity"]
    won, lost = json.loads(output(aya_odds))
    if round(2 * BOARDS * equity) != BOARDS + won - lost:
        sys.exit("kata and aya_poker disagree on the odds")

    print("| work | peer | kata | peer's time | ratio |\n|---|---|--:|--:|--:|")
    for work, peer, (ours, theirs) in [
        ("`As Kd 7h 7c 2s`, every hand", "aya_poker 0.1", side_by_side([*total, suited], aya)),
        ("`as roi 7 7 2`, every hand", "the same aya_poker run", side_by_side([*total, french], aya)),
        ("`Ana Li: As Kd 7h 7c 2s`, every hand", "the same aya_poker run", side_by_side([*total, named_hands], aya)),
        ("`Ana: As Kd vs Bo: Ks Qh on …`", "aya_poker", side_by_side([*total, showdowns], aya_showdowns)),
        ("odds of two hands before the flop", "aya_poker", side_by_side(odds, aya_odds)),
        ("`X7/9-…`", "`wc -l`", side_by_side([*total, games], ["wc", "-l", games])),
        ("the same, printing each score", "bowling_score 1.2.1", side_by_side([KATA, "score", games], [WORK / "bin" / "bowling_score"], their_stdin=games)),
        ("`Ana Li: X 7/ 9- … = 167`", "`wc -l`", side_by_side([*total, claims], ["wc", "-l", claims])),
        ("the same, with ten running totals", "`wc -l`", side_by_side([*total, totals], ["wc", "-l", totals])),
        ("CSV, a cell a frame", "the csv crate", side_by_side([*total, cells], csv)),
        ("words, `--lang en`", "Python 3", side_by_side(*for_words)),
        ("script: each bowler's average", "Python 3", side_by_side(*averages)),
        ("script: `fib(30)`", "Python 3", side_by_side(*fib)),
        ("`kata eval XXXXXXXXXXXX`", "`/bin/true`", side_by_side([KATA, "eval", "X" * 12], ["/bin/true"], 1001)),
    ]:
        print(f"| {work} | {peer} | {ours * 1000:.1f} ms | {theirs * 1000:.1f} ms | {ours / theirs:.3g} |")


if __name__ == "__main__":
    main()
