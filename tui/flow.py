"""Actions that take several steps are generators. They yield a dialog or a job, and are resumed with its answer.

Everything runs in order in the key handler, so a burst of keys can never reach the wrong dialog or row.
"""

from collections.abc import Callable, Generator
from typing import Any

from msgspec import Struct

from tui.lines import Line

Flow = Generator[Any, Any, Any]


class Escaped(Exception):
    """Raised in a flow whose dialog was left with esc. It ends the flow, unless that has somewhere to go back to."""


class Answer(Struct, frozen=True):
    value: Any = None


class Dialog:
    """A question that a flow puts to the organiser. Escape closes it and abandons the flow."""

    title = ""
    width = 64
    #: Whether the dialog is drawn in the screen's status line, so that the table stays in view.
    inline = False
    #: Whether a paste that the terminal did not mark is taken for quick typing.
    takes_typing = False
    #: Why the last answer was refused.
    error = ""

    def press(self, key: str) -> Answer | None:
        raise NotImplementedError

    def paste(self, text: str) -> Answer | None:
        return None

    def steps_back(self) -> bool:
        """Whether the dialog takes an Escape as a step back within itself, and so stays open."""
        return False

    def cancelled(self) -> None:
        pass

    def draw(self, room: int, height: int) -> list[Line]:
        raise NotImplementedError

    def hints(self) -> list[tuple[str, str]]:
        return [("esc", "cancel")]


class Job(Struct, frozen=True):
    """Long work, off the screen's thread. Keys wait their turn meanwhile."""

    doing: str
    work: Callable[[], Any]
    #: Ends `work` early. A job that has no `stop` cannot be cancelled.
    stop: Callable[[], None] | None = None
    #: Says how far the work has come.
    progress: Callable[[], str] | None = None
