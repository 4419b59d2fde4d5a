"""What the club's pages need to know of an event, so that they can be written without reading it again."""

import datetime as dt
import re
from collections.abc import Iterator, Mapping

from msgspec import Struct

from domain.basics.text import capital
from domain.club.club import Club
from domain.club.ledger import outsiders
from domain.club.posting import posting_key
from domain.hall.calls import boards_now
from domain.model.bracket import all_matches
from domain.model.event import Event, Section
from domain.model.season import day_played
from domain.rounds.results import versus
from domain.rounds.status import event_status
from reports import wording
from reports.rounds import fixtures

_COMING_SHOWN = 5


class Name(Struct, frozen=True):
    text: str
    #: The member whose page the name leads to, if there is one.
    member: int | None = None


class Honour(Struct, frozen=True):
    """Who won a section. `section` is empty if it is the event's only one."""

    section: str
    winners: list[Name]


class UnratedGame(Struct, frozen=True, array_like=True):
    """A game between two members that is not in the ledger. In a draw, `winner` is simply the first."""

    date: dt.date
    winner: int
    loser: int
    length: int
    drawn: bool


class Coming(Struct, frozen=True):
    day: dt.date
    text: str


class EventDigest(Struct, frozen=True):
    """An event in brief, in the club's language."""

    id: str
    name: str
    date: dt.date
    days: str
    state: str
    is_closed: bool
    has_begun: bool
    players: int
    honours: list[Honour]
    coming: list[Coming]
    unrated: list[UnratedGame]
    #: The members who are behind a label in a team. Their opponents' pages do not name them for this event.
    unnamed_in_teams: list[int]

    @property
    def name_without_numbers(self) -> str:
        """What the editions of a recurring event share: `Spring Open` of `12th Spring Open 2027`."""
        return " ".join(re.sub(r"[0-9][0-9/.-]*(st|nd|rd|th)?", " ", self.name).split()).strip(" ,:#-") or self.name


def _unrated_games(club: Club, section: Section, members: Mapping[int, int]) -> Iterator[UnratedGame]:
    posting = club.postings.get(posting_key(section))
    is_in_the_ledger = bool(posting and posting.matches and not outsiders(club, posting))
    for stage in (stage for stage in section.begun if not (is_in_the_ledger and stage.setup.rated)):
        for match in (match for match in all_matches(stage).values() if match.done and match.was_played):
            day = day_played(section.stages[match.stage], match)
            boards = [boards_now(section).get(id) for id in section.event.board_ids.get(match.id, ())]
            for board in filter(None, boards or [match]):
                if len(board.players) < 2 or not members.keys() >= set(board.players) or not board.result:
                    continue
                for game in (game for game in board.result.games if game and game.is_rated):
                    won, lost = board.players[::-1] if game.winner == 1 else board.players
                    yield UnratedGame(day, members[won], members[lost], match.terms.length, game.winner is None)


def _coming(section: Section) -> list[Coming]:
    planned = (match for match in fixtures.in_order(section) if fixtures.state_of(section, match) == "scheduled")
    found = ((fixtures.when_and_where(section, match).day, match) for match in planned)
    return [Coming(day, versus(section, match)) for day, match in found if day][:_COMING_SHOWN]


def digest_of(event: Event, club: Club, members: Mapping[int, int]) -> EventDigest:
    """The digest of an event that has been through `for_the_internet`. `members` says which member each player is."""

    def name(number: int) -> Name:
        return Name(event.name(number), None if number in event.masks else members.get(number))

    def winners(section: Section) -> list[Name]:
        return [name(number) for number, place in section.closing.places if place == 1] if section.closing else []

    sections = list(event.sections.values())
    honours = [Honour(section.title if event.is_divided else "", winners(section)) for section in sections]
    return EventDigest(
        id=event.id,
        name=event.setup.name,
        date=event.setup.date,
        days=wording.span_of_days(event.setup.date, event.setup.end_date),
        state=capital(event_status(event)),
        is_closed=event.is_closed,
        has_begun=any(section.has_begun for section in sections),
        players=event.head_count,
        honours=[honour for honour in honours if honour.winners],
        coming=[coming for section in sections if fixtures.has_fixtures(section) for coming in _coming(section)],
        unrated=[game for section in sections for game in _unrated_games(club, section, members)],
        unnamed_in_teams=sorted(
            members[player] for team in event.teams for player in event.unnamed & members.keys() & set(team.made_of)
        ),
    )
