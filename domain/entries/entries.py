"""Entering players in a section: newcomers, and people who are in another section already."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from domain.basics import limits
from domain.basics.change import Change, asking, noting
from domain.basics.fields import changed
from domain.basics.refusal import Refusal
from domain.basics.text import clean, first_name_first, fold, listing
from domain.club.club import Club, Member
from domain.club.members import is_outsider
from domain.entries import doubles, registration
from domain.entries.new_lines import previewed
from domain.entries.players import outside_limits, read_player, why_not_bookable
from domain.formats import evening_of, format_of, schedule_of
from domain.model.event import Section
from domain.model.facts.base import Fact, after
from domain.model.facts.people import Entered, PeopleAdded, PersonChanged
from domain.model.people import Booking, Entrant, Person
from domain.model.progress import require_open
from domain.model.rating_lists import following
from domain.model.record import stored
from domain.rounds.settle import settled
from domain.schedules import check_ins
from domain.schedules.seating import counted
from domain.settings.player import person_and_entry

Details = Mapping[str, Any]


def split_line(line: str) -> dict[str, str]:
    """`Ada Lind`, `Ada Lind 1653`, `1653 Ada Lind` or `1653!Ada Lind`."""
    line, rating = clean(line), r"(?P<rating>[0-9]{3,4}(?:\.0)?|0)"
    found = re.fullmatch(rf"{rating}(?: ?[!,;] ?| )(?P<name>.+)", line)
    found = found or re.fullmatch(r"(?P<name>.+?)(?: ?[!,;] ?| \(?)(?P<rating>[1-3][0-9]{3}|[4-9][0-9]{2})\)?", line)
    return found.groupdict() if found else {"name": line}


def given(details: Details) -> dict[str, Any]:
    return {key: value for key, value in details.items() if value is not None}


def is_somebody_else(person: Person, details: Details) -> bool:
    """Whether a namesake's FIDE id or year of birth tells them apart."""
    other_id = person.fide_id and details.get("fide_id") and person.fide_id != details["fide_id"]
    other_year = person.born and details.get("born") and person.born[:4] != details["born"][:4]
    return bool(other_id or other_year)


def _member(club: Club, details: Details, entered: set[int], alone: bool) -> Member | None:
    """The member that is meant. Among the club's namesakes a list takes none, and a single entry must choose."""
    namesakes = [member for member in club.named(details["name"]) if member.number not in entered]
    if id := details.get("fide_id"):
        same_id = [member for member in club.with_fide_id(id) if member.number not in entered]
        namesakes = same_id or [member for member in namesakes if not member.fide_id]
    member = club.by_key(details.get("member", "")) or (namesakes[0] if len(namesakes) == 1 else None)
    if member and member.number in entered:
        raise Refusal(f"{member.name} is already entered.")
    if not member and len(namesakes) > 1 and alone:
        choices = listing((club.name(namesake.number) for namesake in namesakes), "or")
        raise Refusal(f"The club has {len(namesakes)} of that name; enter {choices}.")
    return member


def new_people(section: Section, club: Club | None, rows: Sequence[Details]) -> tuple[list[Person], list[str]]:
    """And the names of those who keep the section from being rated."""
    event, people, outsiders = section.event, [], []
    entered = {member.number for person in event.people.values() if club and (member := club.by_key(person.member))}
    for number, row in enumerate(rows, event.next_number()):
        personal, member = person_and_entry(given(row))[0], None
        if club and (member := _member(club, personal, entered, alone=len(rows) == 1)):
            personal = registration.from_club(section, club, member, "rating" in personal) | personal
            entered.add(member.number)
        people.append(Person(number, **personal))
        if is_outsider(section, club, member):
            outsiders.append(row["name"])
    return people, outsiders


