"""FIDE's Berger tables for round robins (C.05, annex 1)."""


def berger(size: int, cycles: int = 1, plain: bool = False) -> list[list[tuple[int, int]]]:
    """(White, Black) by round, for an even number of places counted from 0. Colours change with each cycle."""
    last, rounds = size - 1, []
    for round in range(last):
        pivot = round * size // 2 % last
        top = (last, pivot) if round % 2 else (pivot, last)
        rounds.append([top, *(((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2))])
    returns = [[(b, a) for a, b in pairs] for pairs in rounds]
    if cycles != 2 or plain:
        return [pairs for cycle in range(cycles) for pairs in (returns if cycle % 2 else rounds)]
    # FIDE advises swapping the first cycle's last two rounds, or someone gets one colour three times running.
    return [*rounds[:-2], *reversed(rounds[-2:]), *returns]


def most_rounds(players: int) -> int:
    """The number of rounds in a full round robin."""
    return players - 1 + players % 2
