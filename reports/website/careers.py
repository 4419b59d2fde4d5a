"""What a player has done in the club: their matches, their events, and the course of their rating."""

import datetime as dt
from collections import defaultdict
from collections.abc import Container, Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from domain.club.club import Club
from domain.club.ledger import RatingHistory, ledger
from domain.club.records import Placing, Posting
from domain.club.setup import ListName
from domain.model.results import DRAW, LOSS, WIN
from reports.club.ratings import rating_course
from reports.website.digest import EventDigest

CHART_WIDTH, CHART_HEIGHT = 600, 160


class Played(Struct, frozen=True, gc=False):
    """One match, from the player's side."""

    date: dt.date
    #: None if the opponent may not be named for this event.
    opponent: int | None
    outcome: int
    length: int
    #: The event's id. Empty for a match that belongs to none.
    event: str
    #: None in a match that is not rated.
    change: float | None = None


class Career(Struct):
    #: Newest first, as `places` are.
    matches: list[Played] = []
    places: list[tuple[Posting, Placing]] = []
    ratings: dict[ListName, RatingHistory] = {}


def _without_opponent_if(unnamed: Container[tuple[str, int | None]], match: Played) -> Played:
    return replace(match, opponent=None) if (match.event, match.opponent) in unnamed else match


def careers(club: Club, events: Sequence[EventDigest], today: dt.date) -> dict[int, Career]:
    """By member, for everyone who has a rating or has played."""
    found = defaultdict[int, Career](Career)
    for name in club.lists:
        for member, history in ledger(club, name, today).histories.items():
            if history.has_rating:
                found[member].ratings[name] = history
            for line in history.lines:
                match, event = line.match, line.match.event.partition("/")[0]
                opponent, outcome, change = line.opponent(member), line.outcome(member), line.change(member)
                found[member].matches.append(Played(match.date, opponent, outcome, match.length, event, change))
    for digest in events:
        for game in digest.unrated:
            for member, opponent, outcome in ((game.winner, game.loser, WIN), (game.loser, game.winner, LOSS)):
                played = Played(game.date, opponent, DRAW if game.drawn else outcome, game.length, digest.id)
                found[member].matches.append(played)
    for posting in sorted(club.postings.values(), key=attrgetter("date", "order"), reverse=True):
        for placing in posting.entrants:
            found[club.current(placing.member)].places.append((posting, placing))
    unnamed = {(digest.id, member) for digest in events for member in digest.unnamed_in_teams}
    for career in found.values():
        matches = (_without_opponent_if(unnamed, match) for match in career.matches)
        career.matches = sorted(matches, key=attrgetter("date"))[::-1]
    return dict(found)


def longest_run_of_wins(career: Career) -> int:
    longest = run = 0
    for match in career.matches:
        run = run + 1 if match.outcome == WIN else 0
        longest = max(longest, run)
    return longest


class Chart(Struct, frozen=True):
    #: The corners of the line, as SVG writes them.
    points: str
    lowest: int
    highest: int
    first_day: dt.date
    last_day: dt.date


def chart(history: RatingHistory) -> Chart | None:
    """The rating after each match, at equal steps. A long career is thinned out to fit the chart's width."""
    if len(history.lines) < 2:
        return None
    course = rating_course(history)
    shown: Sequence[float] = [*course[: -1 : 1 + len(course) // CHART_WIDTH], course[-1]]
    low, high = min(course), max(course)
    across, down = CHART_WIDTH / (len(shown) - 1), CHART_HEIGHT / (high - low or 1)
    points = " ".join(f"{at * across:.1f},{(high - rating) * down:.1f}" for at, rating in enumerate(shown))
    return Chart(points, round(low), round(high), history.lines[0].match.date, history.lines[-1].match.date)
