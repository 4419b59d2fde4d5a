"""Taking in a list of members: the new are added, and the known are brought up to date."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from domain.basics.change import Change, Difference, asking
from domain.basics.refusal import Refusal
from domain.basics.text import count, first_name_first, listing
from domain.club.club import Club, new_member
from domain.club.facts import ClubFact, MemberChanged, MembersAdded
from domain.club.identities import recognise_together
from domain.club.ledger import ledger
from domain.club.members import MEMBER_FIELDS, checked
from domain.club.records import Member
from domain.club.unrating import asked_if_unrating
from domain.model.setup import GAMES, GameName
from domain.model.who_is_who import Answers, Particulars, Recognition

#: The keys of a list's rows.
WANTED = (
    *("name", "surname", "born", "sex", "title", "federation", "fide_id", "national_id", "club", "rating"),
    *("email", "phone", "since", "until", "paid_until", "public", "number"),
)
_FIELDS = {field.key: field for field in MEMBER_FIELDS}

#: What one row says, by the names of a member's fields. A blank cell is left out.
Details = dict[str, Any]


def _read(rows: Sequence[Mapping[str, Any]], game: GameName) -> tuple[list[Details], list[str]]:
    """The details of each person, and notes of what was left out."""
    field_of = {"rating": f"{game}_rating", "number": "list_number"}
    people: dict[object, Details] = {}
    notes = []
    for row in rows:
        details = {"name": _FIELDS["name"].read(row.get("name") or "")}
        for key in WANTED:
            field = _FIELDS[field_of.get(key, key)]
            try:
                if row.get(key) is not None and (value := field.read(str(row[key]))):
                    details[field.key] = value
            except Refusal as refusal:
                notes.append(f"Left out for {details['name']}: {refusal}")
        if people.setdefault(tuple(details.items()), details) is not details:
            notes.append(f"{details['name']} has two equal rows, which are taken for one person.")
    _require_distinct(list(people.values()))
    return list(people.values()), notes


def _require_distinct(people: Sequence[Details]) -> None:
    for key in ("list_number", "fide_id", "national_id"):
        holders: dict[object, str] = {}
        for details in (details for details in people if key in details):
            id = details[key], details.get("federation") if key == "national_id" else None
            if id in holders:
                both = f"{holders[id]} and {details['name']}"
                raise Refusal(f"The list gives {both} the same {_FIELDS[key].label}, {details[key]}; correct one.")
            holders[id] = details["name"]


def _news(club: Club, member: Member, details: Details) -> Details:
    """What a row would change, but for the name."""
    news = {key: value for key, value in details.items() if key != "name" and getattr(member, key) != value}
    news = {key: value for key, value in news.items() if (member.number, key, value) not in club.corrected}
    if "born" in news and member.born.startswith(news["born"]):
        del news["born"]
    # Dues that were recorded at the desk are later news than the list.
    if "paid_until" in news and member.paid_until and member.paid_until > news["paid_until"]:
        del news["paid_until"]
    # A list may be older than a member's wish not to be named, so it never takes that back.
    if member.public == "no":
        news.pop("public", None)
    for game in GAMES:
        # A list has today's rating. Taken as the opening one, it would count the member's matches twice.
        if f"{game}_rating" in news and ledger(club, game).histories[member.number].lines:
            del news[f"{game}_rating"]
    return news


def _by_number(club: Club, people: Sequence[Details]) -> dict[int, int]:
    """Row -> member, where the row's number tells. A list's numbers are its own, unless most fit the club's."""

    def has_the_name(number: int, details: Details) -> bool:
        return number in club.known.namesakes(details["name"])

    numbered = {at: details for at, details in enumerate(people) if "list_number" in details}
    in_the_club = {str(number): club.current(number) for number in (*club.members, *club.mergers)}
    fitting = [
        has_the_name(in_the_club[details["list_number"]], details)
        for details in numbered.values()
        if details["list_number"] in in_the_club
    ]
    holders = {text: number for text, number in in_the_club.items() if not club.members[number].list_number}
    if 2 * sum(fitting) <= len(fitting):
        holders = {}
    holders |= {member.list_number: member.number for member in club.members.values() if member.list_number}
    names = Counter(first_name_first(details["name"]) for details in people)
    found: dict[int, int] = {}
    for at, details in numbered.items():
        if member := club.members.get(holders.get(details["list_number"], 0)):
            # A number that has passed to somebody else, as in a list that numbers its rows, tells nothing.
            has_passed_on = not has_the_name(member.number, details) and (
                names[first_name_first(member.name)]
                or club.known.namesakes(details["name"])
                or Particulars.of(details).is_somebody_else_than(Particulars.of(member))
            )
            if not has_passed_on and member.number not in found.values():
                found[at] = member.number
    return found


