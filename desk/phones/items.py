"""The waiting requests as the desk sees them: those that ask for the same thing are one item."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from desk.phones import games, requests
from domain.basics.language import tr
from domain.basics.text import listing
from domain.model import notation
from domain.model.event import Event
from domain.model.results import Result
from store.inbox import PlayerRequest

Verdict = Literal["agreed", "waiting", "conflict", "stale"]


class Item(Struct, frozen=True):
    requests: Sequence[PlayerRequest]
    #: What the requests ask for together: the first of them, with the games of them all.
    wish: PlayerRequest
    verdict: Verdict
    why: str
    #: The waiting reports of the same match that say otherwise.
    rivals: Sequence[PlayerRequest] = ()

    @property
    def number(self) -> int:
        return self.wish.number


def topic(request: PlayerRequest) -> Hashable:
    """What a request is about. Requests about one match have one topic, and may disagree."""
    if request.kind == "result":
        return request.match, request.sides, request.has_lost_a_person
    if request.player is None:
        # Two newcomers may have one name.
        return request.number
    text = request.details.get("text")
    return request.kind, request.section, request.player, request.has_lost_a_person, request.round, text


def disagree(one: PlayerRequest, other: PlayerRequest) -> bool:
    """Whether two requests on one topic cannot both be accepted."""
    if one.kind != "result":
        return one.details.get("booking") != other.details.get("booking")
    first, second = notation.read(one.result), notation.read(other.result)
    return games.differ(first, second) or games.differ(second, first)


def _all_games(reports: Iterable[PlayerRequest], known: Result | None = None) -> Result | None:
    return reduce(games.together, (notation.read(report.result) for report in reports), known)


def grouped(waiting: Iterable[PlayerRequest]) -> list[list[list[PlayerRequest]]]:
    """For each topic, its requests in groups that do not disagree."""
    by_topic = defaultdict[Hashable, list[list[PlayerRequest]]](list)
    for request in waiting:
        groups = by_topic[topic(request)]
        for group in groups:
            if not any(disagree(request, other) for other in group):
                group.append(request)
                break
        else:
            groups.append([request])
    return list(by_topic.values())


def _are_two_witnesses(one: PlayerRequest, other: PlayerRequest) -> bool:
    """Whether two people sent the reports. Someone with a second browser in the opponent's name has one address."""
    are_apart = one.address != other.address or (one.is_own_phone and other.is_own_phone)
    return one.player != other.player and one.phone != other.phone and are_apart


def _why_not_agreed(event: Event, alike: Sequence[PlayerRequest]) -> str:
    sides = {request.player for request in alike}
    if len(sides) < 2:
        return "The other side has not reported."
    match = requests.match_of(event, alike[0])
    known = match.result if match else None
    for side in sides:
        theirs = [request for request in alike if request.player == side]
        if _all_games(theirs, known) != _all_games(alike, known):
            return f"The sides do not differ, but {event.name(side)} has not reported all of this."
    if not any(_are_two_witnesses(one, other) for one in alike for other in alike):
        is_one_phone = len({request.phone for request in alike}) == 1
        return "Both reports came from one phone." if is_one_phone else "Both reports may have come from one phone."
    return ""


def _judged(event: Event, alike: list[PlayerRequest], rivals: list[PlayerRequest]) -> Item:
    wish = alike[0]
    if wish.kind == "result":
        wish = replace(wish, result=notation.write(_all_games(alike)))
    if why := requests.why_stale(event, wish):
        return Item(alike, wish, "stale", why)
    if entered := requests.contradicted_by(event, wish):
        return Item(alike, wish, "conflict", f"The desk has {notation.write(entered)}.", rivals)
    if rivals:
        why = f"{requests.sender(event, rivals[0])} says: {in_full(event, rivals[0])}."
        return Item(alike, wish, "conflict", why, rivals)
    if wish.kind != "result":
        return Item(alike, wish, "waiting", "")
    why = _why_not_agreed(event, alike)
    return Item(alike, wish, "waiting", why) if why else Item(alike, wish, "agreed", "Both sides report this.")


def judged(event: Event, waiting: Iterable[PlayerRequest]) -> list[Item]:
    """The items, the oldest first. Items that dispute one match stand together."""
    return [
        _judged(event, alike, [rival for other in groups if other is not alike for rival in other])
        for groups in grouped(waiting)
        for alike in groups
    ]


def games_in(request: PlayerRequest) -> str:
    return games.in_order(notation.read(request.result)) if request.result else ""


def in_full(event: Event, request: PlayerRequest) -> str:
    """A request in words, with the round and the order of the games where a match has several."""
    text, round = requests.describe(event, request), requests.round_of(event, request)
    if round and games_in(request):
        return tr("{request} (round {round}: {games})", request=text, round=round, games=games_in(request))
    return text


def named(event: Event, items: Iterable[Item]) -> str:
    return listing((in_full(event, item.wish) for item in items), most=12)
