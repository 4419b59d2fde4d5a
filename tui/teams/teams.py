"""The Players tab of a team event: each team above its roster."""

from desk.action import Subject
from domain.basics.refusal import Refusal
from domain.model.people import Person, shown_number
from domain.teams import rosters
from reports.render.cells import width
from reports.table import Request
from reports.teams import rosters as shown
from store.clock import now
from tui.entries.players import PlayersTab
from tui.flow import Flow
from tui.lines import Line


class TeamsTab(PlayersTab):
    title = "Teams"
    empty = "No team is entered yet. Press a to type them, i to import a list with a Team column, or just paste one."

    @property
    def _player(self) -> Person | None:
        """The player under the cursor, or None if the cursor is on a team."""
        row: Person = self.grid.chosen("No team is entered yet; a adds one.")
        return None if row.is_team else row

    def _team_of(self, row: Person) -> Person:
        return row if row.is_team else rosters.team_of(self.section, row.number)

    @property
    def person(self) -> Person:
        """The team that the cursor is in, since checking in, booking and withdrawing are for the whole team."""
        return self._team_of(self._player or self.grid.row)

    def subject(self, kind: Subject) -> int:
        if kind is Subject.TEAM_PLAYER and self._player is None:
            raise Refusal("That is for a team's player; go to one first.")
        is_for_a_player = kind in (Subject.TEAM_PLAYER, Subject.ANY_PLAYER)
        return self._player.number if self._player and is_for_a_player else self.person.number

    def longest_name(self) -> int:
        numbers = (number for team in self.section.entrants for number in (team, *self.event.people[team].made_of))
        return max((width(self.section.name(number)) for number in numbers), default=0)

    def is_faint(self, row: Person) -> bool:
        return super().is_faint(self._team_of(row))

    def found_by(self, row: Person) -> tuple[int | None, list[str]]:
        return shown_number(row.number) if row.is_team else 0, [row.name]

    def strip(self, room: int, height: int) -> list[Line]:
        if self.section.has_begun and self.grid.row:
            return self.histories((self.person.number,), room, height)
        return super().strip(room, height)

    def footer(self) -> list[str]:
        keys = super().footer()
        return [*keys[:2], "higher", *keys[2:]] if self.grid.row else keys

    def refusal(self, action: str) -> str:
        return "Teams have no forms; enter their boards." if action == "form" else super().refusal(action)

    def _step(self, step: int) -> Flow:
        if (player := self._player) is None:
            raise Refusal("That moves a player within their roster; go to one first.")
        place = self.person.made_of.index(player.number) + 1
        return self.screen.perform("teams.place", player.number, wanted=place + step)

    def do_higher(self) -> Flow:
        return self._step(-1)

    def do_lower(self) -> Flow:
        return self._step(1)

    def _following(self) -> object:
        teams = [row.number for row in self.grid.table.rows if row.is_team]
        return teams[min(teams.index(self.person.number) + 1, len(teams) - 1)]

    def do_leave(self) -> Flow:
        if (player := self._player) is None:
            return super().do_leave()
        return self.screen.perform("entries.remove", player.number)

    def do_card(self) -> Flow:
        if (player := self._player) is None:
            return super().do_card()
        return self.screen.view(shown.card(self.section, player, Request(now())))
