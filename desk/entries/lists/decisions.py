"""What the organiser decides about a list, and the list of changes that follows."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from domain.basics.change import Change, Difference, Question
from domain.model.who_is_who import Answers

#: The kind of a question whose yes takes the list's value in place of the desk's.
LIST_OR_DESK = "list or desk"


class Decisions(Struct, frozen=True):
    who: Answers = ()
    #: The disputed differences in which the desk's value stays, or True for all of them.
    keep: Collection[Difference] | Literal[True] = ()
    #: Of those who are no longer in the list, the names of the ones to remove. True is all of them.
    remove: Collection[str] | bool = False

    def removes(self, name: str) -> bool:
        return self.remove if isinstance(self.remove, bool) else name in self.remove


class Tally:
    """Collects the differences that an import applies, and a question for each one that is disputed."""

    def __init__(self, decisions: Decisions) -> None:
        self.decisions = decisions
        self.change = Change(questions=[], differences=[])

    def takes(self, difference: Difference, is_disputed: bool = False) -> bool:
        """Whether the list has its way. A difference is disputed if taking it may undo something done at the desk."""
        if is_disputed and (self.decisions.keep is True or difference in self.decisions.keep):
            return False
        self.change.differences.append(difference)
        if is_disputed:
            values = f"the desk has {difference.old or 'none'} and the list {difference.new or 'none'}"
            question = f"{difference.who}, {difference.what}: {values}. Take the list's?"
            self.change.questions.append(Question(LIST_OR_DESK, question, difference))
        return True
