"""What the register holds, and what it would change in an event."""

import datetime as dt
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

from domain.basics.text import count
from domain.fide.register import Registered
from domain.model.event import Event
from domain.settings.player import PLAYER
from reports import wording
from reports.table import Column, Report, Table, field, tabled

#: By person: the details that filling in from the register would change.
NewDetails = Mapping[int, Mapping[str, Any]]


def in_brief(listed: Registered) -> str:
    """A listed player's details in fixed columns, for a list of suggestions."""
    id = listed.fide_id or listed.national_id
    return f"{listed.title:3} {listed.rating or '':>4} {listed.federation:3} {listed.born[:4]:4} {id:>9}"


def found(text: str, hits: Sequence[Registered], now: dt.datetime) -> Report:
    columns = [
        Column("FIDE id", None, ">", key="fide_id", value=attrgetter("fide_id")),
        Column("Name", key="name", value=attrgetter("name"), elastic=True),
        Column("Fed", key="federation", value=attrgetter("federation")),
        Column("Title", key="title", value=attrgetter("title")),
        Column("Sex", key="sex", value=attrgetter("sex")),
        Column("Born", key="born", value=attrgetter("born")),
        Column("Rating", None, ">", key="rating", value=attrgetter("rating")),
        Column("Rapid", None, ">", key="rapid", value=attrgetter("rapid_rating")),
        Column("Blitz", None, ">", key="blitz", value=attrgetter("blitz_rating")),
        field("standard", attrgetter("fide_rating")),
        field("national", attrgetter("national_rating")),
        field("national_id", attrgetter("national_id")),
        field("k", attrgetter("k")),
        field("club", attrgetter("club")),
    ]
    notes = [] if hits else ["Nobody matches."]
    return Report("The register", f"Players who match '{text}'", now, [tabled(columns, hits)], notes=notes)


def in_sum(new: NewDetails) -> str:
    """A one-line summary of a fill, since a narrow screen has no room for most of the new details."""
    rerated = sum("rating" in details for details in new.values())
    summary = f"{count(len(new), 'player')} would change"
    if rerated == len(new):
        return f"{summary}."
    return f"{summary}: {rerated or 'none'} in rating, {len(new) - rerated} only in other details, such as K."


def changes(event: Event, listed: Mapping[int, Registered], new: NewDetails) -> Table:
    """The preview of a fill. Players found by name alone come first, then new ratings: both need a look."""
    people = event.people

    def is_by_id(number: int) -> bool:
        return bool(people[number].fide_id or people[number].national_id)

    def rating(number: int) -> str:
        was = wording.rating(people[number].rating)
        return f"{was or '-'} → {wording.rating(new[number]['rating']) or '-'}" if "rating" in new[number] else was

    def others(number: int) -> str:
        return ", ".join(PLAYER[key].label for key in new[number] if key in PLAYER and key != "rating")

    columns = [
        Column("Player", event.name, elastic=True),
        Column("By", lambda number: "id" if is_by_id(number) else "name"),
        Column("Listed as", lambda number: f"{listed[number].title} {listed[number].name}".strip(), elastic=True),
        Column("Fed", lambda number: listed[number].federation),
        Column("Born", lambda number: listed[number].born[:4]),
        Column("Rating", rating, ">"),
        Column("Also new", others, drop=1),
    ]
    return Table(columns, sorted(new, key=lambda number: (is_by_id(number), "rating" not in new[number])))
