"""FIDE's lists, and the check of the pairings."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from cli import reading
from cli.choosing import sections_named, sections_option
from cli.console import PATH, act, agree, event_argument, say
from cli.declared import commands_of, group_at
from cli.output import emit, output_options
from cli.progress import Progress
from desk.event import EventDesk
from desk.fide.register import look_up
from desk.table import operation
from domain.basics.change import Change
from domain.fide import checking
from reports.fide import register as reports
from reports.fide.check import doing, report
from reports.render.text import table_lines
from reports.table import Request
from store.clock import now
from store.register.loading import NATIONAL_DETAILS, SINGLE_LISTS, Loading
from store.register.searching import Register

commands = commands_of(
    "fide", {"register": "Load FIDE's or a national rating list, search it, and fill in an event's players."}
)
register = group_at(commands, "register")


@commands.command()
@event_argument
@sections_option
@output_options
def check(event: Path, sections: tuple[str, ...], **where: Any) -> None:
    """Pair every round again with gacrux, and name any difference.

    The exit status is 1 if there is one, whether it was made by hand, came with an imported file or is a fault.
    """
    desk, findings = EventDesk.open(event), []
    with Progress("Reading the log") as progress:
        rounds = checking.paired_rounds(desk.journal, sections_named(desk.state, sections))
        for at, round in enumerate(rounds):
            progress.doing = doing(desk.state, rounds, at)
            findings.append(checking.finding(round))
    emit(report(desk.state, desk.journal, rounds, findings, Request(now())), **where)
    if any(finding.verdict != "same" for finding in findings):
        click.get_current_context().exit(1)


@contextmanager
def _showing(loading: Loading) -> Iterator[None]:
    """Shows a loading's progress. On a terminal one line is rewritten; a log gets a line every few seconds."""
    done, is_terminal = threading.Event(), sys.stderr.isatty()

    def show() -> None:
        while not done.wait(0.25 if is_terminal else 5):
            click.echo(f"\r{loading.progress:40}" if is_terminal else loading.progress, err=True, nl=not is_terminal)
        if is_terminal:
            click.echo(f"\r{'':40}\r", err=True, nl=False)

    shower = threading.Thread(target=show, daemon=True)
    shower.start()
    try:
        yield
    finally:
        done.set()
        shower.join()


@register.command()
@click.argument("file", type=PATH)
@click.option("--list", "kind", type=click.Choice(SINGLE_LISTS), help="For a single list whose name does not tell.")
@reading.reading_options
def load(file: Path, kind: str | None, encoding: str | None, **options: Any) -> None:
    """Load a download of FIDE's (TXT or XML, zipped or not), or a national list. Ctrl-C cancels."""
    loading, warnings = Loading(file, kind, encoding), Change()
    try:
        with _showing(loading):
            table = loading.read()
        if table:
            national = reading.read_list(table, NATIONAL_DETAILS, {}, most_rows=None, **options)
            loading.national(national.players)
            warnings = national.warnings()
        if options["preview"]:
            return say("It can be loaded. Nothing was changed.")
        agree(warnings + loading.doubts())
        loaded = loading.install()
    finally:
        loading.discard()
    return say(loaded.text, *loaded.notes, *warnings.notes)


@register.command()
@click.argument("text", nargs=-1, required=True)
@click.option("--federation", default="", metavar="XXX", help="Put its players first.")
@click.option("--most", type=click.IntRange(1, 1000), default=20, help="Default: 20.")
@output_options
def find(text: tuple[str, ...], federation: str, most: int, **where: Any) -> None:
    """Find players by an id, or by the first letters of their names, in any order."""
    with Register().required() as lists:
        hits = lists.find(" ".join(text), federation, most)
    emit(reports.found(" ".join(text), hits, now()), **where)


@register.command("lists")
def loaded_lists() -> None:
    """Say which lists are loaded."""
    with Register().required() as lists:
        for loaded in lists.lists:
            click.echo(f"{loaded.kind}: {loaded.players:,} players, from {loaded.source}")


@register.command()
@event_argument
@click.option("--preview", is_flag=True, help="Show what would change, and change nothing.")
def fill(event: Path, preview: bool) -> None:
    """Fill in or refresh every chess player's details. Namesakes are listed, and never chosen."""
    desk = EventDesk.open(event)
    basis = desk.state.copy()
    looked_up = look_up(basis)
    changes, choices = reports.changes(basis, looked_up.identified, looked_up.new_details(basis)), list[str]()
    for number, hits in looked_up.namesakes.items():
        choices += [f"{basis.name(number)} could be {hit.name}: {reports.in_brief(hit)}" for hit in hits[:5]]
    if changes.rows:
        click.echo("\n".join(table_lines(changes)))
    if preview:
        say(*looked_up.notes(basis), "Nothing was changed.")
    else:
        act(desk, operation("fide.fill", looked_up=looked_up, basis=basis))
    if choices:
        say(*choices, "Choose with 'rondel edit EVENT PLAYER fide_id=ID', and fill again.")
