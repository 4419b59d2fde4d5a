"""`rondel show`: an event's reports."""

from functools import partial
from pathlib import Path
from typing import Any, Literal

import click

from cli.choosing import sections_named, sections_option, stage_option
from cli.console import CommandGroup, event_argument
from cli.output import emit, format_meant, output_options
from desk.event import EventDesk
from desk.hall import printing
from domain.formats import format_of
from reports.catalogue import EVENT_REPORTS
from reports.fide import rating_report
from reports.hall.combined import each_section
from reports.rounds import aftermath
from reports.table import Request
from store.clock import now

commands = CommandGroup()


def _round(_: click.Context, __: click.Parameter, text: str | None) -> int | Literal["all"] | None:
    if text is None:
        return None
    if text == "all":
        return "all"
    if not text.isdecimal() or len(text) > 9:
        raise click.BadParameter("it must be a number or 'all'.")
    return int(text)


@commands.command()
@event_argument
@click.argument("report", type=click.Choice([*EVENT_REPORTS, "changes", "objections", "log"]), metavar="REPORT")
@click.option("--round", callback=_round, metavar="N|all")
@click.option("--player", "players", multiple=True, help="For card, forms, explain, fixtures, why and chances.")
@click.option("--against", default="", metavar="PLAYER|bye", help="For why: why not this one?")
@click.option("--category", "categories", multiple=True, help="For eligible: one to try, such as U18.")
@stage_option
@sections_option
@output_options
def show(
    event: Path,
    report: str,
    round: int | Literal["all"] | None,
    players: tuple[str, ...],
    against: str,
    categories: tuple[str, ...],
    stage: int | None,
    sections: tuple[str, ...],
    **where: Any,
) -> None:
    """Print a report.

    REPORT is players, pairings, by-name, slips, forms, standings, results (by stage and flight), explain,
    crosstable, bracket, card, prizes, complaints, changes (of ratings), sections, log, starting-rank,
    name-cards, round (all of a round's paper), or page (the whole event).
    why gives the reasons for a player's pairing, and chances tells who can still win.

    A season has fixtures, which --format ics gives as a calendar.
    For money there are cash, prize-giving and eligible.
    For FIDE there are fide-changes, fide-working, norms, and objections (to the rating report).
    For teams there are also teams, team-pairings and boards; team-standings ranks the clubs of an individual event.
    """
    desk = EventDesk.open(event)
    request = Request(now(), round, players, stage=stage, categories=categories, against=against, journal=desk.journal)
    chosen = sections_named(desk.state, sections)
    if report == "log":
        built = aftermath.log(desk.state.setup.name, desk.journal, request)
    elif report == "changes":
        from reports.club import ratings

        built = each_section("Rating changes", partial(ratings.event_changes, desk.club()))(chosen, request)
    elif report == "objections":
        from desk.fide.register import listed_by_id

        reported = [section for section in chosen if section.conventions.colours and format_of(section.main).trf]
        built = each_section(
            "Check of the rating report",
            lambda section, _: rating_report.report_check(section, request, listed_by_id(section)),
        )(reported or chosen, request)
    else:
        format = format_meant(where["format"], where["target"])
        built = printing.report_to_print(desk.path, EVENT_REPORTS[report], format, chosen, request)
    emit(built, **where)
