"""Taking in an entry list: who goes to which section, who is new, and who is there already."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean

from domain.basics.change import Change, noting
from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first, listing, read_name
from domain.club.club import Club
from domain.entries import doubles, entries, registration
from domain.entries.entries import Details
from domain.entries.players import changed_details, player_fields, roster_fields
from domain.fide.handling import with_new_ranks
from domain.model.event import Event, Section, section_key
from domain.model.facts.base import after
from domain.model.facts.people import EntrantRemoved
from domain.model.people import Person
from domain.model.progress import require_open
from domain.money import cash, dues, side_pools
from domain.rounds.settle import in_section, in_turn, settled
from domain.setup import sections
from domain.teams import rosters

_MONEY_KEYS = ("paid", "side_pools")


class NoSection(Refusal):
    """Neither the list nor the limits tell where someone goes. `cause` is a clause, for a front to add its way out."""

    def __init__(self, name: str) -> None:
        self.cause = f"The list gives no section for {name}, and no entry limits tell"
        super().__init__(f"{self.cause}.")


def wanted_details(event: Event) -> list[str]:
    """The keys of the details in a list that some section of the event has a use for."""
    keys = list[str]()
    for section in event.sections.values():
        if section.has_teams:
            keys += [*(field.key for field in roster_fields(section)), "booked", "team", "board", "fee", *_MONEY_KEYS]
        else:
            keys += [*(field.key for field in player_fields(section)), *_MONEY_KEYS]
    return [*dict.fromkeys(keys), "section"]


def import_list(
    event: Event, club: Club | None, rows: Sequence[Details], now: dt.datetime, into: int | None = None
) -> Change:
    """Enters those who are new and updates those who are not. Namesakes are told apart, never merged.

    `into` is the section for those whom the list itself does not place.
    """
    rows, unheeded = _without_late_sections(event, _with_known_pairs(event, rows))
    made = _make_sections(event, rows)
    trial = after(event, made.facts)
    placed: dict[int, list[Details]] = {number: [] for number in trial.sections}
    for row in rows:
        first, *others = _sections_for(trial, row, into)
        placed[first.number].append(row)
        # One line is one fee, however many sections it names.
        for section in others:
            placed[section.number].append({**row, "paid": None, "fee": None if row.get("fee") is None else 0})
    listed = {number: set(map(_name, placed[number])) for number in placed if placed[number]}
    times_listed, paid = Counter(map(_name, rows)), defaultdict[int, list[int | bool]](list)
    take_in = partial(_import, club=club, times_listed=times_listed, listed=listed, paid=paid, now=now)
    numbers = list(listed) or [into or trial.first.number]
    steps = [in_section(number, partial(take_in, rows=placed[number])) for number in numbers]
    return made + in_turn(trial, [*steps, partial(cash.from_list, stated=paid)]) + unheeded


def _name(row: Details) -> str:
    return first_name_first(row["name"])


def _with_known_pairs(event: Event, rows: Sequence[Details]) -> Sequence[Details]:
    """The rows, with each known pair named as it was entered: `Bo Ek & Ada Lind` becomes `Ada Lind & Bo Ek`."""
    pairs = {doubles.comparable(person.name): person.name for person in event.people.values() if person.is_pair}
    if not pairs:
        return rows
    return [{**row, "name": pairs.get(doubles.comparable(row["name"]), row["name"])} for row in rows]


def _named_in(row: Details) -> list[str]:
    """The names of the sections that a row asks for. A cell such as `Open; Blitz` names two."""
    return [read_name(name) for name in (row.get("section") or "").split(";") if name.strip()]


def _without_late_sections(event: Event, rows: Sequence[Details]) -> tuple[Sequence[Details], Change]:
    """Drops the rows' sections, with a note, if the event has been paired as one whole and so cannot be divided."""
    if event.is_divided or event.first.setup.name or not event.first.has_begun or not any(map(_named_in, rows)):
        return rows, Change()
    return [{**row, "section": None} for row in rows], noting("Play has begun, so the list does not divide the field.")


def _make_sections(event: Event, rows: Sequence[Details]) -> Change:
    """Makes the sections that the list names and the event lacks, the strongest first."""
    ratings: dict[str, list[float]] = defaultdict(list)
    spelled: dict[str, str] = {}
    for row in rows:
        for name in _named_in(row):
            ratings[spelled.setdefault(section_key(name), name)].append(row.get("rating") or 0)
    missing = [name for name in ratings if not event.named_section(name)]
    missing.sort(key=lambda name: -mean(filter(None, ratings[name])) if any(ratings[name]) else 0)
    if not missing:
        return Change()
    first, to_add, change = event.first, missing, Change()
    is_one_unnamed_field = not event.is_divided and not first.setup.name
    if is_one_unnamed_field and not first.has_begun and section_key(first.title) not in spelled:
        to_add, change = missing[1:], sections.named(first, missing[0])
    added = in_turn(after(event, change.facts), [partial(sections.add, name=name) for name in to_add])
    text = f"Made the {'section' if len(missing) == 1 else 'sections'} {listing(missing, most=30)}."
    return Change(text if to_add else "", change.facts + added.facts)


def _sections_for(event: Event, row: Details, into: int | None) -> list[Section]:
    if named := {section.number: section for name in _named_in(row) if (section := event.named_section(name))}:
        return list(named.values())
    if into is not None or not event.is_divided:
        return [event.first if into is None else event.section(into)]
    entered = [number for number, person in event.people.items() if first_name_first(person.name) == _name(row)]
    playing_in = doubles.sections_with(event, entered[0]) if len(entered) == 1 else []
    if playing_in and not entries.is_somebody_else(event.people[entered[0]], row):
        return playing_in[:1]
    person = Person(0, row["name"], row.get("rating"), born=row.get("born") or "", sex=row.get("sex") or "")
    if fitting := sections.by_limits(event, person):
        return [fitting]
    raise NoSection(row["name"])


