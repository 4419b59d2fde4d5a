"""`rondel club series`: creating and changing a series, and making its final."""

from pathlib import Path

import click

from cli.console import (
    PATH,
    Command,
    act,
    assignments,
    changes_argument,
    create,
    event_argument,
    folder_argument,
    given,
    list_values,
    opened_club,
)
from desk import table
from desk.setup.creating import series_final
from desk.table import operation
from domain.formats.presets import PRESETS, SERIES_FINAL
from store.journal.kinds import EventFile


def _events(paths: tuple[Path, ...]) -> dict[str, str]:
    return {event.id: event.setup.name for event in (EventFile.open(path).state for path in paths)}


@click.command(cls=Command)
@folder_argument
@click.argument("name")
@click.argument("events", nargs=-1, type=PATH, metavar="[EVENT]...")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Any key that 'series set' lists.")
def new(place: Path, name: str, events: tuple[Path, ...], settings: tuple[str, ...]) -> None:
    """Create a series."""
    typed = {"name": name} | assignments(settings)
    act(opened_club(place), operation("club.add_series", typed=typed, events=_events(events)))


@click.command("set", cls=Command)
@folder_argument
@click.argument("name", metavar="SERIES")
@changes_argument
@click.option("--add", multiple=True, type=PATH, metavar="EVENT")
@click.option("--drop", multiple=True, type=PATH, metavar="EVENT")
def set_up(place: Path, name: str, changes: tuple[str, ...], add: tuple[Path, ...], drop: tuple[Path, ...]) -> None:
    """Change a series' points, cut or events, or list its settings."""
    file = opened_club(place)
    chosen, dropped = file.state.find_series(name), _events(drop)
    if not (changes or add or drop):
        return list_values(table.form("club.edit_series", file.state, chosen.number).values)
    events = {id: title for id, title in (chosen.events | _events(add)).items() if id not in dropped}
    return act(file, operation("club.edit_series", None, chosen.number, typed=assignments(changes), events=events))


@click.command(cls=Command)
@folder_argument
@click.argument("name", metavar="SERIES")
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
    state = opened_club(place).state
    qualifying = state.find_series(name)
    away, chosen = ([state.find(member).number for member in names] for names in (absent, take))
    plan = series_final(state, qualifying, preset, away, next_in_line, chosen)
    create(event, plan.for_the_club_in(place).changes(given(date=date)))
