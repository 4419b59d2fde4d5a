"""Helper mode: a volunteer can find players, check them in, enter results, and undo those.

It guards against slips, and is no password.
"""

from collections.abc import Callable, Sequence

from desk import table
from desk.action import On
from desk.event import EventDesk
from domain.basics.change import Change, Question
from domain.basics.fields import WORDS, Field
from domain.basics.refusal import Refusal
from domain.model.event import Event
from domain.schedules.schedule import CLEARS_LATER_RESULTS
from tui.dialogs.form import Form
from tui.event import first_steps
from tui.event.screen import EventScreen
from tui.file_screen import until_accepted
from tui.flow import Flow
from tui.help import FirstSteps, Step
from tui.keys import Key
from tui.lines import Line
from tui.screen import Shell

_LOOKING = "menu help palette find sort message missing earlier later list flight match open"
_MOVING = "next_tab players matches standings cross fixtures overview next_section previous_section back quit helper"
_ENTERING = "arrivals check_in left_won right_won drawn gammon backgammon forfeit editor clear through end_early"
#: The names of the keys that a helper has.
ALLOWED = frozenset(f"{_LOOKING} {_MOVING} {_ENTERING} undo redo".split())
_FOR_THE_ORGANISER = "That is for the organiser; a helper finds players, checks them in and enters results."
_WORD = "organiser"


class HelperScreen(EventScreen):
    is_for_a_helper = True

    def __init__(self, app: Shell, file: EventDesk, start: int | None = None, is_lent: bool = False) -> None:
        """`is_lent` says that the organiser's own screen is beneath this one, and can be gone back to."""
        super().__init__(app, file, start)
        self._is_lent, self._entries_before = is_lent, len(file.journal.entries)

    def heading(self) -> tuple[Line, Line]:
        left, right = super().heading()
        return left, [(" Helper ", "cursor"), ("  ", ""), *right]

    def why_not_key(self, key: Key) -> str:
        if key.name == "helper" and not self._is_lent:
            return "This desk was opened for a helper; q quits."
        if key.name == "quit" and self._is_lent:
            return "Only the organiser quits; & hands the desk back."
        return super().why_not_key(key) if key.name in ALLOWED else _FOR_THE_ORGANISER

    def on(self, id: str, numbers: Sequence[int]) -> On:
        """Every action passes here, so none that is not a helper's can run, whatever led to it."""
        if not table.action(id).for_helpers:
            raise Refusal(_FOR_THE_ORGANISER)
        return super().on(id, numbers)

    def act(self, operation: Callable[[Event], Change], agreed: Sequence[Question] = ()) -> Flow:
        def harmless(event: Event) -> Change:
            change = operation(event)
            if any(question.kind == CLEARS_LATER_RESULTS for question in change.questions):
                raise Refusal("Later matches have been played since, so the organiser must correct this one.")
            return change

        return super().act(harmless, agreed)

    def take_in(self, pasted: str, into: int | None) -> Flow:
        yield from ()
        raise Refusal(_FOR_THE_ORGANISER)

    def first_steps(self) -> FirstSteps:
        steps = [first_steps.FIND, first_steps.CHECK_IN, first_steps.results(self.section)]
        steps += [Step("z", "Undo what you have just done."), first_steps.TABS, first_steps.MENU]
        back = [Step("&", "Hand the desk back to the organiser.")] if self._is_lent else []
        return FirstSteps("Helping at the desk", [*steps, *back], "For anything else, ask the organiser.")

    def _require_own(self, entry: int | None, verb: str) -> None:
        if entry is None or entry <= self._entries_before:
            raise Refusal(f"You have nothing of your own to {verb}.")

    def do_undo(self) -> Flow:
        self.file.refresh()
        self._require_own(self.file.journal.to_undo(self.file.desk), "undo")
        return super().do_undo()

    def do_redo(self) -> Flow:
        self.file.refresh()
        self._require_own(self.file.journal.to_redo(self.file.desk), "redo")
        return super().do_redo()

    def do_back(self) -> None:
        if self.tab is self.overview or not self.event.is_divided:
            raise Refusal(f"A helper stays in this event; {'& hands the desk back' if self._is_lent else 'q quits'}.")
        super().do_back()

    def do_helper(self) -> Flow:
        def hand_back(typed: dict[str, str]) -> Flow:
            yield from ()
            if typed["word"].strip().lower() != _WORD:
                raise Refusal(f"Type the word {_WORD}, or press Esc to go on as a helper.")
            self.app.go_back()

        form = Form("Take the desk back", [Field("word", f"Type '{_WORD}'", WORDS)], {}, ["word"])
        return until_accepted(form, hand_back)
