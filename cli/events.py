"""An event from set-up to closing."""

import re
from contextlib import suppress
from pathlib import Path

import click

from cli.console import (
    Group,
    act,
    assignments,
    event_argument,
    finish,
    given,
    list_fields,
    on_event,
)
from domain.event import FLIGHTS, Event
from domain.operations import closing, pairing, results, setup
from domain.presets import PRESETS
from domain.refusal import Refusal
from domain.settings import setup_fields
from store.files import CLUB_FILE, EventFile, new_id, new_seed
from store.journal_file import now

commands = Group()


def match_id(event: Event, text: str) -> int:
    """A match's id, or ROUND.BOARD."""
    round, dot, board = text.partition(".")
    if len(text) < 10 and round.isdecimal() and (board.isdecimal() or not dot):
        if not dot:
            return int(round)
        for match in event.round(int(round)):
            if match.board == int(board):
                return match.id
    raise Refusal(f"There is no match {text}.")


@commands.command()
@event_argument
@click.option("--preset", required=True, type=click.Choice(list(PRESETS)))
@click.option("--name")
@click.option("--date")
@click.option("--rounds")
@click.option("--seed")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Any key that 'rondel set' lists.")
def new(event: Path, preset: str, settings: tuple[str, ...], **named: str | None) -> None:
    """Create an event."""
    if event.name == CLUB_FILE:
        raise Refusal(f"The name {CLUB_FILE} is kept for a club's own file.")
    change = setup.create(
        new_id(), setup.preset_setup(preset, now().date(), new_seed()), given(**named) | assignments(settings)
    )
    finish(EventFile.create(event, change), change)


@commands.command("set")
@event_argument
@click.argument("settings", nargs=-1, metavar="[KEY=VALUE]...")
def set_up(event: Path, settings: tuple[str, ...]) -> None:
    """Change the set-up, or list it."""
    if settings:
        return on_event(event, lambda state: setup.change_setup(state, assignments(settings)))
    values = EventFile.open(event).state.setup
    return list_fields(setup_fields(values), values)


@commands.command()
@event_argument
def pair(event: Path) -> None:
    """Pair the next round, the whole schedule or the next draw."""
    file = EventFile.open(event)
    act(file, file.unchanged_since(file.version, file.check_bans() + pairing.pair(file.state)))


@commands.command()
@event_argument
@click.argument("lines", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--flight", type=click.Choice(FLIGHTS))
def draw(event: Path, lines: tuple[str, ...], flight: str | None) -> None:
    """Type in a knockout's public draw, line by line, with - for a bye."""
    file = EventFile.open(event)
    bans = file.check_bans()
    act(file, lambda state: bans + pairing.typed_draw(state, lines, flight or ""))


@commands.command()
@event_argument
def unpair(event: Path) -> None:
    """Take back the latest round, schedule or draw."""
    on_event(event, pairing.unpair)


@commands.command(context_settings={"ignore_unknown_options": True})
@event_argument
@click.argument("entered", nargs=-1, required=True, metavar="MATCH RESULT [MATCH RESULT]...")
def result(event: Path, entered: tuple[str, ...]) -> None:
    """Enter results, all or none. 'clear' removes one."""
    # Unknown options are let through, since a mini-match may begin with an unplayed game: -,1
    if unknown := [word for word in entered if re.match("-[-a-z]", word)]:
        raise click.NoSuchOption(unknown[0])
    if len(entered) % 2:
        raise click.UsageError("Give a RESULT for every MATCH.")
    pairs = list(zip(entered[::2], entered[1::2], strict=True))
    on_event(
        event,
        lambda state: results.set_results(state, [(match_id(state, m), None if r == "clear" else r) for m, r in pairs]),
    )


@commands.command()
@event_argument
@click.option("--emergency", is_flag=True, help="Stop before the end, by the 50% rule.")
def close(event: Path, emergency: bool) -> None:
    """Close an event and post it to the club."""
    file = EventFile.open(event)
    act(file, lambda state: (closing.emergency_stop if emergency else closing.close)(state, now()))
    if file.state.setup.rated:
        from cli.output import emit
        from reports import ratings
        from reports.table import Request

        with suppress(Refusal):
            emit(ratings.event_changes(file.club(), file.state.id, file.state.setup.name, Request(now())))


@commands.command()
@event_argument
def reopen(event: Path) -> None:
    """Reopen a closed event, which withdraws its posting."""
    on_event(event, closing.reopen)


@commands.command()
@event_argument
def undo(event: Path) -> None:
    """Undo the latest action of any desk."""
    file = EventFile.open(event)
    finish(file, file.undo(yes=True))


@commands.command()
@event_argument
def redo(event: Path) -> None:
    """Redo the latest undone action."""
    file = EventFile.open(event)
    finish(file, file.undo(yes=True, redo=True))
