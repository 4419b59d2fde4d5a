"""`rondel club`: members, the ledger, series and the club's reports."""

from pathlib import Path
from typing import Any

import click

from cli import reading
from cli.console import (
    PATH,
    act,
    agree,
    assignments,
    changes_argument,
    create,
    day,
    event_argument,
    finish,
    folder_argument,
    given,
    list_values,
    opened_club,
    say,
    telling_who_moved,
)
from cli.declared import commands_of, group_at
from cli.output import emit, output_options
from desk import table
from desk.club.opening import found_club, is_lost
from desk.event import EventDesk
from desk.setup.creating import series_final
from desk.table import operation
from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.club.ratings import SYSTEMS
from domain.formats.presets import PRESETS, SERIES_FINAL
from reports.club import formula, ratings
from reports.club.catalogue import CLUB_REPORTS
from reports.rounds import aftermath
from reports.table import Request
from store.clock import now
from store.journal.kinds import CLUB_FILE, EventFile

commands = commands_of(
    "club",
    {
        "club": "The club: members, ratings, bans and series.",
        "club series": "Sum points over events, and make the final.",
    },
)
club, series = group_at(commands, "club"), group_at(commands, "club series")
game_option = click.option("--game", type=click.Choice(["backgammon", "chess"]), help="Default: the club's main game.")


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


@commands.command()
@event_argument
@click.argument("names", nargs=-1, metavar="[PLAYER]...")
@click.option("--section", metavar="NAME", help="Default: all of them.")
def enrol(event: Path, names: tuple[str, ...], section: str | None) -> None:
    """Make club members of these players, or of all who keep the event from being rated."""
    desk = EventDesk.open(event)
    file, state = desk.required_club(), desk.state
    entrants = state.people if section is None else state.find_section(section).entrants
    among = {body for number in entrants for body in state.people[number].bodies}
    chosen = [state.find(name) for name in names] or [person for person in desk.outsiders() if person.number in among]
    people = [state.people[body] for person in chosen for body in person.bodies]
    act(file, operation("club.enrol", people=people, day=state.setup.date))


@club.command("import-matches")
@folder_argument
@click.argument("file", type=PATH)
@click.option("--dates", type=click.Choice(["dmy", "mdy", "ymd"]), help="The order in a date such as 01/02/24.")
@reading.reading_options
@game_option
def import_matches(
    place: Path, file: Path, encoding: str | None, preview: bool, game: str | None, **options: Any
) -> None:
    """Import an old log: date, winner, loser and length, or date, White, Black and result."""
    from store.imports import match_log, sheets

    ledger = opened_club(place)
    game_name = ratings.game_of(ledger.state, Request(now(), game=game or ""))
    source = sheets.load(file, encoding)
    try:
        log = match_log.read_log(source, game_name, now().date(), reading.choices(**options), ledger.state.columns)
    except match_log.OtherGame as cause:
        raise Refusal(f"{cause}; import it with --game chess.") from None
    reading.require_sure(log, preview)
    if not preview:
        notes = Change(notes=[*source.notes, *log.problems, *log.left_out()])
        act(ledger, lambda state: operation("club.import", rows=log.rows, game=game_name)(state) + notes)
        say(log.remember(lambda: ledger))


@club.command()
@folder_argument
@click.argument("report", type=click.Choice([*CLUB_REPORTS, "log"]), metavar="REPORT")
@game_option
@click.option("--as-of", metavar="DATE")
@click.option("--since", metavar="DATE", help="Add each rating's change since then.")
@click.option("--player", "--series", "--line", "subjects", multiple=True, help="For card, series and calculation.")
@output_options
def show(
    place: Path,
    report: str,
    game: str | None,
    as_of: str | None,
    since: str | None,
    subjects: tuple[str, ...],
    **where: Any,
) -> None:
    """Print a report.

    REPORT is ratings, official, members, matches, card, calculation, lookup, bans, series, newsletter or log.
    """
    file, request = opened_club(place), Request(now(), None, subjects, game or "", day(as_of), day(since))
    if report == "log":
        return emit(aftermath.log(file.state.setup.name, file.journal, request), **where)
    return emit(CLUB_REPORTS[report].build(file.state, request), **where)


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
    with telling_who_moved(file := opened_club(place)):
        finish(file, file.undo(yes=True))


@club.command()
@folder_argument
def redo(place: Path) -> None:
    """Redo the club's latest undone action."""
    with telling_who_moved(file := opened_club(place)):
        finish(file, file.undo(yes=True, redo=True))


def _events(paths: tuple[Path, ...]) -> dict[str, str]:
    return {event.id: event.setup.name for event in (EventFile.open(path).state for path in paths)}


@series.command()
@folder_argument
@click.argument("name")
@click.argument("events", nargs=-1, type=PATH, metavar="[EVENT]...")
@click.option("--set", "settings", multiple=True, metavar="KEY=VALUE", help="Any key that 'series set' lists.")
def new(place: Path, name: str, events: tuple[Path, ...], settings: tuple[str, ...]) -> None:
    """Create a series."""
    typed = {"name": name} | assignments(settings)
    act(opened_club(place), operation("club.add_series", typed=typed, events=_events(events)))


@series.command("set")
@folder_argument
@click.argument("name", metavar="SERIES")
@changes_argument
@click.option("--add", multiple=True, type=PATH, metavar="EVENT")
@click.option("--drop", multiple=True, type=PATH, metavar="EVENT")
def set_up(place: Path, name: str, changes: tuple[str, ...], add: tuple[Path, ...], drop: tuple[Path, ...]) -> None:
    """Change a series' points, cut or events, or list its settings."""
    file = opened_club(place)
    chosen, dropped = file.state.find_series(name), _events(drop)
    if not (changes or add or drop):
        return list_values(table.form("club.edit_series", file.state, chosen.number).values)
    events = {id: title for id, title in (chosen.events | _events(add)).items() if id not in dropped}
    return act(file, operation("club.edit_series", None, chosen.number, typed=assignments(changes), events=events))


@series.command()
@folder_argument
@click.argument("name", metavar="SERIES")
@event_argument
@click.option("--preset", type=click.Choice(list(PRESETS)), default=SERIES_FINAL, show_default=True)
@click.option("--date")
@click.option("--absent", multiple=True, metavar="MEMBER", help="A qualifier who cannot come.")
@click.option("--next-in-line", is_flag=True, help="Fill absentees' places, instead of leaving byes.")
@click.option("--take", multiple=True, metavar="MEMBER", help="Who goes in from a tie across the cut.")
def final(
    place: Path,
    name: str,
    event: Path,
    preset: str,
    date: str | None,
    absent: tuple[str, ...],
    next_in_line: bool,
    take: tuple[str, ...],
) -> None:
    """Create the final from the qualifiers."""
    state = opened_club(place).state
    qualifying = state.find_series(name)
    away, chosen = ([state.find(member).number for member in names] for names in (absent, take))
    plan = series_final(state, qualifying, preset, away, next_in_line, chosen)
    create(event, plan.changes(given(date=date)))
