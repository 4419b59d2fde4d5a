"""Ratings: a replay of every match in playing order, at full precision."""

import datetime as dt
from operator import attrgetter

from msgspec import Struct

from domain.club.calendar import add_months
from domain.club.club import Club, Posting, Rated
from domain.model.setup import GameName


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

    def change(self, member: int) -> float:
        return self.winner_change if member == self.winner else self.loser_change


class RatingHistory(Struct, gc=False):
    member: int
    rating: float
    experience: int
    #: Matches before the ledger began, as far as the opening experience tells.
    earlier: int
    opened: bool
    lines: list[Step] = []

    @property
    def has_rating(self) -> bool:
        return bool(self.lines) or self.opened

    @property
    def tournament_matches(self) -> int:
        return self.earlier + sum(line.match.kind == "tournament" for line in self.lines)


class Ledger(Struct, frozen=True):
    accounts: dict[int, RatingHistory]
    lines: list[Step]


def outsiders(club: Club, posting: Posting) -> list[int]:
    """The entrants who keep an event from being rated under the members-only rule."""
    if club.setup.members_only is None or posting.date < club.setup.members_only:
        return []
    members = (club.members[club.current(entrant.member)] for entrant in posting.entrants)
    return [member.number for member in members if not member.belongs(posting.date)]


def ledger(club: Club, game: GameName, until: dt.date | None = None) -> Ledger:
    """The ledger at the end of a day, or with everything in it."""
    if ("matches", game) not in club.memo:
        posted = [match for one in club.postings.values() if not outsiders(club, one) for match in one.matches]
        matches = [match for match in (*club.matches.values(), *posted) if match.game == game]
        club.memo["matches", game] = sorted(matches, key=attrgetter("date", "id"))
    matches = club.memo["matches", game]
    if until and matches and until < matches[-1].date:
        if club.memo.get(("until", game)) != until:
            earlier = [match for match in matches if match.date <= until]
            club.memo["earlier", game] = _replay(club, game, earlier, _entered_ratings(club, game, matches))
            club.memo["until", game] = until
        part: Ledger = club.memo["earlier", game]
        return part
    if ("ledger", game) not in club.memo:
        club.memo["ledger", game] = _replay(club, game, matches, _entered_ratings(club, game, matches))
    whole: Ledger = club.memo["ledger", game]
    return whole


def _entered_ratings(club: Club, game: GameName, matches: list[Rated]) -> dict[int, float]:
    """What newcomers start from: the rating that they had in the event that brought them into the ledger.

    That goes by the order of posting and not by date, so that no later event moves anyone's start.
    """
    postings = [one for one in club.postings.values() if one.game == game and one.entered_ratings]
    if not postings:
        return {}
    brought_by: dict[int, str] = {}
    for match in sorted(matches, key=attrgetter("id")):
        for member in (match.winner, match.loser):
            brought_by.setdefault(club.current(member), match.event)
    return {
        club.current(member): rating
        for posting in postings
        for member, rating in posting.entered_ratings.items()
        if brought_by.get(club.current(member)) == posting.event
    }


def _replay(club: Club, game: GameName, matches: list[Rated], entered: dict[int, float]) -> Ledger:
    system, k = club.setup.system(game), club.setup.elo_k
    accounts = {}
    for number, member in club.members.items():
        rating, experience = member.opening(game)
        # Experience in points says nothing exact about matches; five points is the usual length.
        earlier = experience // 5 if system.counts_points else experience
        start = entered.get(number, club.setup.start(game)) if rating is None else rating
        accounts[number] = RatingHistory(number, start, experience, earlier, rating is not None)
    holder = accounts | {old: accounts[now] for old, now in club.merged.items() if isinstance(old, int)}
    lines, sitting = [], ("", dt.date.min)
    at_start: dict[int, float] = {}
    for match in matches:
        winner, loser, length = holder[match.winner], holder[match.loser], match.length
        if winner is loser:
            continue
        high, low = winner.rating, loser.rating
        if system.by_event and match.event:
            # Each evening of a season starts from the ratings of its own day.
            if (match.event, match.date) != sitting:
                sitting, at_start = (match.event, match.date), {}
            high, low = at_start.setdefault(winner.member, high), at_start.setdefault(loser.member, low)
        surprise = ((0.5 if match.drawn else 1) - system.chance(high - low, length)) * system.weight(length)
        gain = surprise * system.coefficient(winner.experience, length, k)
        # Negating a zero would give -0.0.
        loss = (0 - surprise) * system.coefficient(loser.experience, length, k)
        line = Step(match, winner.member, loser.member, high, low, winner.experience, loser.experience, gain, loss)
        winner.rating += gain
        loser.rating += loss
        for account in (winner, loser):
            account.experience += length if system.counts_points else 1
            account.lines.append(line)
        lines.append(line)
    return Ledger(accounts, lines)


def status(club: Club, account: RatingHistory, day: dt.date) -> str:
    """`listed` on the official list, or why not: `provisional` or `inactive`."""
    if account.earlier + len(account.lines) < club.setup.listed_total:
        return "provisional"
    needed = club.setup.listed_recent
    recent = not needed or (len(account.lines) >= needed and account.lines[-needed].match.date > add_months(day, -12))
    return "listed" if recent else "inactive"


def rated(club: Club, game: GameName, until: dt.date | None = None) -> list[RatingHistory]:
    """Everyone with a rating, best first."""
    accounts = (account for account in ledger(club, game, until).accounts.values() if account.has_rating)
    return sorted(accounts, key=lambda account: -account.rating)


def ratings(club: Club) -> dict[tuple[GameName, int], float]:
    games: tuple[GameName, ...] = ("backgammon", "chess")
    return {(game, account.member): account.rating for game in games for account in rated(club, game)}
