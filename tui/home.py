"""Home: the club's events, and the way to a new one."""

import time
from pathlib import Path
from typing import Any, TypeVar

from desk.club.opening import ensure_club
from desk.event import EventDesk
from desk.hall.publishing import club_beside
from desk.setup import creating
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.formats.presets import PRESETS, kind_of
from reports.table import Column, Table
from store.clock import now
from store.journal import folder, recovery
from store.journal.file import JournalFile
from store.journal.folder import Listed
from store.journal.kinds import CLUB_FILE, ClubFile
from store.journal.storage import Damaged, header_of
from tui.dialogs.choices import Confirm, Menu, Option
from tui.dialogs.picker import FilePicker, pick_trf
from tui.dialogs.presets import choose_preset
from tui.event.organiser import OrganiserScreen
from tui.flow import Flow, Job
from tui.lines import Line, paragraph, with_foot
from tui.new_event import create_event
from tui.screen import Screen, Shell
from tui.tab import Tab

F = TypeVar("F", bound=JournalFile[Any])


def _rescued(kind: type[F], path: Path, damage: Damaged) -> Flow:
    rescue = yield Job("Looking for a backup", lambda: recovery.rescue(kind, path))
    question = "Restore that? The damaged file is kept beside it." if path.exists() else "Restore that?"
    if not (yield Confirm(str(damage), rescue.offer, question)):
        raise Refusal(f"{damage} It was left as it is.")
    rescue.file.rewrite()
    return rescue.file


def _kind(event: Listed) -> str:
    return count(event.sections, "section") if event.sections > 1 else kind_of(event.preset)


class EventsTab(Tab):
    title = "Events"
    empty = "No events yet. Press n, pick a kind of event and give it a name."
    strip_lines = 0

    def __init__(self, place: Path) -> None:
        super().__init__()
        self.folder, self.listed = place, folder.events(place)
        in_play = [at for at, event in enumerate(self.listed) if not event.closed]
        self.grid.at = max(in_play, key=lambda at: self.listed[at].changed, default=0)

    def identify(self, row: Listed) -> object:
        return Path(row.path).name

    def version(self) -> object:
        return self.listed

    def table(self) -> Table:
        columns = [
            Column("Date", lambda event: event.date, drop=1),
            Column("Event", lambda event: event.name, elastic=True, least=24),
            Column("Kind", _kind, drop=2),
            Column("Players", lambda event: event.players or "", ">", 3),
            Column("Stage", lambda event: event.stage),
        ]
        return Table(columns, self.listed)

    def is_faint(self, row: Listed) -> bool:
        return bool(row.closed)

    def body(self, room: int, height: int) -> list[Line]:
        where = paragraph(f"Files are in {self.folder}", room - 2, "faint", "   ")[:2]
        lines = super().body(room, height - len(where))
        return with_foot(lines, where, height)

    def corner(self) -> str:
        return count(len(self.listed), "event")

    def footer(self) -> list[str]:
        if self.listed:
            return ["open", "new", "like", "club", "import", "quit"]
        return ["new", "club", "register", "import", "browse", "quit"]


class Home(Screen):
    scope = "Home"

    def __init__(self, app: Shell, place: Path, rescue: Path | None = None) -> None:
        self.place, self.rescue, self.events = place, rescue, EventsTab(place)
        super().__init__(app, [self.events])
        self._looked = time.monotonic()
        self.name, self.games = self._club_name(), folder.club_games(place, self.events.listed)

    def is_of_use(self, action: str) -> bool:
        if action == "restore":
            return bool(recovery.deleted_events(self.place))
        if action in ("open", "like"):
            return bool(self.events.listed)
        return action != "back"

    def _club_name(self) -> str:
        return str(header_of(self.place / CLUB_FILE).get("name", ""))

    def heading(self) -> tuple[Line, Line]:
        return [(" Rondel", "key"), (f" · {self.name}" if self.name else "", "bold")], [(f"{now():%Y-%m-%d} ", "faint")]

    def opened(self) -> Flow:
        if self.rescue:
            yield from self._open(self.rescue)

    def returned(self, left: Screen) -> None:
        self._look()
        self.events.sync()
        if isinstance(left, OrganiserScreen):
            self.events.grid.go_to(left.file.path.name)
        else:
            self.events.grid.at = 0

    def _look(self) -> None:
        self.events.listed, self.name, self._looked = folder.events(self.place), self._club_name(), time.monotonic()
        self.games = folder.club_games(self.place, self.events.listed)

    def tick(self) -> bool:
        before = self.events.listed
        if time.monotonic() - self._looked > 2 + len(before) / 50:
            self._look()
        return self.events.listed != before

    def _open(self, path: Path) -> Flow:
        try:
            file = yield Job("Opening", lambda: EventDesk.open(path))
        except Damaged as damage:
            file = yield from _rescued(EventDesk, path, damage)
        self.say()
        yield from self.app.open(OrganiserScreen(self.app, file))

    def do_open(self) -> Flow:
        yield from self._open(Path(self.events.grid.chosen("There is no event yet; n creates one.").path))

    def do_restore(self) -> Flow:
        gone = recovery.deleted_events(self.place)
        if not gone:
            raise Refusal("Every event that has a backup here still has its file.")
        options = [Option(str(header.get("name")), header, note=str(header.get("date"))) for header in gone]
        header = yield Menu("Bring back a deleted event", options, search=True)
        path = folder.free_path(self.place, Path(str(header.get("file", "event"))).stem)
        rescue = yield Job("Looking for a backup", lambda: recovery.rescue(EventDesk, path, header["id"]))
        if (yield Confirm(rescue.offer, "Restore that?")):
            rescue.file.rewrite()
            yield from self._open(path)

    def do_browse(self) -> Flow:
        path = yield FilePicker("Open an event", (".json",), takes_text=False)
        yield from self._open(path)

    def do_new(self) -> Flow:
        latest_first = sorted(self.events.listed, key=lambda event: (event.date, event.changed), reverse=True)
        preset = yield from choose_preset("New event", self.games, (event.preset for event in latest_first))
        title = f"New event: {PRESETS[preset].title}"
        yield from create_event(self.app, self.place, creating.from_preset(preset), title)

    def do_like(self) -> Flow:
        path = Path(self.events.grid.chosen("There is no event to start from yet; n creates one.").path)
        old = (yield Job("Opening", lambda: EventDesk.open(path))).state
        ways = [
            Option("Without players", False, "e"),
            Option(f"With its {count(len(old.people), 'player')}", True, "p"),
        ]
        title = f"New event like {old.setup.name}"
        with_players = bool(old.people) and (yield Menu(title, ways, "It gets the same set-up, and nothing is played."))
        club = (yield Job("Reading the club", lambda: club_beside(path))) if with_players else None
        yield from create_event(self.app, self.place, creating.like(old, with_players, club), title)

    def do_import(self) -> Flow:
        imported = yield from pick_trf()
        yield from create_event(self.app, self.place, creating.from_trf(imported), imported.text)

    def do_register(self) -> Flow:
        from tui.fide import register

        return register.load(self)

    def do_club(self) -> Flow:
        from tui.club.screen import ClubScreen, load_club

        ensure_club(self.place)
        try:
            file = yield Job("Reading the club", lambda: load_club(self.place))
        except Damaged as damage:
            yield from _rescued(ClubFile, self.place / CLUB_FILE, damage)
            file = yield Job("Reading the club", lambda: load_club(self.place))
        yield from self.app.open(ClubScreen(self.app, file))
