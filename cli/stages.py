"""One stage after another, and the ways to settle a tie."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from cli.choosing import is_open, of_player, on_match, on_section, section_option, stage_option
from cli.console import Group, assignments, event_argument, on_event
from domain.basics.change import Change
from domain.formats.presets import PRESETS
from domain.model.event import Event, Section
from domain.rounds import results
from domain.rounds.settle import labelled
from domain.setup import stages, ties

commands = Group()
settings_option = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="Any key that 'rondel set --stage' lists."
)


@commands.group()
def stage() -> None:
    """Let the best go on to a knockout, a final or groups."""


@stage.command()
@event_argument
@click.option("--preset", type=click.Choice(list(PRESETS)), required=True)
@click.option("--take", required=True, metavar="N", help="The best N of the stage before, or of each group.")
@settings_option
@section_option
def add(event: Path, preset: str, take: str, settings: tuple[str, ...], section: str | None) -> None:
    """Add a stage after the last one."""
    adding = partial(stages.add, preset=preset, take=stages.TAKE.read(take), typed=assignments(settings))
    on_section(event, section, adding, is_open)


@stage.command()
@event_argument
@section_option
def remove(event: Path, section: str | None) -> None:
    """Remove the last stage, if it is not paired."""
    on_section(event, section, stages.remove, lambda own: own.coming)


def _on_players(
    path: Path, name: str | None, queries: tuple[str, ...], operation: Callable[[Section, list[int]], Change]
) -> None:
    def on_them(event: Event) -> Change:
        section, _ = of_player(event, name, queries[0], lambda own: event.find(queries[-1]).number in own.entrants)
        return labelled(section, operation(section, [section.find(query).number for query in queries]))

    on_event(path, on_them)


@commands.command("play-off")
@event_argument
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@settings_option
@section_option
def play_off(event: Path, names: tuple[str, ...], settings: tuple[str, ...], section: str | None) -> None:
    """Pair a play-off between players who are level: a match for two, a round robin for more."""
    _on_players(event, section, names, partial(ties.play_off, typed=assignments(settings)))


@commands.command()
@event_argument
@click.argument("names", nargs=-1, metavar="[PLAYER]...")
@click.option("--reason", default="", help="The standings show it.")
@click.option("--forget", is_flag=True, help="Take back every order by hand.")
@stage_option
@section_option
def order(
    event: Path, names: tuple[str, ...], reason: str, forget: bool, stage: int | None, section: str | None
) -> None:
    """Order players who are level by hand, the best first."""
    if forget == bool(names):
        raise click.UsageError("Give either the players or --forget.")
    if forget:
        return on_section(event, section, partial(ties.forget_orders, stage_number=stage))
    return _on_players(event, section, names, partial(ties.order, reason=reason, stage_number=stage))


@commands.command("goes-on")
@event_argument
@click.argument("match")
@click.argument("player")
@section_option
def goes_on(event: Path, match: str, player: str, section: str | None) -> None:
    """Name who goes on from a level match that needs a winner."""
    on_match(event, section, match, lambda own, id: results.name_winner(own, id, own.find(player).number))
