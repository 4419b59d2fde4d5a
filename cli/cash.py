"""Payments, refunds, payouts and side pools."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from cli.choosing import is_open, of_player, section_option, sections_named, sections_option
from cli.console import Group, event_argument, given, on_event
from domain.basics.change import Change
from domain.model.event import Event, Section
from domain.money import cash, side_pools
from domain.rounds.settle import in_section, in_turn

commands = Group()
method_option = click.option("--method", default="", help="cash, card, bank or any other word. Default: cash.")


@commands.command(context_settings={"ignore_unknown_options": True})
@event_argument
@click.argument("player")
@click.argument("amount", default="")
@method_option
@section_option
def pay(event: Path, player: str, amount: str, method: str, section: str | None) -> None:
    """Record a payment; without AMOUNT, of all that they owe."""
    on_event(event, lambda state: cash.pay(state, _payer(state, section, player), amount, method))


def _payer(event: Event, section: str | None, query: str) -> int:
    return (event if section is None else event.find_section(section)).find(query).number


@commands.command()
@event_argument
@click.argument("player")
@click.argument("amount", default="")
@method_option
@section_option
def refund(event: Path, player: str, amount: str, method: str, section: str | None) -> None:
    """Give money back, and lower their fee to match; without AMOUNT, what they paid too much, or else all."""
    on_event(event, lambda state: cash.refund(state, _payer(state, section, player), amount, method))


@commands.command("pay-out")
@event_argument
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@method_option
@click.option("--gross", is_flag=True, help="Pay it all, and set off nothing that they owe.")
def pay_out(event: Path, names: tuple[str, ...], method: str, gross: bool) -> None:
    """Tick off prize money as paid; or, after a correction, as paid back."""

    def one(name: str, state: Event) -> Change:
        return cash.pay_out(state, state.find(name).number, method, gross)

    on_event(event, lambda state: in_turn(state, [partial(one, name) for name in names]))


@commands.group("side-pool")
def side_pool() -> None:
    """An optional stake, which the best of those who are in it share."""


def _on_each(path: Path, names: tuple[str, ...], operation: Callable[[Section], Change], pool: str = "") -> None:
    """With `pool`, only the sections that have it, unless none has."""

    def on_all(event: Event) -> Change:
        sections = sections_named(event, names)
        if not names:
            sections = [own for own in sections if (side_pools.named(own, pool) if pool else is_open(own))] or sections
        return in_turn(event, [in_section(own.number, operation) for own in sections])

    on_event(path, on_all)


@side_pool.command()
@event_argument
@click.argument("name")
@click.option("--stake", required=True, metavar="AMOUNT")
@click.option("--prizes", help="Shares by place. Default: 2/3, 1/3.")
@click.option("--order", help="Places across flights: main 1, main 2, consolation 1, main 3-4.")
@sections_option
def add(event: Path, sections: tuple[str, ...], **typed: str | None) -> None:
    """Add one. Each section has a pool of its own."""
    _on_each(event, sections, partial(side_pools.add, typed=given(**typed)))


@side_pool.command("set")
@event_argument
@click.argument("pool", metavar="NAME")
@click.option("--name")
@click.option("--stake", metavar="AMOUNT")
@click.option("--prizes")
@click.option("--order")
@sections_option
def change(event: Path, pool: str, sections: tuple[str, ...], **typed: str | None) -> None:
    """Change one."""
    _on_each(event, sections, partial(side_pools.change, name=pool, typed=given(**typed)), pool)


@side_pool.command()
@event_argument
@click.argument("name")
@sections_option
def remove(event: Path, name: str, sections: tuple[str, ...]) -> None:
    """Remove one."""
    _on_each(event, sections, partial(side_pools.remove, name=name), name)


@side_pool.command()
@event_argument
@click.argument("name")
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--out", is_flag=True, help="Take them out of it instead.")
@section_option
def join(event: Path, name: str, players: tuple[str, ...], out: bool, section: str | None) -> None:
    """Put players in one. The stake is added to what they owe."""

    def operation(state: Event) -> Change:
        by_section: dict[int, list[int]] = {}
        for player in players:
            own, number = of_player(state, section, player, lambda own: side_pools.named(own, name))
            by_section.setdefault(own.number, []).append(number)
        joining = (
            partial(side_pools.join, name=name, numbers=numbers, is_in=not out) for numbers in by_section.values()
        )
        return in_turn(state, list(map(in_section, by_section, joining)))

    on_event(event, operation)
