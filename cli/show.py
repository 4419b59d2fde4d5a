"""`rondel show`: an event's reports."""

from pathlib import Path
from typing import Any, Literal

import click

from cli.console import Group, event_argument
from cli.output import emit, output_options
from reports import aftermath
from reports.catalogue import EVENT_REPORTS
from reports.table import Request
from store.files import EventFile
from store.journal_file import now

commands = Group()


def _round(_: click.Context, __: click.Parameter, text: str | None) -> int | Literal["all"] | None:
    if text is None or text == "all":
        return "all" if text else None
    if not text.isdecimal() or len(text) > 9:
        raise click.BadParameter("it must be a number or 'all'.")
    return int(text)


@commands.command()
@event_argument
@click.argument("report", type=click.Choice([*EVENT_REPORTS, "changes", "log"]), metavar="REPORT")
@click.option("--round", callback=_round, metavar="N|all")
@click.option("--player", "players", multiple=True, help="For card, forms and explain.")
@output_options
def show(event: Path, report: str, round: int | Literal["all"] | None, players: tuple[str, ...], **where: Any) -> None:
    """Print a report.

    REPORT is players, pairings, by-name, slips, forms, standings, explain, crosstable, bracket, card, prizes,
    complaints, changes (of ratings), log, or page (the whole event).
    """
    file, request = EventFile.open(event), Request(now(), round, players)
    if report == "log":
        built = aftermath.log(file.state.setup.name, file.journal, request)
    elif report == "changes":
        from reports import ratings

        built = ratings.event_changes(file.club(), file.state.id, file.state.setup.name, request)
    else:
        built = EVENT_REPORTS[report].build(file.state, request)
    emit(built, **where)