def _in_doubt(club: Club, details: Details, recognition: Recognition) -> tuple[int, ...]:
    """The members whom a row may mean. A namesake who had another number in the last list is in doubt too."""
    member = club.members.get(recognition.same or 0)
    if member and member.list_number and details.get("list_number", member.list_number) != member.list_number:
        return () if Particulars.of(details).shares_an_id_with(member.particulars) else (member.number,)
    return recognition.perhaps


def _by_former_name(club: Club, arrivals: Mapping[int, Particulars], known: Mapping[int, int]) -> dict[int, int]:
    """Row -> member: the `known` rows, and those that have a name which the club has since corrected."""
    meant = dict(known)
    corrected = {name: club.current(number) for number, key, name in club.corrected if key == "name"}
    for at, arrival in arrivals.items():
        if at in meant or club.known.namesakes(arrival.name):
            continue
        member = club.members.get(corrected.get(arrival.name, 0))
        if member and member.number not in meant.values() and not arrival.is_somebody_else_than(member.particulars):
            meant[at] = member.number
    return meant


def _members_meant(club: Club, people: Sequence[Details], who: Answers) -> dict[int, int | None]:
    """Row -> member, or None for someone new. In doubt it raises `WhoIsIt`."""
    arrivals = {at: Particulars.of(details) for at, details in enumerate(people)}
    meant: dict[int, int | None] = dict(_by_former_name(club, arrivals, _by_number(club, people)))
    descriptions = Counter(arrival.described for arrival in arrivals.values())
    while True:
        waiting = {at: arrival for at, arrival in arrivals.items() if at not in meant}
        found = recognise_together(club, waiting, set(filter(None, meant.values())))
        doubts = {at: perhaps for at in waiting if (perhaps := _in_doubt(club, people[at], found[at]))}
        if not doubts:
            return meant | {at: recognition.same for at, recognition in found.items()}
        at = max(doubts, key=lambda at: len(people[at]))
        # A row that says nothing new of a namesake has been taken in before, and needs no question.
        members = (club.members[number] for number in doubts[at])
        unchanged = [member.number for member in members if member.since and not _news(club, member, people[at])]
        rivals = [other for other in doubts if other != at and set(doubts[other]) & set(unchanged)]
        if unchanged and len(rivals) < len(doubts[at]):
            meant[at] = unchanged[0]
        else:
            label = arrivals[at].described
            label += f" in row {at + 1}" if descriptions[label] > 1 else ""
            meant[at] = club.known.choose(label, doubts[at], who)


def _updated(member: Member, news: Details, today: dt.date) -> Member:
    """A member with a row's news. Whoever is in a member list is a member: from today, unless it says otherwise."""
    member = replace(member, **news)
    try:
        return checked(replace(member, since=member.since or min(today, member.until or today)))
    except Refusal:
        raise Refusal(f"The membership of {member.name} would end before it begins.") from None


def _differences(name: str, before: Member, later: Member) -> list[Difference]:
    return [
        Difference(name, field.in_a_sentence, field.show(before), field.show(later))
        for field in MEMBER_FIELDS
        if getattr(before, field.key) != getattr(later, field.key)
    ]


def import_members(
    club: Club,
    rows: Sequence[Mapping[str, Any]],
    game: GameName,
    now: dt.datetime,
    who: Answers = (),
    keep_names: bool = False,
) -> Change:
    """Takes in a member list. Its sentence has only counts, since the log keeps it.

    A row's `rating` is an opening rating in `game`, for someone who has no rated match in it yet.
    """
    people, notes = _read(rows, game)
    meant, first_free = _members_meant(club, people, who), club.next_number
    added: list[Member] = []
    facts: list[ClubFact] = []
    renamings, differences = [], list[Difference]()
    for at, details in enumerate(people):
        member = club.members.get(meant[at] or 0)
        if member is None:
            blank = new_member(club, first_free + len(added), details["name"], now)
            added.append(_updated(blank, details, now.date()))
            differences.append(Difference(blank.name, "added"))
            continue
        news = _news(club, member, details)
        if member.number not in club.known.namesakes(details["name"]):
            if keep_names or (member.number, "name", details["name"]) in club.corrected:
                news.pop("surname", None)
            else:
                news["name"] = details["name"]
                renamings.append(f"{member.name} to {details['name']}")
        updated = _updated(member, news, now.date())
        if updated != member:
            changes = {key: getattr(updated, key) for key in _FIELDS if getattr(updated, key) != getattr(member, key)}
            facts.append(MemberChanged(member.number, msgspec.to_builtins(changes), by_a_list=True))
            differences += _differences(club.name(member.number), member, updated)
    if not added and not facts:
        return Change("The list says nothing new; nothing was changed.", notes=notes)
    text = f"Added {count(len(added), 'member')} and updated {len(facts)}."
    change = Change(text, [*facts, MembersAdded(added)] if added else facts, notes=notes, differences=differences)
    if renamings:
        question = f"By their number or id these are the same people. Rename {listing(renamings, most=20)}?"
        change += asking("rename", question, tuple(renamings))
    return asked_if_unrating(club, change)
