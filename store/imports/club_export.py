"""A club's export of its matches. Its columns are Rondel's own, so nothing about them is asked."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from operator import itemgetter
from typing import Any

from domain.basics import limits
from domain.basics.fields import LENGTH, RATING, YES_NO, Field, Kind, choice, optional, pattern, require, whole
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.club.arrivals import DETAILS
from domain.club.federation import ExportRow, Sent
from domain.club.own_matches import LogRow
from domain.club.records import Export, Start
from domain.club.sent_players import SentPlayer
from domain.club.setup import game_in
from domain.model.setup import GameName
from domain.model.who_is_who import Particulars
from domain.settings.player import PLAYER
from store.imports import dates, player_cells
from store.imports.tables import FoundTable, Row


def _number(text: str) -> str:
    """A whole number without the fraction or the marks between thousands that a spreadsheet may give it."""
    is_number = re.fullmatch(r"[0-9]{1,3}([ ,.'][0-9]{3})+|[0-9]+[.,]00?", text)
    return re.sub(r"[.,]00?$|\D", "", text) if is_number else text


def _id(kind: Kind) -> Kind:
    return Kind(kind.wanted, lambda text: kind.read(text[1:] if text.startswith("#") else _number(text)))


def _key(prefix: str) -> Kind:
    written = pattern(rf"{prefix}-[^ ;#]{{1,60}}", f"an id that begins with {prefix}-")
    return Kind(written.wanted, lambda text: written.read(text).removeprefix(f"{prefix}-"))


def _read_stamp(text: str) -> tuple[dt.datetime, int]:
    require(re.fullmatch("[0-9]{8}T[0-9]{6}Z-[0-9]{1,9}", text))
    made, revision = text.split("-")
    return dt.datetime.fromisoformat(made), int(revision)


_COUNT = optional(_id(whole(0, 10**9)), 0)
_DAY = Kind("a date such as 20270131", lambda text: dt.date.fromisoformat(_number(text)))
_NAME = pattern(f".{{1,{limits.NAME + len(' #123456789')}}}", "a name")
_MEMBER = _key("member")
_OF_THE_EXPORT = {
    "club_id": _key("club"),
    "club": _NAME,
    "game": choice("backgammon", "chess"),
    "exported": Kind("a time such as 20270131T190000Z-12", _read_stamp),
    "export_until": optional(_DAY, dt.date.max),
    "export_size": _COUNT,
    "system": _NAME,
}
_OF_A_MATCH = {
    "match_id": pattern("[-a-z0-9]{1,60}", "an id such as match-12"),
    "date_number": _DAY,
    "length": LENGTH,
    "drawn": YES_NO,
    "kind": choice("tournament", "private"),
    "order": _id(whole(0, 10**9)),
    "order_in_event": _COUNT,
}
#: By what follows `winner` or `loser` in the heading.
_OF_A_PLAYER = {
    "": _NAME,
    "_id": _MEMBER,
    "_other_ids": Kind(_MEMBER.wanted, lambda text: tuple(map(_MEMBER.read, text.replace(";", " ").split()))),
    **{f"_{key}": PLAYER[key].kind if key == "club" else _id(PLAYER[key].kind) for key in DETAILS},
    "_start_rating": Kind(RATING.wanted, lambda text: player_cells.rating(text, may_be_small=True)),
    "_start_experience": _COUNT,
    "_opted_out": optional(YES_NO, False),
}
_KINDS = {side + part: kind for side in ("winner", "loser") for part, kind in _OF_A_PLAYER.items()}
_KINDS |= _OF_THE_EXPORT | _OF_A_MATCH
_TELLING = {"club_id", "match_id", "date_number", "order_in_event", "exported", "export_size", "export_until"}
#: What an export had before it had ids.
_WITHOUT_IDS = {"line", "date", "winner", "loser", "length", "drawn", "where"}


def columns_of(headings: Sequence[str]) -> dict[str, int]:
    return {re.sub("[ -]", "_", heading.lower()): at for at, heading in reversed(list(enumerate(headings)))}


def is_export(headings: Sequence[str]) -> bool:
    return len(_TELLING & columns_of(headings).keys()) > 3


def is_export_without_ids(headings: Sequence[str]) -> bool:
    return columns_of(headings).keys() >= _WITHOUT_IDS


def line_in_ledger(row: Row, columns: dict[str, int]) -> int:
    return int(Field("line", "The column 'line'", _id(whole(1, 10**9))).read(row.cell(columns["line"])))


@lru_cache(maxsize=16_384)
def _value(heading: str, text: str) -> Any:
    return Field(heading, f"The column '{heading}'", _KINDS[heading]).read(text)


@lru_cache(maxsize=4096)
def _can_mean(text: str, day: dt.date) -> bool:
    for order in dates.ORDERS:
        with suppress(ValueError):
            if dates.in_order(text, order) == day:
                return True
    return False


class ExportReader:
    def __init__(self, table: FoundTable, file: str, latest: dt.date) -> None:
        found = columns_of(table.headings)
        if missing := [f"'{heading}'" for heading in ("date", *_KINDS) if heading not in found]:
            raise Refusal(f"{file} is a club's export, but has lost the column {listing(missing)}; export it again.")
        self.columns = {heading: found[heading] for heading in ("date", *_KINDS)}
        self._latest, self._cells = latest, itemgetter(*self.columns.values())
        self._width = len(table.headings)
        #: The game of the last row that was read.
        self.game: GameName | None = None
        #: What each id has stood for so far, and on which line.
        self._seen: dict[object, tuple[object, int]] = {}

    def match(self, row: Row) -> LogRow:
        date, *cells = self._cells(row.cells + [""] * (self._width - len(row.cells)))
        values = {heading: _value(heading, text) for heading, text in zip(_KINDS, cells, strict=True)}
        day, (made, revision) = values["date_number"], values["exported"]
        if not _can_mean(date, day):
            raise Refusal(f"The date '{date[:40]}' is not {day}, as exported; correct it at the club that sent it.")
        if made.date() > self._latest:
            raise Refusal(f"It was exported on {made.date()}, which is in the future; check both computers' clocks.")
        if values["drawn"] and values["game"] != "chess":
            raise Refusal("A backgammon match cannot be drawn.")
        export = Export(values["club_id"], values["club"], values["game"], made, revision, values["export_until"])
        (winner, winner_start), (loser, loser_start) = _player(values, "winner"), _player(values, "loser")
        if winner.key == loser.key:
            raise Refusal("The winner and the loser have the same id.")
        as_written = {key: values[key] for key in ("export_size", "system", "match_id", "order", "order_in_event")}
        sent = Sent(export, winner=winner, loser=loser, starts=(winner_start, loser_start), **as_written)
        for player in (winner, loser):
            self._require_one_meaning((export, player.key), player.particulars.name, f"member-{player.key}", row)
        self._require_one_meaning((export, sent.match_id), (day, sent), sent.match_id, row)
        self.game = game_in(export.game)
        names = values["winner"], values["loser"]
        return ExportRow(row.line, day, *names, values["length"], values["drawn"], kind=values["kind"], sent=sent)

    def _require_one_meaning(self, id: object, meaning: object, called: str, row: Row) -> None:
        first, line = self._seen.setdefault(id, (meaning, row.line))
        if first != meaning:
            raise Refusal(f"{called} is not the same as on line {line}; correct it at the club that sent it.")


def _player(values: dict[str, Any], side: str) -> tuple[SentPlayer, Start]:
    details = {key: values[f"{side}_{key}"] for key in DETAILS}
    player = SentPlayer(
        values[f"{side}_id"],
        values[f"{side}_other_ids"],
        Particulars(values[side], **details),
        values[f"{side}_opted_out"],
    )
    return player, Start(values[f"{side}_start_rating"], values[f"{side}_start_experience"])
