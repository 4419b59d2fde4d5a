"""A club of one game sees no word of the other: on no screen, sheet or page."""

import re
from contextlib import suppress

import pytest

from domain.basics.refusal import Refusal
from domain.formats.presets import PRESETS
from reports import output
from reports.catalogue import EVENT_REPORTS
from reports.club.catalogue import CLUB_REPORTS
from reports.table import Request
from store.clock import now
from tests import samples
from tests.conftest import FULL
from tests.phones.phone import Phone, server, words
from tests.pilot import desk_at
from tests.samples import KINDS, Sample
from tui.dialogs.choices import Menu
from tui.dialogs.form import Form
from tui.dialogs.viewer import Viewer

WORDS_OF = {
    "chess": r"(?i:chess\w*|fide|trf|pgn|elo|white|black|colours?|norms?|gacrux|tempos?|arbiters?|adjourn\w*|960)",
    "backgammon": r"(?i:\w*gammons?|mars|cubes?|crawford|narde|nbgf|fibs|dbgf|jackpots?|dice|match to|1994)",
}
#: The one row that brings the other game in.
THE_ONE_CHOICE = re.compile("(Chess|Backgammon)…")
QUICK = ("narde", "cup-evening", "groups", "keizer", "chess-swiss", "fairflex", "team-knockout")


def flat(lines):
    return "\n".join("".join(text for text, _ in line) for line in lines)


def all_of(dialog):
    """All that a dialog can show, with a form's every hint and the list behind any field."""
    texts = [dialog.title, dialog.error, str(dialog.hints()), flat(dialog.draw(76, 500))]
    if isinstance(dialog, Form):
        texts += [f"{field.label} {field.hint} {dialog.boxes[field.key].text}" for field in dialog.fields]
        for key in dialog.lists.keys() & dialog.boxes.keys():
            listed = dialog.lists[key](dialog.boxes[key].text)
            for _ in range(50):
                texts.append(flat(listed.draw(76, 5)))
                listed.press("down")
    return "\n".join(texts)


class Tour:
    """Presses every key on every tab, and follows each menu one step further. It undoes whatever that changes."""

    def __init__(self, desk):
        self.desk, self.app, self.seen = desk, desk.app, {}

    def look(self, where):
        self.seen[where] = flat(self.app.top.draw(132, 50, None)) + (all_of(self.app.dialog) if self.app.dialog else "")

    async def visit(self, *keys):
        screen, tab = self.app.top, self.app.top.tab
        journal = screen.file.journal if hasattr(screen, "file") else None
        standing = len(journal.standing) if journal else 0
        await self.desk.keys(*keys)
        self.look((screen.scope, tab.title, *keys))
        dialog = self.app.dialog
        if isinstance(dialog, Viewer) and keys == ("?",):
            await self.desk.keys("?")
            self.look((screen.scope, tab.title, "all the keys"))
        while self.app.dialog or self.app.top is not screen:
            await self.desk.keys("escape")
        while journal and len(screen.file.journal.standing) > standing:
            screen.file.undo(yes=True)
        screen.tab = tab
        return dialog

    async def every_tab(self, skipped):
        done = set()
        for tab in self.app.top.tabs:
            self.app.top.tab = tab
            keys = self.app.top.keys()
            for key in keys:
                is_the_tabs = key.name in ("help", "menu", "palette") or key not in done
                if is_the_tabs and key.name not in skipped and self.app.top.in_sight(key):
                    done.add(key)
                    dialog = await self.visit(key.keys[0])
                    if isinstance(dialog, Menu) and key.name in ("go_on", "divide", "repair", "new", "menu"):
                        for at, option in enumerate(dialog.options):
                            leads_on = key.name != "menu" or option.key == "→"
                            if leads_on and not THE_ONE_CHOICE.fullmatch(option.text):
                                await self.visit(key.keys[0], *["down"] * at, "enter")


def sheets(listings, subject, *more):
    for name, listing in listings.items():
        with suppress(Refusal):
            if listing.offered(subject):
                request = Request(now())
                report = listing.build(subject, request) if not more else listing.in_format("html", *more, request)
                yield name, words(output.render(report, "html")[0].decode())


@pytest.mark.parametrize("preset", KINDS if FULL else QUICK)
async def test_no_screen_sheet_or_page_has_a_word_of_the_other_game(rondel, monkeypatch, preset):
    monkeypatch.setattr("os.fsync", lambda _: None)
    monkeypatch.setattr(samples, "LIST", samples.LIST.replace("WFM", ""))
    other = "backgammon" if PRESETS[preset].setup.conventions.colours else "chess"
    sample, seen = Sample(rondel, preset), {}
    rondel("set", "e.json", "fee=50")
    rondel("club", "series", "new", ".", "Winter", "e.json")
    never = ("quit", "back", "undo", "redo", "helper", "phones", "paper", "check", "game")
    for moment, step in {"in play": sample.into_play, "closed": sample.to_the_close}.items():
        step()
        async with desk_at("e.json") as desk:
            tour = Tour(desk)
            await tour.every_tab(never)
            seen |= {(moment, name): text for name, text in sheets(EVENT_REPORTS, desk.section, [desk.section])}
        seen |= {(moment, *where): text for where, text in tour.seen.items()}
        with server() as url:
            phone = Phone(url, "Åke")
            paths = ("/", "/names", "/pairings", "/standings", "/overview", "/prizes")
            seen |= {(moment, path): phone.text(path) for path in paths}
    async with desk_at(".", "home") as desk:
        tour = Tour(desk)
        await tour.every_tab((*never, "browse", "open"))
        await desk.keys("c")
        await tour.every_tab(never)
        seen |= tour.seen | dict(sheets(CLUB_REPORTS, desk.app.top.file.state))
    assert len(seen) > 200
    strays = {
        line.strip(): where
        for where, text in seen.items()
        for line in THE_ONE_CHOICE.sub("", text).splitlines()
        if re.search(rf"\b({WORDS_OF[other]})\b", line) and "Files are in" not in line and "/tmp" not in line
    }
    assert not strays, "\n".join(strays)
