"""Looking after entered players: details, check-in, withdrawal and return."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from domain.basics.amounts import money
from domain.basics.change import Change, asking, noting
from domain.basics.fields import Field, changed, read_fields
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.entries import doubles
from domain.entries.new_lines import previewed
from domain.fide.handling import with_new_ranks
from domain.formats import evening_of, format_of, schedule_of
from domain.model.bracket import all_matches
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import result_set
from domain.model.facts.people import EntrantRemoved, PersonChanged, PersonRemoved, entrant_changed
from domain.model.memo import remembered
from domain.model.people import Entrant
from domain.model.progress import require_open, unfinished
from domain.model.rating_lists import following
from domain.model.record import stored
from domain.money import dues
from domain.rounds import fixtures, repairs
from domain.rounds.settle import in_section, in_turn, settled
from domain.schedules.schedule import Offer
from domain.settings.player import DESCRIPTIVE, LISTED, PLAYER, person_and_entry

#: The details that a team has, and its players do not.
_OF_AN_ENTRY = ("booked", "avoid", "table", "fee")


def _fields(stage: Stage) -> list[Field]:
    keys = ["name", "rating"]
    if stage.conventions.tempos:
        keys.append("tempo")
    if stage.conventions.chess960:
        keys.append("chess960")
    keys += [*format_of(stage).player_fields, "table", "labels", "born", "club", "fee", "sex", "national_id"]
    if "fide_id" in keys and stage.conventions.colours:
        keys += LISTED
    return [PLAYER[key] for key in dict.fromkeys(keys)]


def roster_fields(section: Section) -> list[Field]:
    """The fields of somebody who plays for a team."""
    return [field for field in _fields(section.main) if field.key not in _OF_AN_ENTRY]


def player_fields(section: Section, number: int | None = None) -> list[Field]:
    """The fields of a new entry or, with `number`, of that player in the stage that they have reached."""
    fields = _fields(section.main if number is None else section.latest_stage(number))
    if not section.has_teams:
        return fields
    of_a_team = ["name", *_OF_AN_ENTRY, "club", "federation", "labels"]
    # A roster decides its team's rating.
    if number is None or not section.event.people[number].made_of:
        of_a_team.append("rating")
    return [*(field for field in fields if field.key in of_a_team), PLAYER["night"], PLAYER["venue"]]


def read_player(section: Section, typed: Mapping[str, str], number: int | None = None) -> dict[str, Any]:
    values = read_fields(player_fields(section, number), typed)
    if "avoid" in values:
        # A name may have a comma in it, so commas part only a list of numbers.
        has_names = any(map(str.isalpha, values["avoid"]))
        parts = (values["avoid"] if has_names else values["avoid"].replace(",", ";")).split(";")
        values["avoid"] = tuple(sorted({section.event.find(part).number for part in parts if part.strip()}))
    return values


@remembered
def _kept_apart(event: Event) -> dict[int, set[int]]:
    """For each person, those whom they must not meet. It may be written on either of the two."""
    found: dict[int, set[int]] = {}
    for person in event.people.values():
        for other in event.people.keys() & person.avoid:
            found.setdefault(person.number, set()).add(other)
            found.setdefault(other, set()).add(person.number)
    return found


def avoided_by(event: Event, number: int) -> tuple[int, ...]:
    return tuple(sorted(_kept_apart(event).get(number, ())))


def shown(section: Section, number: int, key: str) -> str:
    if key == "avoid":
        return "; ".join(map(section.name, avoided_by(section.event, number)))
    person = section.event.people[number]
    return PLAYER[key].show(person if hasattr(person, key) else section.latest_entry(number))


def breaches(section: Section, number: int) -> list[str]:
    return section.setup.limits.breaches(section.person(number), section.event.setup.date.year)


def outside_limits(section: Section, numbers: list[int]) -> Change:
    if section.has_teams:
        numbers = [body for number in numbers for body in section.event.people[number].bodies]
    names = [f"{section.name(number)} ({', '.join(why)})" for number in numbers if (why := breaches(section, number))]
    return noting(f"Outside the entry limits: {listing(names)}.") if names else Change()


def changed_details(section: Section, number: int, values: Mapping[str, Any]) -> list[Fact]:
    personal, entry = person_and_entry(values)
    stage, facts = section.latest_stage(number), list[Fact]()
    if changes := changed(section.event.people[number], personal):
        facts.append(PersonChanged(number, stored(changes)))
    if "name" in changes:
        facts += doubles.renamed(section.event, number, changes["name"])
    if changes := changed(stage.entrants[number], entry):
        facts.append(entrant_changed(stage, number, **changes))
    # Each stage takes a player's wishes from the first.
    wishes = {key: value for key, value in changes.items() if key in ("tempo", "chess960", "fee")}
    if wishes and not stage.is_first:
        facts.append(entrant_changed(section.main, number, **wishes))
    return facts


def _lifted(event: Event, number: int, kept: tuple[int, ...]) -> list[Fact]:
    """The facts that stop everyone but the `kept` from avoiding a person."""
    return [
        PersonChanged(person.number, {"avoid": [other for other in person.avoid if other != number]})
        for person in event.people.values()
        if number in person.avoid and person.number not in kept
    ]


def edit(section: Section, number: int, typed: Mapping[str, str]) -> Change:
    event, values = section.event, read_player(section, typed, number)
    if number in values.get("avoid", ()):
        raise Refusal("A player cannot be kept apart from themselves.")
    facts = _lifted(event, number, values["avoid"]) if "avoid" in values else []
    if any(values[key] != getattr(event.people[number], key) for key in values.keys() & {"night", "venue"}):
        facts += [fact for played_in in event.sections_of(number) for fact in fixtures.pinned(played_in, number)]
    facts += changed_details(section, number, values if section.closing else following(event.people[number], values))
    if not facts:
        return Change("Nothing was changed.")
    edited = after(section, facts)
    keys = [key for key in values if shown(edited, number, key) != shown(section, number, key)] or list(values)
    if not set(keys) <= set(DESCRIPTIVE):
        require_open(section)
    if (freed := _out_of_the_round(section, number, values.get("booked", {}))).facts:
        booking = edit(after(section, freed.facts), number, typed)
        return freed + booking if booking.facts else freed
    _require_bookable(section.latest_stage(number), number, values.get("booked", {}))
    new_values = [f"{PLAYER[key].label.lower()} {shown(edited, number, key) or 'none'}" for key in keys]
    renamed = f"Renamed {section.name(number)} to {edited.name(number)}."
    change = Change(renamed if keys == ["name"] else f"{section.name(number)}: {listing(new_values)}.", facts)
    if "rating" in keys and (used := edited.person(number).rating) not in (None, values["rating"]):
        change += noting(f"The {section.noun} uses their listed rating, {used}.")
    if breaches(edited, number) != breaches(section, number):
        change += outside_limits(edited, [number])
    for played_in in event.sections_of(number):
        change = settled(played_in, with_new_ranks(played_in, change))
    return change


def _require_bookable(stage: Stage, number: int, booked: Mapping[int, str]) -> None:
    for round, kind in booked.items():
        is_new = stage.entrants[number].booked.get(round) != kind
        if is_new and (why := why_not_bookable(stage, number, round, kind)):
            raise Refusal(why)


def _out_of_the_round(section: Section, number: int, booked: Mapping[int, str]) -> Change:
    """Takes a player out of the round in play if they book it off before their game has begun."""
    stage = section.current
    schedule, round = schedule_of(stage), stage.paired
    match, kind = stage.match_of(number, round), booked.get(round, "bye")
    if match is None or match.begun or kind == "bye" or kind not in schedule.bookings or not stage.pending:
        return Change()
    if not schedule.is_too_late_to_book(match):
        return Change()
    out = repairs.take_out(section, round, number)
    question = f"{stage.name(number)} is paired in round {round}. Take them out of it? {out.text}"
    return out if match.is_bye else out + asking("out of the round", question, match.id)


def why_no_bookings(stage: Stage) -> str | None:
    return None if "booked" in format_of(stage).player_fields else "Rounds cannot be booked off in this kind of event."


def why_not_bookable(stage: Stage, number: int, round: int, kind: str) -> str | None:
    schedule, match = schedule_of(stage), stage.match_of(number, round)
    if why := why_no_bookings(stage):
        return why
    if round > stage.setup.rounds:
        return f"The {stage.section.noun} has only {stage.setup.rounds} rounds."
    if match and schedule.is_too_late_to_book(match):
        return f"{stage.name(number)} has played in round {round}; clear that result first."
    if kind not in schedule.bookings:
        if kind == "duty":
            return "Playing for the club earns nothing here; book an absence."
        return "Here a booked round can only be an absence."
    if kind == "bye":
        for other in stage.entrants.values():
            if other.booked.get(round) == "bye" and other.number != number:
                return f"{stage.name(other.number)} already has the bye of round {round}."
    return None


def check_in(section: Section, number: int, here: bool = True, flight: str | None = None) -> Change:
    """Checks a player in: before play, for a weekly round, after being left out, or to a second flight."""
    require_open(section)
    stage, name = section.latest_stage(number), section.name(number)
    schedule = schedule_of(stage)
    if stage is not section.current:
        raise Refusal(f"{name} did not go on to this stage.")
    if schedule.evening(stage) or flight or (section.has_begun and stage.entrants[number].joined):
        return settled(section, schedule.sign_up(stage, number, here, flight))
    if section.has_begun:
        if not here:
            raise Refusal(f"{name} is not checked in.")
        facts = changed_details(section, number, {"checked_in": True, "joined": schedule.first_open_round(stage)})
        return previewed(section, settled(section, Change(f"{name} joins the {section.noun}.", facts)))
    others = sum(section.event.people[other].checked_in for other in section.entrants if other != number)
    tally = f"{others + 1 if here else others} of {len(section.entrants)}"
    facts = [PersonChanged(number, {"checked_in": here}), *changed_details(section, number, {"joined": 1})]
    return settled(section, Change(f"{name} is {'here' if here else 'not checked in'}: {tally} checked in.", facts))


def is_checked_in(section: Section, number: int) -> bool:
    """Whether a player has a check-in to take back."""
    stage = section.latest_stage(number)
    if section.has_begun or evening_of(stage):
        return schedule_of(stage).is_signed_up(stage, number)
    return section.event.people[number].checked_in


def is_awaited(section: Section, number: int) -> bool:
    """Whether checking in would do anything for a player in this section."""
    stage = section.current
    if section.closing or number not in stage.entrants:
        return False
    if not section.has_begun:
        return not is_checked_in(section, number)
    return not stage.entrants[number].joined or schedule_of(stage).awaits(stage, number)


def arrive(event: Event, number: int, here: bool = True) -> Change:
    """Checks a person in, or out again, for all their sections at once."""
    entered_in = event.sections_of(number)
    running = [section for section in entered_in if not section.closing]
    weekly = [section for section in running if evening_of(section.current)]
    to_come = [section for section in running if not section.has_begun and section not in weekly][:1]
    if here:
        others = [other for other in running if (other.has_begun or other in weekly) and is_awaited(other, number)]
    else:
        others = [other for other in weekly if is_checked_in(other, number)]
    # If no section awaits them, the first one gives the answer.
    sections = to_come + others or (running or entered_in)[:1]
    step = partial(check_in, number=number, here=here)
    return in_turn(event, [in_section(section.number, step) for section in sections])


def _has_complained(event: Event, number: int) -> bool:
    return any(complaint.player == number for complaint in event.complaints.values())


def can_remove(section: Section, number: int) -> bool:
    is_their_last = len(doubles.sections_with(section.event, number)) == 1
    return not section.has_seated(number) and not (_has_complained(section.event, number) and is_their_last)


def paid_too_much(event: Event, number: int) -> Change:
    if (owed := dues.owed(event, number)) >= 0:
        return Change()
    refund = money(-owed, event.setup.currency)
    return noting(f"{event.name(number)} has {refund} to be refunded, as the cash-up shows.")


def if_idle_removed(event: Event, number: int) -> list[Fact]:
    """The facts that remove a person from the event, unless they play in it or its records name them."""
    if doubles.sections_with(event, number) or _has_complained(event, number):
        return []
    # A pair or a team that has paid stays in the cash book, and its people with it.
    if any(payment.person == number for payment in event.payments) or event.sides_of(number):
        return []
    # The number may be given out again, so nobody must go on avoiding it.
    return [*_lifted(event, number, ()), PersonRemoved(number)]


def remove(section: Section, number: int) -> Change:
    """Removes an entrant. They leave the event if they then play in nothing, as do a pair's or a team's people."""
    require_open(section)
    person = section.event.person(section.entrant(number).number)
    if not can_remove(section, number):
        why = "has been paired" if section.has_seated(number) else "has made a complaint"
        raise Refusal(f"{person.name} {why} and can only withdraw.")
    facts: list[Fact] = [EntrantRemoved(section.number, number)]
    for leaver in (number, *person.made_of):
        facts += if_idle_removed(after(section.event, facts), leaver)
    return Change(f"Removed {person.name}.", facts) + paid_too_much(after(section.event, facts), number)


def withdraw(section: Section, number: int, walked_out: bool = False) -> Change:
    require_open(section)
    stage, name = section.latest_stage(number), section.name(number)
    entrant, schedule = stage.entrants[number], schedule_of(stage)
    if entrant.left is not None and entrant.walked_out == walked_out:
        raise Refusal(f"{name} has already left.")
    left = schedule.last_round_of(stage, number) if entrant.left is None else entrant.left
    when, effect = schedule.departure(stage, number, left, walked_out)
    text = f"{name} {'walked out' if walked_out else 'withdrew'}{when}."
    change = Change(text, [entrant_changed(stage, number, left=left, walked_out=walked_out)]) + effect
    if number in format_of(stage).annulled(after(stage, change.facts)):
        change += noting("They played under half, so their games are annulled.")
    elif "leavers" in (setting.key for setting in format_of(stage).settings) and stage.matches:
        change += noting("Their results stand; the set-up can annul those of anyone who played under half.")
    if walked_out and not section.has_teams:
        change += noting(f"The club records a ban when the {section.noun} closes.")
    return settled(section, change)


def flight_to_leave(section: Section, number: int) -> str | None:
    """The flight that a player is playing in, if a later flight remains for them."""
    stage = section.latest_stage(number)
    if not schedule_of(stage).offers(Offer.CHOOSE_FLIGHT):
        return None
    playing = next((section.stages[match.stage] for match in unfinished(stage) if number in match.players), None)
    return playing.label if playing and playing is not stage.flights[-1] else None


def leave_flight(section: Section, number: int, flight: str) -> Change:
    """Withdraws a player from one flight. They stay for the next."""
    require_open(section)
    stage = section.latest_stage(number)
    return settled(section, schedule_of(stage).leave_flight(stage, number, flight))


def has_left(entrant: Entrant) -> bool:
    return entrant.left is not None or "out" in entrant.flights.values()


def bring_back(section: Section, number: int) -> Change:
    """Brings a player back. Their walkovers are taken back too, unless later matches were played because of them."""
    require_open(section)
    stage = section.latest_stage(number)
    entrant = stage.entrants[number]
    if not has_left(entrant):
        raise Refusal(f"{section.name(number)} has not left.")
    # Leaving the main draw alone had put them in the consolation. Coming back takes them out of that again.
    flights = {} if entrant.left is None else entrant.flights
    returned = entrant_changed(stage, number, left=None, walked_out=False, flights=flights)
    back = Change(f"{section.name(number)} is back.", [returned])
    theirs = (match for match in all_matches(stage).values() if number in match.players)
    change = settled(section, back + Change(facts=[result_set(match, None) for match in theirs if match.walkover]))
    if change.questions and entrant.left is not None:
        return settled(section, back + noting("Their walkover stands, since play has gone on."))
    return change
