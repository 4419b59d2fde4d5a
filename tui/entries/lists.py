"""Importing an entry list: its preview, and the questions about what it changes."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from desk.entries import lists
from domain.basics.change import Change, Difference
from domain.basics.text import listing
from domain.model.event import Event
from domain.model.progress import require_open
from domain.rounds.fixture_lists import Fixture
from store.imports.fixture_list import is_fixture_list
from tui.dialogs.choices import Menu, Option, Ticks
from tui.dialogs.picker import LIST_ENDINGS, FilePicker
from tui.entries.registration import offer_enrolment, read_club
from tui.event_view import EventView
from tui.flow import Flow, Job
from tui.imports.review import Given, opened, review_fixtures, review_list
from tui.money import side_pools


def import_file(screen: EventView, into: int | None) -> Flow:
    if into is not None:
        require_open(screen.event.section(into))
    picker = FilePicker("Import an entry list or a fixture list", LIST_ENDINGS)
    if screen.last_list:
        picker.point_at(screen.last_list)
    chosen = yield picker
    if isinstance(chosen, Path):
        screen.last_list = chosen
    yield from review_and_import(screen, chosen, into)


def review_and_import(screen: EventView, given: Path | str, into: int | None) -> Flow:
    """Previews an entry list and imports it. `into` is the section for those whom the list does not place."""
    club, who = (yield from read_club(screen)), list[str]()
    columns = club.columns if club else {}
    source = yield from opened(given)
    if (yield Job("Reading", partial(is_fixture_list, source, columns))):
        return (yield from import_fixtures(screen, source))

    def importing(rows: list[dict[str, Any]], **decided: Any) -> Any:
        return screen.operation("entries.import", rows=rows, club=club, into=into, who=who, **decided)

    wanted = lists.wanted_details(screen.event)
    reading, change = yield from review_list(source, wanted, columns, lambda rows: importing(rows)(screen.event), who)
    keep = yield from _ask_about_disputes(change)
    # Someone whose row cannot be read only seems to be gone.
    remove = not reading.problems and (yield from _ask_about_the_gone(change))
    people, sections = set(screen.event.people), len(screen.event.sections)
    if (yield from screen.act(importing(reading.players, keep=keep, remove=remove), change.questions)):
        screen.say(screen.message, reading.remember(screen.file.club_file))
        if len(screen.event.sections) > sections:
            screen.do_overview()
        yield from offer_enrolment(screen, screen.event.people.keys() - people)
        yield from side_pools.ask_for_stakes(screen)
    return None


def import_fixtures(screen: EventView, given: Given) -> Flow:
    club = yield Job("Reading the club", screen.file.club)

    def importing(rows: list[Fixture], keep: Sequence[Difference] = ()) -> Callable[[Event], Change]:
        return screen.operation("rounds.import_fixtures", rows=rows, keep=keep)

    reading, change = yield from review_fixtures(
        given, club.columns if club else {}, lambda rows: importing(rows)(screen.event)
    )
    keep = yield from _ask_about_disputes(change)
    settled = [question for question in change.questions if isinstance(question.about, Difference)]
    if (yield from screen.act(importing(reading.rows, keep), settled)):
        screen.say(screen.message, reading.remember(screen.file.club_file))
        screen.go_to_play()


def _ask_about_disputes(change: Change) -> Flow:
    """Asks about each detail that both the list and the desk have changed. Gives those where the desk wins."""
    disputed = [question.about for question in change.questions if isinstance(question.about, Difference)]
    keep: list[Difference] = []
    for at, difference in enumerate(disputed):
        options = [
            Option(f"Keep what Rondel has: {difference.old or 'none'}", (True, False), "k"),
            Option(f"Take what the list says: {difference.new or 'none'}", (False, False), "t"),
        ]
        if rest := len(disputed) - at - 1:
            options.append(Option(f"Keep what Rondel has, here and in the other {rest}", (True, True), "K"))
            options.append(Option(f"Take what the list says, here and in the other {rest}", (False, True), "T"))
        keeps, is_for_all = yield Menu(f"{difference.who}: {difference.what}", options)
        if keeps:
            keep += disputed[at:] if is_for_all else [difference]
        if is_for_all:
            break
    return keep


def _ask_about_the_gone(change: Change) -> Flow:
    """Gives the names to remove, of those who are no longer in the list."""
    gone = [difference.who for difference in change.differences if difference.what == lists.GONE]
    if not gone:
        return []
    options = [Option("Keep them in the event", [], "k"), Option("Remove them from the event", gone, "r")]
    if len(gone) > 1:
        options.append(Option("Choose whom to remove", None, "c"))
    lead = f"{listing(gone, most=12)}. Anyone who has been paired is withdrawn instead of removed."
    chosen = yield Menu("No longer in the list", options, lead)
    if chosen is None:
        chosen = yield Ticks("Tick those to remove", [Option(name, name) for name in gone])
    return chosen
