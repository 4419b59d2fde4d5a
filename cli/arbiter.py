"""An arbiter's corrections."""

from functools import partial
from pathlib import Path

import click

from cli.choosing import on_player, on_section, section_option
from cli.console import Group, event_argument, given
from domain.fide import handling

commands = Group()


# A penalty begins with a minus sign, and is no option.
@commands.command(context_settings={"ignore_unknown_options": True})
@event_argument
@click.argument("player")
@click.argument("points")
@click.option("--reason", metavar="TEXT")
@click.option("--round", metavar="N", help="Default: the one in play.")
@section_option
def adjust(event: Path, player: str, section: str | None, **typed: str | None) -> None:
    """Give a penalty, such as -1, or a bonus. 0 takes back that of a round."""
    on_player(event, section, player, partial(handling.adjust, typed=given(**typed)))


@commands.command()
@event_argument
@section_option
def renumber(event: Path, section: str | None) -> None:
    """Sort a Swiss's starting order again, until round 4 is paired."""
    on_section(event, section, handling.renumber, lambda own: not handling.why_not_renumbered(own.current))
