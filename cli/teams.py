"""Rosters and line-ups."""

from pathlib import Path

import click

from cli.choosing import of_player, on_player, section_named, section_option
from cli.console import Group, event_argument, on_event
from desk.event import EventDesk
from domain.basics import limits
from domain.basics.change import Change
from domain.basics.text import pick
from domain.model.event import Event, Section
from domain.rounds.settle import labelled
from domain.teams import line_ups, rosters
from reports.render.cells import plain

commands = Group()
round_option = click.option("--round", type=click.IntRange(1, limits.ROUNDS), help="Default: the team's next match.")


@commands.group()
def team() -> None:
    """Change a roster or a line-up. 'rondel add --team' enters a player."""


def _on_a_roster(event: Event, name: str | None, query: str) -> tuple[Section, int]:
    section = section_named(event, name, lambda own: own.has_teams)
    names = {player: event.people[player].name for own in section.entrants for player in event.people[own].made_of}
    return section, pick(query, names if section.has_teams else {}, "player of a team")


@team.command("line-up", context_settings={"ignore_unknown_options": True})
@event_argument
@click.argument("name", metavar="TEAM")
@click.argument("words", nargs=-1, metavar="[PLAYER]...")
@round_option
@section_option
def line_up(event: Path, name: str, words: tuple[str, ...], round: int | None, section: str | None) -> None:
    """Give or list a line-up by board: names, or places in the roster, and - for an empty board."""

    def operation(own: Section, number: int) -> Change:
        return line_ups.set_line_up(own, number, line_ups.read(own, number, words), round)

    if words:
        return on_player(event, section, name, operation)
    own, number = of_player(EventDesk.open(event).state, section, name)
    players = enumerate(line_ups.occasion_of(own, number, round).players, 1)
    return click.echo("\n".join(plain(f"{board} {own.name(player) or line_ups.EMPTY}") for board, player in players))


@team.command()
@event_argument
@click.argument("player")
@round_option
@section_option
def rest(event: Path, player: str, round: int | None, section: str | None) -> None:
    """Leave a player out of a match. The others move up, and a reserve comes in."""

    def operation(state: Event) -> Change:
        own, number = _on_a_roster(state, section, player)
        return labelled(own, line_ups.rest(own, number, round))

    on_event(event, operation)


@team.command()
@event_argument
@click.argument("player")
@click.argument("number", metavar="PLACE", type=int)
@section_option
def place(event: Path, player: str, number: int, section: str | None) -> None:
    """Give a player another place in their roster."""

    def operation(state: Event) -> Change:
        own, found = _on_a_roster(state, section, player)
        return labelled(own, rosters.place(own, found, number))

    on_event(event, operation)


@team.command()
@event_argument
@click.argument("player")
@click.argument("name", metavar="TEAM")
@section_option
def move(event: Path, player: str, name: str, section: str | None) -> None:
    """Move a player who has not played to another team."""

    def operation(state: Event) -> Change:
        own, found = _on_a_roster(state, section, player)
        return labelled(own, rosters.transfer(own, found, own.find(name).number))

    on_event(event, operation)
