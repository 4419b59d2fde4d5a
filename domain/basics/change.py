"""What an operation proposes. One change becomes one journal entry and one undo step."""

from collections.abc import Collection, Hashable
from typing import Any, Literal

from msgspec import Struct

from domain.basics.refusal import Refusal


class Question(Struct, frozen=True):
    """A surprise that the organiser must confirm first."""

    kind: str
    text: str
    #: What is at stake. If another desk changes it before the answer comes, the question is asked again.
    about: Hashable = None
    #: A wrong yes costs so much that the usual key for accepting must not give it.
    weighty: bool = False

    @property
    def key(self) -> Hashable:
        return self.kind, self.about


class Difference(Struct, frozen=True):
    """One line of what taking in a list would change."""

    who: str
    what: str
    old: str = ""
    new: str = ""

    def __str__(self) -> str:
        values = f" from {self.old or 'none'} to {self.new or 'none'}" if self.old or self.new else ""
        return f"{self.who}: {self.what}{values}."


class Change(Struct, frozen=True):
    #: What was done, naming the players. It is shown and logged.
    text: str = ""
    facts: list[Any] = []
    questions: list[Question] = []
    #: Remarks that are shown, but need no answer.
    notes: list[str] = []
    #: The text for a preview, while nothing is done yet.
    proposal: str = ""
    differences: list[Difference] = []

    def __add__(self, other: "Change") -> "Change":
        return Change(
            f"{self.text} {other.text}".strip(),
            self.facts + other.facts,
            self.questions + other.questions,
            self.notes + other.notes,
            f"{self.proposal} {other.proposal}".strip(),
            self.differences + other.differences,
        )


def asking(kind: str, text: str, about: Hashable = None, weighty: bool = False) -> Change:
    return Change(questions=[Question(kind, text, about, weighty)])


def noting(*notes: str) -> Change:
    return Change(notes=list(notes))


#: The keys of the questions that the organiser has said yes to, or True for yes to any.
Agreed = Literal[True] | Collection[Hashable]


class Unconfirmed(Refusal):
    """The change has questions that the organiser has not yet answered."""

    def __init__(self, questions: list[Question]) -> None:
        super().__init__(" ".join(question.text for question in questions))
        self.questions = questions


def require_answers(questions: list[Question], yes: Agreed) -> None:
    if yes is not True and (unanswered := [question for question in questions if question.key not in yes]):
        raise Unconfirmed(unanswered)
