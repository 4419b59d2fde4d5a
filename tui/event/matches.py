"""The Matches tab: one key enters a result."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from domain import chess960
from domain.bracket import all_matches
from domain.change import Change
from domain.event import Event, Match
from domain.fields import WORDS, Field
from domain.formats import format_of
from domain.operations import players, results
from domain.progress import current_round, unfinished
from domain.refusal import Refusal
from domain.results import DRAW, LOSS, WIN, examples
from domain.text import begins, listing
from reports import pairings, wording
from reports.table import Table
from tui.desk import until_accepted
from tui.dialogs.board import Board
from tui.dialogs.form import Form
from tui.dialogs.prompts import NextKey
from tui.event import next_step, repairs
from tui.event.tab import EventTab
from tui.flow import Flow
from tui.lines import Line

if TYPE_CHECKING:
    from tui.event.screen import EventScreen


class MatchesTab(EventTab):
    title = scope = "Matches"
    empty = "Nothing is paired yet. Press n when the players are in."

    def __init__(self, screen: "EventScreen") -> None:
        super().__init__(screen)
        self.round, self.only_missing = 1, False
        #: The match under the cursor, as it was when the cursor got there.
        self._seen: Match | None = None
        self._no_shows: list[int] = []
        self._all: list[Match] = []

    def identify(self, row: Match) -> object:
        return row.id

    def version(self) -> object:
        return self.screen.file.version, self.round, self.only_missing

    def table(self) -> Table:
        event = self.event
        self.round = max(1, min(self.round, event.paired))
        self._all = pairings.by_state(event) if event.has_bracket else event.round(self.round)
        # The cursor's row stays even if another desk finishes it, so that the cursor does not move.
        kept = self._seen and self._seen.id
        shown = [match for match in self._all if not match.done or match.id == kept] if self.only_missing else self._all
        return pairings.table(event, shown or self._all)

    @property
    def match(self) -> Match:
        match: Match = self.grid.chosen("Nothing is paired yet; n pairs.")
        return match

    def _arrive(self) -> None:
        self._seen = self.grid.row

    def move(self, key: str) -> bool:
        moved = super().move(key)
        if moved:
            self._arrive()
        return moved

    def go(self, at: int) -> None:
        self.grid.at = min(at, max(0, len(self.grid.table.rows) - 1))
        self._arrive()

    def go_to_match(self, id: int) -> None:
        if id in self.event.matches:
            self._seen = self.event.matches[id]
            self.round, self._built = self._seen.round, None
            self.sync()
            self.grid.go_to(id)
        self._arrive()

    def go_to_first_open(self) -> None:
        event = self.event
        self._show_round(event.paired if format_of(event).swiss else current_round(event))

    def _show_round(self, round: int) -> None:
        self.round = round
        self.sync()
        self.go(next((at for at, match in enumerate(self.grid.table.rows) if not match.done), 0))

    def hits(self, query: str) -> Iterator[int]:
        rows = self.grid.table.rows

        def order(at: int) -> tuple[bool, bool]:
            return not any(begins(query, name) for name in self.found_by(rows[at])[1]), rows[at].done

        return iter(sorted(super().hits(query), key=order))

    def found_by(self, row: Match) -> tuple[int | None, list[str]]:
        return row.board, [self.event.name(number) for number in row.players]

    def is_faint(self, row: Match) -> bool:
        return row.waiting or (row.done and (row.is_bye or bool(row.flight)))

    def corner(self) -> str:
        real = [match for match in self._all if not match.is_bye]
        if self.event.has_bracket:
            states = [match.state for match in real]
            return f"{states.count('playing')} playing, {states.count('ready')} ready"
        done = sum([match.done for match in real])
        tally = f"{len(real) - done} missing" if self.only_missing else f"{done}/{len(real)} in"
        return f"‹ round {self.round} ›  {tally}" if real else ""

    def body(self, room: int, height: int) -> list[Line]:
        terms = wording.conventions(self.event.setup)
        if not terms or not self._all or height < 12 or self.event.has_bracket:
            return super().body(room, height)
        lines = super().body(room, height - 1)
        return [*lines, *[[]] * (height - 1 - len(lines)), [(f"   {terms}", "faint")]]

    def strip(self, room: int, height: int) -> list[Line]:
        match = self.grid.row
        lines = self.histories(match.players, room, height, match.id) if match else []
        if match and match.positions:
            told = [f"game {game}: {n} {chess960.position(n)}" for game, n in sorted(match.positions.items())]
            lines = [[(f" Chess960, {', '.join(told)}", "accent")], *lines]
        return lines

    def footer(self) -> list[str]:
        match = self.grid.row
        waiting = any(not one.done for one in self._all)
        special = ["chess960"] * bool(match and match.chess960) + ["gammon"] * bool(match and match.length == 1)
        entry = [
            "left_won",
            "right_won",
            "drawn",
            *special,
            *["start", "editor"] * self.event.has_bracket,
            "forfeit",
            "find",
            "undo",
        ]
        return entry if waiting else ["next", "standings", "print", "undo", "earlier", "editor"]

    def refusal(self, action: str) -> str:
        setup, knockout = self.event.setup, format_of(self.event).knockout
        reasons = {
            "drawn": (not setup.draws, "A draw is impossible in this event."),
            "gammon": (not setup.gammon or knockout or setup.length > 1, "Gammons do not change a result here."),
            "backgammon": (not setup.backgammon or knockout or setup.length > 1, "Backgammons do not count here."),
            "chess960": (not setup.chess960, "Chess960 is not on offer in this event."),
            "end_early": (not setup.tempos and setup.games == 1, "Matches here are not played game by game."),
            "loose": (knockout, "A latecomer to a knockout takes a bye line when entered."),
            **dict.fromkeys(("earlier", "later"), (knockout, "A knockout lists all its matches together.")),
        }
        applies, why = reasons.get(action, (False, ""))
        return why if applies else ""

    # Results

    def _enter(self, operation: Callable[[Event, int], Change]) -> Flow:
        shown = self.match
        seen = self._seen if self._seen and self._seen.id == shown.id and not self._seen.waiting else shown
        later = self.grid.table.rows[self.grid.at + 1 :]

        def guarded(event: Event) -> Change:
            """Never lets a key fall on a result, or on players, that the organiser has not seen."""
            match = results.match_by_id(event, shown.id)
            if match.players != seen.players:
                self._seen = match
                raise Refusal("This pairing has changed; look at it again.")
            change = operation(event, shown.id)
            if change.facts and match.result not in (seen.result, None):
                has, gets = (results.told(event, match, result) for result in (match.result, change.facts[0].result))
                already = f"{results.where(event, match)} already has a result: {has}."
                change += Change(questions=[already, f"Change it to: {gets}?"])
            return change

        change = yield from self.screen.act(guarded)
        if change and all_matches(self.event)[shown.id].done:
            self._advance(later, seen)
        else:
            self.go_to_match(shown.id)
        return change

    def _advance(self, later: Sequence[Match], seen: Match) -> None:
        event = self.event
        current = all_matches(event)
        candidates = (match for group in (later, self._all) for match in group if match.id in current)
        open_ones = [match for match in candidates if current[match.id].state in ("ready", "playing")]
        # A match that this very result made ready cannot be the next to finish.
        onward = min(open_ones, key=lambda match: match.round > seen.round, default=None)
        if onward is None and not event.has_bracket:
            onward = min(unfinished(event), key=lambda m: (m.round < self.round, m.round, m.board), default=None)
            onward = None if format_of(event).swiss and onward and onward.round < self.round else onward
        if onward and (self.only_missing or onward.round != self.round):
            self.go_to_match(onward.id)
        elif onward:
            self.grid.go_to(onward.id)
            self._arrive()
        else:
            # With nowhere to go, one key too many must ask before it changes the last result.
            self._seen = seen
            if not unfinished(event):
                self.screen.say(self.screen.message, f"All results are in; n to {next_step.label(event)}.")

    def _game(self, outcome: int) -> Flow:
        return self._enter(lambda event, id: results.next_game(event, id, outcome))

    def _typed(self, text: str | None) -> Flow:
        return self._enter(lambda event, id: results.set_result(event, id, text))

    def do_left_won(self) -> Flow:
        return self._game(WIN)

    def do_right_won(self) -> Flow:
        return self._game(LOSS)

    def do_drawn(self) -> Flow:
        return self._game(DRAW)

    def _won_by(self, how: str, suffix: str, neither: str = "") -> Flow:
        match = results.playable(self.event, self.match.id)
        names = dict(zip("10", map(self.event.name, match.players), strict=True))
        key = yield NextKey(f"Who won by {how}?", names | ({"5": neither} if neither else {}))
        if key is None:
            raise Refusal(f"Nothing was entered; after the key for {how} comes 1 or 0.")
        if (yield from self._typed({"1": "1-0", "0": "0-1", "5": "0-0"}[key] + suffix)):
            return [number for side, number in zip("10", match.players, strict=True) if side != key]
        return []

    def do_gammon(self) -> Flow:
        return self._won_by(self.event.setup.gammon_name, "g")

    def do_backgammon(self) -> Flow:
        return self._won_by("backgammon", "bg")

    def do_forfeit(self) -> Flow:
        self._no_shows = yield from self._won_by("forfeit", "f", "neither came")
        if self._no_shows:
            self.screen.say(self.screen.message, f"x withdraws {listing(map(self.event.name, self._no_shows))}.")

    def do_no_show(self) -> Flow:
        numbers, self._no_shows = self._no_shows, []
        if not numbers:
            raise Refusal("Nobody has just forfeited; withdraw players with d on the Players tab.")
        yield from self.screen.act(lambda event: players.withdraw_all(event, numbers))

    def do_clear(self) -> Flow:
        self._arrive()
        return self._typed(None)

    def do_end_early(self) -> Flow:
        return self._enter(results.end_early)

    def do_editor(self) -> Flow:
        event, match = self.event, results.playable(self.event, self.match.id)
        self._arrive()
        like = examples(event.setup, match.games, match.length)
        hint = f"From {event.name(match.first)}'s side: {like}. Empty clears it."
        title = f"{results.where(event, match)}: {' v '.join(map(event.name, match.players))}"
        form = Form(title, [Field("result", "Result", WORDS, hint)], {"result": match.result or ""}, ["result"])
        return until_accepted(form, lambda typed: self._typed(typed["result"].strip() or None))

    def do_start(self) -> Flow:
        id = self.match.id
        yield from self.screen.act(lambda event: results.start(event, id))
        if self.event.matches[id].started:
            ready = (at for at, match in enumerate(self.grid.table.rows) if match.state == "ready" and match.board)
            self.go(next(ready, self.grid.at))

    def do_chess960(self) -> Flow:
        event, match = self.event, results.playable(self.event, self.match.id)
        if not match.chess960:
            raise Refusal("This match is not Chess960, which both players must wish for.")
        game = min(match.games, 1 + len(match.outcome.played(0)) if match.outcome else 1)
        names = dict(zip(("White", "Black"), map(event.name, match.players[:: 1 if game % 2 else -1]), strict=True))
        title = f"Chess960, game {game}: {names['White']} v {names['Black']}"
        number = yield Board(
            title, names, match.positions.get(game), lambda draw: results.position_by_lot(event, match.id, game, draw)
        )
        yield from self.screen.act(lambda state: results.set_position(state, match.id, game, number))

    # The round

    def do_missing(self) -> None:
        self.only_missing, self._seen = not self.only_missing, None
        self._show_round(self.round)
        self.screen.say("Only the missing results show; v shows all." if self.only_missing else "All matches show.")

    def _turn(self, step: int) -> None:
        if not 1 <= self.round + step <= self.event.paired:
            raise Refusal("This is the first round." if step < 0 else f"Round {self.event.paired + 1} is not paired.")
        self._show_round(self.round + step)

    def do_earlier(self) -> None:
        self._turn(-1)

    def do_later(self) -> None:
        self._turn(1)

    def do_repair(self) -> Flow:
        yield from repairs.repair(self.screen, self.match)
        self._arrive()

    def do_loose(self) -> Flow:
        yield from repairs.pair_loose(self.screen, self.match.round)
        self._arrive()
