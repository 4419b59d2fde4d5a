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
from domain.basics.text import clean, first_name_first, fold, listing, name_and_number
from domain.club.club import Club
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
from domain.model.who_is_who import Answers, Particulars, people_of
from domain.rounds.settle import settled
from domain.schedules import check_ins
from domain.schedules.seating import counted
from domain.settings.player import person_and_entry

Details = Mapping[str, Any]


def split_line(line: str) -> dict[str, str]:
    """The name and any rating in `Ada Lind`, `Ada Lind 1653`, `1653 Ada Lind` or `1653!Ada Lind`."""
    line, rating = clean(line), r"(?P<rating>[0-9]{3,4}(?:\.0)?|0)"
    found = re.fullmatch(rf"{rating}(?: ?[!,;] ?| )(?P<name>.+)", line)
    found = found or re.fullmatch(r"(?P<name>.+?)(?: ?[!,;] ?| \(?)(?P<rating>[1-3][0-9]{3}|[4-9][0-9]{2})\)?", line)
    return found.groupdict() if found else {"name": line}


def given(details: Details) -> dict[str, Any]:
    return {key: value for key, value in details.items() if value is not None}


def new_people(
    section: Section, club: Club | None, rows: Sequence[Details], who: Answers = ()
) -> tuple[list[Person], list[str]]:
    """A person for each row, with what the club knows of them, and the names of those who are not its members."""
    people, outsiders = [], []
    personal = [person_and_entry(given(row))[0] for row in rows]
    members = registration.members_meant(section.event, club, personal, who) if club else [None] * len(rows)
    for number, (details, member) in enumerate(zip(personal, members, strict=True), section.event.next_number()):
        if club and member:
            by_name = not club.known.is_known_by_id(member.number, club.as_known_here(Particulars.of(details)))
            details = registration.from_club(section, club, member, "rating" in details) | details
            details["member_by_name"] = by_name
        elif club and club.known.namesakes(details["name"]):
            details["new_to_club"] = True
        people.append(Person(number, **details))
        if is_outsider(section, club, member):
            outsiders.append(details["name"])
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
    way_out = "If that round is paired, give the bye at the desk."
    return noting(f"No bye could be booked for {listing(refused)}. {way_out}") if refused else Change()


def _blanks_filled(person: Person, details: Details) -> list[Fact]:
    personal, _ = person_and_entry(given(details))
    changes = changed(person, {key: value for key, value in personal.items() if not getattr(person, key)})
    return [PersonChanged(person.number, stored(changes))] if changes else []


def enter(
    section: Section,
    club: Club | None,
    new: Sequence[Details],
    known: Mapping[int, Details],
    now: dt.datetime,
    who: Answers = (),
) -> Change:
    """Enters the `new`, and then the `known` from other sections, whose details only fill in what was blank."""
    require_entries_open(section)
    most = min(format_of(section.main).most_players, limits.TEAMS if section.has_teams else limits.PLAYERS)
    if len(section.entrants) + len(new) + len(known) > most:
        raise Refusal(f"This kind of event takes at most {counted(section, most)}.")
    if section.has_teams:
        people, outsiders = _new_teams(section, new), list[str]()
        numbers = [team.number for team in people]
    elif section.setup.doubles:
        pairs = doubles.pairs_for(section, club, [given(row) for row in new], who)
        people, numbers, outsiders = pairs.people, pairs.numbers, []
    else:
        people, outsiders = new_people(section, club, new, who)
        numbers = [person.number for person in people]
    facts: list[Fact] = [PeopleAdded(people)] if people else []
    for number, details in known.items():
        facts += _blanks_filled(section.event.people[number], details)
    trial, refused = after(section, facts), list[str]()
    doubles.require_fit(trial, [*numbers, *known])
    everyone = dict(zip(numbers, new, strict=True)) | dict(known)
    entrants = [_entrant(trial, number, details, refused) for number, details in everyone.items()]
    entered = trial.event.people[entrants[0].number].name if len(entrants) == 1 else counted(section, len(entrants))
    kind = "the team " if section.has_teams and len(entrants) == 1 else ""
    change = previewed(section, _fitted(section, Change(f"Entered {kind}{entered}.", facts), entrants))
    # People join a season in any week.
    if not (evening_of(section.main) and section.has_begun):
        change = registration.outside_window(section, now, entered) + change
    if outsiders:
        change += noting(f"Not a member, so the {section.noun} is not rated until enrolled: {listing(outsiders)}.")
    return change + outside_limits(trial, list(everyone)) + not_booked(refused)


