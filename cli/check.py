"""`rondel check`: the pairings, held against the outside engine's."""

from pathlib import Path
from typing import Any

import click

from cli.choosing import sections_named, sections_option
from cli.console import Group, event_argument
from cli.output import emit, output_options
from cli.progress import Progress
from desk.event import EventDesk
from domain.fide import checking
from reports.fide.check import doing, report
from reports.table import Request
from store.clock import now

commands = Group()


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
        for at, one in enumerate(rounds):
            progress.doing = doing(desk.state, rounds, at)
            findings.append(checking.finding(one))
    emit(report(desk.state, desk.journal, rounds, findings, Request(now())), **where)
    if any(found.verdict != "same" for found in findings):
        click.get_current_context().exit(1)
