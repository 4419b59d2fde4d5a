"""The winners of each recurring event, and the club's records."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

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
        peaks = {member: round(max(rating_course(one)[1:])) for member, one in histories.items() if one.lines}
        found.append(
            best(f"{tr('Highest rating')}, {worded(name)}" if len(club.lists) > 1 else tr("Highest rating"), peaks)
        )
    found.append(best(tr("Most events won"), {member: events_won(career) for member, career in played.items()}))
    found.append(best(tr("Most matches"), {member: len(career.matches) for member, career in played.items()}))
    found.append(best(tr("Most wins in a row"), {member: longest_run_of_wins(one) for member, one in played.items()}))
    return [record for record in found if record.figure]