def require_entries_open(section: Section) -> None:
    require_open(section)
    if section.current is not section.main:
        raise Refusal("A later stage is paired, so nobody can enter; unpair it first.")


def _fitted(section: Section, change: Change, entrants: list[Entrant]) -> Change:
    """The change with the entrants entered. If play has no room for them, the schedule may offer another way in."""
    try:
        return settled(section, change + Change(facts=[Entered(section.number, entrants)]))
    except Refusal as refusal:
        entrants, offer = schedule_of(section.main).late_entry(section.main, entrants)
        if not offer.questions:
            raise
        questions = [replace(question, text=f"{refusal} {question.text}") for question in offer.questions]
        return settled(section, change + Change(facts=[Entered(section.number, entrants)], questions=questions))


def _in_the_event(section: Section, details: Details, who: Answers) -> int | None:
    """The number of the person whom a typed entry means, if the event has them.

    A namesake in this very section is meant only if an id says so: nobody types a name to enter it twice.
    """
    event, arrival = section.event, Particulars.of(details)
    as_shown = (number for number, name in event.names.items() if name == arrival.name != event.people[number].name)
    if number := next(as_shown, None):
        return number
    known = people_of(event)
    recognition = known.recognise(arrival)
    if recognition.same and known.is_known_by_id(recognition.same, arrival):
        return recognition.same
    # The desk types a rating with a name to enter someone new, and the name alone for someone who is here.
    rated_otherwise = {n for n in known.namesakes(arrival.name) if arrival.rating not in (None, event.people[n].rating)}
    return known.identify(arrival, who, taken=section.entrants.keys() | rated_otherwise)


def join(section: Section, number: int, now: dt.datetime, details: Details | None = None) -> Change:
    """Enters a person in one more section. They stay in those that they have."""
    event = section.event
    if number in section.entrants:
        raise Refusal(f"{event.name(number)} is in {section.title if event.is_divided else 'the event'} already.")
    others = listing(other.title for other in doubles.sections_with(event, event.person(number).number))
    change = enter(section, None, [], {number: details or {}}, now)
    return change + noting(f"They also play in {others}.") if others else change


def _presence(section: Section, here: bool) -> Details:
    """The check-in of a new entry. Someone who enters at the desk during check-in is plainly here."""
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
    who: Answers = (),
) -> Change:
    """Enters someone at the desk. `listed` are their details in the register."""
    details = {**(listed or {}), **read_player(section, typed)}
    is_rated_by_the_club = club and (known := club.by_key(member)) and registration.has_rating(section, club, known)
    if not is_rated_by_the_club:
        details = following(Person(0, details["name"]), details)
    details["member"] = member or None
    details |= {**_presence(section, here), "late": now.date() >= section.first_day}
    if section.setup.doubles or section.has_teams:
        return enter(section, club, [details], {}, now, who)
    if number := _in_the_event(section, details, who):
        return join(section, number, now, details)
    plain_name, club_number = name_and_number(details["name"])
    if club and (chosen := club.members.get(club_number)) and chosen in club.named(plain_name):
        details["name"], details["member"] = chosen.name, chosen.key
    change = enter(section, club, [details], {}, now, who)
    return change + _about_namesakes(section, club, details["name"], is_a_member=bool(details["member"]))


def _about_namesakes(section: Section, club: Club | None, name: str, is_a_member: bool) -> Change:
    """Asks before a new person is entered under a name that the event has already."""
    # A member may have been renamed since they were entered.
    keys = {member.key for member in club.named(name)} if club else set()
    people, wanted = section.event.people.values(), first_name_first(name)
    namesakes = [other for other in people if first_name_first(other.name) == wanted or other.member in keys]
    # Two members are two people, and the same member is refused a second entry.
    if not namesakes or (is_a_member and all(person.member for person in namesakes)):
        return Change()
    if any(person.number in section.entrants for person in namesakes):
        return asking("namesake", f"{name} is already entered. Enter another of the same name?")
    where = listing(other.title for other in doubles.sections_with(section.event, namesakes[0].number))
    hint = f"{name} is in {where} with other details, and joins this section if you give the name alone."
    return asking("namesake", f"{hint} Enter another person of the same name?")
