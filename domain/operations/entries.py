"""Entering players, one at a time or from a list."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from domain.change import Change
from domain.club.bans import banned_until, violations
from domain.club.club import Club, Member
from domain.club.ledger import ledger
from domain.club.posting import member_of
from domain.event import MAIN, Event, Player
from domain.facts import PlayerChanged, PlayersAdded
from domain.fields import changed
from domain.formats import flights, format_of
from domain.operations.players import first_open_round, read_player
from domain.operations.settle import settled
from domain.progress import require_open, unfinished
from domain.refusal import Refusal
from domain.setup import Setup
from domain.text import clean, count, first_name_first, fold, listing

Details = Mapping[str, Any]


def window(setup: Setup, now: dt.datetime) -> tuple[dt.datetime, dt.datetime] | None:
    """When registration opens and closes."""
    if not setup.start:
        return None
    start = dt.datetime.combine(setup.date, dt.time.fromisoformat(setup.start), now.tzinfo)
    return start - dt.timedelta(minutes=setup.registration), start


def _outside_window(setup: Setup, now: dt.datetime, who: str) -> list[str]:
    opens, closes = window(setup, now) or (now, None)
    day = "" if now.date() == setup.date else f" on {setup.date}"
    if now < opens:
        return [f"Registration opens at {opens:%H:%M}{day}. Enter {who} anyway?"]
    return [f"Registration closed at {closes:%H:%M}{day}. Enter {who} anyway?"] if closes and now >= closes else []


def split_line(line: str) -> dict[str, str]:
    """`Ada Lind`, `Ada Lind 1653`, `1653 Ada Lind` or `1653!Ada Lind`."""
    line, rating = clean(line), r"(?P<rating>[0-9]{3,4}(?:\.0)?|0)"
    found = re.fullmatch(rf"{rating}(?: ?[!,;] ?| )(?P<name>.+)", line)
    found = found or re.fullmatch(r"(?P<name>.+?)(?: ?[!,;] ?| \(?)(?P<rating>[1-3][0-9]{3}|[4-9][0-9]{2})\)?", line)
    return found.groupdict() if found else {"name": line}


def _ban(event: Event, club: Club, member: Member) -> str:
    until = banned_until(club, member.number, event.setup.date)
    return f"{member.name} is banned until {until} for leaving an event without withdrawing." if until else ""


def check_bans(event: Event, club: Club | None) -> Change:
    """For the first pairing. A new name, a new date or a walk-out since their entry may bring a ban to bear."""
    if club is None:
        return Change()
    offenders = [club.members[one.member] for one in violations(club)]
    # Accents are ignored only here, where a wrong guess costs no more than a question.
    alike = {fold(first_name_first(member.name)): member for member in offenders}
    members = (
        member_of(club, player) or alike.get(fold(first_name_first(player.name)))
        for player in event.players.values()
        if player.active
    )
    bans = [ban for member in members if member and (ban := _ban(event, club, member))]
    return Change(questions=[" ".join([*bans, "Pair all the same?"])] if bans else [])


def _from_club(event: Event, club: Club, member: Member) -> dict[str, Any]:
    if ban := _ban(event, club, member):
        raise Refusal(ban)
    account = ledger(club, event.setup.game).accounts[member.number]
    rating = {"rating": round(account.rating)} if account.has_rating else {}
    return {"member": member.key, **rating}


def is_outsider(event: Event, club: Club | None, member: Member | None) -> bool:
    """Whether entering them would stop the event from being rated."""
    since = club.setup.members_only if club and event.setup.rated else None
    return since is not None and since <= event.setup.date and not (member and member.belongs(event.setup.date))


def _enter(event: Event, club: Club | None, rows: Sequence[Details], now: dt.datetime, **common: Any) -> Change:
    require_open(event)
    most = format_of(event).most_players
    if len(event.players) + len(rows) > most:
        raise Refusal(f"This kind of event takes at most {most} players.")
    entered = {m.number for p in event.players.values() if club and (m := club.by_key(p.member))}
    players, outsiders = [], []
    joined = first_open_round(event)
    for number, row in enumerate(rows, max(event.players, default=0) + 1):
        chosen = club.by_key(row.get("member", "")) if club else None
        namesakes = [m for m in club.named(row["name"]) if m.number not in entered] if club else []
        member = chosen or (namesakes[0] if len(namesakes) == 1 else None)
        if member and member.number in entered:
            raise Refusal(f"{member.name} is already entered.")
        if club and not member and len(namesakes) > 1 and len(rows) == 1:
            choices = listing((club.name(m.number) for m in namesakes), "or")
            raise Refusal(f"The club has {len(namesakes)} of that name; enter {choices}.")
        known = _from_club(event, club, member) if club and member else {}
        given = {key: value for key, value in row.items() if value is not None}
        players.append(Player(number, joined=joined, **(common | known | given)))
        entered.update([member.number] if member else [])
        outsiders += [row["name"]] if is_outsider(event, club, member) else []
    who = players[0].name if len(players) == 1 else count(len(players), "player")
    notes = [f"Not a member, so the event is not rated until enrolled: {listing(outsiders)}."] if outsiders else []
    return Change(f"Entered {who}.", [PlayersAdded(players)], _outside_window(event.setup, now, who), notes)


def add(
    event: Event, club: Club | None, typed: Mapping[str, str], now: dt.datetime, member: str = "", here: bool = False
) -> Change:
    details = read_player(event, typed)
    numbered = re.fullmatch(r"(.+) #([0-9]{1,9})", details["name"])
    if club and numbered and (chosen := club.members.get(int(numbered[2]))) and chosen in club.named(numbered[1]):
        details["name"], member = chosen.name, chosen.key
    # Someone who enters at the desk during check-in is plainly here.
    here = here or (not event.matches and any(player.checked_in for player in event.players.values()))
    change = _enter(event, club, [details | {"member": member or None}], now, checked_in=here)
    # A member may have been renamed since they were entered.
    keys = {known.key for known in club.named(details["name"])} if club else set()
    name = first_name_first(details["name"])
    if any(first_name_first(p.name) == name or p.member in keys for p in event.players.values()):
        change += Change(questions=[f"{details['name']} is already entered. Enter another of the same name?"])
    return _fitted(event, change)


def can_join_round(event: Event, number: int) -> bool:
    """Whether a latecomer could still be given a board in the round that is being played."""
    return format_of(event).swiss and not event.match_of(number, event.paired) and bool(unfinished(event))


def _fitted(event: Event, change: Change) -> Change:
    """With no room in a main draw, a latecomer may still play the consolation."""
    try:
        return settled(event, change)
    except Refusal as refusal:
        later = list(flights.kinds(event.setup)) if event.has_bracket else []
        if not later or len(change.facts) > 1:
            raise
        players = [replace(player, flights={MAIN: "out", later[0]: "in"}) for player in change.facts[0].players]
        question = f"{refusal} Enter them in the {later[0]} only?"
        return settled(event, replace(change, facts=[PlayersAdded(players)], questions=[*change.questions, question]))


def import_list(event: Event, club: Club | None, rows: Sequence[Details], now: dt.datetime) -> Change:
    """Enters those who are new and updates those who are not. Namesakes are told apart, never merged."""
    require_open(event)
    in_list = Counter(first_name_first(row["name"]) for row in rows)
    unclaimed: dict[str, list[Player]] = defaultdict(list)
    for player in event.players.values():
        unclaimed[first_name_first(player.name)].append(player)
    new, updates, notes, there = [], [], [], 0
    for row in rows:
        name = first_name_first(row["name"])
        if same := _same_player(row, unclaimed[name], in_list[name]):
            unclaimed[name].remove(same)
            there += 1
            given = {key: value for key, value in row.items() if value is not None and key != "name"}
            if changes := changed(same, given):
                updates.append(PlayerChanged(same.number, changes))
        elif club and len(known_as := club.named(row["name"])) == 1 and (ban := _ban(event, club, known_as[0])):
            notes.append(ban)
        else:
            new.append(row)
    names = {row["name"]: first_name_first(row["name"]) for row in new}
    shared = [written for written, name in names.items() if in_list[name] > 1 or unclaimed[name]]
    if shared:
        notes.append(f"Kept apart as different players of the same name: {listing(shared)}.")
    change = _enter(event, club, new, now) if new else Change("Nobody new to enter.")
    if there:
        change += Change(f"{there} already entered, {len(updates)} of them updated.", list(updates))
    return _fitted(event, change + Change(notes=notes))


def _same_player(row: Details, namesakes: list[Player], times_listed: int) -> Player | None:
    """Among namesakes the rating decides, or else the order, if the list has just as many of them."""
    possible = [player for player in namesakes if not _differ(player, row)]
    same_rating = [player for player in possible if player.rating == row.get("rating")]
    return same_rating[0] if same_rating else possible[0] if len(possible) == times_listed else None


def _differ(player: Player, row: Details) -> bool:
    ids = player.fide_id and row.get("fide_id") and player.fide_id != row["fide_id"]
    return bool(ids or (player.born and row.get("born") and player.born[:4] != row["born"][:4]))
