"""Commands about an event's players."""

from functools import partial
from pathlib import Path

import click

from cli.console import Group, act, assignments, event_argument, given, on_event
from domain.change import Change
from domain.event import FLIGHTS, Event
from domain.operations import entries, members, players
from domain.operations.settle import in_turn
from domain.refusal import Refusal
from domain.settings import player_fields
from store.files import EventFile
from store.journal_file import now

commands = Group()
player_argument = click.argument("player")


@commands.command()
@event_argument
@click.argument("name")
@click.option("--rating")
@click.option("--tempo", metavar="1|2|3")
@click.option("--chess960", metavar="yes|no")
@click.option("--set", "details", multiple=True, metavar="KEY=VALUE", help="Any key that 'rondel edit' lists.")
@click.option("--member", is_flag=True, help="NAME is a club member's number, or a part of their name.")
def add(event: Path, name: str, details: tuple[str, ...], member: bool, **named: str | None) -> None:
    """Enter a player."""
    file = EventFile.open(event)
    club, typed = file.club(), {"name": name} | given(**named) | assignments(details)
    if member and club is None:
        raise Refusal("This event is not in a club's folder.")
    known = club.find(name) if member and club else None
    typed |= {"name": known.name} if known else {}
    act(file, lambda state: entries.add(state, club, typed, now(), known.key if known else ""))


@commands.command()
@event_argument
@player_argument
@click.argument("details", nargs=-1, metavar="[KEY=VALUE]...")
def edit(event: Path, player: str, details: tuple[str, ...]) -> None:
    """Change a player's details, booked byes, table or forbidden pairs, or list them."""
    if details:
        return on_event(event, lambda state: players.edit(state, state.find(player).number, assignments(details)))
    state = EventFile.open(event).state
    found = state.find(player)
    return click.echo("\n".join(f"{f.key}={players.shown(state, found, f.key)}" for f in player_fields(state.setup)))


@commands.command("check-in")
@event_argument
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--flight", type=click.Choice(FLIGHTS[1:]), help="Check in to, or add to, a second flight.")
@click.option("--out", is_flag=True, help="Take the check-in back.")
def check_in(event: Path, names: tuple[str, ...], flight: str | None, out: bool) -> None:
    """Check players in, or let in someone who was left out."""

    def one(name: str, state: Event) -> Change:
        return players.check_in(state, state.find(name).number, not out, flight or "")

    on_event(event, lambda state: in_turn(state, [partial(one, name) for name in names]))


@commands.command()
@event_argument
@player_argument
@click.option("--walked-out", is_flag=True, help="They left without saying so; the club records a violation.")
@click.option("--flight", type=click.Choice(FLIGHTS), help="Leave this flight only.")
def withdraw(event: Path, player: str, walked_out: bool, flight: str | None) -> None:
    """Withdraw a player."""
    if flight:
        return on_event(event, lambda state: players.leave_flight(state, state.find(player).number, flight))
    return on_event(event, lambda state: players.withdraw(state, state.find(player).number, walked_out))


@commands.command("return")
@event_argument
@player_argument
def bring_back(event: Path, player: str) -> None:
    """Bring a withdrawn player back."""
    on_event(event, lambda state: players.bring_back(state, state.find(player).number))


@commands.command()
@event_argument
@player_argument
def remove(event: Path, player: str) -> None:
    """Remove a player who has not been paired."""
    on_event(event, lambda state: players.remove(state, state.find(player).number))


@commands.command()
@event_argument
@click.argument("names", nargs=-1, metavar="[PLAYER]...")
def enrol(event: Path, names: tuple[str, ...]) -> None:
    """Make club members of these players, or of all who keep the event from being rated."""
    file = EventFile.open(event)
    club, state = file.club_file(), file.state
    if club is None:
        raise Refusal("This event is not in a club's folder.")
    chosen = [state.find(name) for name in names]
    act(club, lambda known: members.enrol(known, chosen or members.non_members(known, state), state.setup.date, now()))