def _new_teams(section: Section, rows: Sequence[Details]) -> list[Person]:
    taken = {fold(section.event.people[number].name) for number in section.entrants}
    for row in rows:
        if fold(row["name"]) in taken:
            raise Refusal(f"There is a team {row['name']} already.")
        taken.add(fold(row["name"]))
    first = section.event.next_team_number()
    return [Person(number, **person_and_entry(given(row))[0]) for number, row in enumerate(rows, first)]


def _entrant(section: Section, number: int, details: Details, refused: list[str]) -> Entrant:
    entry = person_and_entry(given(details))[1]
    entrant = Entrant(number, joined=schedule_of(section.main).first_open_round(section.main), **entry)
    return replace(entrant, booked=bookable(section, replace(entrant, booked={}), entrant.booked, refused))


def bookable(
    section: Section, entrant: Entrant, wanted: Mapping[int, Booking], refused: list[str]
) -> dict[int, Booking]:
    """The entrant's bookings, with those of the wanted ones that can be had. The others are added to `refused`."""
    booked, kinds = dict(entrant.booked), schedule_of(section.main).bookings
    for round, asked in wanted.items():
        kind: Booking = asked if asked in kinds else "absent"
        if booked.get(round) == kind:
            continue
        if why_not_bookable(section.main, entrant.number, round, kind):
            refused.append(f"{section.name(entrant.number)} in round {round}")
        else:
            booked[round] = kind
    return booked


def not_booked(refused: list[str]) -> Change:
    return noting(f"No bye could be booked for {listing(refused)}.") if refused else Change()


def enter(
    section: Section, club: Club | None, new: Sequence[Details], known: Mapping[int, Details], now: dt.datetime
) -> Change:
    """`known` are people from other sections, by number. Their details only fill in what was blank."""
    require_entries_open(section)
    most = min(format_of(section.main).most_players, limits.TEAMS if section.has_teams else limits.PLAYERS)
    if len(section.entrants) + len(new) + len(known) > most:
        raise Refusal(f"This kind of event takes at most {counted(section, most)}.")
    if section.has_teams:
        people, outsiders = _new_teams(section, new), list[str]()
        numbers = [team.number for team in people]
    elif section.setup.doubles:
        pairs = doubles.pairs_for(section, club, [given(row) for row in new])
        people, numbers, outsiders = pairs.people, pairs.numbers, []
    else:
        people, outsiders = new_people(section, club, new)
        numbers = [person.number for person in people]
    facts: list[Fact] = [PeopleAdded(people)] if people else []
    for number, details in known.items():
        person = section.event.people[number]
        blanks = {key: value for key, value in person_and_entry(given(details))[0].items() if not getattr(person, key)}
        if changes := changed(person, blanks):
            facts.append(PersonChanged(number, stored(changes)))
    trial, refused = after(section, facts), list[str]()
    doubles.require_fit(trial, [*numbers, *known])
    everyone = dict(zip(numbers, new, strict=True)) | dict(known)
    entrants = [_entrant(trial, number, details, refused) for number, details in everyone.items()]
    who = trial.event.people[entrants[0].number].name if len(entrants) == 1 else counted(section, len(entrants))
    kind = "the team " if section.has_teams and len(entrants) == 1 else ""
    change = previewed(section, _fitted(section, Change(f"Entered {kind}{who}.", facts), entrants))
    # People join a season in any week.
    if not (evening_of(section.main) and section.has_begun):
        change = registration.outside_window(section, now, who) + change
    if outsiders:
        change += noting(f"Not a member, so the {section.noun} is not rated until enrolled: {listing(outsiders)}.")
    return change + outside_limits(trial, list(everyone)) + not_booked(refused)


def require_entries_open(section: Section) -> None:
    require_open(section)
    if section.current is not section.main:
        raise Refusal("A later stage is paired, so nobody can enter; unpair it first.")


