"""The order that gives a chess stage's players or teams their starting ranks."""

from domain.basics.text import fold
from domain.model.event import Stage
from domain.model.people import TITLES


def starting_order(stage: Stage) -> list[int]:
    """The entrants by rating, title and name. Once given, the order stays, and a latecomer is slotted into it."""

    def rank(number: int) -> tuple[float, int, int, str]:
        person = stage.person(number)
        title = TITLES.index(person.title) if person.title in TITLES else len(TITLES)
        # Of two teams with one rating, the one that owes less of it to unrated players comes first.
        rated = sum(bool(stage.person(player).rating) for player in person.made_of)
        return -(person.rating or 0), -min(rated, stage.conventions.boards or 0), title, fold(person.surname_first)

    order, seeded = list(stage.seeding), set(stage.seeding)
    unseeded = (number for number, entrant in stage.entrants.items() if entrant.joined and number not in seeded)
    late = sorted(unseeded, key=rank)
    if not order:
        return late
    for newcomer in late:
        lower = (at for at, number in enumerate(order) if rank(number) > rank(newcomer))
        order.insert(next(lower, len(order)), newcomer)
    return order
