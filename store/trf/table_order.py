"""A TRF has no table numbers, so they follow the Berger table, or the scores before each round."""

from collections.abc import Iterator

from msgspec.structs import replace

from domain.matching.berger import berger
from domain.model.event import Stage
from domain.model.match import Match
from domain.model.scorecard import scorecard


def _berger_tables(order: list[int], cycles: int, round: int) -> dict[int, int]:
    """Entrant -> their table in a round robin's round."""
    table = berger(len(order) + len(order) % 2, cycles)
    pairs = table[round - 1] if round <= len(table) else []
    return {order[place]: board for board, pair in enumerate(pairs) for place in pair if place < len(order)}


def with_tables(stage: Stage, cycles: int | None) -> Iterator[Match]:
    """The stage's matches with new ids and their table numbers. `cycles` is None for a Swiss."""
    points, id = dict.fromkeys(stage.entrants, 0), 0
    cards = {number: scorecard(stage, number).encounters for number in points}
    for round in range(1, stage.paired + 1):
        by_table = _berger_tables(sorted(points), cycles, round) if cycles else {}
        keyed = []
        for match in stage.round(round):
            top = min(match.players, key=lambda number: (-points[number], number))
            total = sum(points[number] for number in match.players)
            keyed.append(((match.is_bye, by_table.get(top, 0), -points[top], -total, top), match))
        for board, (_, match) in enumerate(sorted(keyed, key=lambda pair: pair[0]), 1):
            id += 1
            yield replace(match, id=id, board=board)
        points = {number: total + cards[number][round - 1].points for number, total in points.items()}
