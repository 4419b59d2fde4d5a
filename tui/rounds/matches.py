"""The Matches tab: one key enters a result."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from desk.action import Subject
from domain.basics.change import Change, asking
from domain.basics.fields import WORDS, Field
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.hall.calls import matches_now
from domain.model import team_results
from domain.model.bracket import all_matches
from domain.model.event import Event
from domain.model.facts.base import after
from domain.model.match import Match
from domain.model.notation import MARKS, PLAIN, MayBeOnTime, examples, read, typed, write
from domain.model.progress import unfinished_anywhere
from domain.model.results import ADJOURNED, DRAW, LOSS, SINGLE, WIN
from domain.model.season import is_season
from domain.rounds import result_words, results
from domain.rounds.settle import labelled
from reports import wording
from reports.render.cells import fit
from tui.dialogs.choices import Confirm
from tui.dialogs.form import Form
from tui.dialogs.prompts import NextKey
from tui.event_view import EventView
from tui.file_screen import until_accepted
from tui.flow import Dialog, Escaped, Flow
from tui.keys import KEYS, Key, Part
from tui.rounds import next_step, postponing
from tui.rounds.match_list import MatchList
from tui.rounds.written_results import MeantResult, Written, WrittenResults, draw_key_as_mark, is_by_legs

#: The actions that need a match that can still change.
_ON_A_MATCH = (*(key.name for key in KEYS["Matches"] if key.part is Part.ROW), "loose")


class MatchesTab(MatchList):
    def __init__(self, screen: EventView, number: int) -> None:
        super().__init__(screen, number)
        self._written = WrittenResults(self)
        #: The match of the last result entered here, if that was a forfeit.
        self._forfeited: int | None = None
        #: The matches whose finished result was changed or cleared here.
        self._corrected: set[int] = set()

    def sides(self) -> tuple[str, str]:
        """What the footer calls them. Where White is not always on the left, their names say more."""
        match = self.grid.row
        if not self.stage.conventions.colours or match is None or len(match.players) < 2:
            return "left", "right"
        if match.terms.games == 1 and not self.section.has_teams:
            return "White", "Black"
        left, right = (fit(self.event.short_name(number), 10).rstrip() for number in match.players)
        return left, right

    def footer(self) -> list[str]:
        match = self.grid.row
        if all(one.done for one in self._all):
            return ["next", "standings", "print", "undo", "earlier", "editor"]
        special = ["chess960"] if match.terms.chess960 else []
        if self.schedule.needs_winner and match.result and match.result.is_level:
            special.append("through")
        postpone = [] if self.schedule.put_off.counts_as_a_draw else ["adjourn"]
        one_by_one = [] if self.schedule.has_common_rounds else ["start", "editor"]
        if match.waiting and wording.not_before(self.section, match) and not is_season(self.section):
            return ["hold", "schedule", "left_won", "right_won", "drawn", "find", "undo"]
        return ["left_won", "right_won", "drawn", *special, "gammon", *postpone, *one_by_one, "forfeit", "find", "undo"]

    def refusal(self, action: str) -> str:
        if action in ("loose", "repair") and self.stage is not self.section.current and self.stage.seating:
            return f"The {self.section.current.noun} is paired, so only results can change here."
        if action in ("earlier", "later") and len(self.section.begun) == 1:
            return wording.why_no_rounds(self.stage) or ""
        own, margins = self.stage.conventions, wording.margins_count(self.stage)
        reasons = {
            "drawn": (own.draws, f"A draw is impossible in this {self.section.noun}."),
            "gammon": (margins, "Gammons do not change a result here."),
            "backgammon": (margins and own.backgammon, "Backgammons do not count here."),
            "chess960": (own.chess960, f"Chess960 is not on offer in this {self.section.noun}."),
            "through": (self.schedule.needs_winner and own.draws, "Nobody is named to go on from a match here."),
            "adjourn": (
                not self.schedule.put_off.counts_as_a_draw
                or self._postpones_by_date()
                or (own.colours and own.games == 1 and not own.tempos and not self.schedule.needs_winner),
                "Only a single game that may be drawn is put off; h holds a match.",
            ),
            "end_early": (own.tempos or own.games > 1, "Matches here are not played game by game."),
        }
        applies, why_not = reasons.get(action, (True, ""))
        return "" if applies else why_not

    def is_of_use(self, action: str) -> bool:
        if action == "no_show":
            return self._forfeited is not None
        if self.grid.row is None or self.section.closing:
            return action not in _ON_A_MATCH and (action != "missing" or self.grid.row is not None)
        row, match = self.match, results.match_by_id(self.section, self.match.id)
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
            is_postponed = self._postpones_by_date() or not self.schedule.put_off.counts_as_a_draw
            return "Postpone it" if is_postponed else "Adjourn it, as a draw for now"
        if key.name == "schedule" and self.match.done and not self.match.is_adjourned:
            return "Say on which day it was played"
        return f"Won by {self.section.conventions.gammon_name}; then 1 or 0" if key.name == "gammon" else ""

    def row_title(self) -> str:
        row = self.grid.row
        return f"{results.where(self.section, row)}: {results.versus(self.section, row)}".rstrip(": ") if row else ""

    # Results

    def _as_seen(self) -> Match:
        """The cursor's match, as it was when the cursor got there."""
        shown, seen = self.match, self._seen
        return seen if seen and seen.id == shown.id and len(seen.players) == 2 else shown

    def _enter(self, operation: Callable[[Event], Change]) -> Flow:
        shown, seen = self.match, self._as_seen()
        later = self.grid.table.rows[self.grid.at + 1 :]

        def guarded(event: Event) -> Change:
            """Never lets a key fall on a result, or on players, that the organiser has not seen."""
            section = event.section(self.number)
            match = self._rows(section).get(shown.id)
            if match is None or match.players != seen.players:
                self._seen = match
                raise Refusal("This pairing has changed; look at it again.")
            change = operation(event)
            if change.facts and match.result not in (seen.result, None):
                new = self._rows(after(section, change.facts)).get(shown.id)
                has, gets = (
                    result_words.told(section, match, result) for result in (match.result, new.result if new else None)
                )
                said = f"{results.where(section, match)} already has a result: {has}. Change it to: {gets}?"
                change += labelled(section, asking("has a result", said, match.result))
            # Enter may follow a written result by habit, and must not answer a question that nobody has read.
            is_written = bool(self._written.latest and len(self._written.latest.text) > 1)
            return replace(
                change, questions=[replace(one, weighty=one.weighty or is_written) for one in change.questions]
            )

        change = yield from self._save(guarded)
        if change and seen.done:
            self._corrected.add(shown.id)
        entered = self._rows(self.section)[shown.id]
        self._forfeited = shown.id if change and self._no_shows(entered) else None
        if not (change and entered.done):
            self.go_to_match(shown.id)
        elif shown.id in self._corrected:
            # The next slip to correct is found from here. One key too many must ask before it changes this one again.
            self._seen = seen
        else:
            self._advance(later, seen)
        if self._forfeited and not self.screen.is_for_a_helper:
            self.screen.say(self.screen.message, f"x withdraws {listing(map(self.event.name, entered.losers))}.")
        return change

    def _save(self, operation: Callable[[Event], Change]) -> Flow:
        """Saves a result. If it reverses a bracket's match after later ones were played, it asks who played those."""
        shown = self.match
        if not (shown.seats and shown.winner) or self.screen.is_for_a_helper:
            return (yield from self.screen.act(operation))
        from tui.rounds import repairs

        return (yield from repairs.correct_the_winner(self.screen, shown, operation))

    def _no_shows(self, match: Match) -> list[int]:
        """Who lost a match by not coming. A single board's forfeit does not speak against its team."""
        return match.losers if match.is_forfeit and not match.of_teams else []

    def _advance(self, later: Sequence[Match], seen: Match) -> None:
        section = self.section
        current = self._rows(section)
        candidates = (
            current[match.id] for group in (later, self.grid.table.rows) for match in group if match.id in current
        )
        # A team match that is played ahead of its date has its boards entered one after another all the same.
        goes_on = self.event.board_ids.get(seen.of_teams.match, ()) if seen.of_teams else ()
        open_ones = [
            match for match in candidates if self._takes_a_key(match) and (match.id in goes_on or not match.waiting)
        ]
        # A match that this very result made ready cannot be the next to finish.
        onward = min(open_ones, key=lambda match: match.round > seen.round, default=None)
        onward = onward or self.schedule.onward(self.stage, self.round)
        if not onward and self.stage.is_play_off:
            onward = next((match for match in unfinished_anywhere(section) if not match.waiting), None)
        if onward and (self.only_missing or onward.round != self.round or onward.id not in all_matches(self.stage)):
            self.go_to_match(onward.id)
        elif onward:
            self.grid.go_to(onward.id)
            self._arrive()
        else:
            # With nowhere to go, one key too many must ask before it changes the last result.
            self._seen = seen
            if not unfinished_anywhere(section):
                onward_key = "" if self.screen.is_for_a_helper else f"; n to {next_step.label(section)}"
                self.screen.say(self.screen.message, f"All results are in{onward_key}.")

    def _game(self, outcome: int) -> Flow:
        return self._entered(f"+{MARKS[outcome]}")

    def _one_key(self, outcome: int, suffix: str = "", result: str = "") -> Flow:
        """Saves the result of one key, and remembers the key, since more of a written result may follow it."""
        written = self._start_of_writing(MARKS[outcome], suffix)
        self._written.began(written)
        return self.save(written, MeantResult(written.match.id, (result or PLAIN[outcome]) + suffix))

    def _typed(self, text: str | None) -> Flow:
        return self._entered(text)

    def _entered(self, text: str | None) -> Flow:
        return self._enter(self.screen.operation("rounds.result", entered=[(self.match.id, text)]))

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

    def _postpones_by_date(self) -> bool:
        return is_season(self.section) and self.schedule.predetermined

    def do_schedule(self) -> Flow:
        match = results.match_by_id(self.section, self.match.id)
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
        id = results.match_by_id(self.section, self.match.id).id
        yield from self.screen.perform("rounds.start", id)
        if matches_now(self.section)[id].started:
            ready = (at for at, match in enumerate(self.grid.table.rows) if match.state == "ready" and match.board)
            self.go(next(ready, self.grid.at))

    def subject(self, kind: Subject) -> int:
        return results.match_by_id(self.section, self.match.id).id

    def is_held(self) -> bool:
        own = results.match_by_id(self.section, self.match.id).appointment
        return bool(own and own.held)

    def do_hold(self) -> Flow:
        yield from self.screen.perform(
            "rounds.release" if self.is_held() else "rounds.hold", self.subject(Subject.MATCH)
        )
        self._arrive()

    def do_chess960(self) -> Flow:
        from domain.rounds import positions
        from tui.dialogs.board import Board

        section, match = self.section, results.playable(self.section, self.match.id)
        if not match.terms.chess960:
            raise Refusal("This match is not Chess960, which both players must wish for.")
        game = min(match.terms.games, 1 + (len(match.result.played(0)) if match.result and match.was_played else 0))
        white, black = map(section.name, match.sides(game - 1))
        by_lot = partial(positions.position_by_lot, section, match.id, game)
        number = yield Board(
            f"Chess960, game {game}: {white} v {black}",
            {"White": white, "Black": black},
            match.positions.get(game),
            by_lot,
        )
        yield from self.screen.perform("rounds.chess960", match.id, position=str(number), game=game)

    # Results as they are written

    def _start_of_writing(self, text: str, suffix: str = "") -> Written:
        return Written(self._as_seen(), text, suffix)

    def _begins_a_score(self, key: str, row: Match) -> bool:
        """Whether the key is no result by itself here, and has no other use."""
        if key in ("1", "0", "5", "½"):
            is_impossible = key in ("5", "½") and not self.stage.conventions.draws
            return bool(row.terms.boards) or (is_impossible and row.terms.length > 1)
        return key in tuple("234678-") or (key == "9" and not self.stage.conventions.chess960)

    def claim(self, key: str, dialog: Dialog | None) -> Flow | None:
        if flow := self._written.follow(key, dialog):
            return flow
        if dialog is None and self.grid.row and not self.has_slipped and self._begins_a_score(key, self.grid.row):
            return self._written.begin(self._start_of_writing(key))
        return None

    def is_listed_by_game(self, match: Match) -> bool:
        """Whether its result may be written as several, with commas between."""
        may_be_played_on = self.schedule.needs_winner and self.stage.conventions.draws
        return match.terms.games > 1 or self.section.has_teams or may_be_played_on

    def has_legs(self, match: Match) -> bool:
        return wording.is_duplicate(self.stage) and match.terms.length == 1

    def heading_of(self, match: Match) -> str:
        return results.versus(self.section, match)

    def read(self, match: Match, text: str) -> MeantResult:
        """Raises a refusal unless the text is a result of the match, or of its next game."""
        if self.has_legs(match) and is_by_legs(text):
            return MeantResult(match.id, self._in_stored_form(match, text))
        if not self.is_listed_by_game(match):
            text = re.sub(r"(?<=[01])[.,]0", "", text.replace("0,5", "0.5"))
        if match.terms.length == 1:
            text = draw_key_as_mark(text)
        return MeantResult(match.id, self._in_stored_form(match, text))

    def _in_stored_form(self, match: Match, text: str) -> str:
        with suppress(Refusal):
            if (game := typed(text, self.stage.conventions, 1, match.terms.length)) in SINGLE and "," not in text:
                return write(game)
        return write(results.stored_form(self.stage, results.playable(self.section, match.id), text))

    def save(self, written: Written, reading: MeantResult) -> Flow:
        if written.saved != reading:
            self.take_back(written)
            self._stand_on(reading.match)
            if reading.match == written.match.id:
                self._seen = written.match
            if reading.result in PLAIN:
                change = yield from self._game(PLAIN.index(reading.result))
            else:
                change = yield from self._typed(reading.result)
            if change is None:
                return None
            written.saved, written.entry = reading, len(self.screen.file.journal.entries) if change.facts else None
        self._say_what_may_follow(written)
        return self._start_of_writing("")

    def _say_what_may_follow(self, written: Written) -> None:
        """The cursor has gone on, but these keys would still belong to the result that it has left."""
        if re.fullmatch("(1-0|0-1)", written.text) and not written.suffix:
            keys = [key for key in ("f", "g", "t", "1") if self._written.would_go_on(key)]
            keys += ["a comma"] if self.has_legs(written.match) else []
            self.screen.say(self.screen.message, f"{listing(keys, 'or')} would add to it; space ends it.")
        elif short := self._written.short_score_after_a_win():
            self.screen.say(self.screen.message, f"t would make it a win, and {short} in the next match.")

    def take_back(self, written: Written) -> None:
        file = self.screen.file
        while written.entry and (file.journal.to_undo(file.desk) or 0) >= written.entry:
            file.undo()
            self._stand_on(written.match.id)
            self.screen.say()
        written.saved = written.entry = None

    def do_find(self) -> Flow:
        """The keys `1` `/` `2` are also how a draw begins, so the search says what they have done."""
        written = self._written.latest
        if not (written and written.saved and written.text == "1/" and self.stage.conventions.draws):
            return super().do_find()
        saved = result_words.told(self.section, written.match, read(written.saved.result))
        return self.find(f"Saved: {saved}. If it was a draw, go on to type 1/2-1/2.")

    # Repairs

    def do_repair(self) -> Flow:
        from tui.rounds import repairs

        yield from repairs.repair(self.screen, results.match_by_id(self.section, self.match.id))
        self._arrive()

    def do_loose(self) -> Flow:
        from tui.rounds import repairs

        yield from repairs.pair_loose(self.screen, self.match.round)
        self._arrive()
