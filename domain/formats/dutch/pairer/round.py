"""1.9: a round is paired bracket by bracket, from the top."""

from collections.abc import Sequence
from itertools import groupby

from domain.formats.dutch.pairer.by_counting import by_counting
from domain.formats.dutch.pairer.by_matching import by_matching
from domain.formats.dutch.pairer.colours import allotted
from domain.formats.dutch.pairer.criteria import Bracket, Candidate
from domain.formats.dutch.pairer.outlook import ever_wider
from domain.formats.dutch.pairer.players import Colour, Pair, Player
from domain.formats.dutch.pairer.unproven import Incomplete


def best_candidate(bracket: Bracket, following: Sequence[Player], rest: Sequence[Player]) -> Candidate:
    for outlook in ever_wider(bracket, following, rest):
        candidate = by_counting(bracket, outlook) or by_matching(bracket, outlook)
        if outlook.comes_true(candidate.downfloaters):
            return candidate
    raise Incomplete("no legal pairing was found")


def _board_order(pair: Pair) -> tuple[int, int, int]:
    """C.04.2: by the higher score, then the sum of the two, then the lower of the two pairing numbers."""
    higher, lower = pair
    return -higher.score, -lower.score, min(higher.tpn, lower.tpn)


def pair_round(players: Sequence[Player], initial: Colour) -> list[tuple[int, int | None]]:
    """The numbers of White and Black by board, and last whoever has the bye. The players are in the order of 1.2."""
    scoregroups = [list(group) for _, group in groupby(players, lambda player: player.score)]
    pairs: list[Pair] = []
    mdps: list[Player] = []
    for residents, following in zip(scoregroups, [*scoregroups[1:], []], strict=True):
        rest = players[residents[-1].place + 1 + len(following) :]
        candidate = best_candidate(Bracket(mdps, residents), following, rest)
        pairs += candidate.pairs
        mdps = candidate.downfloaters
    boards: list[tuple[int, int | None]] = []
    for higher, lower in sorted(pairs, key=_board_order):
        white, black = (higher, lower) if allotted(higher, lower, initial)[0] == "white" else (lower, higher)
        boards.append((white.number, black.number))
    return boards + [(bye.number, None) for bye in mdps]
