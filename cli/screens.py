"""The commands that open a screen. Textual is imported only here, and only when one of them runs."""

import gc
import sys
from pathlib import Path

import click

from cli.choosing import section_option, sections_option
from cli.console import CommandGroup, event_argument
from domain.basics.refusal import Refusal
from store import disk
from store.journal import backups, folder
from store.streams import is_terminal

commands = CommandGroup()


def _launch(screen: str, path: Path, sections: tuple[str, ...] = ()) -> None:
    if not is_terminal(sys.stdin):
        raise Refusal("The screens need a terminal; 'rondel --help' lists the commands that do not.")
    # Loading the screens and the journal makes many objects and no garbage. `launch` turns collecting on again.
    gc.disable()
    from tui.launch import launch

    sys.exit(launch(screen, path, sections))


def home(club: Path | None) -> None:
    _launch("home", club or folder.default_folder())


@commands.command()
def demo() -> None:
    """Open a throw-away club with events in mid-play."""
    _launch("demo", Path())


@commands.command("open")
@event_argument
@section_option
@click.option("--helper", is_flag=True, help="For a volunteer: only finding, checking in and entering results.")
def open_event(event: Path, section: str | None, helper: bool) -> None:
    """Open an event's screens."""
    _launch("helper" if helper else "event", _present(event), () if section is None else (section,))


@commands.command()
@event_argument
@sections_option
def display(event: Path, sections: tuple[str, ...]) -> None:
    """Show an event read-only, for a projector or a second login."""
    _launch("hall", _present(event), sections)


def _present(event: Path) -> Path:
    disk.require_usable_name(event)
    if not disk.is_there(event) and not backups.last_id(event):
        raise Refusal(f"There is no file {event}.")
    return event
