"""An event's reports, by the name that commands use and the title that menus show."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import marked
from domain.fide import games
from domain.formats import schedule_of
from domain.model.event import Section
from domain.money.dues import takes_money
from reports.entries import card, players
from reports.fide import rating_report
from reports.hall import combined, round_set, wall
from reports.hall.combined import OfSection, OfSections, each_section
from reports.money import cash, prizes
from reports.places import crosstable, standings
from reports.rounds import aftermath, fixtures, forms, pairings
from reports.setup import overview
from reports.table import Report, Request
from reports.teams import team_places


class Listing(Struct, frozen=True):
    title: str
    build: OfSections
    #: Whether the print menu offers the report for a section just now.
    offered: Callable[[Section], bool]
    #: Builds the version that is hung up, if that differs.
    for_the_wall: OfSections | None = None
    #: A report that is not for players is the desk's own, and is always English.
    is_for_players: bool = True
    #: Whether its request needs the club, which knows who may be named on the internet.
    is_for_the_internet: bool = False

    def in_format(self, format: str, sections: Sequence[Section], request: Request) -> Report:
        """Builds the report. Text, CSV and JSON have the ids that commands take; a wall sheet does not."""
        if self.for_the_wall is None or format not in ("pdf", "html"):
            return self.build(sections, request)
        return replace(self.for_the_wall(sections, request), wall=True)


def _always(_: Section) -> bool:
    return True


def _paired(section: Section) -> bool:
    return section.has_begun


def _teams_paired(section: Section) -> bool:
    return section.has_begun and section.has_teams


def _team_standings(section: Section, request: Request) -> Report:
    return (standings.report if section.has_teams else team_places.of_clubs)(section, request)


def _has_money(section: Section) -> bool:
    return takes_money(section.event) or bool(section.setup.pool)


def _has_forms(section: Section) -> bool:
    return section.has_begun and not section.has_teams and schedule_of(section.current).pairs_all_rounds_at_once


def _has_a_crosstable(section: Section) -> bool:
    return section.has_begun and bool(crosstable.stages_with_one(section))


def _has_a_bracket(section: Section) -> bool:
    return section.has_begun and pairings.has_a_bracket(section)


def _of_each(title: str, build: OfSection, offered: Callable[[Section], bool] = _paired) -> Listing:
    return Listing(title, each_section(title, build), offered)


def _of_chess(title: str, build: OfSection) -> Listing:
    """A FIDE report. Among several sections, it leaves out those that FIDE does not rate."""
    of_each = each_section(title, build)

    def of_rated(sections: Sequence[Section], request: Request) -> Report:
        return of_each([section for section in sections if games.players(section)] or sections, request)

    return Listing(title, of_rated, lambda section: section.has_begun and games.has_fide_players(section))


def _to_hang_up(
    title: str, build: OfSection, offered: Callable[[Section], bool] = _paired, on_the_wall: OfSection | None = None
) -> Listing:
    return Listing(title, each_section(title, build), offered, each_section(title, on_the_wall or build))


def _whole_event(sections: Sequence[Section], request: Request) -> Report:
    from reports.website.single_page import whole_event

    return whole_event(sections, request)


def _why(section: Section, request: Request) -> Report:
    from reports.answers import why

    return why.report(section, request)


def _chances(section: Section, request: Request) -> Report:
    from reports.answers import chances

    return chances.report(section, request)


def _has_chances(section: Section) -> bool:
    from domain.places.chances import why_no_chances

    return not section.closing and not why_no_chances(section)


def _for_the_desk(listing: Listing) -> Listing:
    return replace(listing, is_for_players=False)


EVENT_REPORTS = {
    "forms": _of_each(marked("Players' forms"), forms.forms, _has_forms),
    "pairings": _to_hang_up(marked("Pairings by table"), pairings.report, _paired, wall.pairings),
    "fixtures": _to_hang_up(marked("Fixtures"), fixtures.with_ids, fixtures.has_fixtures, fixtures.report),
    "team-pairings": _to_hang_up(
        marked("Team pairings, without boards"), pairings.of_teams, _teams_paired, wall.team_pairings
    ),
    "by-name": Listing("Pairings by name", combined.by_name, _paired, combined.by_name),
    "slips": _of_each(marked("Result slips"), forms.slips),
    "players": _of_each(marked("Entry list"), players.report, _always),
    "teams": _of_each(marked("Teams, without players"), players.of_teams, lambda section: section.has_teams),
    "starting-rank": _to_hang_up(marked("Starting rank"), wall.starting_rank, _always),
    "name-cards": _of_each(marked("Name cards for the tables"), wall.name_cards, _always),
    "standings": _to_hang_up(marked("Standings"), standings.report, _paired, wall.standings),
    "boards": _to_hang_up(marked("Best on each board"), team_places.boards, _teams_paired),
    "team-standings": _to_hang_up(
        marked("Team standings, by club"),
        _team_standings,
        lambda section: section.has_begun and team_places.has_clubs(section),
    ),
    "crosstable": _to_hang_up(marked("Crosstable"), crosstable.report, _has_a_crosstable, wall.crosstable),
    "bracket": _to_hang_up(marked("Bracket"), pairings.bracket, _has_a_bracket),
    "results": _to_hang_up(marked("Results by stage and flight"), standings.results, standings.has_several_lists),
    "prizes": _to_hang_up(marked("Prize list"), prizes.report, _always),
    "prize-giving": _for_the_desk(
        _of_each("Prize-giving list", cash.prize_giving, lambda section: section.has_begun and _has_money(section))
    ),
    "eligible": _for_the_desk(
        _of_each(
            "Who is eligible for category prizes", prizes.eligible, lambda section: bool(section.setup.category_prizes)
        )
    ),
    "cash": _for_the_desk(Listing("Cash-up", cash.report, _has_money)),
    "explain": _of_each(marked("Places explained"), standings.explained),
    "why": _of_each(marked("Why this pairing?"), _why, lambda _: False),
    "chances": _of_each(marked("Who can still win"), _chances, _has_chances),
    "fide-changes": _of_chess(marked("FIDE rating changes"), rating_report.changes),
    "fide-working": _for_the_desk(_of_chess("FIDE rating changes, game by game", rating_report.workings)),
    "norms": _for_the_desk(_of_chess("Title norms", rating_report.title_norms)),
    "complaints": _for_the_desk(
        Listing("Complaints", aftermath.complaints, lambda section: bool(section.event.complaints))
    ),
    "sections": Listing("The sections at a glance", overview.report, lambda section: section.event.is_divided),
    "round": Listing(round_set.TITLE, round_set.report, _always, round_set.report),
    "page": Listing("The whole event", _whole_event, _always, is_for_the_internet=True),
    "card": _for_the_desk(_of_each("A player's card", card.report, lambda _: False)),
}
