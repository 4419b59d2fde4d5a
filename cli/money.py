"""Payments, refunds, payouts, prizes and side pools."""

from pathlib import Path

import click

from cli.choosing import of_player, section_option
from cli.console import act, event_argument
from cli.declared import commands_of, group_at
from desk.event import EventDesk
from desk.table import operation
from domain.money import side_pools
from domain.rounds.settle import in_turn

commands = commands_of("money", {"side-pool": "An optional stake, which the best of those who are in it share."})


@group_at(commands, "side-pool").command()
@event_argument
@click.argument("name")
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--out", is_flag=True, help="Take them out of it instead.")
@section_option
def join(event: Path, name: str, players: tuple[str, ...], out: bool, section: str | None) -> None:
    """Put players in one. The stake is added to what they owe."""
    desk, by_section = EventDesk.open(event), dict[int, list[int]]()
    for player in players:
        within, number = of_player(desk.state, section, player, lambda section: side_pools.named(section, name))
        by_section.setdefault(within.number, []).append(number)
    steps = [
        operation("money.side_pool", section_number, name=name, numbers=numbers, is_in=not out)
        for section_number, numbers in by_section.items()
    ]
    act(desk, lambda state: in_turn(state, steps))
