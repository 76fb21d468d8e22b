"""The script's peer: each bowler's average from lines of `name: marks`, which it trusts to be right."""

import sys


def score(marks: str) -> int:
    balls: list[int] = []
    for mark in marks:
        if mark == "X":
            balls.append(10)
        elif mark == "/":
            balls.append(10 - balls[-1])
        elif mark == "-":
            balls.append(0)
        else:
            balls.append(int(mark))
    total = at = 0
    for _ in range(10):
        if balls[at] == 10:
            total += 10 + balls[at + 1] + balls[at + 2]
            at += 1
        else:
            pins = balls[at] + balls[at + 1]
            total += 10 + balls[at + 2] if pins == 10 else pins
            at += 2
    return total


def main() -> None:
    scores: dict[str, list[int]] = {}
    with open(sys.argv[1], encoding="utf-8") as sheet:
        for line in sheet:
            name, marks = line.split(":")
            scores.setdefault(name, []).append(score(marks.strip()))
    for name, games in scores.items():
        print(f"{name}: {sum(games) // len(games)}")


main()
