"""Taking in other clubs' exports of their matches, as a federation does."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.change import Change, Difference, asking, noting
from domain.basics.text import count
from domain.club.club import Club
from domain.club.facts import MatchCorrected, MatchesReceived, after
from domain.club.match_logs import mark_of, seen_before
from domain.club.own_matches import LogRow
from domain.club.records import Export, Rated, Received, Start
from domain.club.sent_players import SentPlayer, SentPlayers
from domain.model.who_is_who import Answers

#: An export that drops at least this many matches, and over half of its club's, is likely a mistake.
_MANY = 10


class Sent(Struct, frozen=True, gc=False):
    """What a club's export says of a match, beyond what any log does."""

    export: Export
    #: How many matches the export had when it was made; 0 if that is not known.
    export_size: int
    #: The rating system that the starts are in.
    system: str
    match_id: str
    order: int
    order_in_event: int
    winner: SentPlayer
    loser: SentPlayer
    starts: tuple[Start, Start]


class ExportRow(LogRow, frozen=True, kw_only=True):
    sent: Sent


def import_export(club: Club, rows: Sequence[ExportRow], now: dt.datetime, who: Answers = ()) -> Change:
    """Takes in an export. A federation's own export holds one from each of its clubs."""
    by_export: dict[Export, list[ExportRow]] = defaultdict(list)
    for row in rows:
        by_export[row.sent.export].append(row)
    whole = Change()
    for export in sorted(by_export, key=lambda export: (export.club, export.stamp)):
        if export.club == club.id:
            whole += Change(f"Passed over {_matches(len(by_export[export]))} of this club's own.")
        else:
            change = _take_in(club, export, by_export[export], now, who)
            whole += change
            club = after(club, change.facts)
    return whole


def _matches(number: int) -> str:
    return count(number, "match", "matches")


def _take_in(club: Club, export: Export, rows: list[ExportRow], now: dt.datetime, who: Answers) -> Change:
    held, earlier = club.received.get(export.source, {}), club.exports.get(export.source, ())
    newer = [other for other in earlier if other.stamp > export.stamp]
    repeats = [other for other in earlier if other.stamp == export.stamp]
    in_file = {row.sent.match_id: row for row in rows}
    is_cut = len(in_file) != rows[0].sent.export_size
    if is_cut:
        export = replace(export, complete_until=dt.date.min)
    if newer:
        # A match that a newer export should have had, and did not, has been deleted.
        settled_until = max(other.complete_until for other in newer)
        in_file = {id: row for id, row in in_file.items() if id not in held and row.date > settled_until}
    players = SentPlayers(club, export.club_name, now)
    named = {player.key: player for row in in_file.values() for player in (row.sent.winner, row.sent.loser)}
    in_order = [named[key] for key in sorted(named, key=lambda key: (named[key].particulars.name, key))]
    players.identify(in_order, _sent_before(club, export.club), who)
    if not newer and not repeats:
        players.learn(in_order)

    sent = [_received(club, row, players) for row in in_file.values()]
    added = [match for match in sent if match.sent_id not in held]
    sent_again = (match for match in sent if match.sent_id in held)
    replaced = [match for match in sent_again if _differ(match, held[match.sent_id], players.current)]
    missing = () if newer else (match for id, match in held.items() if id not in in_file)
    dropped = [match for match in missing if match.date <= export.complete_until]
    logged = _logged_already(club, in_file.values(), added, players.current)

    older = f"This export from {export.club_name} is older than one imported before"
    if newer and not added:
        return Change(f"{older}; nothing was changed.")
    is_known = any(other.complete_until >= export.complete_until for other in repeats)
    if is_known and not (added or replaced or dropped):
        return Change(f"This export from {export.club_name} has been imported before; nothing was changed.")
    text = f"From {export.club_name}, {export.game}: {_matches(len(added) - len(logged))} added, "
    text += f"{len(replaced) + len(logged)} replaced and {len(dropped)} dropped; "
    text += f"{count(players.newcomers, 'new player')}."
    fact = MatchesReceived(export, added + replaced, [match.sent_id for match in dropped])
    change = players.change + Change(text, [*(MatchCorrected(match, None) for match in logged), fact])
    change += _corrections(players, [(held[match.sent_id], match) for match in replaced], dropped)
    if newer:
        change += noting(f"{older}, so it only adds matches that the newer one left out.")
    elif is_cut:
        change += noting("The file has only some of the export's rows, so no match is dropped.")
    if logged:
        change += noting(f"Of those replaced, {len(logged)} came from an old log.")
    if alone := sum(players.current(match.winner) == players.current(match.loser) for match in added + replaced):
        change += noting(f"In {_matches(alone)} both players are the same member here, which is not rated.")
    if repeats and (replaced or dropped):
        question = f"This export from {export.club_name} was imported before, and has been edited since. Go on?"
        change += asking("edited export", question, export.source)
    if len(dropped) >= _MANY and 2 * len(dropped) > len(held):
        question = f"This drops {len(dropped)} of the {len(held)} matches that {export.club_name} has sent. Go on?"
        change += asking("drops", question, (export.source, len(dropped)), weighty=True)
    return change


