"""`rondel club`: its members, its reports, and undo."""

from pathlib import Path
from typing import Any

import click

from cli import club_imports, series, website
from cli.choosing import game_option, named_or_all
from cli.console import (
    PATH,
    act,
    agree,
    confirmed,
    day,
    event_argument,
    finish,
    folder_argument,
    given,
    opened_club,
    say,
    telling_who_moved,
    who_option,
)
from cli.declared import commands_of, group_at
from cli.output import emit, format_meant, output_options
from cli.progress import Progress
from desk.club.opening import found_club, is_lost
from desk.club.splitting import events_of
from desk.event import EventDesk
from desk.hall.languages import begin_or_check
from desk.hall.printing import club_report_to_print
from desk.table import operation
from domain.basics.change import asking
from domain.basics.fields import Field
from domain.club import ledger
from domain.club.ratings import SYSTEMS
from domain.model.setup import GameName
from domain.settings.language import LANGUAGE
from reports.club import formula, ratings, register
from reports.club.catalogue import CLUB_REPORTS
from reports.rounds import aftermath
from reports.table import Request
from store.clock import now
from store.journal.kinds import CLUB_FILE, ClubFile, EventFile

commands = commands_of(
    "club",
    {
        "club": "The club: members, ratings, bans and series.",
        "club series": "Sum points over events, and make the final.",
    },
)
club = group_at(commands, "club")
for command in (club_imports.import_members, club_imports.import_matches, website.publish, website.website):
    club.add_command(command)
for command in (series.new, series.set_up, series.final):
    group_at(commands, "club series").add_command(command)


@club.command()
@folder_argument
@click.option("--rating", type=click.Choice(list(SYSTEMS)), default="nbgf", show_default=True)
@click.option("--start-rating")
@click.option("--name")
def init(place: Path, rating: str, start_rating: str | None, name: str | None) -> None:
    """Make a folder a club."""
    game = SYSTEMS[rating].game
    if is_lost(place):
        question = f"{place / CLUB_FILE} is gone, and 'rondel restore' can bring it back. Start an empty club instead?"
        agree(asking("new club", question))
    file = found_club(place, given(name=name, game=game, **{f"{game}_system": rating, f"{game}_start": start_rating}))
    say(file.journal.entry(1).text)
    opened_club(place)


@club.command()
@folder_argument
@click.argument("code")
def language(place: Path, code: str) -> None:
    """Begin a file in which to correct or add a language, or check that file."""
    say(*begin_or_check(opened_club(place).path.parent, Field("language", "The language", LANGUAGE).read(code)))


@commands.command()
@event_argument
@click.argument("names", nargs=-1, metavar="[PLAYER]...")
@click.option("--section", metavar="NAME", help="Default: all of them.")
@who_option
def enrol(event: Path, names: tuple[str, ...], section: str | None, who: tuple[str, ...]) -> None:
    """Make club members of these players, or of all who keep the event from being rated."""
    desk = EventDesk.open(event)
    state = desk.state
    entrants = state.people if section is None else state.find_section(section).entrants
    among = {body for number in entrants for body in state.people[number].bodies}
    chosen = [state.find(name) for name in names] or [person for person in desk.outsiders() if person.number in among]
    people = [state.people[body] for person in chosen for body in person.bodies]
    finish(desk.required_club(), desk.enrol(people, who))


@commands.command("addresses")
@event_argument
@click.option("--section", metavar="NAME", help="Default: all of them.")
@output_options
def players_addresses(event: Path, section: str | None, **where: Any) -> None:
    """Print the addresses that the club has for an event's players."""
    desk = EventDesk.open(event)
    state = desk.required_club().state
    members = register.members_playing(state, named_or_all(desk.state, section))
    emit(register.addresses(state, members, desk.state.setup.name, now()), **where)


@club.command()
@folder_argument
@click.argument("people", type=click.Choice(["members", "unpaid", "ratings", "official", "series"]), metavar="LIST")
@game_option
@click.option("--as-of", metavar="DATE")
@click.option("--series", "subjects", multiple=True, help="Default: all of them.")
@output_options
def addresses(
    place: Path, people: str, game: str | None, as_of: str | None, subjects: tuple[str, ...], **where: Any
) -> None:
    """Print the addresses of the people in a report.

    LIST is members, unpaid, ratings, official or series.
    """
    state, request = opened_club(place).state, Request(now(), None, subjects, game or "", day(as_of))
    members = register.members_in(CLUB_REPORTS[people].build(state, request).tables)
    emit(register.addresses(state, members, people, now()), **where)


