"""Some terminals send a paste as plain keys, and a list of names would then run as commands."""

import re
import time
from collections.abc import Iterable, Iterator

from textual.events import Key, Paste
from textual.message import Message

#: The first character of a paste that the terminal did not mark, and that was only guessed to be one.
UNMARKED = "\ue000"

_CAPITAL = r"[^\W\d_a-zß-ÿ]"
_WORD = rf"{_CAPITAL}[a-zß-ÿā-žа-я]+"
#: How a list begins, and no burst of commands does: a rating and a word, a name, or a word and a further line.
_A_LIST = re.compile(
    rf"""\ufeff?"?(
        [0-9]{{1,4}} [ !;,.\t"]+ [^\W\d]{{2}}
        | [0-9]{{1,4}} [ !;,.\t]+ [0-9]{{3,4}} [ !;,\t]
        | ({_WORD}|{_CAPITAL}{{2,}}) [ ,;\t-]+ {_CAPITAL}
        | ({_WORD}|name) [ ,;"\t\r\n] .* [\r\n] .
    )""",
    re.S | re.X,
)
#: A long paste comes in pieces, and has ended after this many seconds without one.
_QUIET = 0.05


class PasteGuard:
    def __init__(self) -> None:
        self._held, self._since = "", 0.0

    def sift(self, messages: Iterable[Message]) -> Iterator[Message]:
        """The messages of one read, unless they begin or continue a list."""
        burst = list(messages)
        text = _as_text(burst)
        if text and (self._held or _A_LIST.match(text)):
            self._held, self._since = self._held + text, time.monotonic()
            return
        if text is None:
            yield from self._release()
        yield from burst

    def when_quiet(self) -> Iterator[Message]:
        if time.monotonic() - self._since > _QUIET:
            yield from self._release()

    def _release(self) -> Iterator[Message]:
        text, self._held = self._held, ""
        if text:
            yield Paste(UNMARKED + text)


def _as_text(burst: list[Message]) -> str | None:
    """The text that a burst of keys types. None if the burst holds what no pasted text does, such as an arrow key."""
    text = ""
    for message in burst:
        if not isinstance(message, Key) or message.character in (None, "\x1b", "\x03"):
            return None
        text += message.character or ""
    # The Windows console sends a zero for the Shift before a capital.
    return text.replace("\0", "")
