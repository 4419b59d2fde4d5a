"""Entering players, and looking after them."""

import re
from functools import partial
from pathlib import Path

import click

from cli.choosing import fitting, is_open, of_player, on_a_roster, section_named, section_option
from cli.console import (
    act,
    act_or_preview,
    assignments,
    changes_argument,
    event_argument,
    given,
    list_values,
    preview_option,
    say,
    who_option,
)
from cli.declared import commands_of
from desk import table
from desk.event import EventDesk
from desk.table import operation
from domain.basics.change import Change
from domain.entries import players
from domain.model.event import Event, Section
from domain.model.people import Entrant
from domain.model.setup import FLIGHTS
from domain.rounds.settle import in_turn

commands = commands_of("entries")


@commands.command()
@event_argument
@click.argument("name")
@click.option("--rating")
@click.option("--team", help="The team that they play for, which is entered too if it is new.")
@click.option("--tempo", metavar="1|2|3")
@click.option("--chess960", metavar="yes|no")
@click.option("--set", "details", multiple=True, metavar="KEY=VALUE", help="Any key that 'rondel edit' lists.")
@click.option("--member", is_flag=True, help="NAME is a club member's number, or a part of their name.")
@click.option("--register", "is_listed", is_flag=True, help="NAME is an id in the register, or a name that one has.")
@who_option
@preview_option
@section_option
def add(
    event: Path,
    name: str,
    details: tuple[str, ...],
    member: bool,
    is_listed: bool,
    who: tuple[str, ...],
    preview: bool,
    section: str | None,
    **named: str | None,
) -> None:
    """Enter a player, a team, or a pair as "Ada Lind & Bo Ek". Someone from another section plays in both."""
    desk = EventDesk.open(event)
    typed, key = {"name": name} | given(**named) | assignments(details), ""
    if member:
        known = desk.required_club().state.find(name)
        typed["name"], key = known.name, known.key
    listed = None
    if member and (known.fide_id or known.national_id):
        from desk.fide.register import of_member
        from store.register.searching import Register

        with Register(if_sound=True) as lists:
            listed = of_member(lists, known)
    if is_listed:
        from desk.fide.register import one_by_text

        registered = one_by_text(typed["name"])
        typed["name"], listed = registered.name, registered.details

    def can_take_them(candidate: Section) -> bool:
        return is_open(candidate) and (candidate.has_teams or "team" not in typed)

    into = section_named(desk.state, section, can_take_them)
    adding = operation("entries.add", into.number, typed=typed, club=desk.club(), member=key, listed=listed, who=who)
    act_or_preview(desk, adding, preview)
    if (ending := re.fullmatch(r".+ .+ ([12][0-9]{3})", typed["name"])) and "rating" not in typed:
        say(f"{ending[1]} is taken as part of the name. A rating is given as --rating {ending[1]}.")


def _to_edit(event: Event, name: str | None, player: str, keys: set[str]) -> tuple[Section, int]:
    """The section and the number of the player to edit.

    A person's own details are the same in all their sections, so any section that has those fields will do.
    """
    is_a_teams_business = bool(keys & {"booked", "avoid", "table", "fee"})
    if not is_a_teams_business and (team_player := on_a_roster(event, name, player)):
        return team_player
    if name is not None or keys & set(Entrant.__struct_fields__):
        return of_player(event, name, player)
    number = event.find(player).number

    def has_the_details(section: Section) -> bool:
        return keys <= {field.key for field in players.player_fields(section, number)}

    possible = fitting(event.sections_of(number), has_the_details, is_open)
    return (possible[0], number) if possible else of_player(event, name, player)


@commands.command()
@event_argument
@click.argument("player")
@changes_argument
@section_option
def edit(event: Path, player: str, changes: tuple[str, ...], section: str | None) -> None:
    """Change a player's details, booked byes, table or forbidden pairs, or list them."""
    typed, desk = assignments(changes), EventDesk.open(event)
    within, number = _to_edit(desk.state, section, player, {key.strip().lower() for key in typed})
    if typed:
        act(desk, operation("entries.edit", within.number, number, typed=typed))
    else:
        list_values(table.form("entries.edit", within, number).values)


@commands.command("check-in")
@event_argument
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--flight", type=click.Choice(FLIGHTS[1:]), help="Check in to, or add to, a second flight.")
@click.option("--out", is_flag=True, help="Take the check-in back.")
@section_option
def check_in(event: Path, names: tuple[str, ...], flight: str | None, out: bool, section: str | None) -> None:
    """Check players in, for the event or for this week, or let in someone who was left out."""

    def checking_in(name: str, state: Event) -> Change:
        if section is None and flight is None:
            return operation("entries.check_in", None, state.find(name).number, out=out)(state)
        within, number = of_player(state, section, name, lambda section: flight and section.current.flight(flight))
        return operation("entries.check_in", None, number, out=out, to=within.number, flight=flight)(state)

    act(EventDesk.open(event), lambda state: in_turn(state, [partial(checking_in, name) for name in names]))
