"""The pages that the hall display turns through. They have only public columns."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import tr
from domain.formats import schedule_of
from domain.model.bracket import all_matches, drawn_flights, flight_matches
from domain.model.event import Section, Stage
from domain.places.standings import standings
from domain.rounds.status import status
from reports import wording
from reports.entries import players
from reports.hall import by_name, wall
from reports.places import standings as places
from reports.rounds import pairings, tree
from reports.setup import overview
from reports.table import Public, Request, Table


class HallList(Struct, frozen=True):
    title: str
    #: Versions of the list, with fewer and fewer details. The screen takes the one that needs the fewest pages.
    tables: Sequence[Table]
    shares_a_page: bool = False


class Flight(Struct, frozen=True):
    title: str
    flight: Stage
    shares_a_page: bool = True


def progress(section: Section) -> str:
    """How far a section has come. A bracket has no common rounds, so its matches are counted."""
    stage = section.current
    if section.closing or not drawn_flights(stage):
        return status(section)
    played = sum(match.done and not match.is_bye for match in all_matches(stage).values())
    out = schedule_of(stage).out(stage)
    left = sum(entrant.active and number not in out for number, entrant in stage.entrants.items())
    return tr("{played} played, {left} still in", played=played, left=left)


def _names(playing: Sequence[Section], request: Request) -> HallList:
    rounds = {sheet.round for section in playing for sheet in pairings.to_play(section, request)}
    round = rounds.pop() if len(rounds) == 1 else None
    listed = by_name.find_your_name(playing, request, outcomes=True)
    listed = replace(listed, rows=[call for call in listed.rows if call.match or call.has_booked_bye])
    times = {wording.round_time(section.current, round) for section in playing}
    when = wording.joined(tr("Round {round}", round=round), times.pop() if len(times) == 1 else "", between=", ")
    return HallList(
        tr("{round}: find your name", round=when) if round else tr("Find your name"), [listed, by_name.narrow(listed)]
    )


def _matches(section: Section, request: Request) -> list[Table]:
    """The matches, for what the list of names leaves out: a bracket's flights and lengths, and teams' scores."""
    tables = []
    for sheet in pairings.to_play(section, request):
        if sheet.round is None:
            tables += wall.now_and_next(section, sheet)
        elif section.has_teams:
            tables.append(wall.by_table(section, sheet.matches, tr("Round {round}: the teams", round=sheet.round)))
    return [replace(table, rows=[match for match in table.rows if not match.of_teams]) for table in tables]


def _queue(section: Section) -> list[Table]:
    """Who has checked in to the next jackpot or flight."""
    stage, schedule = section.current, schedule_of(section.current)
    tally = None if stage.seating else schedule.sign_ups(stage)
    waiting = [number for number in stage.entrants if tally and schedule.is_signed_up(stage, number)]
    name = Public(tr("Name"), section.name, key="name", elastic=True)
    return [Table([name], waiting, title=tr("Waiting for the draw: {tally}", tally=tally))]


def _standings(section: Section) -> HallList:
    ranked = standings(section)
    table = places.table(ranked)
    extras = ("criterion", "reached")
    sparing = [replace(column, drop=column.drop + 1) if column.key in extras else column for column in table.columns]
    return HallList(tr("Standings, {when}", when=places.when(ranked)), [table, replace(table, columns=sparing)])


def _of_section(section: Section, request: Request) -> list[HallList | Flight]:
    stage = section.current
    if not section.has_begun:
        return [HallList(tr("Entered: {tally}", tally=players.tally(section)), [players.table(section)])]
    tables = [] if section.closing else [*_matches(section, request), *_queue(section)]
    shown: list[HallList | Flight] = [HallList(table.title, [table], shares_a_page=True) for table in tables]
    for flight in drawn_flights(stage):
        # A day has many jackpots, and only those in play are of use.
        if not (flight.is_by_sign_up and flight_matches(flight)[-1].done):
            shown.append(Flight(tree.flight_title(flight), flight))
    if places.are_worth_showing(section):
        shown.append(_standings(section))
    return shown


def _at_a_glance(sections: Sequence[Section]) -> HallList:
    table = overview.table(sections).with_changed("state", cell=progress)
    return HallList(tr("The sections"), [table], shares_a_page=True)


def pages(sections: Sequence[Section], request: Request) -> list[HallList | Flight]:
    """One list of names for the whole hall, and then the pages of each section."""
    playing = [section for section in sections if section.has_begun and not section.closing]
    shown: list[HallList | Flight] = [_names(playing, request)]
    for section in sections:
        prefix = f"{section.title}: " if len(sections) > 1 else ""
        shown += [replace(page, title=prefix + page.title) for page in _of_section(section, request)]
    if len(sections) > 1:
        shown.append(_at_a_glance(sections))
    return [
        replace(page, tables=[table.for_the_public() for table in page.tables]) if isinstance(page, HallList) else page
        for page in shown
        if isinstance(page, Flight) or page.tables[0].rows
    ]
