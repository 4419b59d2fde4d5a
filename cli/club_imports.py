"""The commands that take in a member list or a log of matches."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from cli import reading
from cli.choosing import game_option
from cli.console import (
    PATH,
    Command,
    act,
    confirmed,
    finish,
    folder_argument,
    opened_club,
    say,
    telling_who_moved,
    who_option,
)
from desk.table import operation
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.club.club import Club
from domain.club.member_list import WANTED
from domain.model.who_is_who import WhoIsIt
from reports.club import ratings
from reports.table import Request
from store.clock import now

dates_option = click.option(
    "--dates", type=click.Choice(["dmy", "mdy", "ymd"]), help="The order in a date such as 01/02/24."
)


@click.command("import-members", cls=Command)
@folder_argument
@click.argument("file", type=PATH)
@click.option("--keep-names", is_flag=True, help="Rename nobody whom the list has under another name.")
@dates_option
@reading.reading_options
@game_option
@who_option
def import_members(
    place: Path,
    file: Path,
    encoding: str | None,
    preview: bool,
    game: str | None,
    keep_names: bool,
    who: tuple[str, ...],
    **options: Any,
) -> None:
    """Import a member list: add the new, and update the known."""
    from store.imports import sheets

    club_file = opened_club(place)
    game_name = ratings.game_of(club_file.state, Request(now(), game=game or ""))
    source = sheets.load(file, encoding)
    listed = reading.read_list(source, WANTED, club_file.state.columns, preview, most_rows=None, **options)
    taking = operation("club.import_members", rows=listed.players, game=game_name, who=who, keep_names=keep_names)
    if preview:
        return reading.show_outcome(taking(club_file.state))
    with telling_who_moved(club_file):
        change = confirmed(lambda agreed: club_file.act(lambda state: taking(state) + listed.warnings(), agreed))
        finish(club_file, change)
    changed = (difference for difference in change.differences if difference.old or difference.new)
    return say(*map(str, changed), listed.remember(lambda: club_file))


@click.command("import-matches", cls=Command)
@folder_argument
@click.argument("file", type=PATH)
@dates_option
@reading.reading_options
@game_option
@who_option
def import_matches(
    place: Path, file: Path, encoding: str | None, preview: bool, game: str | None, who: tuple[str, ...], **options: Any
) -> None:
    """Import another club's export, or an old log.

    A log has date, winner, loser and length, or date, White, Black and result.
    """
    from store.imports import match_log, sheets

    club_file = opened_club(place)
    game_name = ratings.game_of(club_file.state, Request(now(), game=game or ""))
    source = sheets.load(file, encoding)
    try:
        log = match_log.read_log(source, game_name, now().date(), reading.choices(**options), club_file.state.columns)
    except match_log.OtherGame as cause:
        raise Refusal(f"{cause}; import it with --game chess.") from None
    reading.require_sure(log, preview)

    def taking(state: Club, answers: Sequence[str] = who) -> Change:
        return operation("club.import", rows=log.rows, game=game_name, who=answers)(state)

    if preview:
        return reading.show_outcome(_with_doubts_listed(lambda answers: taking(club_file.state, answers), who))
    notes = Change(notes=[*source.notes, *log.problems, *log.left_out()])
    act(club_file, lambda state: taking(state) + notes)
    return say(log.remember(lambda: club_file))


def _with_doubts_listed(attempt: Callable[[list[str]], Change], who: Sequence[str]) -> Change:
    """For a preview: the change with everyone in doubt counted as new, and a note on each."""
    answers, notes = list(who), list[str]()
    while True:
        try:
            return attempt(answers) + Change(notes=notes)
        except WhoIsIt as doubt:
            *_, somebody_new = doubt.options
            answers.append(somebody_new)
            notes.append(f"In doubt, and counted as new here: {doubt}")