@club.command()
@folder_argument
@click.argument("member")
@click.argument("events", nargs=-1, type=PATH, metavar="EVENT...")
@click.option("--merged", type=int, metavar="NUMBER", help="Take back the merge of the member who had this number.")
def split(place: Path, member: str, events: tuple[Path, ...], merged: int | None) -> None:
    """Split off events that were another person's."""
    file = opened_club(place)
    number = file.state.find(member).number
    named = {event.id: event for event in (EventFile.open(path).state for path in events)}
    at_hand = events_of(file, number) | named
    with telling_who_moved(file):
        act(file, operation("club.split", None, number, chosen=list(named), events=at_hand, merged=merged))


@club.command()
@folder_argument
@click.argument("member")
def erase(place: Path, member: str) -> None:
    """Erase a member's name and details from every file in the club's folder. It cannot be undone."""
    from desk.club import erasure

    file = opened_club(place)
    number = file.state.find(member).number
    confirmed(lambda agreed: file.act(operation("club.erase", None, number), agreed, fixed=True))
    with Progress("Erasing"):
        done = erasure.erase(file, number)
    finish(file, done)


@club.command()
@folder_argument
@click.argument("report", type=click.Choice([*CLUB_REPORTS, "log"]), metavar="REPORT")
@game_option
@click.option("--as-of", metavar="DATE")
@click.option("--since", metavar="DATE", help="Add each rating's change since then.")
@click.option("--player", "--series", "--line", "subjects", multiple=True, help="For card, series and calculation.")
@click.option("--against", default="", help="For head-to-head: the other player.")
@output_options
def show(
    place: Path,
    report: str,
    game: str | None,
    as_of: str | None,
    since: str | None,
    subjects: tuple[str, ...],
    against: str,
    **where: Any,
) -> None:
    """Print a report.

    REPORT is ratings, official, members, unpaid, matches, card, calculation, lookup, bans, series, newsletter,
    head-to-head, private-form or log.
    """
    file = opened_club(place)
    request = Request(now(), None, subjects, game or "", day(as_of), day(since), against=against)
    if report == "log":
        return emit(aftermath.log(file.state.setup.name, file.journal, request), **where)
    shown = ratings.game_of(file.state, request)
    other: GameName = "backgammon" if shown == "chess" else "chess"
    is_by_game = report in ("ratings", "official", "matches")
    if is_by_game and not game and not ledger.rated(file.state, shown) and ledger.rated(file.state, other):
        say(f"The club has no {shown} matches; --game {other} gives its {other} list.")
    format = format_meant(where["format"], where["target"])
    return emit(club_report_to_print(file, CLUB_REPORTS[report], format, request), **where)


@club.command()
@folder_argument
@click.argument("winner_rating")
@click.argument("winner_experience")
@click.argument("loser_rating")
@click.argument("loser_experience")
@click.argument("length")
@game_option
@output_options
def calculate(place: Path, game: str | None, format: str | None, target: Path | None, paper: str, **typed: str) -> None:
    """Work out a match by the club's formula."""
    emit(formula.calculator(opened_club(place).state, typed, Request(now(), game=game or "")), format, target, paper)


@club.command()
@folder_argument
def undo(place: Path) -> None:
    """Undo the club's latest action. A posting is undone in its event."""
    _undo(opened_club(place), redo=False)


@club.command()
@folder_argument
def redo(place: Path) -> None:
    """Redo the club's latest undone action."""
    _undo(opened_club(place), redo=True)


def _undo(file: ClubFile, redo: bool) -> None:
    """Undoes or redoes. A command's undo is always of another run's action, so that question is not asked."""
    latest = ("redo", file.journal.to_redo(None)) if redo else ("undo", file.journal.to_undo(None))
    with telling_who_moved(file):
        finish(file, confirmed(lambda agreed: file.undo([latest, *agreed], redo)))
