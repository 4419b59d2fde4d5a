"""Commands for outside files, and for getting back to what an event was."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cli import reading
from cli.choosing import named_or_all, section_named, section_option
from cli.console import (
    PATH,
    CommandGroup,
    act,
    act_or_preview,
    agree,
    assignments,
    confirmed,
    create,
    event_argument,
    finish,
    given,
    say,
    show_preview,
    who_option,
)
from desk.entries import lists
from desk.event import EventDesk
from desk.setup import creating
from desk.table import operation
from domain.basics import limits
from domain.basics.change import Change, asking, noting
from domain.basics.refusal import Refusal
from domain.formats import format_of, schedule_of
from store.clock import now
from store.disk import Missing
from store.journal.file import JournalFile
from store.journal.kinds import CLUB_FILE, ClubFile, new_seed
from store.journal.storage import Damaged

if TYPE_CHECKING:
    from store.imports.sheets import Source

commands = CommandGroup()
#: The endings under which rating officers ask for a TRF.
_TRF_ENDINGS = (".trf", ".trfx", ".trf16", ".trf26", ".txt", ".tab")


def _import_trf(event: Path, source: "Source", section: str | None, typed: dict[str, str], preview: bool) -> None:
    from store.trf.reader import read_trf

    if event.exists() and section is None:
        raise Refusal(f"{event} already exists; a TRF becomes a new event, or with --section NAME a part of this one.")
    imported = read_trf(source, now().date(), new_seed())
    if event.exists():
        adding = operation("setup.add_trf", imported=imported, name=section, typed=typed)
        return act_or_preview(EventDesk.open(event), adding, preview)
    changes = creating.from_trf(imported).for_the_club_in(event.parent).changes(typed | given(section=section))
    return show_preview(sum(changes, Change())) if preview else create(event, changes)


def _import_fixtures(
    desk: EventDesk, source: "Source", name: str | None, preview: bool, keep: bool, **options: Any
) -> None:
    from store.imports.fixture_list import read_fixtures

    club = desk.club()
    read = read_fixtures(source, reading.choices(**options), club.columns if club else {})
    reading.require_sure(read, preview)
    section = section_named(desk.state, name, lambda section: schedule_of(section.current).pairs_all_rounds_at_once)
    importing = operation("rounds.import_fixtures", section.number, rows=read.rows, keep=keep or ())
    if preview:
        return reading.show_outcome(importing(desk.state))
    act(desk, lambda state: noting(*read.left_out()) + importing(state))
    return say(read.remember(desk.club_file))


@commands.command("import")
@event_argument
@click.argument("file", type=PATH)
@reading.reading_options
@click.option("--rounds", help="For a TRF: the planned rounds.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="For a TRF: a change to the set-up.")
@click.option(
    "--section", metavar="NAME", help="For those whom a list does not place; or the section that a TRF becomes."
)
@click.option("--keep", is_flag=True, help="Where the list and the desk have both changed a detail, keep the desk's.")
@click.option("--remove-gone", is_flag=True, help="Remove or withdraw those who are no longer in the list.")
@click.option(
    "--fixtures", "as_fixtures", is_flag=True, help="It is a fixture list, though its headings do not say so."
)
@click.option(
    "--dates", type=click.Choice(["dmy", "mdy", "ymd"]), help="For a fixture list: the order of day and month."
)
@who_option
def import_file(
    event: Path,
    file: Path,
    encoding: str | None,
    rounds: str | None,
    settings: tuple[str, ...],
    section: str | None,
    keep: bool,
    remove_gone: bool,
    as_fixtures: bool,
    dates: str | None,
    who: tuple[str, ...],
    **options: Any,
) -> None:
    """Import an entry list or a fixture list into an event, or a TRF as a new event or a further section."""
    from store.imports import fixture_list, sheets
    from store.trf import records

    source = sheets.load(file, encoding)
    if records.is_trf(source) or file.suffix.lower() in (".trf", ".trfx"):
        return _import_trf(event, source, section, given(rounds=rounds) | assignments(settings), options["preview"])
    desk = EventDesk.open(event)
    club, into = desk.club(), None if section is None else desk.state.find_section(section).number
    remembered = club.columns if club else {}
    if as_fixtures or (not options["columns"] and fixture_list.is_fixture_list(source, remembered)):
        return _import_fixtures(desk, source, section, keep=keep, dates=dates, **options)
    read = reading.read_list(source, lists.wanted_details(desk.state), remembered, **options)
    if remove_gone and read.problems:
        raise Refusal(f"{read.problems[0]} Mend it first, or --remove-gone would take its player for gone.")
    decided = {"who": who, "keep": keep or (), "remove": remove_gone}
    importing = operation("entries.import", rows=read.players, club=club, into=into, **decided)
    try:
        if options["preview"]:
            return reading.show_outcome(importing(desk.state))
        change = confirmed(lambda agreed: desk.act(lambda state: read.warnings() + importing(state), agreed))
    except lists.NoSection as refusal:
        raise Refusal(f"{refusal.cause}; name one with --section.") from None
    finish(desk, change)
    changed = [difference for difference in change.differences if difference.old or difference.new]
    is_anyone_gone = any(difference.what == lists.GONE for difference in change.differences)
    offer = "--remove-gone takes out those who are no longer in the list." if is_anyone_gone else ""
    return say(*map(str, changed), offer, read.remember(desk.club_file))


@commands.command()
@event_argument
@click.argument("file", type=PATH, metavar="FILE.trf|FILE.pgn")
@click.option("--round", type=click.IntRange(1, limits.ROUNDS), help="For PGN. Default: all of them.")
@section_option
def export(event: Path, file: Path, round: int | None, section: str | None) -> None:
    """Write a chess event, or one of its sections, as a TRF or as PGN headers."""
    from store import pgn
    from store.trf import exporting

    state = EventDesk.open(event).state
    ending = file.suffix.lower()
    if ending not in ("", ".pgn", *_TRF_ENDINGS):
        raise Refusal(f"Rondel exports no {ending[:20]} file; end the name in .trf for a rating report, or in .pgn.")
    if ending == ".pgn":
        notes = pgn.export(named_or_all(state, section), file, round)
    elif round:
        raise Refusal("A TRF holds all the rounds; --round is for a file that ends in .pgn.")
    else:
        chosen = section_named(state, section, lambda section: format_of(section.main).trf)
        exported = exporting.export(chosen, file, "'rondel show EVENT objections' lists them.")
        notes = [exported.difference, *exported.warnings]
    say(f"Wrote {file.absolute()}", *notes)


@commands.command()
@click.argument("file", type=PATH)
def restore(file: Path) -> None:
    """Get a damaged or deleted event or club.json back from its backups."""
    from store.journal import recovery

    kind: type[JournalFile[Any]] = ClubFile if file.name == CLUB_FILE else EventDesk
    try:
        rescue = recovery.rescue_of_whole(kind.open(file))
    except (Damaged, Missing):
        rescue = recovery.rescue(kind, file)
    if rescue is None:
        raise Refusal(f"{file.name} is not damaged.")
    agree(asking("restore", f"{rescue.offer} Restore that?"))
    finish(rescue.file, rescue.file.rewrite())


@commands.command()
@event_argument
def undo(event: Path) -> None:
    """Undo the latest action of any desk."""
    desk = EventDesk.open(event)
    finish(desk, desk.undo(yes=True))


@commands.command()
@event_argument
def redo(event: Path) -> None:
    """Redo the latest undone action."""
    desk = EventDesk.open(event)
    finish(desk, desk.undo(yes=True, redo=True))
