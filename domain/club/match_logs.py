"""Taking in an old log of matches."""

import datetime as dt
import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence

from domain.basics.change import Change, Difference
from domain.basics.text import count, name_and_number
from domain.club.arrivals import Arrivals
from domain.club.club import Club
from domain.club.facts import MatchesAdded
from domain.club.own_matches import LogRow
from domain.club.records import Rated
from domain.model.naming import is_erased
from domain.model.setup import GameName
from domain.model.who_is_who import Answers, Particulars

#: A player as a log has them: a name alone, or with more.
Written = str | Particulars


def mark_of(row: LogRow, game: str) -> int:
    """A row's digest. Clubs store it, so its text can never change. A draw counts as a win for the first player."""
    text = f"{game}|{row.date}|{row.winner.casefold()}|{row.loser.casefold()}|{row.length}"
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=6).digest())


def seen_before(club: Club, marks: list[int]) -> Counter[int]:
    """The marks that this log shares with earlier versions of itself. A few equal rows do not make a version."""
    in_this_log: Counter[int] = Counter(marks)
    seen: Counter[int] = Counter()
    for log in club.logs:
        shared = Counter(log) & in_this_log
        has_half_of_it = 2 * shared.total() >= len(log)
        is_an_extract = shared.total() == len(marks) > 2
        if has_half_of_it or is_an_extract:
            seen |= shared
    return seen


def _member_meant(arrivals: Arrivals, arrival: Particulars, who: Answers) -> int | None:
    name, number = name_and_number(arrival.name)
    if (number := arrivals.club.current(number)) in arrivals.known.namesakes(name):
        return number
    if is_erased(arrival.name) and (namesakes := arrivals.known.namesakes(arrival.name)):
        # The log may be another club's, where the label means somebody else.
        return arrivals.known.choose(arrival.name, namesakes, who)
    return arrivals.known.identify(arrival, who)


def _numbers(arrivals: Arrivals, players: Iterable[Written], who: Answers) -> dict[Written, int]:
    """Each player's number in the club. In doubt it raises `WhoIsIt`."""
    particulars = {
        player: Particulars(player) if isinstance(player, str) else player for player in dict.fromkeys(players)
    }
    numbers = {}
    # A bare name comes last, since the other rows may show that it fits two people.
    for written, arrival in sorted(particulars.items(), key=lambda item: item[1] == Particulars(item[1].name)):
        if number := _member_meant(arrivals, arrival, who):
            arrivals.learn(number, arrival)
        numbers[written] = number or arrivals.add_newcomer(arrival).number
    return numbers


def import_log(club: Club, rows: Sequence[LogRow], game: GameName, now: dt.datetime, who: Answers = ()) -> Change:
    marks = [mark_of(row, game) for row in rows]
    seen = seen_before(club, marks)
    repeated, fresh = seen.total(), []
    for row, mark in zip(rows, marks, strict=True):
        if seen.get(mark):
            seen[mark] -= 1
        else:
            fresh.append(row)
    arrivals = Arrivals(club, now)
    players = (player for row in fresh for player in (row.winner_is or row.winner, row.loser_is or row.loser))
    numbers = _numbers(arrivals, players, who)
    matches: list[Rated] = []
    notes = []
    for row in fresh:
        winner, loser = numbers[row.winner_is or row.winner], numbers[row.loser_is or row.loser]
        if winner == loser:
            notes.append(f"Line {row.line}: {row.winner} and {row.loser} are the same member.")
            marks.remove(mark_of(row, game))
        else:
            id = club.last_id + 1 + len(matches)
            matches.append(Rated(id, row.date, winner, loser, row.length, game, row.kind, row.drawn))
    guests = arrivals.added if matches else []
    text = f"Imported {count(len(matches), 'match', 'matches')} and {count(len(guests), 'new player')}"
    text += f"; {repeated} had been imported before." if repeated else "."
    facts = [*arrivals.facts, MatchesAdded(matches, marks)] if matches else []
    differences = [Difference(guest.particulars.described, "new player") for guest in guests]
    return Change(text, facts, notes=notes, differences=differences)
