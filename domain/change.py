"""What an operation proposes. One change becomes one journal entry and one undo step."""

from typing import Any

from msgspec import Struct


class Change(Struct, frozen=True):
    #: What was done, naming the players. It is shown and logged.
    text: str = ""
    facts: list[Any] = []
    #: Surprises that the organiser must confirm first.
    questions: list[str] = []
    #: Worth saying, but not worth stopping for.
    notes: list[str] = []

    def __add__(self, other: "Change") -> "Change":
        text = f"{self.text} {other.text}".strip()
        return Change(text, self.facts + other.facts, self.questions + other.questions, self.notes + other.notes)
