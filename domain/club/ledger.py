"""Ratings: a replay of every match in playing order, at full precision."""

import datetime as dt
from operator import attrgetter

from msgspec import Struct

from domain.club.calendar import add_months
from domain.club.club import Club
from domain.club.records import Posting, Rated, Received, Start
from domain.club.setup import FAST_LISTS, ListName, game_in
from domain.model.results import DRAW, LOSS, WIN
from domain.model.setup import GAMES, GameName


class Step(Struct, frozen=True, gc=False):
    """One match with what both players brought to it. The winner is first."""

    match: Rated
    winner: int
    loser: int
    winner_rating: float
    loser_rating: float
    winner_experience: int
    loser_experience: int
    winner_change: float
    loser_change: float

    def opponent(self, member: int) -> int:
        return self.loser if member == self.winner else self.winner

    def outcome(self, member: int) -> int:
        if self.match.drawn:
            return DRAW
        return WIN if member == self.winner else LOSS

    def change(self, member: int) -> float:
        return self.winner_change if member == self.winner else self.loser_change


class RatingHistory(Struct, gc=False):
    """One player's rating in one game, and the matches that led to it."""

    member: int
    rating: float
    experience: int
    #: Matches before the ledger began, as far as the opening experience tells.
    earlier: int
    #: Whether the player was given an opening rating.
    opened: bool
    lines: list[Step] = []

    @property
    def has_rating(self) -> bool:
        return bool(self.lines) or self.opened

    @property
    def tournament_matches(self) -> int:
        return self.earlier + sum(line.match.kind == "tournament" for line in self.lines)


class Ledger(Struct, frozen=True):
    histories: dict[int, RatingHistory]
    lines: list[Step]


def outsiders(club: Club, posting: Posting) -> list[int]:
    """The entrants who keep an event from being rated under the members-only rule."""
    if club.setup.members_only is None or posting.date < club.setup.members_only:
        return []
    days = {entrant.member: posting.date for entrant in posting.entrants}
    if posting.is_a_season:
        # People join a season as it goes, so what counts is the day of their first match.
        latest_first = sorted(posting.matches, key=attrgetter("date"), reverse=True)
        days = {member: match.date for match in latest_first for member in (match.winner, match.loser)}
    members = ((club.members[club.current(number)], day) for number, day in days.items())
    return [member.number for member, day in members if not member.belongs(day)]


def ledger(club: Club, game: ListName, until: dt.date | None = None) -> Ledger:
    """The ledger at the end of a day, or with everything in it."""
    matches = _in_playing_order(club, game)
    if until and matches and until < matches[-1].date:
        if club.memo.get(("until", game)) != until:
            club.memo["earlier", game] = _replay(club, game, [match for match in matches if match.date <= until])
            club.memo["until", game] = until
        part: Ledger = club.memo["earlier", game]
        return part
    if ("ledger", game) not in club.memo:
        club.memo["ledger", game] = _replay(club, game, matches)
    whole: Ledger = club.memo["ledger", game]
    return whole


def _own_matches(club: Club, game: ListName) -> list[Rated]:
    counting = (posting for posting in club.postings.values() if not outsiders(club, posting))
    kinds = {kind for kind in (*GAMES, *FAST_LISTS) if club.setup.list_for(kind) == game}
    posted = [match for posting in counting for match in posting.matches]
    return [match for match in (*club.matches.values(), *posted) if match.game in kinds]


def _in_playing_order(club: Club, game: ListName) -> list[Rated]:
    """A list's matches by day. Within a day, clubs come by their ids, so that it does not matter who sent first."""

    def among_clubs(match: Rated) -> tuple[dt.date, str, int, int]:
        if isinstance(match, Received):
            return match.date, match.sender, match.id, match.order_in_event
        return match.date, club.id, match.id, 0

    if ("matches", game) not in club.memo:
        received = [match for held in club.received.values() for match in held.values() if match.game == game]
        order = among_clubs if received else attrgetter("date", "id")
        club.memo["matches", game] = sorted([*_own_matches(club, game), *received], key=order)
    matches: list[Rated] = club.memo["matches", game]
    return matches


def _entered_ratings(club: Club, game: ListName) -> dict[int, float]:
    """What newcomers start from: the rating that they had in the event that brought them into the ledger.

    The first event goes by the order of posting and not by date, so that no later event moves anyone's start.
    """
    postings = [
        posting for posting in club.postings.values() if posting.game == game_in(game) and posting.entered_ratings
    ]
    if not postings:
        return {}
    brought_by: dict[int, str] = {}
    for match in sorted(_own_matches(club, game), key=attrgetter("id", "date")):
        for member in (match.winner, match.loser):
            brought_by.setdefault(club.current(member), match.event)
    return {
        club.current(member): rating
        for posting in postings
        for member, rating in posting.entered_ratings.items()
        if brought_by.get(club.current(member)) == posting.event
    }


