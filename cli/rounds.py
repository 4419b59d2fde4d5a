"""Pairing, results and repairs."""

import re
from pathlib import Path

import click

from cli.choosing import match_id, section_option, sections_named
from cli.console import act, act_on_pairing, event_argument
from cli.declared import commands_of
from desk.event import EventDesk
from desk.rounds.proposals import open_sections
from desk.table import operation
from domain.basics.change import Change
from domain.model.event import Event

commands = commands_of("rounds", {"repair": "Mend a published round. No other table number moves."})


@commands.command()
@event_argument
@click.option("--section", "sections", multiple=True, metavar="NAME", help="Default: every one that is ready.")
def pair(event: Path, sections: tuple[str, ...]) -> None:
    """Pair the next round, the whole schedule or the next draw."""
    desk = EventDesk.open(event)
    named = [section.number for section in sections_named(desk.state, sections)]
    act_on_pairing(desk, operation("rounds.pair", numbers=named if sections else open_sections(desk.state)))


@commands.command(context_settings={"ignore_unknown_options": True})
@event_argument
@click.argument("entered", nargs=-1, required=True, metavar="MATCH RESULT [MATCH RESULT]...")
@section_option
@click.option("--date", help="The day of play. Default: the day that the match was planned for, or else today.")
def result(event: Path, entered: tuple[str, ...], section: str | None, date: str | None) -> None:
    """Enter results, all or none. 'clear' removes one."""
    # Unknown options are let through, since a mini-match may begin with an unplayed game: -,1
    if unknown := [word for word in entered if re.match("-[-a-z]", word)]:
        raise click.NoSuchOption(unknown[0])
    if len(entered) % 2:
        raise click.UsageError("Give a RESULT for every MATCH.")
    texts = [None if text == "clear" else text for text in entered[1::2]]

    def entering(state: Event) -> Change:
        results = [(match_id(state, section, match), text) for match, text in zip(entered[::2], texts, strict=True)]
        return operation("rounds.result", entered=results, date=date)(state)

    act(EventDesk.open(event), entering)
