"""Results typed as they are written on a slip, such as `1-0`, `½-½`, `0.5`, `7-3`, `3-2t`, `2-0,0-1` or `1-0f`.

A result key saves at once, and the cursor goes on. The keys after it may turn out to be the rest of a written result.
They then belong to the same match, and what the first key saved is taken back if it differs.
Nothing here depends on how fast the keys come.
"""

import re
from contextlib import suppress
from typing import Protocol

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.model.match import Match
from domain.model.notation import MayBeOnTime
from tui.dialogs.choices import Confirm
from tui.flow import Answer, Dialog, Escaped, Flow
from tui.lines import Line, paragraph

_DASHES = ("-", "–")
_DIGITS = tuple("0123456789½")
#: After a whole written result, these keys only end it.
_ENDINGS = ("enter", " ", ",", ";")
#: The keys that say that a match ended on time.
_ON_TIME = ("y", "t")
_SIDE = r"([0-9½]+|1/2|[01][.,][05])"
#: Texts whose last key has a meaning of its own too, as `/` has in `1/2`. It keeps that until a further key decides.
_MAY_GO_ON = re.compile(rf"1/2?|{_SIDE} ?:|[01],|.*[01]\.|.*[-:].*[01]b")
#: Texts that can only be the beginning of a written result.
_MUST_GO_ON = re.compile(rf"{_SIDE} ?([-–]|:[0-9½])|1\.5")
_ENDS_IN_A_LONG_NUMBER = "[0-9]+[-–:][0-9]{2}|[0-9]+[-–:][0-9]+, ?[0-9]+[-–:][0-9]{2,3}"
#: From this match length on, two digits in a row are more likely a score than two results.
_TWO_DIGIT_LENGTH = 10
_LONGEST = 80
#: The mark that shows where enter or a space has ended something that is no result.
_ENDED = "?"


def draw_key_as_mark(text: str) -> str:
    """The text with `½` for each `5` that stands alone, since that is the key for a draw."""
    return re.sub(r"(?<![0-9.])5(?![0-9½])", "½", text)


def is_by_legs(text: str) -> bool:
    """Whether the text begins like the legs of a duplicate game, with a score and a comma."""
    return re.match("[0-9]+ ?[-–:] ?[0-9]+,", text) is not None


class MeantResult(Struct, frozen=True):
    """What a written result means."""

    #: The id of the match, or of the board, that the result is for.
    match: int
    result: str


class Written(Struct):
    """The keys that have been pressed for one match."""

    #: The match as the organiser last saw it.
    match: Match
    text: str
    #: The `g`, `bg` or `f` that was pressed before the result.
    suffix: str = ""
    saved: MeantResult | None = None
    #: The number of the journal entry that saved the result. None if the match had that result already.
    entry: int | None = None


class Desk(Protocol):
    """What the reading of keys asks of the Matches tab."""

    def read(self, match: Match, text: str) -> MeantResult: ...
    def save(self, written: Written, reading: MeantResult) -> Flow: ...
    def take_back(self, written: Written) -> None: ...
    def is_listed_by_game(self, match: Match) -> bool: ...
    def has_legs(self, match: Match) -> bool: ...
    def heading_of(self, match: Match) -> str: ...


class _Unfinished(Dialog):
    """The line that shows a written result until it is whole. Its answer is each next key."""

    inline = takes_typing = True

    def __init__(self, heading: str, text: str, fault: Refusal | None) -> None:
        self.heading, self.text = heading, text
        self.asks_about_time, self.fault = False, str(fault or "")
        if isinstance(fault, MayBeOnTime) and _ENDED not in text.rstrip(_ENDED):
            self.asks_about_time, self.fault = True, fault.question

    def press(self, key: str) -> Answer:
        return Answer(key)

    def draw(self, room: int, height: int) -> list[Line]:
        typed: Line = [(f" {self.text}", "key"), (" ", "caret"), (f"  for {self.heading}", "")]
        return [typed, *paragraph(self.fault, room - 1, "warn", " ")[:2]]

    def hints(self) -> list[tuple[str, str]]:
        onward = ("y t", "on time") if self.asks_about_time else ("type", "the rest of the result")
        return [onward, ("backspace", "mend"), ("esc", "enter nothing")]


