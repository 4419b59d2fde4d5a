"""Sections: adding, splitting and removing them, moving a player, and starting from an old event."""

import datetime as dt
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from string import ascii_uppercase

from msgspec import Struct
from msgspec.structs import asdict, replace

from domain.basics import limits
from domain.basics.amounts import money
from domain.basics.change import Change, asking, noting
from domain.basics.fields import Field, changed, several, whole
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing, read_name
from domain.club.club import Club
from domain.club.posting import member_of
from domain.entries import entries, players, registration
from domain.entries.doubles import mean_rating, sections_with
from domain.formats import schedule_of
from domain.model.eligibility import Limits, limits_in_name
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import ResultSet
from domain.model.facts.people import Entered, EntrantRemoved, PeopleAdded, entrant_changed
from domain.model.facts.setup import EventChanged, SectionAdded, SectionChanged, SectionRemoved
from domain.model.people import Booking, Person
from domain.model.prize_tables import fixed_amounts
from domain.model.progress import require_open
from domain.model.record import stored
from domain.model.setup import Tables
from domain.money import dues
from domain.rounds.settle import in_section, in_turn, settled
from domain.setup import editing

RATING_LIMITS = Field(
    "ratings",
    "Rating limits",
    several(whole(100, limits.RATING), "1900, 1500", 1, limits.SECTIONS - 1),
    "A part under each, and one above them",
)
GROUPS = Field("groups", "Equal groups", whole(2, len(ascii_uppercase)), "By rating, from the top")


def _is_planned(stage: Stage) -> bool:
    """Whether a stage belongs to the set-up. Play-offs and further jackpots come about only in play."""
    return not stage.lead.is_play_off and not (stage.is_by_sign_up and stage is not stage.lead)


def _copy_of(section: Section, number: int) -> SectionAdded:
    stages = tuple(stage.setup.afresh() for stage in section.stages.values() if _is_planned(stage))
    return SectionAdded(number, replace(section.setup, imported=None, pool_offsets={}), stages)


def draft(event: Event, name: str, preset: str | None = None, like: Section | None = None) -> Section:
    """A further section as it would be: of a preset, or else like another, by default the first."""
    if len(event.sections) >= limits.SECTIONS:
        raise Refusal(f"An event has at most {limits.SECTIONS} sections.")
    model, number = like or event.first, max(event.sections) + 1
    new = editing.from_preset(preset, number, model.setup.seed) if preset else _copy_of(model, number)
    # What tells one section from another is not copied. The number of tables in the hall is.
    in_the_hall = model.setup.tables if model.setup.tables and not model.setup.tables.first else None
    setup = replace(new.setup, name=name, tables=in_the_hall, limits=limits_in_name(name), page="")
    return after(event, [replace(new, setup=setup)]).sections[number]


def add(
    event: Event,
    name: str,
    preset: str | None = None,
    typed: Mapping[str, str] | None = None,
    like: Section | None = None,
) -> Change:
    return added(event, draft(event, read_name(name), preset, like), typed or {})


def added(event: Event, drafted: Section, typed: Mapping[str, str]) -> Change:
    section = editing.with_settings(drafted, typed)
    facts: list[Fact] = [editing.as_added(section)]
    if changes := changed(event.setup, asdict(section.event.setup)):
        facts.append(EventChanged(stored(changes)))
    return Change(f"Added the section {section.title}.", facts, editing.buchholz_questions(section, drafted))


def named(section: Section, name: str) -> Change:
    """Names the one section of an event that is about to be divided. If it has no limits, the name may give some."""
    changes: dict[str, object] = {"name": name}
    if section.setup.limits == Limits() and limits_in_name(name) != Limits():
        changes["limits"] = limits_in_name(name)
    return Change(facts=[SectionChanged(section.number, stored(changes))])


def remove(section: Section) -> Change:
    if not section.event.is_divided:
        raise Refusal("An event cannot be without a section.")
    if section.entrants:
        raise Refusal(f"{section.title} has {count(len(section.entrants), 'player')}; move or remove them first.")
    return Change(f"Removed the section {section.title}.", [SectionRemoved(section.number)])


