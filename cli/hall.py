"""The hall's clock, its announcement and its paper."""

from pathlib import Path

import click

from cli.choosing import sections_named, sections_option
from cli.console import event_argument, say
from cli.declared import commands_of
from desk.event import EventDesk
from desk.hall import printing
from reports import output
from store import desktop

commands = commands_of("hall")


@commands.command("print")
@event_argument
@sections_option
@click.option("--paper", type=click.Choice(output.PAPERS, case_sensitive=False), default="A4")
@click.option("--send", is_flag=True, help="Send it to the default printer.")
@click.option("--open", "opens", is_flag=True, help="Open it in the system's viewer.")
def print_round(event: Path, sections: tuple[str, ...], paper: str, send: bool, opens: bool) -> None:
    """Write all of the round's paper as one PDF, in the folder 'printed'."""
    desk = EventDesk.open(event)
    path, warnings = printing.write_round(desk.path, sections_named(desk.state, sections), paper)
    say(f"Wrote {path}", *warnings)
    if send:
        say(desktop.send_to_printer(path))
    if opens:
        say(desktop.open_in_viewer(path))