class WrittenResults:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.latest: Written | None = None
        #: The result before the latest, if a digit came straight after it: it may begin `11-5` or `0-12,3-0`.
        self._previous: Written | None = None
        self._last_key = ""

    def began(self, written: Written) -> None:
        """Notes that a result key was pressed."""
        if self._last_key == "5" and self._desk.has_legs(written.match):
            # If legs follow, the key was a number and no draw, and the refusal must show it so.
            written.text = self._last_key
        self.latest = written

    def begin(self, written: Written) -> Flow:
        """Starts a written result with a key that is no result by itself, such as the 7 of `7-3`."""
        self.latest = written
        return self._finish(written)

    def follow(self, key: str, dialog: Dialog | None) -> Flow | None:
        """Sees every key first, and returns the flow that handles it. None leaves the key to its usual meaning."""
        written, self._last_key = self.latest, key
        if isinstance(dialog, _Unfinished):
            return None
        if written and len(key) == 1:
            text = written.text + key
            if self._goes_on(written, text):
                written.text = text
                return self._finish(written)
            if _MAY_GO_ON.fullmatch(text):
                written.text = text
                return None
            if key == " " and dialog is None and re.fullmatch(_SIDE, written.text):
                # The space ends the result, unless a dash follows as in `1 - 0`.
                written.text = text
                return _nothing()
            if key in _DASHES and re.fullmatch(_ENDS_IN_A_LONG_NUMBER, written.text):
                return self._part(written)
            if key in _ON_TIME and (short := self.short_score_after_a_win()):
                return self._win_and_then(written, short)
            if key == "t" and self._joined(text):
                # The second 0 of `0-10t` was taken for a result of its own.
                written.text = text
                return self._finish(written)
        is_open_ended = written and not written.suffix and not written.text.endswith(" ")
        self._previous = written if is_open_ended and key in _DIGITS else None
        self.latest = None
        is_whole = written and len(written.text) > 1 and not written.text.endswith(" ") and dialog is None
        return _nothing() if is_whole and key in _ENDINGS else None

    def would_go_on(self, key: str) -> bool:
        return self.latest is not None and self._goes_on(self.latest, self.latest.text + key)

    def short_score_after_a_win(self) -> str:
        """The `3-2t` that the latest keys may hold, since `13-2` is also the key `1` and then `3-2`. Else empty."""
        written = self.latest
        if not (written and re.fullmatch("1[0-9][-–:][0-9]", written.text)):
            return ""
        short = f"{written.text[1:]}t"
        return short if written.match.terms.length < _TWO_DIGIT_LENGTH and self._reading(written, short) else ""

    def _win_and_then(self, written: Written, text: str) -> Flow:
        written.text = "1"
        if following := (yield from self._finish(written)):
            following.text = text
            yield from self.begin(following)

    def _goes_on(self, written: Written, text: str) -> bool:
        if _MUST_GO_ON.fullmatch(text):
            return True
        if self._desk.has_legs(written.match) and re.fullmatch("(1 ?[-–:] ?0|0 ?[-–:] ?1),", text):
            return not written.suffix
        if text.endswith(",") and self._desk.is_listed_by_game(written.match):
            return not re.search("[01½][-–:]", text)
        is_decided = (
            not written.text.endswith(" ") and not _MAY_GO_ON.fullmatch(text) and text[-1] not in (*_DASHES, *_ENDINGS)
        )
        return is_decided and self._reading(written, text) is not None and not self._is_two_results(written, text)

    def _is_two_results(self, written: Written, text: str) -> bool:
        """Whether the last digit begins the next result, although it could lengthen a whole one.

        Only a score from 10 to 19 begins like a whole result. In a short match, `0-1` and `1` are two results too.
        """
        score = re.fullmatch("[0-9]+[-–:]([0-9]{2,})", text)
        is_short = written.match.terms.length < _TWO_DIGIT_LENGTH
        return score is not None and int(score[1]) not in range(12 if is_short else 10, 20)

    def _reading(self, written: Written, text: str) -> MeantResult | None:
        try:
            return self._desk.read(written.match, text + written.suffix)
        except Refusal:
            return None

    def _part(self, written: Written) -> Flow:
        """Reads `0-11` and a dash as `0-1` and the beginning of `1-0`. If `0-1` is no result, neither was meant."""
        shorter, digit = written.text[:-1], written.text[-1]
        if self._reading(written, shorter) is None:
            written.text += "-"
            self._desk.take_back(written)
            return (yield from self._finish(written))
        written.text = shorter
        if following := (yield from self._finish(written)):
            following.text, self._previous = f"{digit}-", None
            yield from self.begin(following)

    def _whole(self, written: Written) -> tuple[Written, MeantResult] | None:
        """The keys that make a result so far, and that result. None if they make none."""
        alone, previous = self._reading(written, written.text), self._previous
        if previous and (alone is None or self._tens()) and (joined := self._joined(written.text)):
            return self._join(previous, written), joined
        return (written, alone) if alone else None

    def _joined(self, text: str) -> MeantResult | None:
        """The result that the previous keys make with this text, as `1` does with `1-5`, and `0-1` with `2,3-0`."""
        previous = self._previous
        if previous is None:
            return None
        both = previous.text + text
        may_be_one = len(previous.text) == 1 or is_by_legs(both) or both.endswith("t")
        return self._reading(previous, both) if may_be_one else None

    def _join(self, previous: Written, written: Written) -> Written:
        self._desk.take_back(written)
        previous.text, self.latest, self._previous = previous.text + written.text, previous, None
        return previous

    def _as_meant(self, written: Written, alone: MeantResult) -> Flow:
        """Asks about `12-0,0-1`, whose keys are also a win by the key `1` and then the next match's `2-0,0-1`."""
        previous = self._previous
        joined = self._joined(written.text) if self._desk.has_legs(written.match) else None
        if not (previous and joined):
            return written, alone
        earlier_match, this_match = self._desk.heading_of(previous.match), self._desk.heading_of(written.match)
        question = f"Is that {joined.result} for {earlier_match}? If not, it is {alone.result} for {this_match}."
        with suppress(Escaped):
            if previous.match.id == written.match.id or (yield Confirm(question, weighty=True)):
                return self._join(previous, written), joined
        self.latest, self._previous = written, None
        return written, alone

    def _tens(self) -> Written | None:
        """The previous key, if it is more likely the first digit of a long match's score than a result."""
        previous = self._previous
        is_likely = previous and previous.text == "1" and previous.match.terms.length >= _TWO_DIGIT_LENGTH
        return previous if is_likely else None

    def _fault(self, written: Written, text: str) -> Refusal | None:
        try:
            self._desk.read(written.match, text + written.suffix)
        except Refusal as refusal:
            return refusal
        return None

    def _finish(self, written: Written) -> Flow:
        """Takes keys until they make a result, and saves it. Gives a start for the match that the cursor goes on to."""
        fault, tens = None, self._tens()
        first, digit = (tens, tens.text) if tens else (written, "")
        try:
            while not (whole := self._whole(written)):
                line = _Unfinished(self._desk.heading_of(first.match), digit + written.text, fault)
                key = yield line
                if line.asks_about_time and key == "n":
                    raise Escaped
                if line.asks_about_time and key in _ON_TIME:
                    written.text = written.text.rstrip(_ENDED) + "t"
                elif key == "backspace":
                    written.text = written.text[:-1]
                elif key in ("enter", " ") and re.search("[-–:] ?[0-9½]+$", written.text):
                    # The mark keeps the next slip's digits from making a score of it.
                    written.text += _ENDED
                elif len(key) == 1 and len(written.text) < _LONGEST:
                    written.text += key
                if not written.text:
                    raise Escaped
                if not self._reading(written, written.text):
                    self._desk.take_back(written)
                    is_at_an_end = key == "enter" or written.text[-1].isalnum() or _ENDED in written.text
                    fault = self._fault(first, digit + written.text.partition(_ENDED)[0]) if is_at_an_end else None
            whole = yield from self._as_meant(*whole)
        except Escaped:
            self.latest = self._previous = None
            self._desk.take_back(written)
            self._desk.take_back(first)
            raise Refusal("No result was entered.") from None
        return (yield from self._desk.save(*whole))


def _nothing() -> Flow:
    yield from ()