def by_limits(event: Event, person: Person) -> Section | None:
    """The open section with the tightest limits that someone fits. None if the limits do not single one out."""

    def tightness(section: Section) -> tuple[int, int, int]:
        bounds = section.setup.limits
        conditions = sum(value is not None for value in asdict(bounds).values())
        return conditions, -(bounds.rating_under or limits.RATING), -(bounds.age_under or 100)

    year = event.setup.date.year
    still_open = (section for section in event.sections.values() if not section.closing)
    fitting = [section for section in still_open if section.setup.limits.surely_admits(person, year)]
    fitting.sort(key=tightness, reverse=True)
    if not fitting or (len(fitting) > 1 and tightness(fitting[0]) == tightness(fitting[1])):
        return None
    return fitting[0]


def _like_pools(source: Section, numbers: tuple[int, ...], target: Section) -> tuple[int, ...]:
    """The target's side pools that are named as these of the source."""
    names = {pool.name for pool in source.setup.side_pools if pool.number in numbers}
    return tuple(pool.number for pool in target.setup.side_pools if pool.name in names)


def _one_fee(source: Section, number: int, target: Section) -> list[Fact]:
    """Makes the new section's fee cover both in a move. A part refund stays a discount, unless it was for leaving."""
    facts, entrant = list[Fact](), source.entrants[number]
    if source.has_seated(number) and dues.price(source, number):
        facts.append(entrant_changed(source.main, number, reduced_fee=0))
    if target.entrants[number].fee != entrant.fee:
        facts.append(entrant_changed(target.main, number, fee=entrant.fee))
    discount = dues.usual_price(source, number) - dues.price(source, number)
    if discount and source.latest_entry(number).active:
        reduced = max(0, dues.usual_price(after(target, facts), number) - discount)
        facts.append(entrant_changed(target.main, number, reduced_fee=reduced))
    elif target.entrants[number].reduced_fee is not None:
        facts.append(entrant_changed(target.main, number, reduced_fee=None))
    return facts


def _book_instead(section: Section, number: int, coming: Mapping[int, Booking]) -> Change:
    """Books the coming byes of someone who moves back to a section, in place of those that they had there."""
    entrant, refused = section.entrants[number], list[str]()
    past = {round: kind for round, kind in entrant.booked.items() if round <= section.main.paired}
    booked = entries.bookable(section, replace(entrant, booked=past), coming, refused)
    facts = [entrant_changed(section.main, number, booked=booked)] if booked != entrant.booked else []
    return settled(section, Change(facts=facts)) + entries.not_booked(refused)


def move(source: Section, number: int, target: Section, now: dt.datetime) -> Change:
    """Moves a player, with their details. Games that they have played stay in the old section, which they leave."""
    event, entrant, name = source.event, source.entrant(number), source.name(number)
    if target is source:
        raise Refusal(f"{name} is in {source.title} already.")
    require_open(target)
    steps: list[Callable[[Event], Change]] = []
    takes_its_place = number not in target.entrants or players.has_left(target.entrants[number])
    was_paired = source.has_seated(number)
    if not was_paired:
        require_open(source)
        steps.append(lambda _: Change(facts=[EntrantRemoved(source.number, number)]))
    elif entrant.left is None and not source.closing:
        steps.append(in_section(source.number, partial(players.withdraw, number=number)))
    coming = {round: kind for round, kind in entrant.booked.items() if round > source.main.paired or not was_paired}
    if number not in target.entrants:
        details = {
            "tempo": entrant.tempo,
            "chess960": entrant.chess960,
            "series_points": entrant.series_points,
            "booked": coming,
            "fee": entrant.fee,
            "late": entrant.late,
            "side_pools": () if was_paired else _like_pools(source, entrant.side_pools, target),
        }
        enter = partial(entries.enter, club=None, new=[], known={number: details}, now=now)
        steps.append(in_section(target.number, enter))
    elif players.has_left(target.entrants[number]):
        steps.append(in_section(target.number, partial(players.bring_back, number=number)))
        steps.append(in_section(target.number, partial(_book_instead, number=number, coming=coming)))
    if takes_its_place:
        steps.append(lambda state: Change(facts=_one_fee(source, number, target.within(state))))
    moved = in_turn(event, steps)
    # The time for registering is for those who enter the event, and they are in it already.
    questions = [question for question in moved.questions if question.kind not in registration.OUTSIDE_THE_WINDOW]
    change = replace(moved, text=f"Moved {name} from {source.title} to {target.title}.", questions=questions)
    return change + noting(*_notes_on_move(source, number, target, change.facts))


