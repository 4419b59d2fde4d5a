"""An event as tabs: for each section its standings, rounds, crosstable or bracket, fixtures, prizes and players."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.basics.language import tr
from domain.basics.text import capital
from domain.formats import format_of
from domain.model.event import Section
from domain.model.setup import FLIGHTS, ClubTeams
from domain.money.shares import Award
from domain.places.standings import stage_title, standings
from reports import wording
from reports.hall import by_name, wall
from reports.money import prizes
from reports.phones import narrow
from reports.places import crosstable
from reports.places import standings as places
from reports.rounds import fixtures, pairings, tree
from reports.table import Public, Report, Request, Tab, Table
from reports.teams import team_places


def _ties_explained(section: Section) -> list[tuple[str, list[str]]]:
    """For each player who is level with another before the tie-breaks: their place and name, and why."""
    ranked = standings(section)
    totals = places.total_column(ranked, "")
    scores = {row.number: (row.stage, row.card.entrant.group, totals.text(row)) for row in ranked.rows}
    sharing = Counter(scores.values())
    tied = (row for row in ranked.rows if sharing[scores[row.number]] > 1)
    has_tiebreaks = any(stage.setup.tiebreaks or format_of(stage).total != "points" for stage in section.ranked)

    def explained(number: int) -> list[str]:
        """The verdict and its working. The working may give ratings, so it goes if anyone is behind a label."""
        verdict, *working = ranked.explain(number)
        return [verdict] if section.event.unnamed else [verdict, *working]

    return [(f"{row.rank}. {section.name(row.number)}", explained(row.number)) for row in tied if has_tiebreaks]


def _players(section: Section, request: Request) -> Report:
    """The entry list. Someone who is not shown in full has only their name there."""
    event = section.event
    entrants = [event.people[number] for number, entrant in section.entrants.items() if entrant.joined is not None]
    # Someone whose rating is not shown comes last, since their place in the list would tell it.
    by_strength = sorted(entrants, key=lambda person: -float(wording.rating_in(section, person.number) or 0))
    rows = [n for side in by_strength for n in (side.number, *(side.made_of if side.is_team else ()))]

    def detail(key: str, heading: str) -> Public:
        return Public(
            heading, lambda n: "" if n in event.masks else getattr(event.people[n], key), minor=key != "title"
        )

    columns = [
        detail("title", ""),
        Public(tr("Name"), section.name, key="name", elastic=True),
        Public(tr("Rating"), lambda number: wording.rating_in(section, number), ">"),
        detail("federation", tr("Fed")),
        replace(detail("club", tr("Club")), elastic=True),
    ]
    table = Table(columns, rows, is_heading=lambda number: event.people[number].is_team)
    return Report(section.full_name, tr("Players"), request.now, [table.without_empty_columns()])


def _prizes(section: Section, request: Request) -> Report:
    """The prizes. A category tells an age group or a school, so its winner is named only if shown in full."""
    whole = prizes.report(section, request)

    def winner(award: Award) -> str:
        is_of_a_category = any(table not in ("", *FLIGHTS, award.flight) for table in (award.table, *award.also))
        return "–" if is_of_a_category and award.player in section.event.masks else section.name(award.player)

    (table,) = whole.tables
    return replace(whole, tables=[table.with_changed("name", cell=winner).without_empty_columns()], notes=())


def _best_players(section: Section, request: Request) -> Report:
    """The best on each board. A performance would give the rating of an opponent who is behind a label."""
    whole = team_places.boards(section, request)
    if not section.event.unnamed:
        return whole
    tables = [
        replace(table, columns=[column for column in table.columns if column.key != "performance"])
        for table in whole.tables
    ]
    return replace(whole, tables=tables)


def _of_clubs(section: Section, request: Request) -> Report:
    """The clubs' standings. If anyone is not shown in full, it does not say who played for which."""
    whole = team_places.of_clubs(section, request)
    (table,) = whole.tables
    return replace(whole, tables=[table.without("players")]) if section.event.masks else whole


def _rounds(section: Section, request: Request) -> Iterator[Tab]:
    for sheet in pairings.sheets(section, Request(request.now, "all")):
        stage = pairings.stage_of(section, sheet.matches)
        matches = [match for match in sheet.matches if not (match.seats and match.is_bye)]
        table = replace(wall.for_players(section, matches), notes=pairings.waiting(section, matches))
        report = Report(section.full_name, pairings.sheet_title(section, sheet), request.now, [table])
        label = str(sheet.round) if sheet.round else stage_title(stage)
        key = f"round-{stage.number}-{sheet.round or 0}"
        yield Tab(section.number, key, tr("Pairings"), narrow.pairings(section, report), part=label)


def _of_section(section: Section, request: Request) -> Iterator[Tab]:
    def tab(key: str, title: str, report: Report) -> Tab:
        return Tab(section.number, key, title, report)

    if section.has_begun:
        if places.are_worth_showing(section):
            yield replace(
                tab("standings", tr("Standings"), places.report(section, request)), why=_ties_explained(section)
            )
        if fixtures.has_fixtures(section):
            yield tab("fixtures", tr("Fixtures"), replace(narrow.fixtures(fixtures.report(section, request)), notes=()))
        if pairings.has_a_bracket(section):
            yield tab("bracket", tr("Bracket"), Report(section.full_name, "", request.now, trees=tree.trees(section)))
        yield from _rounds(section, request)
        if crosstable.stages_with_one(section):
            yield tab("crosstable", tr("Crosstable"), narrow.crosstable(crosstable.report(section, request)))
        if section.has_teams:
            yield tab("boards", tr("Best players"), _best_players(section, request))
        elif team_places.has_clubs(section) and section.setup.club_teams != ClubTeams():
            yield tab("teams", tr("Team standings"), _of_clubs(section, request))
    if section.closing and (won := _prizes(section, request)).tables[0].rows:
        yield tab("prizes", tr("Prizes"), won)
    yield tab("players", tr("Players"), _players(section, request))


def tabs_of(sections: Sequence[Section], request: Request) -> list[Tab]:
    """The tabs of sections that have been through `for_the_internet`. Several begin with one list of all who play."""
    tabs = [tab for section in sections for tab in _of_section(section, request)]
    playing = [section for section in sections if section.has_begun and not section.closing]
    if len(playing) > 1:
        names = Report("", tr("Find your name"), request.now, [by_name.find_your_name(playing, request)])
        tabs.insert(0, Tab(0, "names", names.title, names))
    titles = {section.number: section.title for section in sections if len(sections) > 1}
    return [
        replace(
            tab,
            section_title=titles.get(tab.section, ""),
            report=replace(tab.report.for_the_public(), title=capital(tab.report.title)),
        )
        for tab in tabs
    ]
