"""`rondel section`: several sections at one desk."""

from pathlib import Path

import click

from cli.choosing import of_player, section_named, section_option
from cli.console import Group, act, assignments, event_argument, on_event, say
from desk.event import EventDesk
from domain.basics.change import Change
from domain.entries import entries
from domain.formats.presets import PRESETS
from domain.model.event import Event
from domain.rounds.settle import labelled
from domain.setup import sections
from store.clock import now

commands = Group()


@commands.group()
def section() -> None:
    """Add, split and remove sections, and move players between them."""


@section.command()
@event_argument
@click.argument("name")
@click.option("--preset", type=click.Choice(list(PRESETS)), help="Default: like the first section.")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Any key that 'rondel set' lists.")
def add(event: Path, name: str, preset: str | None, settings: tuple[str, ...]) -> None:
    """Add a section."""
    on_event(event, lambda state: sections.add(state, name, preset, assignments(settings)))


@section.command()
@event_argument
@click.argument("player")
@click.argument("target", metavar="SECTION")
@click.option("--section", "source", metavar="NAME", help="The one to leave, for a player who is in several.")
def move(event: Path, player: str, target: str, source: str | None) -> None:
    """Move a player to another section. Games that they have played stay where they were."""

    def operation(state: Event) -> Change:
        return sections.move(*of_player(state, source, player), state.find_section(target), now())

    on_event(event, operation)


@section.command()
@event_argument
@click.argument("player")
@click.argument("target", metavar="SECTION")
def join(event: Path, player: str, target: str) -> None:
    """Enter a player in one more section."""

    def operation(state: Event) -> Change:
        joined = state.find_section(target)
        return labelled(joined, entries.join(joined, state.find(player).number, now()))

    on_event(event, operation)


@section.command()
@event_argument
@click.option("--ratings", metavar="1900,1500", help="A section under each of these, and one above them.")
@click.option("--groups", metavar="N", help="So many of equal size, by rating.")
@click.option("--preview", is_flag=True, help="Show who would go where, and change nothing.")
@section_option
def split(event: Path, ratings: str | None, groups: str | None, preview: bool, section: str | None) -> None:
    """Split an unpaired field into sections."""
    if (ratings is None) == (groups is None):
        raise click.UsageError("Give either --ratings or --groups.")

    def parts(state: Event) -> list[sections.Part]:
        whole = section_named(state, section)
        if ratings is not None:
            return sections.at_ratings(whole, sections.RATING_LIMITS.read(ratings))
        return sections.in_groups(whole, sections.GROUPS.read(groups or ""))

    desk = EventDesk.open(event)
    if not preview:
        return act(desk, lambda state: sections.split(section_named(state, section), parts(state)))
    from reports.render.text import table_lines
    from reports.setup.overview import split_table

    whole = section_named(desk.state, section)
    change = sections.split(whole, parts(desk.state))
    say(change.proposal, *change.notes)
    return click.echo("\n".join(table_lines(split_table(whole, parts(desk.state)))))


@section.command()
@event_argument
@click.argument("name", metavar="SECTION")
def remove(event: Path, name: str) -> None:
    """Remove a section that has no players."""
    on_event(event, lambda state: sections.remove(state.find_section(name)))
