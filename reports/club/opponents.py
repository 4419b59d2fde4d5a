"""A player's record against each opponent."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from domain.basics.language import tr, tr_as
from domain.basics.text import in_order_of_names
from domain.club.club import Club
from domain.model.results import DRAW, LOSS, WIN
from reports.table import Public, Table


def against_each(club: Club, outcomes: Iterable[tuple[int, int]]) -> Table:
    """`outcomes` has the opponent and the outcome of each match. Those who were met most often come first."""
    records = defaultdict[int, Counter[int]](Counter)
    for opponent, outcome in outcomes:
        records[opponent][outcome] += 1

    def tally(heading: str, outcome: int) -> Public:
        return Public(heading, lambda opponent: records[opponent][outcome], ">")

    has_draws = any(record[DRAW] for record in records.values())
    columns = [
        Public(tr("Opponent"), club.name, elastic=True),
        Public(tr("Matches"), lambda opponent: records[opponent].total(), ">"),
        tally(tr_as("how many matches", "Won"), WIN),
        *([tally(tr_as("how many matches", "Drawn"), DRAW)] if has_draws else []),
        tally(tr_as("how many matches", "Lost"), LOSS),
    ]
    rows = sorted(records, key=lambda opponent: (-records[opponent].total(), in_order_of_names(club.name(opponent))))
    return Table(columns, rows, title=tr("Against each opponent"))
