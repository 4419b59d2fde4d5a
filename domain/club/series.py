"""A series: points from each of its events, and the cut for the final."""

from msgspec import Struct

from domain.basics.text import listing
from domain.club.club import Club
from domain.club.master_points import master_points
from domain.club.records import Placing, Posting, Series

#: Sums of roots are equal if they agree this far, in whatever order they were added.
_DECIMALS = 9


class Total(Struct, frozen=True):
    member: int
    #: The points from each evening in order, or None where the member did not play.
    evenings: list[float | None]
    points: float
    rank: int


def _postings(club: Club, series: Series) -> list[Posting]:
    return [posting for posting in club.postings.values() if posting.event_id in series.events]


def evenings(club: Club, series: Series) -> list[str]:
    """The keys of a series' postings by date, one for each section, and then the ids of its events still to come."""
    posted = [posting for posting in _postings(club, series) if not posting.is_open]
    posted.sort(key=lambda posting: (posting.date, posting.order))
    return [posting.event for posting in posted] + unposted(club, series)


def unposted(club: Club, series: Series) -> list[str]:
    posted = {posting.event_id for posting in club.postings.values() if not posting.is_open}
    return [id for id in series.events if id not in posted]


def _points(series: Series, posting: Posting, entrant: Placing) -> float:
    if series.scheme == "master":
        return round(master_points(posting, entrant), _DECIMALS)
    if series.scheme == "places":
        return series.places[entrant.place - 1] if entrant.place <= len(series.places) else series.entering
    main, other = entrant.main_wins, entrant.other_wins
    if series.bye_wins:
        main, other = main + entrant.main_byes, other + entrant.other_byes
    return series.entering + series.main_win * main + series.consolation_win * other


def uncounted_byes(club: Club, series: Series) -> list[str]:
    """A note naming the postings that are too old to have a record of byes, if the series counts those."""
    old = listing((posting.name for posting in _postings(club, series) if not posting.source), most=3)
    if series.scheme != "wins" or not series.bye_wins or not old:
        return []
    return [f"The club has no byes on record for {old}; reopen and close again to count them."]


def uncounted_wins(club: Club, series: Series) -> list[str]:
    """A note naming the old postings whose wins give no master points, because their files are gone."""
    old = listing((posting.name for posting in _postings(club, series) if posting.field_size is None), most=3)
    if series.scheme != "master" or not old:
        return []
    return [f"The wins in {old} count once its file is in the club's folder."]


def _sum_of_the_best(series: Series, by_evening: list[float | None]) -> float:
    best_first = sorted(filter(None, by_evening), reverse=True)
    return round(sum(best_first[: series.best or None]), _DECIMALS)


def table(club: Club, series: Series) -> list[Total]:
    ids = evenings(club, series)
    earned: dict[int, list[float | None]] = {}
    for index, id in enumerate(ids):
        if id not in club.postings:
            continue
        for entrant in club.postings[id].entrants:
            if entrant.place:
                by_evening = earned.setdefault(club.current(entrant.member), [None] * len(ids))
                by_evening[index] = _points(series, club.postings[id], entrant)
    sums = {member: _sum_of_the_best(series, points) for member, points in earned.items()}
    totals: list[Total] = []
    for member in sorted(sums, key=lambda member: (-sums[member], club.name(member).casefold())):
        rank = totals[-1].rank if totals and totals[-1].points == sums[member] else len(totals) + 1
        totals.append(Total(member, earned[member], sums[member], rank))
    return totals


def cut(totals: list[Total], places: int) -> tuple[list[Total], list[Total]]:
    """The players who are certain of a place in the final, and the players who are tied across the cut."""
    if not 0 < places < len(totals) or totals[places].points != totals[places - 1].points:
        return totals[:places], []
    level = totals[places].points
    return [total for total in totals if total.points > level], [total for total in totals if total.points == level]


def places(series: Series, totals: list[Total]) -> int:
    """The number of places in the final."""
    if series.cut == "none":
        return 0
    return int(series.cut_at) if series.cut == "best" else sum(total.points >= series.cut_at for total in totals)
