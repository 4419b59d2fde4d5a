"""New events, and sections that come from a TRF."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from desk.event import EventDesk
from desk.hall.languages import require_language
from domain.basics import limits
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import read_name
from domain.club import finals
from domain.club.club import Club
from domain.club.records import Series
from domain.model.event import Event, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.setup import stage_changed
from domain.model.record import stored
from domain.setup import editing, sections
from domain.setup.transplant import transplanted
from store import user_settings
from store.clock import now
from store.journal import folder
from store.journal.kinds import CLUB_FILE, new_id, new_seed

if TYPE_CHECKING:
    from store.trf.reader import Imported


class Plan(Struct, frozen=True):
    """An event that is not yet created: its set-up, still open to change, and what it starts with."""

    draft: Event
    #: Takes the newly created event, and gives the change that enters its players.
    fill: Callable[[Event], Change] | None = None

    def for_the_club_in(self, place: Path) -> "Plan":
        """The plan in the language of that folder's club, unless it comes from an event in another than English."""
        language = folder.club_language(place)
        if self.draft.setup.language != "en" or language == "en":
            return self
        return Plan(editing.with_settings(self.draft.first, {"language": language}).event, self.fill)

    def allow_typed_page(self, place: Path, typed: Mapping[str, str]) -> None:
        """A page that the user has typed may be outside the folder. One that comes from another's file may not."""
        if typed.get("page", "") != self.draft.setup.page:
            user_settings.allow_page(place, typed.get("page", ""))

    def changes(self, typed: Mapping[str, str]) -> list[Change]:
        created = editing.create(new_id(), self.draft, typed)
        return [created, self.fill(after(Event(), created.facts))] if self.fill else [created]


def from_preset(preset: str) -> Plan:
    return Plan(editing.draft(preset, now().date(), new_seed()))


def like(old: Event, with_players: bool, club: Club | None = None) -> Plan:
    draft = sections.like(old, now().date(), new_seed())
    return Plan(draft, lambda _: sections.same_players(old, club)) if with_players else Plan(draft)


def series_final(
    club: Club, series: Series, preset: str, absent: Collection[int], next_in_line: bool, chosen: Collection[int]
) -> Plan:
    name = f"{series.name[: limits.NAME - len(', final')]}, final"
    draft = editing.with_settings(from_preset(preset).draft.first, {"name": name}).event
    return Plan(draft, lambda final: finals.finalists(club, series, final.first, absent, next_in_line, chosen))


def from_trf(imported: "Imported") -> Plan:
    source = imported.section
    draft = editing.drafted(source.event.setup, [editing.as_added(source)])
    return Plan(draft, lambda event: Change(imported.text, transplanted(source, event.first), notes=imported.notes))


def _ties_renumbered(source: Stage, target: Stage) -> list[Fact]:
    """The facts that carry over ties that were ordered by hand, since their players get new numbers in the event."""
    new = dict(zip(source.seeding, target.seeding, strict=True))
    orders = [replace(tie, order=tuple(new[number] for number in tie.order)) for tie in source.setup.by_hand]
    return [stage_changed(target, stored({"by_hand": orders}))] if orders else []


def trf_as_section(event: Event, imported: "Imported", name: str, typed: Mapping[str, str]) -> Change:
    model = sections.draft(event, read_name(name))
    added = editing.as_added(imported.section)
    setup = replace(added.setup, name=model.setup.name, seed=model.setup.seed, tables=model.setup.tables)
    section = after(event, [replace(added, section=model.number, setup=setup)]).sections[model.number]
    change = sections.added(event, section, typed)
    filled = transplanted(imported.section, after(event, change.facts).sections[model.number])
    filled += _ties_renumbered(imported.section.main, after(event, change.facts + filled).sections[model.number].main)
    kept = "The event keeps its own name, place, dates and arbiters."
    return change + Change(imported.text, filled, notes=[*imported.notes, kept])


def create(path: Path, changes: list[Change]) -> EventDesk:
    if path.name == CLUB_FILE:
        raise Refusal(f"The name {CLUB_FILE} is kept for a club's own file.")
    require_language(path.parent, after(Event(), changes[0].facts).setup.language)
    return EventDesk.create(path, *changes)
