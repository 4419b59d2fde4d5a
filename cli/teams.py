"""Rosters and line-ups."""

from pathlib import Path

import click

from cli.choosing import of_player, section_option
from cli.console import act, event_argument
from cli.declared import commands_of, group_at
from desk.event import EventDesk
from desk.table import operation
from domain.basics import limits
from domain.teams import line_ups
from reports.render.cells import plain

commands = commands_of("teams", {"team": "Change a roster or a line-up. 'rondel add --team' enters a player."})


@group_at(commands, "team").command("line-up", context_settings={"ignore_unknown_options": True})
@event_argument
@click.argument("name", metavar="TEAM")
@click.argument("words", nargs=-1, metavar="[PLAYER]...")
@click.option("--round", type=click.IntRange(1, limits.ROUNDS), help="Default: the team's next match.")
@section_option
def line_up(event: Path, name: str, words: tuple[str, ...], round: int | None, section: str | None) -> None:
    """Give or list a line-up by board: names, or places in the roster, and - for an empty board."""
    desk = EventDesk.open(event)
    within, team = of_player(desk.state, section, name)
    if words:
        return act(desk, operation("teams.line_up", within.number, team, words=words, round=round))
    players = enumerate(line_ups.occasion_of(within, team, round).players, 1)
    return click.echo("\n".join(plain(f"{board} {within.name(player) or line_ups.EMPTY}") for board, player in players))
