"""A TinyDB storage that replaces its file atomically and never encodes a document twice."""

import json
import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import msgspec
from tinydb.storages import Storage

from domain.basics import limits
from domain.basics.journal import Entry
from domain.basics.refusal import Refusal
from domain.model import notation
from store import disk

HEADER, JOURNAL = "rondel", "journal"
_HEAD_BYTES = 4096

_TABLES = msgspec.json.Decoder(dict[str, dict[str, msgspec.Raw]])


class Damaged(Refusal):
    """The file was Rondel's, or may have been, but cannot be read."""


def read_head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEAD_BYTES)


def read_header(data: bytes) -> dict[str, Any]:
    """The first document of a file, without reading the rest. Empty if there is none."""
    head = data[:_HEAD_BYTES]
    found = re.match(rb'(?:\xef\xbb\xbf)?\s*\{\s*"rondel"\s*:\s*\{\s*"1"\s*:\s*', head)
    try:
        header = json.JSONDecoder().raw_decode(head[found.end() :].decode(errors="replace"))[0] if found else {}
    except (ValueError, RecursionError):
        return {}
    return header if isinstance(header, dict) else {}


def header_of(path: Path) -> dict[str, Any]:
    """A file's header, even if another program has put the keys in another order. Empty if there is none."""
    try:
        head, status = read_head(path), path.stat()
    except OSError:
        return {}
    return read_header(head) or _header_anywhere(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=1000)
def _header_anywhere(path: Path, size: int, changed: int) -> dict[str, Any]:
    """The header, found by reading the whole file. `size` and `changed` only tell the cache when to read again."""
    try:
        tables = parse(disk.read_bytes(path, limits.FILE_BYTES), path.name)
        return msgspec.json.decode(tables[HEADER]["1"], type=dict)
    except (Refusal, KeyError, msgspec.DecodeError, UnicodeError):
        return {}


def encode(document: object) -> bytes:
    """A document as JSON in ASCII, since stock TinyDB reads in the locale's encoding."""
    return json.dumps(document, separators=(",", ":")).encode()


def encode_entry(entry: Entry[Any]) -> bytes:
    """An entry as JSON. A result is the one value in it that msgspec cannot write by itself."""
    return msgspec.json.encode(entry, enc_hook=notation.write)


def parse(data: bytes, name: str) -> dict[str, dict[str, Any]]:
    try:
        return _TABLES.decode(data.removeprefix(b"\xef\xbb\xbf"))
    except msgspec.ValidationError:
        if not read_header(data):
            return {}
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        pass
    if data.strip(b"\0 \r\n")[:1] not in (b"{", b""):
        raise Damaged(f"{name} is damaged, or is not a Rondel file.")
    raise Damaged(f"{name} is damaged: it is {'not whole JSON' if data.strip() else 'empty'}.")


def whole_file(header: dict[str, Any], documents: Sequence[bytes]) -> bytes:
    """A file with this header and this journal, and no other table."""
    journal = {str(number): msgspec.Raw(document) for number, document in enumerate(documents, 1)}
    return msgspec.json.encode({HEADER: {"1": header}, JOURNAL: journal})


class AtomicStorage(Storage):
    """Documents are kept as the bytes that they were read or first written as, one to a line."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.data = b""
        self.tables: dict[str, dict[str, Any]] = {}
        #: Written at the start of the file, after a revision token that is new each time.
        self.header: dict[str, Any] = {}
        self._seen: object = None
        #: By table: how many documents were written, the last of them, and all their lines.
        self._last_write: dict[str, tuple[int, object, bytearray]] = {}

    def _signature(self) -> object:
        # Times and sizes alone miss quick changes where timestamps are coarse; the token does not.
        try:
            status = self.path.stat()
            return status.st_size, status.st_mtime_ns, read_head(self.path)
        except OSError as error:
            return error.errno

    def has_changed(self) -> bool:
        return self._signature() != self._seen

    def look(self) -> bytes:
        self._seen = self._signature()
        return disk.read_bytes(self.path, limits.FILE_BYTES)

    def read(self) -> dict[str, dict[str, Any]]:
        """The tables as last adopted. The journal looks at the disk under its lock, just before."""
        return dict(self.tables)

    def _body(self, table: str, documents: dict[str, Any]) -> bytearray:
        """A table's lines. A journal only grows, so the last write's lines are used again if it still has them."""
        count, last, body = self._last_write.get(table, (0, None, bytearray()))
        if documents.get(str(count)) is not last:
            count, body = 0, bytearray()
        for id in list(documents)[count:]:
            if isinstance(documents[id], dict):
                documents[id] = msgspec.Raw(encode(documents[id]))
            key = b'"%b"' % id.encode() if id.isdigit() else encode(id)
            body += b"%b%b:%b" % (b",\n" if body else b"", key, documents[id])
        if table == JOURNAL:
            self._last_write[table] = (len(documents), documents[str(len(documents))], body)
        return body

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        tables: dict[str, dict[str, Any]] = {HEADER: {"1": {"revision": os.urandom(8).hex(), **self.header}}}
        tables |= {name: documents for name, documents in data.items() if name != HEADER}
        parts: list[bytes | bytearray] = []
        for name, documents in tables.items():
            parts += [b"}," if parts else b"{", encode(name), b":{", self._body(name, documents)]
        # The parts are joined only once, since copying a large journal is a good part of a save.
        content = b"".join([*parts, b"\n}}\n"])
        if len(content) > limits.FILE_BYTES:
            raise Refusal(f"{self.path.name} would pass the limit of {limits.FILE_BYTES // 10**6} MB.")
        disk.write_bytes(self.path, content, scratch="new")
        self.data, self.tables, self._seen = content, tables, self._signature()
