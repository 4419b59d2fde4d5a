"""`rondel serve`, and the inbox of what players send from their phones."""

import sys
from pathlib import Path
from typing import Any

import click

from cli.console import CommandGroup, confirmed, event_argument, finish, say, who_option
from cli.output import emit, output_options
from desk.event import EventDesk
from desk.phones import listing
from desk.phones.inbox import Inbox
from domain.basics.refusal import Refusal
from domain.basics.text import count
from reports.render.code import in_blocks
from reports.table import Report
from store.clock import now
from store.served import DEFAULT_PORT, Served
from store.streams import wait_for_parent_to_leave

_THIS_MACHINE = "127.0.0.1"

commands = CommandGroup()


def _tell(where: Served) -> None:
    click.echo(where.url)
    if where.code and sys.stderr.isatty():
        for line in in_blocks(where.code):
            click.secho(line, fg="bright_white", bg="black", err=True)
    reach = "Phones on this network can follow it." if where.code else "Only this machine can reach it; see --network."
    say(f"Serving the event. {reach} Ctrl+C ends it.")


@commands.command()
@event_argument
@click.option("--network", is_flag=True, help="Listen on the local network, not on this machine only.")
@click.option("--host", metavar="ADDRESS|ADAPTER", help="Listen on this one of the machine's networks.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, envvar="RONDEL_PORT", show_default=True)
@click.option("--requests", is_flag=True, help="Let players send results, entries and other requests.")
@click.option("--tied", is_flag=True, hidden=True)
def serve(event: Path, network: bool, host: str | None, port: int, requests: bool, tied: bool) -> None:
    """Serve the event to the players' phones, and print the address."""
    if network and host:
        raise click.UsageError("Give --network or --host, not both.")
    from web import server

    server.fit_the_process()
    input_ends = wait_for_parent_to_leave if tied else None
    server.serve(event, None if network else host or _THIS_MACHINE, port, requests, _tell, input_ends)


@commands.group()
def inbox() -> None:
    """What players have sent from their phones."""


def _opened(event: Path) -> Inbox:
    requests = EventDesk.open(event).inbox
    say(requests.take_news())
    return requests


@inbox.command()
@event_argument
@output_options
def show(event: Path, **where: Any) -> None:
    """List the requests that are waiting."""
    requests = _opened(event)
    table = listing.table(requests)
    emit(Report(requests.desk.state.setup.name, f"Inbox, {count(len(table.rows), 'request')}", now(), [table]), **where)


@inbox.command()
@event_argument
@click.argument("numbers", nargs=-1, type=int, metavar="[N]...")
@click.option("--agreed", is_flag=True, help="Every result that both sides report alike.")
@who_option
def accept(event: Path, numbers: tuple[int, ...], agreed: bool, who: tuple[str, ...]) -> None:
    """Accept requests, as one step that can be undone."""
    if not numbers and not agreed:
        raise click.UsageError("Name the requests by number, or give --agreed.")
    requests = _opened(event)
    chosen = [*numbers, *(requests.agreed() if agreed else ())]
    if not chosen:
        raise Refusal("No result has been reported alike by both sides.")
    finish(requests.desk, confirmed(lambda yes: requests.accept(chosen, yes, who)))


@inbox.command()
@event_argument
@click.argument("numbers", nargs=-1, type=int, required=True, metavar="N...")
def refuse(event: Path, numbers: tuple[int, ...]) -> None:
    """Refuse requests. Their phones say so."""
    say(_opened(event).refuse(numbers).text)
