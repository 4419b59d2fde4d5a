"""What the clock and the club have to say about an entry."""

import datetime as dt
from collections.abc import Mapping, Sequence
from typing import Any

from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first, fold
from domain.club.bans import banned_until, violations
from domain.club.club import Club
from domain.club.ledger import last_entered_ratings, ledger
from domain.club.posting import kind_played, member_of
from domain.club.records import Member
from domain.model.event import Event, Section
from domain.model.who_is_who import Answers, Particulars

_TOO_EARLY, _TOO_LATE = OUTSIDE_THE_WINDOW = ("too early", "too late")


def window(section: Section, now: dt.datetime) -> tuple[dt.datetime, dt.datetime] | None:
    """When registration opens and closes."""
    setup = section.setup
    if not setup.start:
        return None
    start = dt.datetime.combine(section.first_day, dt.time.fromisoformat(setup.start), now.tzinfo)
    return start - dt.timedelta(minutes=setup.registration), start


def _at(time: dt.datetime, day: dt.date, now: dt.datetime) -> str:
    return f"{time:%H:%M}" if now.date() == day else f"{time:%H:%M} on {day}"


def outside_window(section: Section, now: dt.datetime, who: str) -> Change:
    if (times := window(section, now)) is None:
        return Change()
    opens, closes = times
    if now < opens:
        if section.entrants:
            # The organiser has said yes already, for whoever is on the list.
            return Change()
        return asking(_TOO_EARLY, f"Registration opens at {_at(opens, opens.date(), now)}. Enter {who} anyway?")
    # An event that is typed in after its day asks once, for its first player.
    is_typed_in_later = now.date() > closes.date() and section.entrants and not section.has_begun
    if now >= closes and not is_typed_in_later:
        return asking(_TOO_LATE, f"Registration closed at {_at(closes, closes.date(), now)}. Enter {who} anyway?")
    return Change()


def still_open(section: Section, now: dt.datetime) -> Change:
    """Asks before the first pairing if registration is still open, since someone may yet come in time."""
    times = window(section, now)
    if times is None or now >= times[1]:
        return Change()
    closes = _at(times[1], times[1].date(), now)
    return asking("still open", f"Registration does not close until {closes}. Pair all the same?", times[1])


def ban(section: Section, club: Club, member: Member) -> str | None:
    until = banned_until(club, member.number, section.event.setup.date)
    return f"{member.name} is banned until {until} for leaving an event without withdrawing." if until else None


def check_bans(section: Section, club: Club | None) -> Change:
    """Asks before the first pairing about bans. A new name, date or walk-out may have brought one since an entry."""
    if club is None:
        return Change()
    offenders = [club.members[walk_out.member] for walk_out in violations(club)]
    # Accents are ignored only here, where a wrong guess costs no more than a question.
    alike = {fold(first_name_first(member.name)): member for member in offenders}
    playing = (section.event.people[number] for number, entrant in section.entrants.items() if entrant.active)
    people = (section.event.people[body] for side in playing for body in side.bodies)
    members = (member_of(club, person) or alike.get(fold(first_name_first(person.name))) for person in people)
    bans = {member.number: why for member in members if member and (why := ban(section, club, member))}
    return asking("banned", " ".join([*bans.values(), "Pair all the same?"]), tuple(bans)) if bans else Change()


def members_meant(event: Event, club: Club, rows: Sequence[Mapping[str, Any]], who: Answers) -> list[Member | None]:
    """For each row of someone who is new to the event, the member who they are. Nobody is entered twice."""
    entered = {member.number for person in event.people.values() if (member := club.by_key(person.member))}
    arrivals = [club.as_known_here(Particulars.of(row)) for row in rows]
    for arrival in arrivals:
        if (member := club.by_key(arrival.member)) and member.number in entered:
            raise Refusal(f"{member.name} is already entered.")
    numbers = club.known.identify_each(arrivals, who, entered)
    return [None if number is None else club.members[number] for number in numbers]


def has_rating(section: Section, club: Club, member: Member) -> bool:
    return ledger(club, club.setup.list_for(kind_played(section.main))).histories[member.number].has_rating


def rating_brought(section: Section, club: Club, member: Member) -> float | None:
    """A member's club rating. In a club that does not rate its chess, it is the rating that was last typed for them."""
    history = ledger(club, club.setup.list_for(kind_played(section.main))).histories[member.number]
    if history.has_rating:
        return round(history.rating)
    return last_entered_ratings(club, section.conventions.game).get(member.number)


def from_club(section: Section, club: Club, member: Member, brings_rating: bool = False) -> dict[str, Any]:
    """The details that a member brings."""
    if why := ban(section, club, member):
        raise Refusal(why)
    details: dict[str, Any] = {"member": member.key, "belongs": member.belongs(section.event.setup.date)}
    if not brings_rating and (rating := rating_brought(section, club, member)) is not None:
        details["rating"] = rating
    if section.conventions.colours:
        details |= member.lasting | ({"not_fide": True} if "rating" in details else {})
    return details
