"""`rondel club series`: a cup over several evenings."""

from pathlib import Path

import click

from cli import club
from cli.club import changes_argument, folder_argument, opened
from cli.console import PATH, Group, act, assignments, create, event_argument, given, list_fields
from desk.setup.creating import series_final
from domain.club import finals as operations
from domain.formats.presets import PRESETS, SERIES_FINAL
from store.journal.kinds import EventFile

commands = Group(commands=[club.commands])
series_argument = click.argument("name", metavar="SERIES")


def _events(paths: tuple[Path, ...]) -> dict[str, str]:
    return {event.id: event.setup.name for event in (EventFile.open(path).state for path in paths)}


@club.commands.group()
def series() -> None:
    """Sum points over events, and make the final."""


@series.command()
@folder_argument
@click.argument("name")
@click.argument("events", nargs=-1, type=PATH, metavar="[EVENT]...")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Any key that 'series set' lists.")
def new(place: Path, name: str, events: tuple[Path, ...], settings: tuple[str, ...]) -> None:
    """Create a series."""
    chosen = _events(events)
    act(opened(place), lambda state: operations.add_series(state, {"name": name} | assignments(settings), chosen))


@series.command("set")
@folder_argument
@series_argument
@changes_argument
@click.option("--add", multiple=True, type=PATH, metavar="EVENT")
@click.option("--drop", multiple=True, type=PATH, metavar="EVENT")
def set_up(place: Path, name: str, changes: tuple[str, ...], add: tuple[Path, ...], drop: tuple[Path, ...]) -> None:
    """Change a series' points, cut or events, or list its settings."""
    file = opened(place)
    found, dropped = file.state.find_series(name), _events(drop)
    if not (changes or add or drop):
        return list_fields(operations.SERIES_FIELDS, found)
    events = {id: title for id, title in (found.events | _events(add)).items() if id not in dropped}
    return act(file, lambda state: operations.edit_series(state, found, assignments(changes), events))


@series.command()
@folder_argument
@series_argument
def delete(place: Path, name: str) -> None:
    """Delete a series. Its events stay."""
    act(opened(place), lambda state: operations.delete_series(state.find_series(name)))


@series.command()
@folder_argument
@series_argument
@event_argument
@click.option("--preset", type=click.Choice(list(PRESETS)), default=SERIES_FINAL, show_default=True)
@click.option("--date")
@click.option("--absent", multiple=True, metavar="MEMBER", help="A qualifier who cannot come.")
@click.option("--next-in-line", is_flag=True, help="Fill absentees' places, instead of leaving byes.")
@click.option("--take", multiple=True, metavar="MEMBER", help="Who goes in from a tie across the cut.")
def final(
    place: Path,
    name: str,
    event: Path,
    preset: str,
    date: str | None,
    absent: tuple[str, ...],
    next_in_line: bool,
    take: tuple[str, ...],
) -> None:
    """Create the final from the qualifiers."""
    known = opened(place).state
    found = known.find_series(name)
    away, chosen = ([known.find(member).number for member in names] for names in (absent, take))
    plan = series_final(known, found, preset, away, next_in_line, chosen)
    create(event, plan.changes(given(date=date)))
