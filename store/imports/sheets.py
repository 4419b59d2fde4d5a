"""A file or a paste, as text or as the sheets of a workbook."""

import codecs
import re
from itertools import islice
from pathlib import Path

from msgspec import Struct

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import clean, listing
from store import disk
from store.imports import workbook
from store.imports.workbook import Row

# Left to choose among all that it knows, the detector misreads half of all short Western lists.
_WESTERN = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
    "cp1252",
)
_DETECTED = (*_WESTERN, "cp1250", "cp1251")
#: What the screens offer where the detector is wrong.
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1250": "Windows-1250",
    "cp1252": "Windows-1252",
    "cp1251": "Windows-1251",
    "cp1257": "Windows-1257",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850",
}
_LINE_END = "\r\n|\r|\n"


class Undecodable(Refusal):
    """The bytes are not text in this encoding, though they may be in another."""


class Source(Struct, frozen=True):
    """Either text, or the visible sheets of a workbook."""

    name: str
    text: str = ""
    sheets: dict[str, list[Row]] = {}
    #: Python's name for it. A paste and a workbook have none.
    encoding: str | None = None

    @property
    def lines(self) -> list[str]:
        return re.split(_LINE_END, self.text)

    @property
    def read_as(self) -> str | None:
        """The encoding, with the words that show whether it is the right one."""
        if self.encoding is None:
            return None
        label = ENCODINGS.get(self.encoding.removesuffix("-sig"), self.encoding.upper())
        if self.text.isascii():
            return f"Read as {label}"
        cells = (clean(found[0]) for found in re.finditer(r"[^,;|\t\r\n\"!0-9 ]+(?: [^,;|\t\r\n\"!0-9 ]+)?", self.text))
        accented = list(dict.fromkeys(islice((cell[:40].rstrip(".") for cell in cells if _is_accented(cell)), 50)))
        return f"Read as {label}, which gives {listing(accented[:4])}" if accented else f"Read as {label}"

    @property
    def may_be_misread(self) -> bool:
        """Nothing in the bytes tells one code page from another for certain."""
        return self.encoding is not None and not self.encoding.startswith("utf") and not self.text.isascii()

    @property
    def notes(self) -> list[str]:
        return [f"{self.read_as}; if that looks wrong, choose another encoding."] if self.may_be_misread else []


def _is_accented(text: str) -> bool:
    return not text.isascii() and any(map(str.isalpha, text))


def decode(data: bytes, name: str, encoding: str | None = None, is_western: bool = False) -> Source:
    if not encoding:
        import chardet

        # DOS programs end a file with Ctrl-Z, which is not part of its text.
        body = data.rstrip(b"\x1a")
        # Pairing programs write a TRF in Latin-1 or Unicode, and it has no preview in which to mend a wrong guess.
        among = _WESTERN if is_western or name.lower().endswith((".trf", ".trfx", ".trf16")) else _DETECTED
        found = chardet.detect(body, max_bytes=limits.IMPORT_BYTES, include_encodings=among, compat_names=False)
        encoding = found["encoding"]
    if not encoding:
        raise _not_text(data.decode("latin-1"), name)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = len(re.findall(_LINE_END, data[: error.start].decode(encoding, "ignore"))) + 1
        raise Undecodable(
            f"Line {line} of {name} is not {encoding} text; it is damaged, or in another encoding."
        ) from None
    except (LookupError, ValueError):
        raise Refusal(f"'{encoding}' is not an encoding; try utf-8, cp1252, cp1250 or cp1251.") from None
    text = text.removeprefix("\ufeff").rstrip("\x1a")
    if "\0" in text:
        raise _not_text(text, name)
    return Source(name, text, encoding=codecs.lookup(encoding).name)


def _not_text(text: str, name: str) -> Undecodable:
    before = re.split("[\0-\x08\x0e-\x1f]", text, maxsplit=1)[0]
    line = len(re.findall(_LINE_END, before)) + 1
    return Undecodable(f"Line {line} of {name} is not text; save the file as CSV, XLSX or ODS, or name its encoding.")


def load(path: Path, encoding: str | None = None) -> Source:
    data = disk.read_bytes(path, limits.IMPORT_BYTES)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        return Source(path.name, sheets=workbook.visible_sheets(data, path.name))
    if data.startswith(b"%PDF") or re.match(rb'(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*\{|<[?!a-zA-Z][^>]*>\s*<)', data):
        raise Refusal(f"{path.name} is a PDF, JSON or web file, not a list; save the list as CSV, XLSX or ODS.")
    return decode(data, path.name, encoding)


def file_or_paste(given: Path | str, encoding: str | None = None) -> Source:
    return load(given, encoding) if isinstance(given, Path) else Source("the paste", given)
