"""Rating arithmetic in the open: one match step by step, the calculator and the look-up table."""

from collections.abc import Mapping

from msgspec import Struct

from domain.basics.fields import LENGTH, RATING, Field, read_fields, whole
from domain.basics.refusal import Refusal
from domain.basics.text import figure
from domain.club.club import Club
from domain.club.ledger import Step, ledger
from domain.club.ratings.system import System
from reports.club.ratings import game_of, list_of
from reports.table import Column, Report, Request, Table, for_scripts, sentences

CALCULATOR = [
    Field("winner_rating", "Winner's rating", RATING),
    Field("winner_experience", "Winner's experience", whole(0, 10**6)),
    Field("loser_rating", "Loser's rating", RATING),
    Field("loser_experience", "Loser's experience", whole(0, 10**6)),
    Field("length", "Match to", LENGTH),
]


class Side(Struct, frozen=True):
    name: str
    rating: float
    experience: int
    score: float


def _chances(system: System, sides: tuple[Side, Side], length: int) -> tuple[list[float], list[str]]:
    """Each side's chance, and the steps that give them."""
    favourite, other = sorted(sides, key=lambda side: -side.rating)
    difference = favourite.rating - other.rating
    chance = system.chance(difference, length)
    formula = system.chance_formula.format(d=figure(difference, decimals=1), n=length)
    of_length = "" if system.game == "chess" else f"; match length {length}"
    steps = [
        f"Difference: {favourite.rating:.1f} - {other.rating:.1f} = {difference:.1f}{of_length}.",
        f"{favourite.name}'s chance: {formula} = {chance:.3f}.",
        f"{other.name}'s chance: 1 - {chance:.3f} = {1 - chance:.3f}.",
    ]
    return [chance if side is favourite else 1 - chance for side in sides], steps


def _report(club: Club, request: Request, title: str, sides: tuple[Side, Side], length: int) -> Report:
    system, k = club.setup.system(game_of(club, request)), club.setup.elo_k
    chances, steps = _chances(system, sides, length)
    records, outcomes = [], []
    for side, chance in zip(sides, chances, strict=True):
        surplus, factor = side.score - chance, system.coefficient(side.experience, length, k)
        change = surplus * factor * system.weight(length)
        after = side.rating + change
        steps.append(f"{side.name}'s match score: {figure(side.score)} - {chance:.3f} = {surplus:+.3f}.")
        if k_formula := system.coefficient_formula.format(e=side.experience, n=length, k=figure(k)):
            steps.append(f"{side.name}'s K: {k_formula} = {factor:.3f}.")
        added = f"{'-' if surplus < 0 else '+'} {abs(surplus):.3f}"
        terms = (added, k_formula and f"{factor:.3f}", system.weight_formula.format(n=length))
        outcomes.append(f"{side.name}: {side.rating:.1f} {' × '.join(filter(None, terms))} = {after:.1f}.")
        records.append({"name": side.name, "before": side.rating, "chance": chance, "change": change, "rating": after})
    working, title = sentences(steps + outcomes), f"{title}, by {system.title}"
    return Report(club.setup.name, title, request.now, [working], data=[for_scripts(records)])


def line_worked(club: Club, line: Step, request: Request) -> Report:
    score = 0.5 if line.match.drawn else 1
    winner = Side(club.name(line.winner), line.winner_rating, line.winner_experience, score)
    loser = Side(club.name(line.loser), line.loser_rating, line.loser_experience, 1 - score)
    return _report(club, request, f"Match of {line.match.date}", (winner, loser), line.match.length)


def calculation(club: Club, request: Request) -> Report:
    lines = ledger(club, list_of(club, request)).lines
    asked = request.subjects[0] if request.subjects else ""
    if not (asked.isdecimal() and len(asked) < 10 and 1 <= int(asked) <= len(lines)):
        raise Refusal(f"Name a line of the matches report, from 1 to {len(lines)}, with --line.")
    return line_worked(club, lines[int(asked) - 1], request)


def calculator(club: Club, typed: Mapping[str, str], request: Request) -> Report:
    values = read_fields(CALCULATOR, typed)
    winner = Side("The winner", values["winner_rating"], values["winner_experience"], 1)
    loser = Side("The loser", values["loser_rating"], values["loser_experience"], 0)
    return _report(club, request, "Calculator", (winner, loser), values["length"])


def lookup(club: Club, request: Request) -> Report:
    system, k = club.setup.system(game_of(club, request)), club.setup.elo_k
    lengths = (1,) if system.game == "chess" else (1, 3, 5, 7, 9, 11, 13, 15, 17, 21, 25)

    def chance(length: int) -> Column:
        heading = f"to {length}" if len(lengths) > 1 else "Chance"
        return Column(heading, lambda difference: f"{system.chance(difference, length):.3f}", ">", length // 12)

    chances = Table(
        [Column("Diff", int, ">"), *map(chance, lengths)],
        [*range(0, 200, 10), *range(200, 501, 25)],
        title="The favourite's chance, by rating difference" + (" and match length" if len(lengths) > 1 else ""),
    )
    experience = (0, 1, 2, 3, 4, 5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 400, 500, 1000)

    def side_by_side(offset: int) -> list[Column]:
        return [
            Column("Experience", lambda row: experience[offset + row], ">"),
            Column("K", lambda row: f"{system.coefficient(experience[offset + row], 1, k):.3f}", ">"),
        ]

    columns = [column for offset in range(0, len(experience), 5) for column in side_by_side(offset)]
    factors = Table(columns, range(5), title="K, by experience")
    terms = (system.coefficient_formula and "K", system.weight_formula.format(n="length"))
    rule = f"Change = (result - chance) × {' × '.join(filter(None, terms))}."
    tables = [chances, factors] if "{e}" in system.coefficient_formula else [chances]
    by_difference = [
        {"difference": lead, "chance": {str(length): system.chance(lead, length) for length in lengths}}
        for lead in chances.rows
    ]
    by_experience = [{"experience": matches, "k": system.coefficient(matches, 1, k)} for matches in experience]
    data = [for_scripts(by_difference), for_scripts(by_experience)]
    return Report(club.setup.name, f"Look-up table, {system.title}", request.now, tables, notes=[rule], data=data)
