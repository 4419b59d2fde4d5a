"""An event from its set-up to its close, with its sections and stages."""

from contextlib import suppress
from pathlib import Path

import click

from cli.choosing import (
    is_open,
    of_player,
    section_named,
    section_option,
    sections_named,
    sections_option,
    stage_option,
)
from cli.console import (
    PATH,
    act,
    assignments,
    changes_argument,
    create,
    event_argument,
    given,
    list_values,
    preview_option,
    say,
    who_option,
)
from cli.declared import commands_of, group_at
from desk.event import EventDesk
from desk.hall.publishing import club_beside
from desk.setup import creating
from desk.setup.actions import parts_of
from desk.table import operation
from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.club.closing import under_other_names
from domain.formats import format_of
from domain.formats.presets import PRESETS
from domain.model.event import Event, Section
from domain.rounds.pairing import is_played_out
from domain.settings.setting import EVENT
from domain.setup import editing
from store.clock import now

commands = commands_of(
    "setup",
    {
        "section": "Add, split and remove sections, and move players between them.",
        "stage": "Let the best go on to a knockout, a final or groups.",
    },
)


@commands.command()
@event_argument
@click.option("--preset", type=click.Choice(list(PRESETS)))
@click.option("--like", type=PATH, metavar="OTHER", help="Copy that event's set-up, sections and prizes.")
@click.option("--with-players", is_flag=True, help="With --like: enter its players too.")
@click.option("--section", metavar="NAME", help="Name the first section.")
@click.option("--name")
@click.option("--date")
@click.option("--rounds")
@click.option("--seed")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Any key that 'rondel set' lists.")
def new(
    event: Path,
    preset: str | None,
    like: Path | None,
    with_players: bool,
    settings: tuple[str, ...],
    **named: str | None,
) -> None:
    """Create an event, of a preset or like an old one."""
    if preset and not (like or with_players):
        plan = creating.from_preset(preset)
    elif like and not preset:
        plan = creating.like(EventDesk.open(like).state, with_players, club_beside(event) if with_players else None)
    else:
        raise click.UsageError("Give either --preset, or --like with or without --with-players.")
    unused = None if format_of(plan.draft.first.main).has_set_rounds else named.pop("rounds")
    plan.allow_typed_page(event.parent, assignments(settings))
    create(event, plan.for_the_club_in(event.parent).changes(given(**named) | assignments(settings)))
    if unused:
        say("In this kind of event the number of rounds follows from the field, so --rounds was not used.")


@commands.command("set")
@event_argument
@changes_argument
@sections_option
@stage_option
def set_up(event: Path, changes: tuple[str, ...], sections: tuple[str, ...], stage: int | None) -> None:
    """Change the set-up, or list it."""
    desk = EventDesk.open(event)
    chosen = sections_named(desk.state, sections)
    if stage is not None and len(chosen) > 1:
        chosen = [section_named(desk.state, None)]
    if changes:
        numbers = [section.number for section in chosen] if sections or stage else []
        return act(desk, operation("setup.set", typed=assignments(changes), numbers=numbers, stage=stage))
    for section in chosen:
        shown = section.main if stage is None else section.numbered(stage)
        settings = editing.setup_fields(section) if stage is None else editing.fields_of(shown)
        # Each section's lines begin with its name, and the event's own settings come only once.
        listed = [setting for setting in settings if section is chosen[0] or setting.owner != EVENT]
        list_values({setting.key: setting.show(shown) for setting in listed})
    return None


@group_at(commands, "section").command()
@event_argument
@click.argument("player")
@click.argument("target", metavar="SECTION")
@click.option("--section", "source", metavar="NAME", help="The one to leave, for a player who is in several.")
def move(event: Path, player: str, target: str, source: str | None) -> None:
    """Move a player to another section. Games that they have played stay where they were."""

    def moving(state: Event) -> Change:
        left, number = of_player(state, source, player)
        joined = state.find_section(target)
        return operation("setup.move", None, number, source=left.number, target=joined.number)(state)

    act(EventDesk.open(event), moving)


@group_at(commands, "section").command()
@event_argument
@click.option("--ratings", metavar="1900,1500", help="A section under each of these, and one above them.")
@click.option("--groups", metavar="N", help="So many of equal size, by rating.")
@preview_option
@section_option
def split(event: Path, preview: bool, section: str | None, **how: str | None) -> None:
    """Split an unpaired field into sections."""
    if len(given(**how)) != 1:
        raise click.UsageError("Give either --ratings or --groups.")
    desk = EventDesk.open(event)
    whole = section_named(desk.state, section)
    splitting = operation("setup.split", number=whole.number, **given(**how))
    if not preview:
        return act(desk, splitting)
    from reports.render.text import table_lines
    from reports.setup.overview import split_table

    change = splitting(desk.state)
    say(change.proposal, *change.notes)
    return click.echo("\n".join(table_lines(split_table(whole, parts_of(whole, **how)))))


@commands.command()
@event_argument
@click.option("--emergency", is_flag=True, help="Stop before the end, by the 50% rule.")
@click.option("--spare", multiple=True, metavar="TEAM", help="A team that walked out, whose players are not banned.")
@who_option
@section_option
def close(event: Path, emergency: bool, spare: tuple[str, ...], who: tuple[str, ...], section: str | None) -> None:
    """Close an event or one of its sections, and post it to the club."""
    desk = EventDesk.open(event)
    chosen = list(filter(is_open, desk.state.sections.values()))
    if section is not None or len(chosen) < 2 or emergency:
        chosen = [section_named(desk.state, section, is_open)]
    elif playing := [section.title for section in chosen if not is_played_out(section)]:
        raise Refusal(f"Play is not over in {listing(playing, most=30)}; name the section to close with --section.")
    numbers = [section.number for section in chosen]
    titles = listing((section.title for section in chosen), most=30)
    question = asking("close all", f"Close {titles}?") if len(chosen) > 1 else Change()
    club = desk.club()
    bans = {desk.state.find(team).number: False for team in spare}
    if emergency:
        closing = operation("setup.stop", numbers[0], club=club, who=who, bans=bans)
    else:
        closing = operation("setup.close", numbers=numbers, club=club, who=who, bans=bans)
    act(desk, lambda state: question + closing(state))
    closed = [desk.state.section(number) for number in numbers]
    for member, person in under_other_names(club, closed) if club else ():
        offer = f"'rondel club edit DIR {member.number} name=...' renames the member"
        say(f"{person.name} has the id of the club's {member.name}; {offer}.")
    for closed_section in closed:
        _show_rating_changes(desk, closed_section)


def _show_rating_changes(desk: EventDesk, section: Section) -> None:
    if section.setup.rated:
        from cli.output import emit
        from reports.club import ratings
        from reports.table import Request

        with suppress(Refusal):
            emit(ratings.event_changes(desk.club(), section, Request(now())))
