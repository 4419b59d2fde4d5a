"""The winners of each recurring event, and the club's records."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from domain.basics.language import tr, worded
from domain.basics.text import fold
from domain.club.club import Club
from reports.club.ratings import rating_course
from reports.website.careers import Career, longest_run_of_wins
from reports.website.digest import EventDigest


class Best(Struct, frozen=True):
    what: str
    figure: int
    holders: list[str]


def traditions(newest_first: Sequence[EventDigest]) -> list[list[EventDigest]]:
    """The editions of each event that has been won more than once."""
    editions = defaultdict[str, list[EventDigest]](list)
    for event in newest_first:
        if event.honours:
            editions[fold(event.name_without_numbers)].append(event)
    return [events for events in editions.values() if len(events) > 1]


def records(club: Club, played: Mapping[int, Career]) -> list[Best]:
    def best(what: str, figures: Mapping[int, int]) -> Best:
        most = max(figures.values(), default=0)
        return Best(what, most, sorted(club.name(member) for member, figure in figures.items() if figure == most))

    def events_won(career: Career) -> int:
        return sum(placing.place == 1 for _, placing in career.places)

    found = []
    for name in club.lists:
        histories = {member: career.ratings[name] for member, career in played.items() if name in career.ratings}
        peaks = {member: round(max(rating_course(rated)[1:])) for member, rated in histories.items() if rated.lines}
        which = f", {worded(name)}" if len(club.lists) > 1 else ""
        found.append(best(tr("Highest rating") + which, peaks))
    measures: dict[str, Callable[[Career], int]] = {
        tr("Most events won"): events_won,
        tr("Most matches"): lambda career: len(career.matches),
        tr("Most wins in a row"): longest_run_of_wins,
    }
    for what, measure in measures.items():
        found.append(best(what, {member: measure(career) for member, career in played.items()}))
    return [record for record in found if record.figure]
