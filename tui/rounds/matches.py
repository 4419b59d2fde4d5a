"""The Matches tab: what each key does to the match under the cursor."""

import re
from contextlib import suppress
from functools import partial

from desk.action import Subject
from domain.basics.fields import WORDS, Field
from domain.basics.refusal import Refusal
from domain.hall.calls import matches_now
from domain.model import team_results
from domain.model.match import Match
from domain.model.notation import MayBeOnTime, examples, write
from domain.model.results import ADJOURNED, DRAW, LOSS, WIN
from domain.model.season import is_season
from domain.rounds import results
from reports import wording
from reports.render.cells import fit
from tui.dialogs.choices import Confirm
from tui.dialogs.form import Form
from tui.dialogs.prompts import NextKey
from tui.file_screen import until_accepted
from tui.flow import Escaped, Flow
from tui.keys import KEYS, Key, Part
from tui.rounds import next_step, postponing
from tui.rounds.result_entry import EnteringResults

#: The actions that need a match that can still change.
_ON_A_MATCH = (*(key.name for key in KEYS["Matches"] if key.part is Part.ROW), "loose")


class MatchesTab(EnteringResults):
    def _whole_match(self) -> Match:
        """The cursor's match. On a board of a team match, that team match."""
        return results.match_by_id(self.section, self.match.id)

    def sides(self) -> tuple[str, str]:
        """What the footer calls the two sides. Where White is not always on the left, it uses their names."""
        match = self.grid.row
        if not self.stage.conventions.colours or match is None or len(match.players) < 2:
            return "left", "right"
        if match.terms.games == 1 and not self.section.has_teams:
            return "White", "Black"
        left, right = (fit(self.event.short_name(number), 10).rstrip() for number in match.players)
        return left, right

    def footer(self) -> list[str]:
        match = self.grid.row
        if all(listed.done for listed in self._all):
            return ["next", "standings", "print", "undo", "earlier", "editor"]
        special = ["chess960"] if match.terms.chess960 else []
        if self.schedule.needs_winner and match.result and match.result.is_level:
            special.append("through")
        postpone = [] if self.schedule.put_off.counts_as_a_draw else ["adjourn"]
        one_by_one = [] if self.schedule.has_common_rounds else ["start", "editor"]
        if match.waiting and wording.not_before(self.section, match) and not is_season(self.section):
            return ["hold", "schedule", "left_won", "right_won", "drawn", "find", "undo"]
        draw = ["next"] if next_step.flight_to_draw(self.section) else []
        first = ["left_won", "right_won", *draw, "drawn", *special, "gammon"]
        return [*first, *postpone, *one_by_one, "forfeit", "find", "undo"]

    def refusal(self, action: str) -> str:
        if action in ("loose", "repair") and self.stage is not self.section.current and self.stage.seating:
            return f"The {self.section.current.noun} is paired, so only results can change here."
        if action in ("earlier", "later") and len(self.section.begun) == 1:
            return wording.why_no_rounds(self.stage) or ""
        conventions, margins, noun = self.stage.conventions, wording.margins_count(self.stage), self.section.noun
        needs_winner, is_by_games = self.schedule.needs_winner, bool(conventions.tempos or conventions.games > 1)
        can_be_adjourned = conventions.colours and not is_by_games and not needs_winner
        reasons = {
            "drawn": (conventions.draws, f"A draw is impossible in this {noun}."),
            "gammon": (margins, "Gammons do not change a result here."),
            "backgammon": (margins and conventions.backgammon, "Backgammons do not count here."),
            "chess960": (conventions.chess960, f"Chess960 is not on offer in this {noun}."),
            "through": (needs_winner and conventions.draws, "Nobody is named to go on from a match here."),
            "adjourn": (
                self._postpones() or can_be_adjourned,
                "Only a single game that may be drawn is put off; h holds a match.",
            ),
            "end_early": (is_by_games, "Matches here are not played game by game."),
        }
        applies, why_not = reasons.get(action, (True, ""))
        return "" if applies else why_not

    def is_of_use(self, action: str) -> bool:
        if action == "no_show":
            return self._forfeited is not None
        if self.grid.row is None or self.section.closing:
            return action not in _ON_A_MATCH and (action != "missing" or self.grid.row is not None)
        row, match = self.match, self._whole_match()
        if action == "start":
            return not self.schedule.has_common_rounds and self.screen.would_do("rounds.start", match.id)
        is_open, is_playable = not match.done, len(row.players) == 2
        of_use = {
            **dict.fromkeys(("left_won", "right_won", "drawn", "gammon", "backgammon"), not row.terms.boards),
            **dict.fromkeys(("hold", "adjourn"), is_open),
            "schedule": is_open or (is_season(self.section) and not match.is_bye),
            "clear": row.result,
            "through": match.result and match.result.is_level,
            "end_early": match.result and is_open,
            "chess960": match.terms.chess960,
            "line_up": self.section.has_teams,
        }
        needs_players = action in _ON_A_MATCH and action not in ("repair", "schedule", "hold", "loose")
        return bool(of_use.get(action, True)) and (is_playable or not needs_players)

    def in_the_menu(self, key: Key) -> str:
        if key.name in ("left_won", "right_won"):
            return f"{self.event.name(self.match.first if key.name == 'left_won' else self.match.second)} won"
        if key.name == "hold":
            return "Release it" if self.is_held() else "Hold it, so that it is not called"
        if key.name == "adjourn":
            return "Postpone it" if self._postpones() else "Adjourn it, as a draw for now"
        if key.name == "schedule" and self.match.done and not self.match.is_adjourned:
            return "Say on which day it was played"
        return f"Won by {self.section.conventions.gammon_name}; then 1 or 0" if key.name == "gammon" else ""

    def row_title(self) -> str:
        row = self.grid.row
        return f"{results.where(self.section, row)}: {results.versus(self.section, row)}".rstrip(": ") if row else ""

    # Results

    def do_left_won(self) -> Flow:
        return self._one_key(WIN)

    def do_right_won(self) -> Flow:
        return self._one_key(LOSS)

    def do_drawn(self) -> Flow:
        return self._one_key(DRAW)

    def _playable(self) -> Match:
        return results.playable(self.section, self.match.id)

    def _won_by(self, how: str, suffix: str, neither: str = "") -> Flow:
        match = self._playable()
        names = dict(zip("10", map(self.event.name, match.players), strict=True))
        key = yield NextKey(f"Who won by {how}?", names | ({"5": neither} if neither else {}))
        if key is None:
            raise Refusal(f"Nothing was entered; after the key for {how} comes 1 or 0.")
        yield from self._one_key({"1": WIN, "0": LOSS, "5": DRAW}[key], suffix, "0-0" if key == "5" else "")

    def do_gammon(self) -> Flow:
        return self._won_by(self.section.conventions.gammon_name, "g")

    def do_backgammon(self) -> Flow:
        return self._won_by("backgammon", "bg")

    def do_forfeit(self) -> Flow:
        return self._won_by("forfeit", "f", "neither came")

    def do_no_show(self) -> Flow:
        match, self._forfeited = self._rows(self.section).get(self._forfeited or 0), None
        if not (match and self._no_shows(match)):
            raise Refusal("Nobody has just forfeited; withdraw players with d on the Players tab.")
        yield from self.screen.perform("entries.withdraw", *self._no_shows(match))

    def do_clear(self) -> Flow:
        self._arrive()
        return self._typed(None)

    def _postpones(self) -> bool:
        """Whether a game that is put off is played on another day, rather than counted as a draw for now."""
        return not self.schedule.put_off.counts_as_a_draw or self._postpones_by_date()

    def _postpones_by_date(self) -> bool:
        return is_season(self.section) and self.schedule.predetermined

    def do_schedule(self) -> Flow:
        match = self._whole_match()
        is_played = match.done and not match.is_adjourned and is_season(self.section)
        return self.screen.ask_and_perform("rounds.played" if is_played else "rounds.schedule")

    def do_adjourn(self) -> Flow:
        if self._postpones_by_date():
            return postponing.postpone(self.screen, self.subject(Subject.MATCH))
        return self._typed(write(ADJOURNED))

    def do_end_early(self) -> Flow:
        return self._entered("end")

    def do_through(self) -> Flow:
        match = results.playable(self.section, self.match.id)
        key = yield NextKey("Who goes on?", dict(zip("10", map(self.event.name, match.players), strict=True)))
        if key is None:
            raise Refusal("Nothing was entered; after t comes 1 or 0.")
        number = match.players["10".index(key)]
        yield from self._enter(self.screen.operation("rounds.through", self.match.id, player=number))

    def do_editor(self) -> Flow:
        section, match = self.section, self._playable()
        self._arrive()
        like, entered = examples(self.stage.conventions, match.terms.games, match.terms.length), write(match.result)
        if match.terms.boards:
            like, entered = team_results.examples(match), team_results.as_typed(match)
        hint = f"From {section.name(match.first)}'s side: {like}. Empty clears it."
        title = f"{results.where(section, match)}: {results.versus(section, match)}"
        form = Form(title, [Field("result", "Result", WORDS, hint)], {"result": entered}, ["result"])
        return until_accepted(form, lambda texts: self._from_the_editor(texts["result"].strip()))

    def _from_the_editor(self, text: str) -> Flow:
        try:
            return (yield from self._typed(text or None))
        except MayBeOnTime as short:
            is_one_score = not re.search("[,;]", text)
            with suppress(Escaped):
                if is_one_score and (yield Confirm(short.question, weighty=True)):
                    return (yield from self._typed(f"{text}t"))
            raise

    def do_start(self) -> Flow:
        id = self._whole_match().id
        yield from self.screen.perform("rounds.start", id)
        if matches_now(self.section)[id].started:
            ready = (at for at, match in enumerate(self.grid.table.rows) if match.state == "ready" and match.board)
            self.go(next(ready, self.grid.at))

    def subject(self, kind: Subject) -> int:
        return self._whole_match().id

    def is_held(self) -> bool:
        appointment = self._whole_match().appointment
        return bool(appointment and appointment.held)

    def do_hold(self) -> Flow:
        action = "rounds.release" if self.is_held() else "rounds.hold"
        yield from self.screen.perform(action, self.subject(Subject.MATCH))
        self._arrive()

    def do_chess960(self) -> Flow:
        from domain.rounds import positions
        from tui.dialogs.board import Board

        section, match = self.section, results.playable(self.section, self.match.id)
        if not match.terms.chess960:
            raise Refusal("This match is not Chess960, which both players must wish for.")
        games_played = len(match.result.played(0)) if match.result and match.was_played else 0
        game = min(match.terms.games, games_played + 1)
        white, black = map(section.name, match.sides(game - 1))
        by_lot = partial(positions.position_by_lot, section, match.id, game)
        number = yield Board(
            f"Chess960, game {game}: {white} v {black}",
            {"White": white, "Black": black},
            match.positions.get(game),
            by_lot,
        )
        yield from self.screen.perform("rounds.chess960", match.id, position=str(number), game=game)

    # Repairs

    def do_repair(self) -> Flow:
        from tui.rounds import repairs

        yield from repairs.repair(self.screen, self._whole_match())
        self._arrive()

    def do_loose(self) -> Flow:
        from tui.rounds import repairs

        yield from repairs.pair_loose(self.screen, self.match.round)
        self._arrive()
