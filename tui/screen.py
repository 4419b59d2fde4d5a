"""A screen: title, tabs, a table, the strip that explains the row, the status line and the footer."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from desk.action import Action
from domain.basics.refusal import Refusal
from domain.model.setup import GAMES, GameName
from tui.dialogs.choices import Menu, Option
from tui.dialogs.viewer import Viewer
from tui.flow import Answer, Dialog, Flow
from tui.keys import KEYS, Key, Part
from tui.lines import Line, cropped, hints, padded, paragraph, rule, spread
from tui.tab import Tab

if TYPE_CHECKING:
    from tui.help import FirstSteps
    from tui.serving import Server
    from tui.site_watch import SiteWatch

_SIDE_PANEL_FROM = 132
_STATUS_LINES = 3
_LONG_MESSAGE = 200
_MOST_FIRST_STEPS = 10


def _does_nothing(key: str) -> str:
    return f"'{key}' does nothing here; * opens the menu."


class Shell(Protocol):
    """What a screen asks of the app that shows it."""

    #: The choices of the last printout, which the next one starts from.
    printer: dict[str, str]
    #: Each event's server, by its file. A server outlives the event's screen, so that phones are not cut off.
    servers: dict[Path, "Server"]
    #: The publishing of each club's website, by the club's folder. It too outlives a screen.
    websites: dict[Path, "SiteWatch"]

    def open(self, screen: "Screen") -> Flow: ...

    def go_back(self) -> None: ...

    def exit(self) -> None: ...

    def in_background(self, work: Callable[[], Any], done: Callable[[Answer | Exception], None]) -> None: ...


class Screen:
    scope = ""
    #: The games that are in sight.
    games: Sequence[GameName] = GAMES
    #: Seconds between looks at the file.
    beat = 0.25

    def __init__(self, app: Shell, tabs: list[Tab]) -> None:
        self.app, self.tabs, self.tab = app, tabs, tabs[0]
        self.message, self.warning = "", False
        #: The tab from which the open dialog was called up. A search may have put another on screen since.
        self._asking = self.tab
        self._keys_on: dict[Tab, list[Key]] = {}

    def opened(self) -> Flow:
        yield from ()

    def returned(self, left: "Screen") -> None:
        """Called when the screen above this one has closed."""

    def closed(self) -> None:
        pass

    def tick(self) -> bool:
        """Looks for outside changes. Gives whether anything has changed that shows."""
        return False

    def catch_up(self) -> bool:
        """Takes in what has happened elsewhere. Gives whether anything has changed that shows."""
        tab, marked = self.tab, self.tab.grid.marked
        if not self.tick():
            return False
        if marked is not None:
            tab.sync()
            tab.has_slipped |= tab.grid.row is not None and not tab.grid.has(marked)
        return True

    def heading(self) -> tuple[Line, Line]:
        raise NotImplementedError

    def refusal(self, action: str) -> str:
        return ""

    def is_of_use(self, action: str) -> bool:
        """Whether an action would do anything just now. The menu leaves out those that would not."""
        return True

    def in_sight(self, key: Key) -> bool:
        return key.game is None or key.game in self.games

    def label(self, key: Key) -> str:
        """What the footer calls a key, or nothing to leave it out."""
        return key.label

    def say(self, *texts: str, warning: bool = False) -> None:
        self.message, self.warning = " ".join(filter(None, texts)), warning

    # Keys

    def keys(self) -> list[Key]:
        if self.tab not in self._keys_on:
            scopes = (self.tab.scope, self.scope, "Everywhere")
            self._keys_on[self.tab] = [key for scope in scopes for key in KEYS.get(scope, ()) if self._method(key)]
        return self._keys_on[self.tab]

    def key_for(self, pressed: str) -> Key | None:
        return next((key for key in self.keys() if pressed in key.keys), None)

    def _method(self, key: Key) -> Any:
        method = getattr(self.tab, f"do_{key.name}", None) or getattr(self, f"do_{key.name}", None)
        return method or (key.is_an_action and partial(self.ask_and_perform, key.does))

    def ask_and_perform(self, id: str) -> Flow:
        """Does an action to the cursor's row, after asking for what its declaration says that it needs."""
        raise NotImplementedError

    def why_not(self, action: Action) -> str | None:
        return None

    def why_not_key(self, key: Key) -> str:
        why = self.tab.refusal(key.name) or self.refusal(key.name)
        return why or (key.action and self.why_not(key.action)) or ""

    def offered(self) -> list[Key]:
        return [key for key in self.keys() if self.in_sight(key) and not self.why_not_key(key)]

    def claim(self, pressed: str, dialog: Dialog | None) -> Flow | None:
        """Offers a key to the tab first. If the tab gives a flow for it, that ends any dialog and takes the key."""
        if dialog is None:
            self._asking = self.tab
        return self._asking.claim(pressed, dialog)

    def press(self, pressed: str) -> Flow:
        self.tab.sync()
        if self.warning and pressed != "!":
            self.say()
        if key := self.key_for(pressed):
            return (yield from self.run(key))
        self.tab.has_slipped = False
        if pressed == "shift+tab":
            self.step_tab(-1)
        elif not self.tab.move(pressed) and len(pressed) == 1:
            self.say(_does_nothing(pressed), warning=True)
        return None

    def run(self, key: Key) -> Flow:
        has_slipped, self.tab.has_slipped = self.tab.has_slipped, False
        if has_slipped and key in KEYS.get(self.tab.scope or self.scope, ()):
            raise Refusal("The row that the cursor was on is gone, so that key did nothing. Look again.")
        if why := self.why_not_key(key):
            raise Refusal(why if self.in_sight(key) else _does_nothing(key.shown))
        outcome = self._method(key)()
        if inspect.isgenerator(outcome):
            yield from outcome

    def pasted(self, text: str) -> Flow:
        yield from ()
        raise Refusal("Pasted text goes into a dialog, or onto an event's Players tab.")

    def first_steps(self) -> "FirstSteps":
        """The first help screen. Unless a screen has more to say, it explains the keys of the footer."""
        from tui.help import FirstSteps, Step

        keys = self._named([*self.footer()[:_MOST_FIRST_STEPS], "back", "menu"])
        return FirstSteps("What to do here", [Step(key.shown, f"{key.help}.") for key in keys])

    def do_help(self) -> Flow:
        from tui import help

        offered, scopes = self.offered(), filter(None, (self.tab.scope, self.scope, "Everywhere"))
        by_scope = {scope: [key for key in KEYS[scope] if key in offered] for scope in scopes}
        return help.show(self.first_steps(), {scope: keys for scope, keys in by_scope.items() if keys})

    def _is_in_the_menu(self, key: Key) -> bool:
        has_no_row = self.tab.grid.row is None and (key.part is Part.ROW or key.name in ("find", "sort"))
        if has_no_row or (key.name == "message" and len(self.message) < _LONG_MESSAGE):
            return False
        return self.tab.is_of_use(key.name) and self.is_of_use(key.name)

    def in_the_menu(self, key: Key) -> str:
        return self.tab.in_the_menu(key) or key.help

    def do_menu(self) -> Flow:
        from tui import menu

        titles = {key: self.in_the_menu(key) for key in self.offered() if self._is_in_the_menu(key)}
        yield from self.run((yield from menu.choose(self.tab.row_title(), titles)))

    def do_palette(self) -> Flow:
        options = [Option(key.help, key, note=key.shown) for key in self.offered() if key.name != "palette"]
        key = yield Menu("Commands", options, search=True)
        yield from self.run(key)

    def do_message(self) -> Flow:
        message = self.message or "There is no message."
        yield Viewer("Message", lambda room: paragraph(message, room))

    def do_next_tab(self) -> None:
        self.step_tab(1)

    def step_tab(self, step: int) -> None:
        self.tab = self.tabs[(self.tabs.index(self.tab) + step) % len(self.tabs)]

    def do_back(self) -> None:
        self.app.go_back()

    def do_quit(self) -> None:
        self.app.exit()

    # Drawing

    def draw(self, room: int, height: int, dialog: Dialog | None) -> list[Line]:
        tab = self.tab
        tab.sync()
        has_side_panel = room >= _SIDE_PANEL_FROM and tab.strip_lines > 0 and not tab.needs_width
        head, foot_rule = [spread(*self.heading(), room), self.tab_bar(room)], []
        if height >= 16:
            head, foot_rule = [*head, self.top_rule(room)], [rule(room)]
        strip = self._strip(room, height) if height >= 20 and tab.strip_lines and not has_side_panel else []
        body_lines = max(1, height - len(head) - len(strip) - len(foot_rule) - 2)
        if has_side_panel:
            table_room = max(88, room * 5 // 8)
            side = padded(tab.strip(room - table_room - 2, body_lines), body_lines)
            body = padded(tab.body(table_room, body_lines), body_lines)
            body = [[*cropped(line, table_room), ("│", "faint"), *side[at]] for at, line in enumerate(body)]
        else:
            body = padded(tab.body(room, body_lines), body_lines)
        foot = [*foot_rule, *self._status(room, dialog), self._footer(room, dialog)]
        above = [*head, *body, *strip][: max(0, height - len(foot))]
        return [cropped(line, room) for line in [*above, *foot]]

    def _strip(self, room: int, height: int) -> list[Line]:
        size = self.tab.strip_lines + 2 if height > 30 else self.tab.strip_lines
        lines = self.tab.strip(room, size)
        if len(lines) > size:
            lines[size - 1] = cropped([*lines[size - 1], (" …", "key")], room)
        return [rule(room), *padded(lines, size)]

    def top_rule(self, room: int) -> Line:
        return rule(room)

    def tab_bar(self, room: int) -> Line:
        corner = self.tab.corner()
        crowded = sum(len(tab.title) + 2 for tab in self.tabs) + len(corner) + 2 > room
        line: Line = [(" ", "")]
        for tab in self.tabs:
            if tab is self.tab:
                line.append((f"[{tab.title}]", "key") if len(self.tabs) > 1 else (tab.title, "faint"))
            else:
                line.append((f" {tab.title[: 1 if crowded else None]} ", "faint"))
        return spread(line, [(f"{corner} ", "")], room)

    def status(self) -> tuple[str, bool]:
        return self.message, self.warning

    def _status(self, room: int, dialog: Dialog | None) -> list[Line]:
        if dialog and dialog.inline:
            return dialog.draw(room, 1)
        text, warning = self.status()
        lines = paragraph(f"! {text}" if warning and text else text, room - 1, "warn" if warning else "", " ")
        if len(lines) > _STATUS_LINES:
            *kept, last = lines[:_STATUS_LINES]
            lines = [*kept, spread(last, [(" !", "key"), (" shows all ", "faint")], room)]
        return lines if lines and dialog is None else [[]]

    def footer(self) -> list[str]:
        return self.tab.footer()

    def _footer(self, room: int, dialog: Dialog | None) -> Line:
        if dialog:
            return [(" ", ""), *hints(dialog.hints(), room - 2)]
        shown = self._named([*self.footer(), "menu", "help"])
        pairs = [(key.group or key.shown, label) for key in shown if (label := self.label(key))]
        return [(" ", ""), *hints(pairs, room - 2, kept=2)]

    def _named(self, names: Sequence[str]) -> list[Key]:
        """The keys with these names that can be used here, in that order."""
        wanted = (key for key in reversed(self.keys()) if key.name in names and self.in_sight(key))
        offered = {key.name: key for key in wanted if not self.why_not_key(key)}
        return [offered[name] for name in names if name in offered]
