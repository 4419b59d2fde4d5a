"""`rondel club`: members, the ledger and the club's reports."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from cli import reading
from cli.console import PATH, Group, act, agree, assignments, day, finish, given, list_fields, say
from cli.output import emit, output_options
from desk.club.opening import found_club, is_lost, open_club
from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.club import ledger as rating_ledger
from domain.club import members, own_matches
from domain.club.club import Club
from domain.club.ratings import SYSTEMS
from reports.club import formula, ratings
from reports.club.catalogue import CLUB_REPORTS
from reports.rounds import aftermath
from reports.table import Request
from store.clock import now
from store.journal.kinds import CLUB_FILE, ClubFile

commands = Group("club", help="The club: members, ratings, bans and series.")
folder_argument = click.argument("place", type=PATH, metavar="DIR")
changes_argument = click.argument("changes", nargs=-1, metavar="[KEY=VALUE]...")
game_option = click.option("--game", type=click.Choice(["backgammon", "chess"]), help="Default: the club's main game.")


def opened(place: Path) -> ClubFile:
    file = open_club(place)
    say(file.take_news())
    return file


def _correct(place: Path, do: Callable[[ClubFile], object]) -> None:
    """Says whose ratings a correction moved."""
    file = opened(place)
    before = rating_ledger.ratings(file.state)
    do(file)
    say(*ratings.who_moved(file.state, before, rating_ledger.ratings(file.state)))


def on_club(place: Path, operation: Callable[[Club], Change]) -> None:
    _correct(place, lambda file: act(file, operation))


@commands.command()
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
    opened(place)


@commands.command("set")
@folder_argument
@changes_argument
def set_up(place: Path, changes: tuple[str, ...]) -> None:
    """Change the club's settings, or list them."""
    if changes:
        return on_club(place, lambda club: members.change_club(club, assignments(changes)))
    setup = opened(place).state.setup
    return list_fields(members.CLUB_FIELDS, setup)


@commands.command()
@folder_argument
@click.argument("name")
@click.option("--since", help="Default: today. Empty for a guest.")
@click.option("--until")
@click.option("--rating", help="The opening rating.")
@click.option("--experience")
@game_option
def add(place: Path, rating: str | None, experience: str | None, game: str | None, **named: str | None) -> None:
    """Add a member."""

    def operation(club: Club) -> Change:
        opening = {f"{game or club.setup.game}_rating": rating, f"{game or club.setup.game}_experience": experience}
        return members.add_member(club, given(**named, **opening), now())

    act(opened(place), operation)


@commands.command()
@folder_argument
@click.argument("member")
@changes_argument
def edit(place: Path, member: str, changes: tuple[str, ...]) -> None:
    """Change a member's name, dates or opening rating, or list them."""
    if changes:
        return on_club(place, lambda club: members.edit_member(club, club.find(member).number, assignments(changes)))
    found = opened(place).state.find(member)
    return list_fields(members.MEMBER_FIELDS, found)


@commands.command()
@folder_argument
@click.argument("member")
@click.argument("into")
def merge(place: Path, member: str, into: str) -> None:
    """Merge MEMBER into INTO, with all their matches."""
    on_club(place, lambda club: members.merge(club, club.find(member).number, club.find(into).number))


@commands.command()
@folder_argument
@click.argument("member")
@click.argument("reason")
def pardon(place: Path, member: str, reason: str) -> None:
    """Pardon a member's latest walk-out."""
    act(opened(place), lambda club: members.pardon(club, club.find(member).number, reason))


@commands.command()
@folder_argument
@click.argument("winner")
@click.argument("loser")
@click.argument("length")
@click.option("--date", help="Default: today.")
@click.option("--agreed", is_flag=True, help="The length was agreed beforehand.")
@click.option("--rules", is_flag=True, help="Tournament rules, with cube and Crawford.")
@click.option("--signed", is_flag=True, help="Reported in writing, with both signatures.")
def private(place: Path, agreed: bool, rules: bool, signed: bool, **named: str | None) -> None:
    """Rate a private match."""
    sworn = {"agreed": str(agreed), "rules": str(rules), "signed": str(signed)}
    on_club(place, lambda club: own_matches.private_match(club, given(**named) | sworn, now().date()))


@commands.command("edit-match")
@folder_argument
@click.argument("match", type=int)
@changes_argument
def edit_match(place: Path, match: int, changes: tuple[str, ...]) -> None:
    """Correct a private or imported match: date, winner, loser or length."""
    on_club(place, lambda club: own_matches.correct_match(club, match, assignments(changes)))


@commands.command("delete-match")
@folder_argument
@click.argument("match", type=int)
def delete_match(place: Path, match: int) -> None:
    """Delete a private or imported match."""
    on_club(place, lambda club: own_matches.delete_match(club, match))


@commands.command("import-matches")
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

    club = opened(place)
    which = ratings.game_of(club.state, Request(now(), game=game or ""))
    source = sheets.load(file, encoding)
    try:
        log = match_log.read_log(source, which, now().date(), reading.choices(**options), club.state.columns)
    except match_log.OtherGame as cause:
        raise Refusal(f"{cause}; import it with --game chess.") from None
    reading.require_sure(log, preview)
    if not preview:
        said = Change(notes=[*source.notes, *log.problems, *log.left_out()])
        act(club, lambda state: own_matches.import_log(state, log.rows, which, now()) + said)
        say(log.remember(lambda: club))


@commands.command()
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
    file, request = opened(place), Request(now(), None, subjects, game or "", day(as_of), day(since))
    if report == "log":
        return emit(aftermath.log(file.state.setup.name, file.journal, request), **where)
    return emit(CLUB_REPORTS[report].build(file.state, request), **where)


@commands.command()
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
    emit(formula.calculator(opened(place).state, typed, Request(now(), game=game or "")), format, target, paper)


@commands.command()
@folder_argument
def undo(place: Path) -> None:
    """Undo the club's latest action. A posting is undone in its event."""
    _correct(place, lambda file: finish(file, file.undo(yes=True)))


@commands.command()
@folder_argument
def redo(place: Path) -> None:
    """Redo the club's latest undone action."""
    _correct(place, lambda file: finish(file, file.undo(yes=True, redo=True)))