def _notes_on_move(source: Section, number: int, target: Section, facts: list[Fact]) -> Iterator[str]:
    event = source.event
    was_due, due = dues.due(event, number), dues.due(after(event, facts), number)
    if due != was_due:
        yield f"They are to pay {money(due, event.setup.currency)} in all, in place of {money(was_due)}."
    if source.has_seated(number):
        yield f"Their games stay in {source.title}, where they have withdrawn."
        walkovers = [{fact.first, fact.second} for fact in facts if isinstance(fact, ResultSet) and fact.walkover]
        opponents = {other for pair in walkovers if number in pair for other in pair}
        if through := sorted(event.name(other) for other in opponents - {number}):
            yield f"A walkover goes to {listing(through)}."
    if target.has_begun and schedule_of(target.main).can_join_round(target.main, number):
        yield f"They play from round {target.main.paired + 1}."


class Part(Struct, frozen=True):
    """One of the sections that a split makes."""

    name: str
    limits: Limits
    numbers: list[int]


def _by_rating(section: Section) -> list[Person]:
    people = map(section.person, section.entrants)
    return sorted(people, key=lambda person: (-(person.rating or 0), person.number))


def at_ratings(section: Section, ratings: Sequence[int]) -> list[Part]:
    """The parts of a split by rating: `1900, 1500` gives an Open, a U1900 and a U1500, which gets the unrated."""
    parts = [Part(section.setup.name or "Open", section.setup.limits, [])]
    for rating in sorted(set(ratings), reverse=True):
        parts.append(Part(f"U{rating}", replace(section.setup.limits, rating_under=rating), []))
    for person in _by_rating(section):
        limits_above = sum((person.rating or 0) < rating for rating in set(ratings))
        parts[limits_above].numbers.append(person.number)
    return parts


def in_groups(section: Section, groups: int) -> list[Part]:
    """The parts of a split into equal groups by rating, with any spare players in the upper ones."""
    numbers = [person.number for person in _by_rating(section)]
    if groups > len(numbers) // 2:
        raise Refusal(f"{count(len(numbers), 'player')} cannot make {groups} groups of two or more.")
    size, spare = divmod(len(numbers), groups)
    parts = []
    for index, letter in enumerate(ascii_uppercase[:groups]):
        taken = size + 1 if index < spare else size
        parts.append(Part(f"{section.setup.name} {letter}".strip(), section.setup.limits, numbers[:taken]))
        numbers = numbers[taken:]
    return parts


def split(section: Section, parts: Sequence[Part]) -> Change:
    """Splits a section: it becomes the first part itself, and copies of it become the others."""
    require_open(section)
    if section.has_begun:
        raise Refusal(f"The {section.noun} is paired; unpair it to split it.")
    first_name = editing.with_settings(section, {"section": parts[0].name}).title
    facts: list[Fact] = [SectionChanged(section.number, {"name": first_name})]
    for part in parts[1:]:
        trial = after(section, facts)
        new = add(trial.event, part.name, like=trial).facts[0]
        facts += [new, SectionChanged(new.section, stored({"limits": part.limits}))]
        facts += [EntrantRemoved(section.number, number) for number in part.numbers]
        facts.append(Entered(new.section, [section.entrants[number] for number in sorted(part.numbers)]))
    facts += _divided_range(after(section, facts), parts)
    sizes = listing((f"{part.name} ({len(part.numbers)})" for part in parts), most=30)
    change = Change(f"Split the field into {sizes}.", facts, proposal=f"The sections become {sizes}.")
    return change + _divided_pool(after(section, facts), parts)