def _sent_before(club: Club, sender: str) -> set[int]:
    """The players in the matches that a club has sent, in either game."""
    matches = (match for (id, _), held in club.received.items() if id == sender for match in held.values())
    return {number for match in matches for number in (match.winner, match.loser)}


def _received(club: Club, row: ExportRow, players: SentPlayers) -> Received:
    sent, game = row.sent, row.sent.export.game
    winner, loser = players.numbers[sent.winner.key], players.numbers[sent.loser.key]
    # A rating in one system says nothing in another.
    starts = sent.starts if sent.system == club.setup.system_name(game) else (Start(), Start())
    event = f"{sent.export.club}#{sent.order}" if sent.order_in_event else ""
    as_rated = (sent.order, row.date, winner, loser, row.length, game, row.kind, row.drawn, event)
    return Received(*as_rated, sent.export.club, sent.match_id, sent.order_in_event, starts)


def _differ(one: Received, other: Received, current: Callable[[int], int]) -> bool:
    def after_merges(match: Received) -> Received:
        return replace(match, winner=current(match.winner), loser=current(match.loser))

    return one != other and after_merges(one) != after_merges(other)


def _logged_already(
    club: Club, rows: Collection[ExportRow], added: Iterable[Received], current: Callable[[int], int]
) -> list[Rated]:
    """The club's own copies of added matches, from when the sender's matches were imported as a log."""

    def identity(match: Rated) -> object:
        return match.date, current(match.winner), current(match.loser), match.length, match.game

    if not club.logs or not seen_before(club, [mark_of(row, row.sent.export.game) for row in rows]):
        return []
    held = defaultdict(list)
    for match in club.matches.values():
        held[identity(match)].append(match)
    return [copies.pop() for match in added if (copies := held.get(identity(match)))]


def _corrections(players: SentPlayers, replaced: list[tuple[Received, Received]], dropped: list[Received]) -> Change:
    """A line for each match that is replaced or dropped, unless only its order or a start is new."""

    def outcome(match: Received) -> str:
        winner, loser = (
            players.arrivals.members[players.current(number)].name for number in (match.winner, match.loser)
        )
        length = "" if match.game == "chess" else f" to {match.length}"
        return f"{winner} {'drew with' if match.drawn else 'beat'} {loser}{length}"

    differences = []
    for old, new in replaced:
        if outcome(old) != outcome(new):
            differences.append(Difference(str(new.date), "replaced", outcome(old), outcome(new)))
        if old.date != new.date:
            differences.append(Difference(outcome(new), "date", str(old.date), str(new.date)))
    return Change(differences=differences + [Difference(str(old.date), "dropped", outcome(old)) for old in dropped])