def _fitted(section: Section, change: Change, entrants: list[Entrant]) -> Change:
    """Where play has begun and has no room for them, the schedule may know another way in."""
    try:
        return settled(section, change + Change(facts=[Entered(section.number, entrants)]))
    except Refusal as refusal:
        entrants, offer = schedule_of(section.main).late_entry(section.main, entrants)
        if not offer.questions:
            raise
        questions = [replace(question, text=f"{refusal} {question.text}") for question in offer.questions]
        return settled(section, change + Change(facts=[Entered(section.number, entrants)], questions=questions))


def _elsewhere(section: Section, details: Details) -> Person | None:
    """The person in another section whom these details describe."""
    others = [
        person
        for number, person in section.event.people.items()
        if number not in section.entrants and not person.is_team
    ]
    if details.get("member"):
        return next((person for person in others if person.member == details["member"]), None)
    name = first_name_first(details["name"])
    same = [
        person
        for person in others
        if section.name(person.number) == details["name"] or first_name_first(person.name) == name
        if not is_somebody_else(person, details) and details.get("rating") in (None, person.rating)
    ]
    if len(same) > 1:
        raise Refusal(
            f"'{details['name']}' could be {listing((section.name(person.number) for person in same), 'or')}."
        )
    return same[0] if same else None


def join(section: Section, number: int, now: dt.datetime, details: Details | None = None) -> Change:
    """One more section for a person who stays in those that they have."""
    event = section.event
    if number in section.entrants:
        raise Refusal(f"{event.name(number)} is in {section.title if event.is_divided else 'the event'} already.")
    others = listing(other.title for other in doubles.sections_with(event, event.person(number).number))
    change = enter(section, None, [], {number: details or {}}, now)
    return change + noting(f"They also play in {others}.") if others else change


def _presence(section: Section, here: bool) -> Details:
    """Someone who enters at the desk during check-in is plainly here."""
    stage = section.main
    if round := evening_of(stage):
        is_here = here or bool(check_ins.who_is_here(stage, round))
        return {"here_for": round, "checked_in": round == 1} if is_here else {}
    check_in_is_on = not section.has_begun and any(stage.person(number).checked_in for number in section.entrants)
    return {"checked_in": here or check_in_is_on}


def add(
    section: Section,
    club: Club | None,
    typed: Mapping[str, str],
    now: dt.datetime,
    member: str = "",
    here: bool = False,
    listed: Details | None = None,
) -> Change:
    """`listed` are their details in the register."""
    event, details = section.event, {**(listed or {}), **read_player(section, typed)}
    is_rated_by_the_club = club and (known := club.by_key(member)) and registration.has_rating(section, club, known)
    if not is_rated_by_the_club:
        details = following(Person(0, details["name"]), details)
    has_id = (one for one in event.people.values() if one.fide_id and one.fide_id == details.get("fide_id"))
    if listed and (same := next(has_id, None)):
        return join(section, same.number, now, details)
    details["member"] = member or None
    details |= {**_presence(section, here), "late": now.date() >= section.first_day}
    if section.setup.doubles or section.has_teams:
        return enter(section, club, [details], {}, now)
    if person := _elsewhere(section, details):
        return join(section, person.number, now, details)
    numbered = re.fullmatch(r"(.+) #([0-9]{1,9})", details["name"])
    if club and numbered and (chosen := club.members.get(int(numbered[2]))) and chosen in club.named(numbered[1]):
        details["name"], details["member"] = chosen.name, chosen.key
    change = enter(section, club, [details], {}, now)
    # A member may have been renamed since they were entered.
    keys = {known.key for known in club.named(details["name"])} if club else set()
    name = first_name_first(details["name"])
    namesakes = [one for one in event.people.values() if first_name_first(one.name) == name or one.member in keys]
    if any(person.number in section.entrants for person in namesakes):
        change += asking("namesake", f"{details['name']} is already entered. Enter another of the same name?")
    elif namesakes:
        where = listing(other.title for other in doubles.sections_with(event, namesakes[0].number))
        told = f"{details['name']} is in {where} with other details, and joins this section if you give the name alone."
        change += asking("namesake", f"{told} Enter another person of the same name?")
    return change
