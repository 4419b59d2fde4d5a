"""From a file or a paste to a reading that the organiser has accepted."""

from collections.abc import Callable, Collection, Generator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from domain.basics import limits
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.club.own_matches import LogRow
from domain.model.setup import GameName
from domain.model.who_is_who import WhoIsIt
from domain.rounds.fixture_lists import Fixture
from store.clock import now
from store.imports import sheets
from store.imports.entry_list import EntryList, read_entries
from store.imports.fixture_list import FixtureList, read_fixtures
from store.imports.list_fields import SPANS
from store.imports.match_log import MatchLog, OtherGame, read_log
from store.imports.reading import Choices, Reading, Remembered
from store.imports.sheets import Source
from store.trf import records
from tui.dialogs.choices import Menu, Option
from tui.file_screen import who_menu
from tui.flow import Escaped, Flow, Job
from tui.imports import questions
from tui.imports.preview import ReadingPreview

R = TypeVar("R", bound=Reading)
#: A file, a paste, or what has been opened already.
Given = Path | str | Source

_QUESTIONS: dict[str, Callable[[Reading], Flow]] = {
    "c": questions.column,
    "s": questions.sheet,
    "h": questions.header,
    "d": questions.dates,
}


def review_list(
    given: Given,
    wanted: Collection[str],
    remembered: Remembered,
    outcome: Callable[[list[dict[str, Any]]], Change],
    who: list[str],
    most_rows: int | None = limits.LIST_ROWS,
) -> Generator[Any, Any, tuple[EntryList, Change]]:
    """Previews a list. Gives the accepted reading and its shown outcome, which is worked out in the background.

    The organiser's answers about people in doubt are added to `who`, for `outcome` to use.
    """

    def read(source: Source, choices: Choices) -> EntryList:
        if records.is_trf(source):
            raise Refusal("That is a TRF, which becomes an event of its own; import it with i on the home screen.")
        return read_entries(source, wanted, choices, remembered, most_rows)

    return _review(given, lambda _: "", read, lambda reading: outcome(reading.players), who)


def review_log(
    given: Path | str, game: GameName, remembered: Remembered, outcome: Callable[[list[LogRow]], Change], who: list[str]
) -> Generator[Any, Any, tuple[MatchLog, Change]]:
    def read(source: Source, choices: Choices) -> MatchLog:
        try:
            return read_log(source, game, now().date(), choices, remembered)
        except OtherGame as cause:
            raise Refusal(f"{cause}; g switches to the chess list.") from None

    return _review(given, lambda log: f", for the {log.game} list", read, lambda reading: outcome(reading.rows), who)


def review_fixtures(
    given: Given, remembered: Remembered, outcome: Callable[[list[Fixture]], Change]
) -> Generator[Any, Any, tuple[FixtureList, Change]]:
    read = partial(read_fixtures, remembered=remembered)
    return _review(given, lambda _: ", as fixtures", read, lambda reading: outcome(reading.rows), [])


def _review(
    given: Given,
    purpose: Callable[[R], str],
    read: Callable[[Source, Choices], R],
    outcome: Callable[[R], Change],
    who: list[str],
) -> Generator[Any, Any, tuple[R, Change]]:
    def work(source: Source, choices: Choices) -> tuple[R, Change | Refusal]:
        reading = read(source, choices)
        try:
            reading.require_rows()
            return reading, outcome(reading)
        except Refusal as refusal:
            return reading, refusal

    source = yield from opened(given)
    reading, result = yield Job("Reading", partial(work, source, Choices()))
    error, asks_at_once = "", True
    while True:
        key = "enter"
        if reading.may_be_garbled:
            key = "e"
        elif not (asks_at_once and (reading.doubt or isinstance(result, WhoIsIt))):
            asks_at_once = False
            preview = ReadingPreview(f"Preview of {source.name}{purpose(reading)}", reading, result, _keys(reading))
            preview.error = error
            key = yield preview
        if key == "enter" and isinstance(result, Change):
            return reading, result
        source, choices = reading.source, reading.choices
        if key == "e":
            try:
                encoding = yield from questions.encoding(reading)
            except Escaped:
                if reading.may_be_garbled:
                    raise
                continue
            source = sheets.decode(source.data, source.name, encoding)
        elif key == "enter" and isinstance(result, WhoIsIt):
            who.append((yield who_menu(result)))
        elif key == "enter":
            choices = yield from questions.settle(reading, reading.doubt)
        else:
            try:
                choices = yield from _QUESTIONS[key](reading)
            except Escaped:
                continue
        # A doubt is put as a question at once, except to an organiser who is at work in the preview.
        asks_at_once = key in ("enter", "s", "e") and choices is not None
        error = ""
        try:
            reading, result = yield Job("Reading", partial(work, source, choices or reading.choices))
        except Refusal as refusal:
            error, asks_at_once = str(refusal), False


def _keys(reading: Reading) -> dict[str, str]:
    source, keys = reading.source, {}
    is_export = isinstance(reading, MatchLog) and reading.is_export
    if reading.table.rows and not is_export:
        keys["c"] = "columns"
    if len(reading.sheets) > 1:
        keys["s"] = "sheet" if source.is_workbook else "table"
    if len(source.spellings(reading.accented)) > 1:
        keys["e"] = "encoding"
    if reading.taken.keys() & {"date", *SPANS} and not is_export:
        keys["d"] = "dates"
    return keys | {"h": "headings"}


def opened(given: Given) -> Flow:
    if isinstance(given, Source):
        return given
    try:
        return (yield Job("Reading", partial(sheets.file_or_paste, given)))
    except sheets.Undecodable as refusal:
        options = [Option(label, encoding) for encoding, label in sheets.ENCODINGS.items()]
        encoding = yield Menu("Which encoding?", options, str(refusal))
        return (yield Job("Reading", partial(sheets.file_or_paste, given, encoding)))