def _import(
    section: Section,
    club: Club | None,
    rows: Sequence[Details],
    times_listed: Counter[str],
    listed: dict[int, set[str]],
    paid: dict[int, list[int | bool]],
    now: dt.datetime,
) -> Change:
    """Takes in one section's rows. Payments are only collected in `paid`, since one may be for several sections."""
    require_open(section)
    if section.has_teams:
        return rosters.take_list(section, club, rows, now, paid)
    usable = {field.key for field in player_fields(section)} | {"booked", "not_fide", *_MONEY_KEYS}
    rows = [{key: value for key, value in row.items() if key in usable} for row in rows]
    here, elsewhere = defaultdict[str, list[Person]](list), defaultdict[str, list[Person]](list)
    for number, person in section.event.people.items():
        (here if number in section.entrants else elsewhere)[first_name_first(person.name)].append(person)
    listed_here = Counter(map(_name, rows))
    new, known, entered, notes = list[Details](), dict[int, Details](), dict[int, Details](), list[str]()
    for row in rows:
        name = _name(row)
        if section.setup.doubles:
            doubles.partners_named(row["name"])
        if same := _claim(row, here[name], listed_here[name]):
            entered[same] = row
        elif same := _claim(row, elsewhere[name], times_listed[name]):
            known[same] = row
        elif club and (bans := _bans(section, club, row["name"])):
            notes += bans
        else:
            new.append(row)
    repeated = {name for name, times in listed_here.items() if times > 1 or here[name] or elsewhere[name]}
    if shared := dict.fromkeys(row["name"] for row in new if _name(row) in repeated):
        notes.append(f"Kept apart as different players of the same name: {listing(shared)}.")
    steps: list[Callable[[Section], Change]] = [lambda _: Change("Nobody new to enter.")]
    if new or known:
        steps = [
            partial(
                entries.enter, club=club, new=[*map(_without_money, new)], known=_each_without_money(known), now=now
            )
        ]
    if entered:
        steps.append(partial(_update, rows=_each_without_money(entered)))

    def with_money(trial: Section) -> Change:
        newcomers = [number for number in trial.entrants if number not in section.entrants and number not in known]
        everyone = dict(zip(newcomers, new, strict=True)) | known | entered
        for number, row in everyone.items():
            if row.get("paid") is not None:
                is_for_this_section = row["paid"] is True and times_listed[_name(row)] > 1
                paid[number].append(dues.price(trial, number) if is_for_this_section else row["paid"])
        return side_pools.from_list(trial, {number: row.get("side_pools") or () for number, row in everyone.items()})

    steps += [partial(_follow_moves, rows=_each_without_money(known), listed=listed), with_money]
    return in_turn(section, steps) + Change(notes=notes)


def _without_money(row: Details) -> Details:
    return {key: value for key, value in row.items() if key not in _MONEY_KEYS}


def _each_without_money(rows: dict[int, Details]) -> dict[int, Details]:
    return {number: _without_money(row) for number, row in rows.items()}


def _bans(section: Section, club: Club, name: str) -> list[str]:
    namesakes = map(club.named, doubles.halves(name) if section.setup.doubles else [name])
    return [ban for members in namesakes if len(members) == 1 and (ban := registration.ban(section, club, members[0]))]


def _claim(row: Details, namesakes: list[Person], times_listed: int) -> int | None:
    """Takes the namesake whom a row means out of `namesakes`, and gives their number.

    The rating decides, or else the order, if the list has just as many of that name.
    """
    possible = [person for person in namesakes if not entries.is_somebody_else(person, row)]
    same_rating = [person for person in possible if person.rating == row.get("rating")]
    if not same_rating and len(possible) != times_listed:
        return None
    same = (same_rating or possible)[0]
    namesakes.remove(same)
    return same.number


def _update(section: Section, rows: dict[int, Details]) -> Change:
    facts, updated, refused = [], 0, list[str]()
    for number, row in rows.items():
        details = {key: value for key, value in entries.given(row).items() if key != "name"}
        if section.current is not section.main:
            # A list's byes are for the first stage.
            details.pop("booked", None)
        if "booked" in details:
            details["booked"] = entries.bookable(section, section.entrants[number], details["booked"], refused)
        if changes := changed_details(section, number, details):
            facts += changes
            updated += 1
    change = Change(f"{len(rows)} already entered, {updated} of them updated.", facts)
    return settled(section, with_new_ranks(section, change)) + entries.not_booked(refused)


def _follow_moves(section: Section, rows: dict[int, Details], listed: dict[int, set[str]]) -> Change:
    """Moves a player here from another section if the list covers that section and no longer has them in it."""
    change, in_several = Change(), []
    for number, row in rows.items():
        others = [other for other in section.event.sections_of(number) if other is not section]
        left = [other for other in others if other.number in listed and _name(row) not in listed[other.number]]
        if left and not left[0].has_seated(number) and not left[0].closing:
            details = {key: value for key, value in entries.given(row).items() if key not in ("name", "booked")}
            facts = [EntrantRemoved(left[0].number, number), *changed_details(section, number, details)]
            change += Change(facts=facts, notes=[f"{section.name(number)} moves here from {left[0].title}."])
        else:
            in_several.append(section.name(number))
    if in_several:
        change += noting(f"Now playing here as well as in another section: {listing(in_several)}.")
    return change
