"""A series: points from each of its events, and the cut for the final."""

from msgspec import Struct

from domain.club.club import Club, Entrant, Series


class Total(Struct, frozen=True):
    member: int
    #: In the order of `evenings`; None where they did not play.
    evenings: list[float | None]
    points: float
    rank: int


def evenings(club: Club, series: Series) -> list[str]:
    """Event ids: those that are posted by date, then those still to come."""
    posted = sorted((club.postings[id] for id in series.events if id in club.postings), key=lambda p: (p.date, p.order))
    return [posting.event for posting in posted] + [id for id in series.events if id not in club.postings]


def _points(series: Series, entrant: Entrant) -> float:
    if series.scheme == "places":
        return series.places[entrant.place - 1] if entrant.place <= len(series.places) else series.entering
    return series.entering + series.main_win * entrant.main_wins + series.consolation_win * entrant.other_wins


def table(club: Club, series: Series) -> list[Total]:
    ids = evenings(club, series)
    earned: dict[int, list[float | None]] = {}
    for index, id in enumerate(ids):
        for entrant in club.postings[id].entrants if id in club.postings else ():
            if entrant.place:
                earned.setdefault(club.current(entrant.member), [None] * len(ids))[index] = _points(series, entrant)
    sums = {
        member: sum(sorted(filter(None, points), reverse=True)[: series.best or None])
        for member, points in earned.items()
    }
    totals: list[Total] = []
    for member in sorted(sums, key=lambda member: (-sums[member], club.name(member).casefold())):
        rank = totals[-1].rank if totals and totals[-1].points == sums[member] else len(totals) + 1
        totals.append(Total(member, earned[member], sums[member], rank))
    return totals


def cut(totals: list[Total], places: int) -> tuple[list[Total], list[Total]]:
    """Those who are certain of one of the places, and those tied across the last of them."""
    if not 0 < places < len(totals) or totals[places].points != totals[places - 1].points:
        return totals[:places], []
    level = totals[places].points
    return [total for total in totals if total.points > level], [total for total in totals if total.points == level]


def places(series: Series, totals: list[Total]) -> int:
    """How many the final has room for."""
    return int(series.cut_at) if series.cut == "best" else sum(total.points >= series.cut_at for total in totals)
