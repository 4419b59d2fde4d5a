"""Loading a list. It is built beside the old one, which it replaces only when it is whole."""

import os
import re
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from domain.basics import limits
from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.basics.text import count
from domain.entries.entries import given
from domain.model.people import Person
from store import disk
from store.imports import sheets
from store.imports.sheets import Source
from store.register import database, fide_lists
from store.register.fide_lists import FideList, Row
from store.register.searching import folder, path_of

#: What the entry-list reader is asked for in a national list.
NATIONAL_DETAILS = (
    *("name", "surname", "rating", "title", "born", "sex", "federation", "club"),
    *("fide_id", "national_id", "fide_rating", "national_rating", "rapid_rating", "blitz_rating"),
)
SINGLE_LISTS = ("standard", "rapid", "blitz")
_BLOCK = 1 << 19
#: A whole list of FIDE's has more than this many players, and does not lose a tenth of them in a month.
_A_WHOLE_LIST = 100_000


class Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__("Cancelled; the register is as it was.")


def _too_large(name: str, limit: int) -> Refusal:
    return Refusal(f"{name} holds more than the limit of {limit // 10**6:,} MB.")


class Loading:
    """`read` a FIDE list, or take the `national` players of a table; then `install`. Any thread may `cancel`."""

    def __init__(self, path: Path, kind: str | None = None, encoding: str | None = None) -> None:
        self.path, self.kind, self.encoding = path, kind, encoding
        self.progress = "opening"
        self._is_cancelled = False
        self._scratch = folder() / f".{os.getpid()}-{id(self)}.loading"
        self._players, self._notes = 0, list[str]()
        self._kind_is_a_guess = False

    def cancel(self) -> None:
        self._is_cancelled = True

    def discard(self) -> None:
        with suppress(OSError):
            self._scratch.unlink(missing_ok=True)

    def read(self) -> Source | None:
        """Reads a list of FIDE's and returns None. Any other file is returned, for the entry-list reader."""
        try:
            with ExitStack() as opened:
                return self._read(opened)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
            raise Refusal(f"{self.path.name} is damaged or cut short; download it again.") from None
        except FileNotFoundError:
            raise disk.Missing(f"There is no file {self.path}.") from None
        except OSError as error:
            raise Refusal(f"Cannot read {self.path}: {disk.cause(error)}.") from None

    def _read(self, opened: ExitStack) -> Source | None:
        if self.path.exists() and not self.path.is_file():
            raise Refusal(f"{self.path} is not a file.")
        file: IO[bytes] = opened.enter_context(self.path.open("rb"))
        name, size, is_packed = self.path.name, self.path.stat().st_size, file.read(2) == b"PK"
        if size > limits.REGISTER_BYTES:
            raise _too_large(name, limits.REGISTER_BYTES)
        file.seek(0)
        if is_packed:
            archive = opened.enter_context(zipfile.ZipFile(file))
            if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                return sheets.load(self.path)
            member = self._only_member(archive)
            file, name, size = opened.enter_context(archive.open(member)), member.filename, member.file_size
        blocks = self._blocks(file, size)
        head = next(blocks, b"")
        if fide_list := fide_lists.recognised(self.path.name, head, blocks, self.encoding):
            self._write(self._counted(fide_list))
            self._name_kind(fide_list, f"{name} {self.path.name}")
            return None
        if size > limits.IMPORT_BYTES:
            most = limits.IMPORT_BYTES // 10**6
            raise Refusal(f"{self.path.name} is not a list of FIDE's, and any other may have at most {most} MB.")
        if is_packed:
            return sheets.decode(b"".join([head, *blocks]), self.path.name, self.encoding)
        return sheets.load(self.path, self.encoding)

    def _only_member(self, archive: zipfile.ZipFile) -> zipfile.ZipInfo:
        members = [member for member in archive.infolist() if not member.is_dir() and "__MACOSX" not in member.filename]
        if len(members) != 1:
            raise Refusal(f"{self.path.name} holds {count(len(members), 'file')}; unpack it, and load the list alone.")
        # zipfile gives no more bytes than a member declares, so the declared size can be trusted.
        if members[0].file_size > limits.REGISTER_BYTES:
            raise _too_large(self.path.name, limits.REGISTER_BYTES)
        if members[0].flag_bits & 1 or members[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refusal(f"{self.path.name} has a password or an unusual packing; unpack it first.")
        return members[0]

    def _blocks(self, file: IO[bytes], size: int) -> Iterator[bytes]:
        done = 0
        while block := file.read(_BLOCK):
            if self._is_cancelled:
                raise Cancelled
            done += len(block)
            self.progress = f"{100 * done // max(size, done)}% read, {self._players:,} players"
            yield block

    def _counted(self, fide_list: FideList) -> Iterator[list[Row]]:
        for rows in fide_list.rows():
            self._players += len(rows)
            if self._players > limits.REGISTER_PLAYERS:
                raise Refusal(f"{self.path.name} has more than the limit of {limits.REGISTER_PLAYERS:,} players.")
            yield rows
        self.progress = f"indexing {self._players:,} players"

    def _name_kind(self, fide_list: FideList, names: str) -> None:
        """Settles the kind of list. Only the file's name tells which rating a single list has."""
        self._notes += fide_list.notes
        named = re.search("|".join(SINGLE_LISTS), names.lower())
        self._kind_is_a_guess = not (fide_list.is_combined or self.kind or named)
        if fide_list.is_combined:
            self.kind = "combined"
        elif not self.kind:
            self.kind = named[0] if named else "standard"

    def national(self, players: Sequence[dict[str, Any]]) -> None:
        if not any(player.get("rating") for player in players):
            raise Refusal(f"{self.path.name} is neither a list of FIDE's nor a table with ratings.")
        self.kind = "national"
        self._write(iter([[_national_row(given(player)) for player in players]]))

    def _write(self, blocks: Iterator[Sequence[Sequence[Any]]]) -> None:
        disk.make_folder(folder())
        _clear_leftovers()
        try:
            self._players = database.write(self._scratch, blocks, self.path.name, lambda: not self._is_cancelled)
            if self._is_cancelled:
                raise Cancelled
            if not self._players:
                raise Refusal(f"{self.path.name} has no players.")
        except BaseException as error:
            self.discard()
            if isinstance(error, sqlite3.Error):
                raise Cancelled() if self._is_cancelled else Refusal(f"Cannot write the register: {error}.") from None
            raise

    def _old_size(self) -> int:
        with suppress(sqlite3.Error):
            old = database.Database(path_of(self.kind or ""))
            old.close()
            return old.players
        return 0

    def doubts(self) -> Change:
        question = f"The name {self.path.name} does not say standard, rapid or blitz. Is it the standard list?"
        return self._if_cut_short() + (asking("which list", question) if self._kind_is_a_guess else Change())

    def _if_cut_short(self) -> Change:
        """A question if the list is much smaller than the old one: a text cut at the end of a line looks whole."""
        old = self._old_size()
        if old < _A_WHOLE_LIST or self._players > old * 0.9:
            return Change()
        sizes = f"{self.path.name} has {self._players:,} players, and the list that is loaded has {old:,}."
        return asking("smaller list", f"{sizes} It may be cut short. Load it all the same?")

    def install(self) -> Change:
        """Puts the new list in place. FIDE's combined list replaces its single ones, and the other way round."""
        assert self.kind
        rivals = {"combined": SINGLE_LISTS, "national": ()}.get(self.kind, ("combined",))
        replaced = [kind for kind in rivals if path_of(kind).exists()]
        try:
            # Windows refuses each step while the register is open, so the new list comes last.
            for kind in replaced:
                disk.patiently(path_of(kind).unlink)
            disk.patiently(partial(self._scratch.replace, path_of(self.kind)))
        except OSError as error:
            raise Refusal(f"Cannot replace the register: {disk.cause(error)}; close other Rondels first.") from None
        whose = "the" if self.kind == "national" else "FIDE's"
        players = "1 player" if self._players == 1 else f"{self._players:,} players"
        notes = [*self._notes, *(f"It replaces the {kind} list." for kind in replaced)]
        return Change(f"Loaded {players} from {self.path.name} as {whose} {self.kind} list.", notes=notes)


def _clear_leftovers() -> None:
    """Deletes the files of loads that were killed. A load that is still running writes to its file all the time."""
    for path in folder().glob(".*.loading"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > 3600:
                path.unlink()


def _national_row(player: dict[str, Any]) -> tuple[Any, ...]:
    def number(key: str) -> int | str:
        return round(player.get(key) or 0) or ""

    name = Person(0, player["name"], surname=player["surname"]).surname_first if "surname" in player else player["name"]
    texts = (player.get(key, "") for key in ("federation", "sex", "title", "womens_title", "born"))
    fide = (number("fide_rating"), "", number("rapid_rating"), "", number("blitz_rating"), "")
    national = number("national_rating") or ("" if number("rating") in fide else number("rating"))
    national_details = (national, player.get("national_id", ""), player.get("club", ""))
    return (player.get("fide_id", ""), name, *texts, *fide, *national_details)