def _divided_pool(first: Section, parts: Sequence[Part]) -> Change:
    """Divides a split section's pool by the number of players. Fixed prizes cannot be divided, so it asks instead."""
    pool, currency, sizes = first.setup.pool, first.event.setup.currency, [len(part.numbers) for part in parts]
    if fixed := fixed_amounts(first):
        each = pool or fixed
        effect = f"Each section gets the same prizes, so {money(each, currency)} becomes {money(each * len(parts))}."
        return asking("prizes multiplied", f"{effect} Split all the same?")
    if not pool:
        return Change()
    sizes = sizes if any(sizes) else [1] * len(parts)
    whole_units = [pool * size // sum(sizes) // 100 * 100 for size in sizes[1:]]
    amounts = [pool - sum(whole_units), *whole_units]
    numbers = [first.event.find_section(part.name).number for part in parts]
    facts = [SectionChanged(number, {"pool": amount}) for number, amount in zip(numbers, amounts, strict=True)]
    listed = listing((money(amount, currency) for amount in amounts), most=30)
    return Change(facts=facts, notes=[f"The pool is divided by the number of players: {listed}."])


def _divided_range(first: Section, parts: Sequence[Part]) -> list[Fact]:
    """Divides a split section's range of tables, if it seats everybody. Spare tables are shared out evenly."""
    tables, needs = first.setup.tables, [max(1, len(part.numbers) // 2) for part in parts]
    if not tables or not tables.first or sum(needs) > len(tables.numbers):
        return []
    spare, start = (len(tables.numbers) - sum(needs)) // len(parts), tables.first
    facts: list[Fact] = []
    for part, need in zip(parts, needs, strict=True):
        last = tables.last if part is parts[-1] else start + need + spare - 1
        number = first.event.find_section(part.name).number
        facts.append(SectionChanged(number, stored({"tables": Tables(last, start)})))
        start = last + 1
    return facts


def like(old: Event, today: dt.date, seed: int) -> Event:
    """A draft with an old event's set-up, sections and prizes."""
    copies = (_copy_of(section, number) for number, section in enumerate(old.sections.values(), 1))
    event = editing.drafted(old.setup, (replace(copy, setup=replace(copy.setup, seed=seed)) for copy in copies))
    return editing.redated(event, today)


def _belongs(section: Section, number: int) -> bool:
    """Whether a player belongs in this section. One who moved belongs where they went, even after withdrawing."""

    def distance(other: Section) -> int:
        if other.entrants[number].left is None:
            return 0
        return 1 if dues.fees(other, number) else 2

    return distance(section) == min(map(distance, section.event.sections_of(number)))


def _people_to_carry_over(old: Event) -> list[Person]:
    """The people who are in any section of an old event, with pairs and teams after those whom they are made of."""
    entered = {number: person for number, person in old.people.items() if sections_with(old, number)}
    people = []
    for person in sorted(entered.values(), key=lambda person: (person.is_team, person.is_pair)):
        # The number of someone who is left behind may be given to a newcomer.
        avoid = tuple(other for other in person.avoid if other in entered)
        people.append(replace(person, checked_in=False, new_to_club=False, avoid=avoid))
    return people


def _with_todays_rating(old: Event, club: Club, person: Person) -> Person:
    """Someone whom the club rates brings their rating of today. A player with a FIDE id keeps the one they had."""
    section = sections_with(old, person.number)[0]
    member = None if person.is_side or person.fide_id else member_of(club, person)
    if member is None or not registration.has_rating(section, club, member):
        return person
    rating = registration.rating_brought(section, club, member)
    return replace(person, rating=rating, not_fide=person.not_fide or section.conventions.colours)


def _with_todays_ratings(old: Event, club: Club, people: list[Person]) -> list[Person]:
    """A pair that had its partners' mean rating gets their new mean."""
    today = {person.number: _with_todays_rating(old, club, person) for person in people}
    for pair in (person for person in people if person.is_pair):
        if pair.rating == mean_rating(*(old.people[partner] for partner in pair.made_of)):
            today[pair.number] = replace(pair, rating=mean_rating(*(today[partner] for partner in pair.made_of)))
    return list(today.values())


def same_players(old: Event, club: Club | None = None) -> Change:
    """Enters an old event's people in the same sections of one made `like` it, with nothing done yet."""
    people = _people_to_carry_over(old)
    if club:
        people = _with_todays_ratings(old, club, people)
    facts: list[Fact] = [PeopleAdded(people)]
    repriced = []
    for number, section in enumerate(old.sections.values(), 1):
        entrants = [entrant for entrant in section.entrants.values() if _belongs(section, entrant.number)]
        facts.append(Entered(number, [entrant.afresh() for entrant in entrants]))
        repriced += [old.name(entrant.number) for entrant in entrants if entrant.fee_is_for_once]
    head_count = sum(not person.is_side for person in people)
    change = Change(f"Entered the {count(head_count, 'player')} of {old.setup.name}.", facts)
    return change + noting(f"The usual fee holds again for {listing(repriced)}.") if repriced else change
