"""The inbox: what players have sent from their phones, for the desk to accept or refuse."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from desk.phones import requests
from desk.phones.inbox import Inbox
from desk.phones.items import Item
from desk.phones.listing import senders, table
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.model.event import Event
from reports.table import Table
from tui.file_screen import FileScreen, asking_who, confirmed
from tui.flow import Flow
from tui.hall.publisher import Publisher
from tui.lines import Line, paragraph
from tui.screen import Shell
from tui.tab import Tab

_NOTHING = "Nothing is waiting."


class _Refused(Struct, frozen=True):
    """Requests that the desk has refused. A refusal is in no journal, so the screen keeps it for undo."""

    requests: list[int]
    #: How many of the journal's entries stood at the time. Any later entry is undone first.
    entries_before: int


class _RequestsTab(Tab):
    title = "Inbox"
    empty = f"{_NOTHING} Requests show here as they come."

    def __init__(self, inbox: Inbox) -> None:
        super().__init__()
        self.inbox = inbox

    def identify(self, row: Item) -> int:
        return row.number

    def version(self) -> object:
        return self.inbox.version

    def table(self) -> Table:
        whole = table(self.inbox)
        return replace(whole, columns=[column for column in whole.columns if column.key != "request"])

    def found_by(self, row: Item) -> tuple[int | None, list[str]]:
        match = requests.match_of(self.inbox.desk.state, row.wish)
        return match.board if match else None, super().found_by(row)[1]

    def is_faint(self, row: Item) -> bool:
        return row.verdict == "stale"

    def corner(self) -> str:
        agreed = sum(item.verdict == "agreed" for item in self.grid.table.rows)
        return f"{len(self.grid.table.rows)} waiting" + (f", {agreed} agreed" if agreed else "")

    def strip(self, room: int, height: int) -> list[Line]:
        item = self.grid.row
        if item is None:
            return []
        typed = item.wish.details
        details = typed.get("text") or ", ".join(f"{key} {value}" for key, value in typed.items() if value)
        sentence = f"From {listing(senders(self.inbox.desk.state, item))}. {item.why or details}"
        return paragraph(sentence, room - 1, indent=" ")

    def footer(self) -> list[str]:
        return ["accept", "accept_agreed", "refuse", "undo", "back"]


class InboxScreen(FileScreen[Event]):
    scope = "Inbox"

    def __init__(self, app: Shell, inbox: Inbox, publisher: Publisher) -> None:
        super().__init__(app, inbox.desk, [_RequestsTab(inbox)])
        self.inbox, self.publisher = inbox, publisher
        self._refused: list[_Refused] = []
        inbox.file.follow()

    def heading(self) -> tuple[Line, Line]:
        return [(f" {self.file.state.setup.name}", "bold"), (" · requests from phones", "")], self.saved()

    def tick(self) -> bool:
        changed = super().tick() | self.publisher.tick() | self.inbox.file.follow()
        if news := self.inbox.take_news():
            self.say(news, warning=True)
        return changed or bool(news)

    def is_slow(self) -> bool:
        """Whether the marked request is of a kind that may have the whole schedule planned again."""
        return bool(self.tab.grid.row) and self.tab.grid.row.wish.kind in ("entry", "withdrawal", "bye")

    def _accept(self, numbers: list[int]) -> Flow:
        def attempt(who: list[str]) -> Flow:
            return self.announced(confirmed(partial(self.inbox.accept, numbers, who=who), slow=self.is_slow()))

        return asking_who(attempt)

    def do_accept(self) -> Flow:
        return self._accept([self.tab.grid.chosen(_NOTHING).number])

    def do_accept_agreed(self) -> Flow:
        if not (agreed := self.inbox.agreed()):
            raise Refusal("No result is marked as agreed; enter accepts a single request.")
        if (yield from self._accept(agreed)) and len(agreed) > 3:
            self.say(f"Entered {count(len(agreed), 'result')} that both sides reported.")

    def do_refuse(self) -> None:
        item: Item = self.tab.grid.chosen(_NOTHING)
        self.say(self.inbox.refuse([item.number]).text)
        self._refused.append(_Refused([request.number for request in item.requests], len(self.file.journal.standing)))

    def do_undo(self) -> Flow:
        if self._refused and self._refused[-1].entries_before >= len(self.file.journal.standing):
            self.inbox.wait_again(self._refused.pop().requests)
            return self.say("The refused request is waiting again.")
        return (yield from super().do_undo())

    def do_leave(self) -> None:
        self.do_back()
