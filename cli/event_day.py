"""Commands for the hall: repairs, forms, Chess960, the clock and complaints."""

import datetime as dt
from collections.abc import Callable
from pathlib import Path
from typing import Literal

import click

from cli.choosing import match_id, of_player, on_match, on_player, on_section, section_option
from cli.console import Group, assignments, event_argument, on_event
from domain.basics import limits
from domain.basics.change import Change
from domain.basics.fields import Field, whole
from domain.hall import notices
from domain.model.event import Event, Section
from domain.rounds import chess960, forms, latecomers, positions, repairs, results
from domain.rounds.settle import labelled
from domain.setup import closing
from store.clock import now

commands = Group()
match_argument = click.argument("match")
round_option = click.option("--round", type=int, help="Default: the round in play. The next one begins it by hand.")


def _round(section: Section, round: int | None) -> int:
    return repairs.usual_round(section) if round is None else round


@commands.group()
def repair() -> None:
    """Mend a published round. No other table number moves."""


@repair.command("pair")
@event_argument
@click.argument("first")
@click.argument("second")
@round_option
@click.option("--opponents-absent", is_flag=True, help="Their opponents are out, instead of meeting each other.")
@section_option
def force_pair(
    event: Path, first: str, second: str, round: int | None, opponents_absent: bool, section: str | None
) -> None:
    """Pair two players; FIRST has White."""

    def operation(state: Event) -> Change:
        own, number = of_player(state, section, first, lambda own: state.find(second).number in own.entrants)
        return labelled(
            own, repairs.force_pair(own, _round(own, round), number, own.find(second).number, opponents_absent)
        )

    on_event(event, operation)


@repair.command()
@event_argument
@round_option
@click.option("--points", metavar="0|0.5|1", help="For a latecomer who is left over. Default: the round's bye.")
@section_option
def loose(event: Path, round: int | None, points: str | None, section: str | None) -> None:
    """Pair latecomers, the bye, and those whose opponents forfeited."""
    award = None if points is None else latecomers.AWARD.read(points)
    on_section(event, section, lambda own: latecomers.pair_loose(own, _round(own, round), award))


@repair.command()
@event_argument
@click.argument("player")
@round_option
@section_option
def bye(event: Path, player: str, round: int | None, section: str | None) -> None:
    """Give a player the round's bye."""
    on_player(event, section, player, lambda own, number: repairs.give_bye(own, _round(own, round), number))


@repair.command()
@event_argument
@click.argument("player")
@round_option
@section_option
def out(event: Path, player: str, round: int | None, section: str | None) -> None:
    """Take a player out of the round."""
    on_player(event, section, player, lambda own, number: repairs.take_out(own, _round(own, round), number))


@repair.command()
@event_argument
@match_argument
@section_option
def colours(event: Path, match: str, section: str | None) -> None:
    """Swap the colours and keep the winner."""
    on_match(event, section, match, repairs.swap_colours)


@repair.command()
@event_argument
@match_argument
@click.argument("number", metavar="TABLE")
@section_option
def table(event: Path, match: str, number: str, section: str | None) -> None:
    """Move a match to another table."""
    on_match(event, section, match, lambda own, id: repairs.move_table(own, id, repairs.TABLE.read(number)))


@commands.command()
@event_argument
@match_argument
@section_option
def start(event: Path, match: str, section: str | None) -> None:
    """Mark a match as being played, or take that back."""
    on_match(event, section, match, results.start)


@commands.command()
@event_argument
@click.argument("player")
@click.argument("rounds", nargs=-1, required=True, metavar="ROUND=RESULT...")
@section_option
def form(event: Path, player: str, rounds: tuple[str, ...], section: str | None) -> None:
    """Type in one player's form, from their side."""
    number = Field("round", "A round", whole(1, limits.ROUNDS))
    typed = {number.read(round): text for round, text in assignments(rounds).items()}
    on_player(event, section, player, lambda own, number: forms.enter_form(own, number, typed))


@commands.command("chess960")
@event_argument
@match_argument
@click.argument("position", default="lot")
@click.option("--game", type=int, default=1)
@section_option
def set_position(event: Path, match: str, position: str, game: int, section: str | None) -> None:
    """Record a game's start position: by lot, a number, a back rank, or the five files chosen."""

    def operation(own: Section, id: int) -> Change:
        number = positions.position_by_lot(own, id, game) if position == "lot" else chess960.read_position(position)
        return positions.set_position(own, id, game, number)

    on_match(event, section, match, operation)


@commands.command()
@event_argument
@click.argument("action", type=click.Choice(["start", "pause", "resume", "stop"]))
@click.argument("minutes", type=int, required=False)
@click.option("--section", metavar="NAME", help="Whose minutes to start from. Default: the first's.")
def clock(event: Path, action: str, minutes: int | None, section: str | None) -> None:
    """Run the hall display's round clock."""

    def start_it(state: Event) -> Change:
        usual = (state.first if section is None else state.find_section(section)).conventions.minutes
        return notices.start_clock(usual if minutes is None else minutes, now())

    actions: dict[str, Callable[[Event], Change]] = {
        "start": start_it,
        "pause": lambda state: notices.pause_clock(state, now()),
        "resume": lambda state: notices.resume_clock(state, now()),
        "stop": notices.stop_clock,
    }
    on_event(event, actions[action])


@commands.command()
@event_argument
@click.argument("text", default="")
def announce(event: Path, text: str) -> None:
    """Put a line on the hall display, or take it down."""
    on_event(event, lambda _: notices.announce(text))


@commands.command()
@event_argument
@click.argument("player")
@click.argument("text", default="")
@click.option("--match", help="The game that it is about.")
@click.option("--received", type=click.DateTime(["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]), help="Default: now.")
@click.option("--undated", is_flag=True, help="It does not state the event's date and time.")
@section_option
def complain(
    event: Path,
    player: str,
    text: str,
    match: str | None,
    received: dt.datetime | None,
    undated: bool,
    section: str | None,
) -> None:
    """Record a complaint."""
    time = received.replace(tzinfo=now().tzinfo) if received else now()

    def operation(state: Event) -> Change:
        about = match_id(state, section, match) if match else None
        return closing.complain(state, state.find(player).number, about, text, not undated, time)

    on_event(event, operation)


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
