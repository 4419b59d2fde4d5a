"""Commands about an event's players."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from cli.choosing import is_open, of_player, on_a_roster, on_player, section_named, section_option
from cli.console import Group, act, assignments, event_argument, finish, given, on_event
from desk.event import EventDesk
from domain.basics import limits
from domain.basics.change import Change
from domain.entries import absences, entries, new_lines, players
from domain.formats import schedule_of
from domain.model.event import Event, Section
from domain.model.people import Entrant
from domain.model.setup import FLIGHTS
from domain.rounds.settle import in_section, in_turn, labelled
from domain.schedules.schedule import Action
from domain.teams import rosters
from reports.render.cells import plain
from store.clock import now

commands = Group()
player_argument = click.argument("player")
preview_option = click.option("--preview", is_flag=True, help="Show what it would do to the draw, and change nothing.")


def _act_or_preview(desk: EventDesk, operation: Callable[[Event], Change], preview: bool) -> None:
    if not preview:
        return act(desk, operation)
    change = operation(desk.state)
    lines = [*change.notes, *(f"It would ask: {question.text}" for question in change.questions)]
    return click.echo("\n".join(map(plain, [f"Preview, not saved: {change.text}", *lines])))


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
@preview_option
@section_option
def add(
    event: Path,
    name: str,
    details: tuple[str, ...],
    member: bool,
    is_listed: bool,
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

        found = one_by_text(typed["name"])
        typed["name"], listed = found.name, found.details
    own = section_named(desk.state, section, lambda one: is_open(one) and (one.has_teams or "team" not in typed))
    is_for_a_roster = "team" in typed or (own.has_teams and ":" in name)
    entering = partial(
        rosters.add if is_for_a_roster else entries.add,
        club=desk.club(),
        typed=typed,
        now=now(),
        member=key,
        listed=listed,
    )
    _act_or_preview(desk, in_section(own.number, entering), preview)


def _to_edit(event: Event, section: str | None, player: str, keys: set[str]) -> tuple[Section, int]:
    """What belongs to the person is the same in all their sections, so any that has those details will do."""
    if section is not None or keys & set(Entrant.__struct_fields__):
        return of_player(event, section, player)
    number = event.find(player).number
    own = sorted(event.sections_of(number), key=lambda one: not is_open(one))
    if not own:
        return of_player(event, section, player)
    having = [one for one in own if keys <= {field.key for field in players.player_fields(one, number)}]
    return (having or own)[0], number


def _edit_on_roster(desk: EventDesk, section: Section, number: int, typed: dict[str, str]) -> None:
    if typed:
        return act(desk, in_section(section.number, partial(rosters.edit, player=number, typed=typed)))
    person = desk.state.people[number]
    return click.echo("\n".join(f"{field.key}={field.show(person)}" for field in players.roster_fields(section)))


@commands.command()
@event_argument
@player_argument
@click.argument("details", nargs=-1, metavar="[KEY=VALUE]...")
@section_option
def edit(event: Path, player: str, details: tuple[str, ...], section: str | None) -> None:
    """Change a player's details, booked byes, table or forbidden pairs, or list them."""
    typed, desk = assignments(details), EventDesk.open(event)
    is_of_an_entry = bool(typed.keys() & {"booked", "avoid", "table", "fee"})
    if not is_of_an_entry and (found := on_a_roster(desk.state, section, player)):
        return _edit_on_roster(desk, *found, typed)

    def operation(state: Event) -> Change:
        own, number = _to_edit(state, section, player, {key.strip().lower() for key in typed})
        return labelled(own, players.edit(own, number, typed))

    if typed:
        return act(desk, operation)
    own, number = _to_edit(desk.state, section, player, set())
    return click.echo(
        "\n".join(
            f"{field.key}={players.shown(own, number, field.key)}" for field in players.player_fields(own, number)
        )
    )