def last_entered_ratings(club: Club, game: GameName) -> dict[int, float]:
    """Member -> their rating in the latest closed event of a game in which they had one."""
    if ("last entered", game) not in club.memo:
        postings = [posting for posting in club.postings.values() if posting.game == game]
        postings.sort(key=attrgetter("date", "order"))
        entered = (pair for posting in postings for pair in posting.entered_ratings.items())
        club.memo["last entered", game] = {club.current(member): rating for member, rating in entered}
    ratings: dict[int, float] = club.memo["last entered", game]
    return ratings


def own_starts(club: Club, game: ListName) -> dict[int, Start]:
    """What each member starts from, going by this club's register and events alone."""
    entered, starts = _entered_ratings(club, game), {}
    for number, member in club.members.items():
        rating, experience = member.opening(game)
        starts[number] = Start(entered.get(number) if rating is None else rating, experience)
    return starts


def _starts(club: Club, game: ListName) -> dict[int, Start]:
    """What each member starts from: their opening rating, or else their start in the club where they first played."""
    starts = own_starts(club, game)
    if not club.received:
        return starts
    waiting = {number for number, member in club.members.items() if member.opening(game) == (None, 0)}
    for match in _in_playing_order(club, game):
        for seat, number in enumerate(map(club.current, (match.winner, match.loser))):
            if number in waiting and isinstance(match, Received):
                starts[number] = match.starts[seat]
            waiting.discard(number)
    return starts


def _replay(club: Club, game: ListName, matches: list[Rated]) -> Ledger:
    system, k = club.setup.system(game), club.setup.elo_k
    histories = {}
    for number, start in _starts(club, game).items():
        # Experience in points says nothing exact about matches; five points is the usual length.
        earlier = start.experience // 5 if system.counts_points else start.experience
        rating = club.setup.start(game) if start.rating is None else start.rating
        opened = club.members[number].opening(game)[0] is not None
        histories[number] = RatingHistory(number, rating, start.experience, earlier, opened)
    by_any_number = histories | {old: histories[now] for old, now in club.merged.items() if isinstance(old, int)}
    lines, sitting = [], ("", dt.date.min)
    at_start: dict[int, float] = {}
    for match in matches:
        winner, loser, length = by_any_number[match.winner], by_any_number[match.loser], match.length
        if winner is loser:
            continue
        winners_rating, losers_rating = winner.rating, loser.rating
        if system.by_event and match.event:
            # Each evening of a season starts from the ratings of its own day.
            if (match.event, match.date) != sitting:
                sitting, at_start = (match.event, match.date), {}
            winners_rating = at_start.setdefault(winner.member, winners_rating)
            losers_rating = at_start.setdefault(loser.member, losers_rating)
        score = 0.5 if match.drawn else 1
        surprise = (score - system.chance(winners_rating - losers_rating, length)) * system.weight(length)
        gain = surprise * system.coefficient(winner.experience, length, k)
        # Negating a zero would give -0.0.
        loss = (0 - surprise) * system.coefficient(loser.experience, length, k)
        line = Step(
            match,
            winner.member,
            loser.member,
            winners_rating,
            losers_rating,
            winner.experience,
            loser.experience,
            gain,
            loss,
        )
        winner.rating += gain
        loser.rating += loss
        for history in (winner, loser):
            history.experience += length if system.counts_points else 1
            history.lines.append(line)
        lines.append(line)
    return Ledger(histories, lines)


def status(club: Club, history: RatingHistory, day: dt.date) -> str:
    """A player's standing on a day: `listed` on the official list, or else `provisional` or `inactive`."""
    if history.earlier + len(history.lines) < club.setup.listed_total:
        return "provisional"
    needed = club.setup.listed_recent
    recent = not needed or (len(history.lines) >= needed and history.lines[-needed].match.date > add_months(day, -12))
    return "listed" if recent else "inactive"


def rated(club: Club, game: ListName, until: dt.date | None = None) -> list[RatingHistory]:
    """The histories of everyone who has a rating, best first."""
    histories = (history for history in ledger(club, game, until).histories.values() if history.has_rating)
    return sorted(histories, key=lambda history: -history.rating)


def ratings(club: Club) -> dict[tuple[ListName, int], float]:
    lists = (*GAMES, *(FAST_LISTS if club.setup.fast_lists else ()))
    return {(game, history.member): history.rating for game in lists for history in rated(club, game)}
