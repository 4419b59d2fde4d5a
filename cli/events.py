"""An event from set-up to closing."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from cli.choosing import is_open, match_id, on_section, section_named, section_option, sections_named, stage_option
from cli.console import PATH, Group, act, assignments, create, event_argument, finish, given, list_fields, on_event
from cli.progress import Progress
from desk.event import EventDesk
from desk.rounds import proposals as proposals
from desk.setup import creating
from domain.basics.change import asking
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.formats import schedule_of
from domain.formats.presets import PRESETS
from domain.model.event import Section
from domain.model.setup import FLIGHTS
from domain.places import qualifying
from domain.rounds import many_results, pairing
from domain.rounds.settle import in_section
from domain.schedules.schedule import Action
from domain.settings.setting import EVENT
from domain.setup import closing, editing
from store.clock import now

commands = Group()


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
        plan = creating.like(EventDesk.open(like).state, with_players)
    else:
        raise click.UsageError("Give either --preset, or --like with or without --with-players.")
    create(event, plan.changes(given(**named) | assignments(settings)))


@commands.command("set")
@event_argument
@click.argument("settings", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--section", metavar="NAME", help="Default: all of them.")
@stage_option
def set_up(event: Path, settings: tuple[str, ...], section: str | None, stage: int | None) -> None:
    """Change the set-up, or list it."""
    if stage is not None and settings:
        return on_section(event, section, lambda own: editing.change_stage(own.numbered(stage), assignments(settings)))
    if stage is not None:
        wanted = section_named(EventDesk.open(event).state, section).numbered(stage)
        return list_fields(editing.fields_of(wanted), wanted)
    if settings and section is None:
        return on_event(event, partial(editing.change_all, typed=assignments(settings)))
    if settings:
        return on_section(event, section, partial(editing.change_setup, typed=assignments(settings)))
    chosen = sections_named(EventDesk.open(event).state, [] if section is None else [section])
    for own in chosen:
        # Each section's lines begin with its name, and the event's own settings come only once.
        list_fields((one for one in editing.setup_fields(own) if own is chosen[0] or one.owner != EVENT), own.main)
    return None


@commands.command()
@event_argument
@click.option("--section", "sections", multiple=True, metavar="NAME", help="Default: every one that is ready.")
def pair(event: Path, sections: tuple[str, ...]) -> None:
    """Pair the next round, the whole schedule or the next draw."""
    desk = EventDesk.open(event)
    numbers = (
        [section.number for section in sections_named(desk.state, sections)]
        if sections
        else proposals.open_sections(desk.state)
    )
    while True:
        with suppress(proposals.Overtaken):
            with Progress("Pairing"):
                proposal = proposals.propose(desk, partial(pairing.pair_sections, numbers=numbers))
            return act(desk, proposal.if_it_still_fits)


@commands.command()
@event_argument
@click.argument("lines", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--flight", type=click.Choice(FLIGHTS))
@section_option
def draw(event: Path, lines: tuple[str, ...], flight: str | None, section: str | None) -> None:
    """Type in a knockout's public draw, line by line, with - for a bye."""
    desk = EventDesk.open(event)

    def fits(own: Section) -> bool:
        with suppress(Refusal):
            has_them_all = all(line in ("-", "bye") or own.find(line) for line in lines)
            return has_them_all and schedule_of(qualifying.next_stage(own) or own.current).offers(Action.TYPE_DRAW)
        return False

    typed = in_section(
        section_named(desk.state, section, fits).number, partial(pairing.typed_draw, names=lines, flight=flight)
    )
    act(desk, proposals.propose(desk, typed).if_it_still_fits)


@commands.command()
@event_argument
@section_option
def unpair(event: Path, section: str | None) -> None:
    """Take back the latest round, schedule or draw."""
    on_section(event, section, pairing.unpair)


@commands.command(context_settings={"ignore_unknown_options": True})
@event_argument
@click.argument("entered", nargs=-1, required=True, metavar="MATCH RESULT [MATCH RESULT]...")
@section_option
def result(event: Path, entered: tuple[str, ...], section: str | None) -> None:
    """Enter results, all or none. 'clear' removes one."""
    # Unknown options are let through, since a mini-match may begin with an unplayed game: -,1
    if unknown := [word for word in entered if re.match("-[-a-z]", word)]:
        raise click.NoSuchOption(unknown[0])
    if len(entered) % 2:
        raise click.UsageError("Give a RESULT for every MATCH.")
    typed = [
        (match, None if text == "clear" else text) for match, text in zip(entered[::2], entered[1::2], strict=True)
    ]
    on_event(
        event,
        lambda state: many_results.set_results(
            state, [(match_id(state, section, match), text) for match, text in typed]
        ),
    )


@commands.command()
@event_argument
@click.option("--emergency", is_flag=True, help="Stop before the end, by the 50% rule.")
@section_option
def close(event: Path, emergency: bool, section: str | None) -> None:
    """Close an event or one of its sections, and post it to the club."""
    desk = EventDesk.open(event)
    running = list(filter(is_open, desk.state.sections.values()))
    if section is None and len(running) > 1 and not emergency and all(map(pairing.is_played_out, running)):
        numbers = [own.number for own in running]
        sure = asking("close all", f"Close {listing((own.title for own in running), most=30)}?")
        act(desk, lambda state: sure + closing.close_all(state, numbers, now()))
    elif section is None and len(running) > 1 and not emergency:
        playing = listing((own.title for own in running if not pairing.is_played_out(own)), most=30)
        raise Refusal(f"Play is not over in {playing}; name the section to close with --section.")
    else:
        numbers = [section_named(desk.state, section, is_open).number]
        act(desk, in_section(numbers[0], partial(closing.emergency_stop if emergency else closing.close, now=now())))
    for number in numbers:
        _show_rating_changes(desk, desk.state.section(number))


def _show_rating_changes(desk: EventDesk, section: Section) -> None:
    if section.setup.rated:
        from cli.output import emit
        from reports.club import ratings
        from reports.table import Request

        with suppress(Refusal):
            emit(ratings.event_changes(desk.club(), section, Request(now())))


@commands.command()
@event_argument
@section_option
def reopen(event: Path, section: str | None) -> None:
    """Reopen a closed event or section, which withdraws its posting."""
    on_section(event, section, closing.reopen, lambda own: own.closing)


@commands.command()
@event_argument
def undo(event: Path) -> None:
    """Undo the latest action of any desk."""
    desk = EventDesk.open(event)
    finish(desk, desk.undo(yes=True))


@commands.command()
@event_argument
def redo(event: Path) -> None:
    """Redo the latest undone action."""
    desk = EventDesk.open(event)
    finish(desk, desk.undo(yes=True, redo=True))