@commands.command("check-in")
@event_argument
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--flight", type=click.Choice(FLIGHTS[1:]), help="Check in to, or add to, a second flight.")
@click.option("--out", is_flag=True, help="Take the check-in back.")
@section_option
def check_in(event: Path, names: tuple[str, ...], flight: str | None, out: bool, section: str | None) -> None:
    """Check players in, for the event or for this week, or let in someone who was left out."""

    def one(name: str, state: Event) -> Change:
        if section is None and flight is None:
            return players.arrive(state, state.find(name).number, not out)
        own, number = of_player(state, section, name, lambda own: flight and own.current.flight(flight))
        return labelled(own, players.check_in(own, number, not out, flight))

    on_event(event, lambda state: in_turn(state, [partial(one, name) for name in names]))


@commands.command()
@event_argument
@click.argument("names", nargs=-1, required=True, metavar="PLAYER...")
@click.option("--reason", type=click.Choice(list(absences.REASONS)), default="excused", help="Default: excused.")
@click.option("--round", type=click.IntRange(1, limits.ROUNDS), help="Default: the one being played, or else the next.")
@section_option
def absent(
    event: Path, names: tuple[str, ...], reason: absences.Reason, round: int | None, section: str | None
) -> None:
    """Say why players miss a weekly round, beforehand or afterwards."""

    def one(name: str, state: Event) -> Change:
        own, number = of_player(state, section, name, lambda own: own.current.setup.weekly)
        return labelled(own, absences.absent(own, number, reason, round))

    on_event(event, lambda state: in_turn(state, [partial(one, name) for name in names]))


@commands.command("re-enter")
@event_argument
@player_argument
@preview_option
@section_option
def re_enter(event: Path, player: str, preview: bool, section: str | None) -> None:
    """Give a knocked-out player a new line in the draw."""

    def operation(state: Event) -> Change:
        own, number = of_player(state, section, player, lambda own: schedule_of(own.current).offers(Action.RE_ENTER))
        return labelled(own, new_lines.re_enter(own, number, now()))

    _act_or_preview(EventDesk.open(event), operation, preview)


@commands.command()
@event_argument
@player_argument
@click.option("--walked-out", is_flag=True, help="They left without saying so; the club records a violation.")
@click.option("--flight", type=click.Choice(FLIGHTS), help="Leave this flight only.")
@section_option
def withdraw(event: Path, player: str, walked_out: bool, flight: str | None, section: str | None) -> None:
    """Withdraw a player."""
    if flight:
        return on_player(event, section, player, partial(players.leave_flight, flight=flight))
    return on_player(event, section, player, partial(players.withdraw, walked_out=walked_out))


@commands.command("return")
@event_argument
@player_argument
@section_option
def bring_back(event: Path, player: str, section: str | None) -> None:
    """Bring a withdrawn player back."""

    def operation(state: Event) -> Change:
        own, number = of_player(
            state, section, player, lambda own: players.has_left(own.latest_entry(own.find(player).number))
        )
        return labelled(own, players.bring_back(own, number))

    on_event(event, operation)


@commands.command()
@event_argument
@player_argument
@section_option
def remove(event: Path, player: str, section: str | None) -> None:
    """Remove a player or a team that has not been paired, or a team's player who has not played."""

    def operation(state: Event) -> Change:
        if found := on_a_roster(state, section, player):
            return labelled(found[0], rosters.release(*found))
        own, number = of_player(state, section, player)
        return labelled(own, players.remove(own, number))

    on_event(event, operation)


@commands.command()
@event_argument
@click.argument("names", nargs=-1, metavar="[PLAYER]...")
@click.option("--section", metavar="NAME", help="Default: all of them.")
def enrol(event: Path, names: tuple[str, ...], section: str | None) -> None:
    """Make club members of these players, or of all who keep the event from being rated."""
    desk = EventDesk.open(event)
    club, among = (
        desk.required_club(),
        desk.state.people
        if section is None
        else {
            body for number in desk.state.find_section(section).entrants for body in desk.state.people[number].bodies
        },
    )
    chosen = [desk.state.find(name) for name in names] or [
        person for person in desk.outsiders() if person.number in among
    ]
    finish(club, desk.enrol([desk.state.people[body] for person in chosen for body in person.bodies]))
