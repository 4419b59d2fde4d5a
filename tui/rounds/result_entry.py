"""Saving a result from the Matches tab: on the match that the organiser saw, and then on to the next."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.model.bracket import all_matches
from domain.model.event import Event
from domain.model.facts.base import after
from domain.model.match import Match
from domain.model.notation import MARKS, PLAIN, read, typed, write
from domain.model.progress import unfinished_anywhere
from domain.model.results import SINGLE
from domain.rounds import result_words, results
from domain.rounds.settle import labelled
from reports import wording
from tui.event_view import EventView
from tui.flow import Dialog, Flow
from tui.rounds import next_step
from tui.rounds.match_list import MatchList
from tui.rounds.written_results import MeantResult, Written, WrittenResults, draw_key_as_mark, is_by_legs


class EnteringResults(MatchList):
    def __init__(self, screen: EventView, number: int) -> None:
        super().__init__(screen, number)
        self._written = WrittenResults(self)
        #: The match of the last result entered here, if that was a forfeit.
        self._forfeited: int | None = None
        #: The matches whose finished result was changed or cleared here.
        self._corrected: set[int] = set()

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
                has = result_words.told(section, match, match.result)
                gets = result_words.told(section, match, new.result if new else None)
                said = f"{results.where(section, match)} already has a result: {has}. Change it to: {gets}?"
                change += labelled(section, asking("has a result", said, match.result))
            # Enter may follow a written result by habit, and must not answer a question that nobody has read.
            is_written = bool(self._written.latest and len(self._written.latest.text) > 1)
            questions = [replace(question, weighty=question.weighty or is_written) for question in change.questions]
            return replace(change, questions=questions)

        could_be_drawn = next_step.flight_to_draw(self.section) is not None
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
        if not self.screen.is_for_a_helper:
            self._say_what_is_next(entered, could_be_drawn)
        return change

    def _say_what_is_next(self, entered: Match, could_be_drawn: bool) -> None:
        if self._forfeited:
            absent = listing(map(self.event.name, self._no_shows(entered)))
            self.screen.say(self.screen.message, f"x withdraws {absent}.")
        flight = None if could_be_drawn else next_step.flight_to_draw(self.section)
        if flight and unfinished_anywhere(self.section):
            self.screen.say(self.screen.message, f"The {flight.noun} can start; n draws it.")

    def _save(self, operation: Callable[[Event], Change]) -> Flow:
        """Saves a result. If it reverses a bracket's match after later ones were played, it asks who played those."""
        shown = self.match
        if not (shown.seats and shown.winner) or self.screen.is_for_a_helper:
            return (yield from self.screen.act(operation))
        from tui.rounds import repairs

        return (yield from repairs.correct_the_winner(self.screen, shown, operation))

    def _no_shows(self, match: Match) -> list[int]:
        """Who lost a match by not coming, and has not withdrawn. One board's forfeit says nothing of its team."""
        absent = match.losers if match.is_forfeit and not match.of_teams else []
        return [number for number in absent if self.section.latest_entry(number).left is None]

    def _next_to_enter(self, later: Sequence[Match], seen: Match) -> Match | None:
        """The match that the cursor goes on to after `seen`. `later` has the rows that stood below that one."""
        section = self.section
        current = self._rows(section)
        candidates = (
            current[match.id] for group in (later, self.grid.table.rows) for match in group if match.id in current
        )
        # A team match that is played ahead of its date has its boards entered one after another all the same.
        same_boards = self.event.board_ids.get(seen.of_teams.match, ()) if seen.of_teams else ()
        still_open = [
            match for match in candidates if self._takes_a_key(match) and (match.id in same_boards or not match.waiting)
        ]
        # A match that this very result made ready cannot be the next to finish.
        onward = min(still_open, key=lambda match: match.round > seen.round, default=None)
        onward = onward or self.schedule.onward(self.stage, self.round)
        if not onward and self.stage.is_play_off:
            onward = next((match for match in unfinished_anywhere(section) if not match.waiting), None)
        return onward

    def _advance(self, later: Sequence[Match], seen: Match) -> None:
        section, onward = self.section, self._next_to_enter(later, seen)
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
        """Saves a result that is seen from the left of the row. The team tab turns it round where need be."""
        return self._entered(text)

    def _entered(self, text: str | None) -> Flow:
        return self._enter(self.screen.operation("rounds.result", entered=[(self.match.id, text)]))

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
        """Whether a match's result may be written game by game, with commas between."""
        may_be_played_on = self.schedule.needs_winner and self.stage.conventions.draws
        return match.terms.games > 1 or self.section.has_teams or may_be_played_on

    def has_legs(self, match: Match) -> bool:
        return wording.is_duplicate(self.stage) and match.terms.length == 1

    def heading_of(self, match: Match) -> str:
        return results.versus(self.section, match)

    def read(self, match: Match, text: str) -> MeantResult:
        """What a text means as a result of the match, or of its next game. Any other text is refused."""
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
        """Names the keys that would still add to the result just saved, although the cursor has gone on."""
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
