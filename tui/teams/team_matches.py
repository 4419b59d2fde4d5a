"""The Matches tab of a team event. A board is entered from the side of the team on the left."""

from collections.abc import Mapping

from domain.basics.change import Change
from domain.basics.fields import WORDS, Field
from domain.basics.refusal import Refusal
from domain.hall.calls import boards_now, matches_now
from domain.model.event import Section
from domain.model.match import Match
from domain.model.memo import remembered
from domain.model.notation import typed, write
from domain.model.results import LOSS, WIN
from domain.rounds import results
from domain.rounds.settle import in_turn
from domain.teams import line_ups
from reports.rounds import team_pairings
from tui.dialogs.form import Form
from tui.dialogs.prompts import NextKey
from tui.file_screen import until_accepted
from tui.flow import Flow
from tui.lines import Line
from tui.rounds.matches import MatchesTab
from tui.rounds.written_results import MeantResult, draw_key_as_mark


@remembered
def _matches_and_boards(section: Section) -> Mapping[int, Match]:
    return {
        **matches_now(section),
        **{id: team_pairings.from_the_left(board) for id, board in boards_now(section).items()},
    }


class TeamMatchesTab(MatchesTab):
    def _rows(self, section: Section) -> Mapping[int, Match]:
        return _matches_and_boards(section)

    def _takes_a_key(self, row: Match) -> bool:
        """Whether a result key applies to a row. On a team match's own line, only if it has no open board."""
        return not row.done and all(board.done for board in team_pairings.boards(self.section, row))

    def go_to_match(self, id: int) -> None:
        row = self._rows(self.section).get(id)
        boards = team_pairings.boards(self.section, row) if row else []
        super().go_to_match(next((board.id for board in boards if not board.done), id))

    def found_by(self, row: Match) -> tuple[int | None, list[str]]:
        """The table and the players' names. An open board is found by its teams' names too."""
        teams = row.of_teams.teams if row.of_teams and self._takes_a_key(row) else ()
        return row.board or 0, [self.event.name(number) for number in (*row.players, *teams)]

    def remoteness(self, query: str, at: int) -> tuple[bool, ...]:
        return *super().remoteness(query, at), not self._takes_a_key(self.grid.table.rows[at])

    def strip(self, room: int, height: int) -> list[Line]:
        match = self.grid.row and results.match_by_id(self.section, self.grid.row.id)
        return self.histories(match.players, room, height, match.id, self.stage) if match else []

    def footer(self) -> list[str]:
        keys = super().footer()
        return [*keys[:3], "line_up", "editor", *keys[3:]] if "left_won" in keys else keys

    def _playable(self) -> Match:
        whole, row = super()._playable(), self.match
        if row.of_teams and len(row.players) < 2:
            raise Refusal("This board is empty, so it is forfeited; u changes the line-up.")
        return row if row.of_teams else whole

    def _is_turned(self) -> bool:
        return bool(self.match.of_teams and self.match.of_teams.turned)

    def _game(self, outcome: int) -> Flow:
        self._playable()
        return super()._game({WIN: LOSS, LOSS: WIN}.get(outcome, outcome) if self._is_turned() else outcome)

    def _typed(self, text: str | None) -> Flow:
        if text is not None and self._is_turned():
            text = write(typed(text, self.stage.conventions, 1, self.match.terms.length).mirrored)
        return super()._typed(text)

    def read(self, match: Match, text: str) -> MeantResult:
        """What a typed result means. On the first board, what is no result of that board may be the whole match's."""
        if match.of_teams:
            try:
                if "," not in text:
                    game = draw_key_as_mark(text) if match.terms.length == 1 else text
                    return MeantResult(match.id, write(typed(game, self.stage.conventions, 1, match.terms.length)))
            except Refusal:
                if match.of_teams.number > 1:
                    raise
            if match.of_teams.number > 1:
                raise Refusal("Several boards are typed from the match's first board.")
        whole = results.playable(self.section, match.id)
        text = draw_key_as_mark(text) if "," in text else text
        if results.stored_form(self.stage, whole, text) is None:
            raise Refusal("No board has a result yet.")
        return MeantResult(whole.id, text)

    def do_line_up(self) -> Flow:
        row, match = self.match, super()._playable()
        seats = {}
        if row.of_teams:
            seats = {key: player for key, player in (("1", row.first), ("0", row.second)) if player}
        key = "u"
        if seats:
            names = {key: self.event.name(player) for key, player in seats.items()}
            key = yield NextKey("Who rests?", names | {"u": "both line-ups"})
        if key == "u":
            yield from self._both_line_ups(match)
        elif key is not None:
            yield from self.screen.perform("teams.rest", seats[key], id=match.id)
        self.sync()
        self._arrive()

    def _both_line_ups(self, match: Match) -> Flow:
        section, fields, values = self.section, [], {}
        for team in match.players:
            roster = enumerate(section.event.people[team].made_of, 1)
            places = ", ".join(f"{place} {section.event.short_name(player)}" for place, player in roster)
            hint = f"By board, with - for nobody: {places}. A surname finds a player of the club's other teams"
            fields.append(Field(str(team), section.name(team), WORDS, hint))
            values[str(team)] = line_ups.shown(line_ups.occasion_of(section, team, id=match.id))

        def both(typed: dict[str, str]) -> Flow:
            steps = [
                self.screen.operation("teams.line_up", int(team), words=text.replace(",", " ").split(), match=match.id)
                for team, text in typed.items()
            ]
            return self.screen.act(lambda event: in_turn(event, steps) if steps else Change("Nothing was changed."))

        return until_accepted(Form("Line-ups, by place in the roster", fields, values), both)
