"""Moving between an event's sections and their tabs."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import Any

from msgspec import Struct

from desk.event import EventDesk
from domain.formats import schedule_of
from domain.model.event import Section
from domain.model.facts.matches import Paired, ResultSet
from domain.model.facts.people import EntrantChanged, PersonChanged
from domain.model.people import Person
from domain.model.season import is_season
from tui.dialogs.prompts import MOST_HITS, Find
from tui.entries.players import PlayersTab
from tui.event.overview import OverviewTab
from tui.event_view import EventView, SectionTab
from tui.file_screen import LogTab
from tui.flow import Dialog, Flow
from tui.lines import Line
from tui.places.standings import CrosstableTab, StandingsTab
from tui.rounds.bracket import BracketTab
from tui.rounds.matches import MatchesTab
from tui.screen import Shell
from tui.tab import Tab
from tui.teams.team_matches import TeamMatchesTab
from tui.teams.teams import TeamsTab


class _Place(Struct, frozen=True):
    """A row that a search may put the cursor on."""

    section: Section
    tab: Tab
    at: int


class _SectionTabs:
    """The tabs of one section, which keep that section's cursors."""

    def __init__(self, screen: EventView, section: Section) -> None:
        number = section.number
        self.for_teams = section.has_teams
        self.players = (TeamsTab if self.for_teams else PlayersTab)(screen, number)
        self.matches = (TeamMatchesTab if self.for_teams else MatchesTab)(screen, number)
        self.standings = StandingsTab(screen, number)
        self.crosstable, self.bracket = CrosstableTab(screen, number), BracketTab(screen, number)

    @property
    def overviews(self) -> list[SectionTab]:
        """The crosstable tab, the bracket tab or both. The latest stage's comes first."""
        has_a_bracket = (not schedule_of(stage).has_common_rounds for stage in reversed(self.players.section.begun))
        return list(dict.fromkeys(self.bracket if has else self.crosstable for has in has_a_bracket))

    @property
    def all(self) -> list[SectionTab]:
        fixtures = [self.fixtures] if self.has_fixtures else []
        return [self.players, self.matches, self.standings, *self.overviews, *fixtures]

    @property
    def has_fixtures(self) -> bool:
        section = self.players.section
        return section.has_begun and schedule_of(section.main).pairs_all_rounds_at_once and is_season(section)

    @cached_property
    def fixtures(self) -> SectionTab:
        from tui.rounds.fixtures import FixturesTab

        return FixturesTab(self.players.screen, self.players.number)

    def like(self, at: int) -> SectionTab:
        """The tab at a position in another section's tabs, or the last one if this section has fewer."""
        return self.all[min(at, len(self.all) - 1)]


