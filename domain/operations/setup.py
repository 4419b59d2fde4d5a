"""Creating an event and changing its set-up."""

import datetime as dt
from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from domain import prizes
from domain.bracket import drawn_flights
from domain.change import Change
from domain.event import CONSOLATION, LAST_CHANCE, Event
from domain.facts import Created, Paired, SetupChanged
from domain.fields import changed, read_fields
from domain.formats import FORMATS, format_of
from domain.operations.settle import settled
from domain.presets import PRESETS
from domain.refusal import Refusal
from domain.settings import SETUP, expand, setup_fields
from domain.setup import Setup
from domain.text import listing

_AFTER_CLOSING = {"name", "date", "rated", "pool", "currency", "page", "city", "federation", "arbiter"}


def _amend(setup: Setup, typed: Mapping[str, str]) -> Setup:
    # Scripts may give rounds to any preset; where the field decides them, pairing overrides it.
    values = expand(read_fields([*setup_fields(setup), SETUP["rounds"]], typed))
    if "bye" not in FORMATS[setup.system].settings:
        # Sitting out a round that is paired in advance scores nothing, whatever the table.
        values.pop("bye", None)
    setup = replace(setup, **values)
    prizes.check(setup)
    if setup.colours and setup.bye % 0.5:
        raise Refusal("A chess bye is worth a multiple of half a point.")
    return setup


def preset_setup(preset: str, today: dt.date, seed: int) -> Setup:
    if preset not in PRESETS:
        raise Refusal(f"There is no preset '{preset}'; choose {listing(PRESETS, 'or', 99)}.")
    return replace(PRESETS[preset].setup, name=PRESETS[preset].title, preset=preset, date=today, seed=seed)


def create(id: str, setup: Setup, typed: Mapping[str, str]) -> Change:
    setup = _amend(setup, typed)
    return Change(f"Created {setup.name}.", [Created(id, setup)])


def change_setup(event: Event, typed: Mapping[str, str]) -> Change:
    setup = _amend(event.setup, typed)
    changes = changed(event.setup, msgspec.structs.asdict(setup))
    if not changes:
        return Change("Nothing was changed.")
    if event.closing and any(key not in _AFTER_CLOSING and "prizes" not in key for key in changes):
        raise Refusal("The event is closed, so only its name, date, rating, prizes and page can change.")
    drawn = drawn_flights(event)
    for key, flight in (("consolation", CONSOLATION), ("last_chance", LAST_CHANCE)):
        if key in changes and flight in drawn:
            raise Refusal(f"The {flight} is drawn; unpair it first.")
    if event.matches and "cycles" in changes:
        raise Refusal("The round robin is paired; unpair it first.")
    facts: list[object] = [SetupChanged(msgspec.to_builtins(changes))]
    if "rounds" in changes and setup.rounds < event.paired and not event.has_bracket:
        dropped = [match for match in event.matches.values() if match.round > setup.rounds]
        if format_of(event).swiss or any(match.begun for match in dropped):
            raise Refusal(f"Round {event.paired} is paired, so the event cannot end after round {setup.rounds}.")
        facts.append(Paired(removed={match.id: match.result for match in dropped}))
    told = [
        f"{field.label.lower()} {field.show(setup) or 'none'}" for field in setup_fields(setup) if field.key in changes
    ]
    return settled(event, Change(f"Set-up: {listing(told or [f'rounds {setup.rounds}'], most=4)}.", facts))
