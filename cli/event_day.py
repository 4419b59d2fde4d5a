"""Commands for the hall: repairs, forms, Chess960, the clock and complaints."""

import datetime as dt
from pathlib import Path
from typing import Literal

import click

from cli.console import Group, assignments, event_argument, on_event
from cli.events import match_id
from domain import chess960, limits
from domain.change import Change
from domain.event import Event
from domain.fields import Field, whole
from domain.formats import format_of
from domain.operations import closing, hall, repairs, results
from domain.progress import current_round
from store.journal_file import now

commands = Group()
match_argument = click.argument("match")
round_option = click.option("--round", type=int, help="Default: the round in play. The next one begins it by hand.")


def _round(event: Event, round: int | None) -> int:
    if round is not None:
        return round
    return max(1, event.paired if format_of(event).swiss else current_round(event))


@commands.group()
def repair() -> None:
    """Mend a published round. No other table number moves."""


@repair.command("pair")
@event_argument
@click.argument("first")
@click.argument("second")
@round_option
@click.option("--opponents-absent", is_flag=True, help="Their opponents are out, instead of meeting each other.")
def force_pair(event: Path, first: str, second: str, round: int | None, opponents_absent: bool) -> None:
    """Pair two players; FIRST has White."""
    on_event(
        event,
        lambda e: repairs.force_pair(
            e, _round(e, round), e.find(first).number, e.find(second).number, opponents_absent
        ),
    )


@repair.command()
@event_argument
@round_option
def loose(event: Path, round: int | None) -> None:
    """Pair latecomers, the bye, and those whose opponents forfeited."""
    on_event(event, lambda state: repairs.pair_loose(state, _round(state, round)))


@repair.command()
@event_argument
@click.argument("player")
@round_option
def bye(event: Path, player: str, round: int | None) -> None:
    """Give a player the round's bye."""
    on_event(event, lambda state: repairs.give_bye(state, _round(state, round), state.find(player).number))


@repair.command()
@event_argument
@click.argument("player")
@round_option
def out(event: Path, player: str, round: int | None) -> None:
    """Take a player out of the round."""
    on_event(event, lambda state: repairs.take_out(state, _round(state, round), state.find(player).number))


@repair.command()
@event_argument
@match_argument
def colours(event: Path, match: str) -> None:
    """Swap the colours and keep the winner."""
    on_event(event, lambda state: repairs.swap_colours(state, match_id(state, match)))


@repair.command()
@event_argument
@match_argument
@click.argument("number", metavar="TABLE")
def table(event: Path, match: str, number: str) -> None:
    """Move a match to another table."""
    on_event(event, lambda state: repairs.move_table(state, match_id(state, match), repairs.TABLE.read(number)))


@commands.command()
@event_argument
@match_argument
def start(event: Path, match: str) -> None:
    """Mark a match as being played, or take that back."""
    on_event(event, lambda state: results.start(state, match_id(state, match)))


@commands.command()
@event_argument
@click.argument("player")
@click.argument("rounds", nargs=-1, required=True, metavar="ROUND=RESULT...")
def form(event: Path, player: str, rounds: tuple[str, ...]) -> None:
    """Type in one player's form, from their side."""
    number = Field("round", "A round", whole(1, limits.ROUNDS))
    typed = {number.read(round): text for round, text in assignments(rounds).items()}
    on_event(event, lambda state: results.enter_form(state, state.find(player).number, typed))


@commands.command("chess960")
@event_argument
@match_argument
@click.argument("position", default="lot")
@click.option("--game", type=int, default=1)
def set_position(event: Path, match: str, position: str, game: int) -> None:
    """Record a game's start position: by lot, a number, a back rank, or the five files chosen."""

    def operation(state: Event) -> Change:
        id = results.playable(state, match_id(state, match)).id
        number = results.position_by_lot(state, id, game) if position == "lot" else chess960.read_position(position)
        return results.set_position(state, id, game, number)

    on_event(event, operation)


@commands.command()
@event_argument
@click.argument("action", type=click.Choice(["start", "pause", "resume", "stop"]))
@click.argument("minutes", type=int, required=False)
def clock(event: Path, action: str, minutes: int | None) -> None:
    """Run the hall display's round clock."""
    actions = {
        "start": lambda state: hall.start_clock(state.setup.minutes if minutes is None else minutes, now()),
        "pause": lambda state: hall.pause_clock(state, now()),
        "resume": lambda state: hall.resume_clock(state, now()),
        "stop": hall.stop_clock,
    }
    on_event(event, actions[action])


@commands.command()
@event_argument
@click.argument("text", default="")
def announce(event: Path, text: str) -> None:
    """Put a line on the hall display, or take it down."""
    on_event(event, lambda _: hall.announce(text))


@commands.command()
@event_argument
@click.argument("player")
@click.argument("text", default="")
@click.option("--match", help="The game that it is about.")
@click.option("--received", type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]), help="Default: now.")
@click.option("--undated", is_flag=True, help="It does not state the event's date and time.")
def complain(
    event: Path, player: str, text: str, match: str | None, received: dt.datetime | None, undated: bool
) -> None:
    """Record a complaint."""
    time = received.replace(tzinfo=now().tzinfo) if received else now()
    on_event(
        event,
        lambda e: closing.complain(
            e, e.find(player).number, match_id(e, match) if match else None, text, not undated, time
        ),
    )


@commands.command()
@event_argument
@click.argument("complaint", type=int)
@click.argument("decision", type=click.Choice(["upheld", "rejected", "refused"]))
@click.option("--reason", default="")
@click.option("--result", default="", help="The match's result from now on, if upheld.")
def decide(
    event: Path, complaint: int, decision: Literal["upheld", "rejected", "refused"], reason: str, result: str
) -> None:
    """Record the judge's decision."""
    on_event(event, lambda state: closing.decide(state, complaint, decision, reason, result))
