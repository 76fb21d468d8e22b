"""The peer for words: prints the sum of the English points of a file's letters."""

import sys

GROUPS = {1: "aeilnorstu", 2: "dg", 3: "bcmp", 4: "fhvwy", 5: "k", 8: "jx", 10: "qz"}
POINTS = {letter: points for points, letters in GROUPS.items() for letter in letters}

with open(sys.argv[1], encoding="utf-8") as words:
    print(sum(POINTS[letter] for word in words for letter in word.strip().lower()))