class SectionedView(EventView):
    def __init__(self, app: Shell, file: EventDesk, start: int | None = None) -> None:
        self.overview, self.log = OverviewTab(self), LogTab(file)
        super().__init__(app, file, [self.log])
        self._last_tabs = [] if self.is_for_a_helper else [self.log]
        self._number = self.event.first.number
        self._by_section: dict[int, _SectionTabs] = {}
        if start is None and self.event.is_divided:
            self.do_overview()
        else:
            self.go_to_play(start)

    @property
    def section(self) -> Section:
        if self.tab is self.overview:
            return self.overview.section
        return self.event.sections.get(self._number) or self.event.first

    def _tabs_of(self, section: Section) -> _SectionTabs:
        if section.number not in self._by_section or self._by_section[section.number].for_teams != section.has_teams:
            self._by_section[section.number] = _SectionTabs(self, section)
        return self._by_section[section.number]

    @property
    def section_tabs(self) -> _SectionTabs:
        return self._tabs_of(self.section)

    def _show(self, section: Section, tab: Tab) -> None:
        tabs = self._tabs_of(section)
        if tabs.matches not in self.tabs and self.tab is not tabs.matches:
            # Rounds may have been paired since the section was on screen, and a result must not land in an old one.
            tabs.matches.go_to_first_open()
        self._put_on_screen(section, tab)

    def _put_on_screen(self, section: Section, tab: Tab) -> None:
        self._number, self.tabs, self.tab = section.number, [*self._tabs_of(section).all, *self._last_tabs], tab

    def go_to_play(self, section: int | None = None) -> None:
        shown = self.section if section is None else self.event.section(section)
        tabs = self._tabs_of(shown)
        tabs.matches.go_to_first_open()
        if shown.closing:
            self._show(shown, tabs.standings)
        elif tabs.has_fixtures and shown.current is shown.main:
            self._show(shown, tabs.fixtures)
        else:
            self._show(shown, tabs.matches if shown.has_begun else tabs.players)

    def go_to_match(self, id: int) -> None:
        section = self.event.stage_of(id).section
        self._show(section, self._tabs_of(section).matches)
        self.section_tabs.matches.go_to_match(id)

    def mark_player(self, number: int) -> None:
        self.section_tabs.players.sync()
        self.section_tabs.players.grid.go_to(number)

    @property
    def marked_team(self) -> Person | None:
        self.section_tabs.players.sync()
        return self.section_tabs.players.person if self.section.has_teams and self.section.entrants else None

    def do_overview(self) -> None:
        number = self.section.number
        self.tab = self.overview
        self.tabs = [self.overview]
        self.overview.sync()
        self.overview.grid.go_to(number)

    def _step_section(self, step: int) -> None:
        """Goes to the next or the previous section: to the same kind of tab, if that has anything on it there."""
        sections = list(self.event.sections.values())
        if self.tab is self.overview:
            return self.go_to_play(sections[0 if step > 0 else -1].number)
        section, at = sections[(sections.index(self.section) + step) % len(sections)], self.tabs.index(self.tab)
        if self.tab is self.log or not (section.has_begun or self.tab is self.section_tabs.players):
            return self.go_to_play(section.number)
        return self._show(section, self._tabs_of(section).like(at))

    def do_next_section(self) -> None:
        self._step_section(1)

    def do_previous_section(self) -> None:
        self._step_section(-1)

    def step_tab(self, step: int) -> None:
        if self.tab is self.overview:
            return self._step_section(step)
        return super().step_tab(step)

    def do_back(self) -> None:
        if self.event.is_divided and self.tab is not self.overview:
            return self.do_overview()
        return super().do_back()

    def _keep_footing(self) -> None:
        """Leaves a tab or a section that an undo, or another desk, has taken away."""
        # The next new section gets a removed one's number, and must not get its tick.
        self.overview.ticked.intersection_update(self.event.sections)
        if self.tab is self.overview:
            if not self.event.is_divided:
                self.go_to_play()
            return
        tabs = [*self.section_tabs.all, *self._last_tabs]
        if self.tab in tabs and self.section_tabs.players in self.tabs:
            self.tabs = tabs
        else:
            self.go_to_play()

    def press(self, pressed: str) -> Flow:
        self._keep_footing()
        return super().press(pressed)

    def draw(self, room: int, height: int, dialog: Dialog | None) -> list[Line]:
        self._keep_footing()
        return super().draw(room, height, dialog)

    def find_anywhere(self, lead: str) -> Flow:
        """Searches the tab on screen, and then that kind of tab in other sections. The overview searches matches."""
        start, sections = _Place(self.section, self.tab, self.tab.place()), list(self.event.sections.values())
        kind = self.section_tabs.all.index(self.tab if isinstance(self.tab, SectionTab) else self.section_tabs.matches)
        wants_matches = self.section_tabs.all[kind] is self.section_tabs.matches
        sections.sort(key=lambda section: section is not start.section)
        for section in sections:
            if self._tabs_of(section).matches is not self.tab:
                self._tabs_of(section).matches.go_to_first_open()

        def is_elsewhere(section: Section) -> bool:
            return start.tab is not self.overview and section.number != start.section.number

        def hits(query: str) -> Iterator[_Place]:
            distances = {}
            for section in sections:
                tabs = self._tabs_of(section)
                tab = tabs.like(kind) if section.has_begun else tabs.players
                # Among matches a number is a table, which a section that is not paired has none of.
                if not (wants_matches and tab is tabs.players and query.strip().isdigit()):
                    tab.sync()
                    is_last_resort = wants_matches and not section.has_begun
                    for at in islice(tab.hits(query), MOST_HITS):
                        is_loose, *rest = tab.remoteness(query, at)
                        distances[_Place(section, tab, at)] = is_last_resort, is_loose, is_elsewhere(section), rest
            return iter(sorted(distances, key=distances.__getitem__))

        def go(place: _Place) -> None:
            if place.tab is self.overview:
                self.do_overview()
            elif place.section.number in self.event.sections:
                self._put_on_screen(place.section.within(self.event), place.tab)
            place.tab.go(place.at)

        def where(place: _Place) -> str:
            return f"in {place.section.title}" if is_elsewhere(place.section) else ""

        yield Find(start, hits, go, lead, where)
        if is_elsewhere(self.section):
            self.say(f"You are now in {self.section.title}.", warning=True)

    def do_players(self) -> None:
        self._show(self.section, self.section_tabs.players)

    def do_matches(self) -> None:
        self._show(self.section, self.section_tabs.matches)

    def do_standings(self) -> None:
        self._show(self.section, self.section_tabs.standings)

    def do_cross(self) -> None:
        """Goes to the crosstable or the bracket. Where there are both, a second press goes to the other."""
        tabs = self.section_tabs.overviews
        self._show(self.section, tabs[-1] if self.tab is tabs[0] else tabs[0])

    def do_fixtures(self) -> None:
        self._show(self.section, self.section_tabs.fixtures)

    def do_log(self) -> None:
        self._show(self.section, self.log)

    def show_undone(self, facts: list[Any]) -> None:
        self._keep_footing()
        results = [fact.match for fact in facts if isinstance(fact, ResultSet) and fact.match in self.event.whereabouts]
        first = facts[0] if facts else None
        if self.tab is self.section_tabs.matches and results:
            self.go_to_match(results[0])
        elif self.tab is self.section_tabs.matches and any(isinstance(fact, Paired) for fact in facts):
            self.go_to_play()
        elif self.tab is self.section_tabs.players and isinstance(first, PersonChanged | EntrantChanged):
            self.mark_player(first.person if isinstance(first, PersonChanged) else first.entrant)
