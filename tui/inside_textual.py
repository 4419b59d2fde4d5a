"""Every use of Textual's private names. Look here first when Textual is upgraded."""

# ruff: noqa: E402

import codecs
import re
import sys
from collections.abc import Callable, Iterable

from textual import _types

# Textual's palette, which Rondel does not use, takes one alias from a module that would load a dozen widgets for it.
sys.modules.setdefault("textual.types", _types)
from textual.app import App

if sys.modules["textual.types"] is _types:
    del sys.modules["textual.types"]

from textual._xterm_parser import XTermParser
from textual.events import Key
from textual.keys import Keys
from textual.message import Message

from tui.pastes import PasteGuard
from tui.terminal import encoding

_A_KEY_CODE = re.compile(r"\x1b[\[O][0-9;]*[A-Za-z~^$@]")


class QuietApp(App[None], inherit_bindings=False):
    """An app that keeps an unexpected error for its launcher to log, where Textual would print a traceback."""

    failure: Exception | None = None

    @property
    def is_leaving(self) -> bool:
        return self._exit

    def fail(self, error: Exception) -> None:
        self.failure = self.failure or error
        self.exit(return_code=1)

    def _handle_exception(self, error: Exception) -> None:
        self.fail(error)


def mend_key_codes() -> None:
    """Keeps an Escape that arrives together with the next key, as over a slow link. Textual would drop it.

    Also drops the code of an unknown key. Textual would type it out, and its digits would be results.
    """
    known = XTermParser._sequence_to_key_events

    def keys(self: XTermParser, sequence: str, alt: bool = False) -> Iterable[Key]:
        # [ and O begin a longer code; the rest are the console's shift+tab and the Mac's word keys.
        if len(sequence) == 2 and sequence[1] not in "[O\t\x7fbf":
            return [Key("escape", None), *known(self, sequence[1])]
        events = list(known(self, sequence))
        return [Key(Keys.Ignore, None)] if not events and _A_KEY_CODE.fullmatch(sequence) else events

    XTermParser._sequence_to_key_events = keys  # type: ignore[method-assign]


def decode_leniently(on_hang_up: Callable[[], None]) -> None:
    """Makes Textual's POSIX driver ignore a stray byte, which would end the app, and notice the end of input.

    The end of input would otherwise spin the driver. The Windows driver reads characters, and needs neither.
    """
    if sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    class Decoder:
        def __init__(self) -> None:
            self._decoder = codecs.getincrementaldecoder(encoding().replace("ascii", "utf-8"))("ignore")

        def decode(self, data: bytes, final: bool = False) -> str:
            if not data and not final:
                on_hang_up()
            return self._decoder.decode(data, final)

    vars(linux_driver)["getincrementaldecoder"] = lambda _: Decoder


def guard_the_parser() -> None:
    """Puts the guard against unmarked pastes on the parser, which the drivers of all systems share."""
    guard, feed, tick = PasteGuard(), XTermParser.feed, XTermParser.tick

    def guarded_feed(self: XTermParser, data: str) -> Iterable[Message]:
        return guard.sift(feed(self, data))

    def guarded_tick(self: XTermParser) -> Iterable[Message]:
        return [*guard.when_quiet(), *tick(self)]

    XTermParser.feed = guarded_feed  # type: ignore[method-assign]
    XTermParser.tick = guarded_tick  # type: ignore[method-assign, assignment]
