"""FIDE's Dutch system (Handbook C.04.3, February 2026), tuned for large fields. Numbers such as 1.7 are its articles.

It proves its answer, or raises `Unproven`. Every proof has one shape. Leaving some of the rules' obstacles out gives a
cost that no candidate can beat, and shows which candidates cannot reach it. If the first of the others does reach it
with all the obstacles back in, that is the candidate that 3.8 asks for.

| File | Articles |
|---|---|
| `players.py` | 1: order, floats, colour preferences, topscorers |
| `criteria.py` | 2: what a candidate costs within its bracket |
| `outlook.py` | 2: what it costs in the brackets below (C4, C5, C8, C9) |
| `by_counting.py` | 3 and 4, where nearly everyone can meet nearly everyone; with `remainder.py` and `tally.py` |
| `by_matching.py` | 3 and 4, in any bracket that is small enough; `choices.py` does its matching |
| `colours.py` | 5 |
| `round.py` | 1.9: the brackets from the top down |
| `instead.py` | 3.8: why a round with another pair is not the one |
"""
