"""A file or a paste, as text or as a workbook."""

import codecs
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from msgspec import Struct

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import clean, listing
from store import disk

_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be".split()
# Left to choose among all that it knows, the detector misreads half of all short Western lists.
_CODE_PAGES = {f"cp{page}": f"Windows-{page}" for page in (1252, 1250, 1251, 1254, 1257, 1253, 1255)}
#: What the organiser is offered.
ENCODINGS = {"utf-8": "UTF-8", **_CODE_PAGES, "mac-roman": "Mac Roman", "cp850": "DOS 850"}
_LINE_END = re.compile("\r\n|\r|\n")
_ONE_OR_TWO_WORDS = re.compile(r"[^,;|\t\r\n\"!0-9 ]+(?: [^,;|\t\r\n\"!0-9 ]+)?")


class Undecodable(Refusal):
    """The bytes are not text in this encoding, though they may be in another."""


class Source(Struct, frozen=True):
    name: str
    text: str = ""
    data: bytes = b""
    #: Python's name for the encoding. A paste and a workbook have none.
    encoding: str | None = None
    #: Whether the encoding is a code page that nobody has named. No bytes tell one from another for certain.
    is_guessed: bool = False

    @property
    def is_workbook(self) -> bool:
        return bool(self.data) and self.encoding is None

    @property
    def lines(self) -> list[str]:
        return _LINE_END.split(self.text)

    def first_lines(self, most: int) -> list[str]:
        return _LINE_END.split(self.text, most)[:most]

    def read_as(self, accented: Sequence[str]) -> str:
        """A sentence that names the encoding, with the `accented` names that show whether it is the right one."""
        if self.encoding is None:
            return ""
        label = ENCODINGS.get(self.encoding.removesuffix("-sig"), self.encoding.upper())
        return f"Read as {label}, which gives {listing(accented[:4])}." if accented else f"Read as {label}."

    @property
    def notes(self) -> list[str]:
        """A warning about a code page, for a file that has no preview."""
        if self.encoding is None or self.encoding in _UNICODE:
            return []
        accented = accented_among(found[0].rstrip(".") for found in _ONE_OR_TWO_WORDS.finditer(self.text))
        return [f"{self.read_as(accented)} If that looks wrong, choose another encoding."] if accented else []

    def spellings(self, accented: Sequence[str]) -> dict[str, str]:
        """Some `accented` names as each encoding gives them, this one first. Of encodings that agree, one is given."""
        read_as = self.encoding or "utf-8"
        encoding_of = {tuple(accented): read_as}
        for encoding in ENCODINGS if read_as not in _UNICODE else ():
            with suppress(UnicodeDecodeError):
                self.data.decode(encoding)
                names = tuple(clean(name.encode(read_as, "replace").decode(encoding, "replace")) for name in accented)
                encoding_of.setdefault(names, encoding)
        # Two code pages may differ in one letter only, so the names that tell them apart come first.
        shown: list[int] = []
        for one, other in combinations(encoding_of, 2):
            if all(one[at] == other[at] for at in shown):
                shown.insert(0, next(at for at in range(len(accented)) if one[at] != other[at]))
        shown = list(dict.fromkeys([*shown, *range(len(accented))]))[: max(3, len(shown))]
        return {encoding: " · ".join(names[at] for at in shown) for names, encoding in encoding_of.items()}


def accented_among(texts: Iterable[str]) -> list[str]:
    """The first few texts with accents, and each later one that has a letter which those before it lack."""
    chosen: list[str] = []
    seen = set[str]()
    for text in filter(_is_accented, dict.fromkeys(texts)):
        letters = {char for char in text[:100] if not char.isascii()}
        if len(chosen) < 3 or not letters <= seen:
            chosen.append(text[:100])
            seen |= letters
    return chosen


def _is_accented(text: str) -> bool:
    return not text.isascii() and any(map(str.isalpha, text))


def decode(data: bytes, name: str, encoding: str | None = None, is_western: bool = False) -> Source:
    is_named = bool(encoding)
    if not encoding:
        import chardet

        # Pairing programs write a TRF in Latin-1 or Unicode, and it has no preview in which to mend a wrong guess.
        is_western = is_western or name.lower().endswith((".trf", ".trfx", ".trf16"))
        among = [*_UNICODE, *(["cp1252"] if is_western else _CODE_PAGES)]
        # DOS programs end a file with Ctrl-Z, which is not part of its text.
        body = data.rstrip(b"\x1a")
        found = chardet.detect(body, max_bytes=limits.IMPORT_BYTES, include_encodings=among, compat_names=False)
        encoding = found["encoding"]
    if not encoding:
        raise _not_text(data.decode("latin-1"), name)
    try:
        text = data.decode(encoding).removeprefix("\ufeff").rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = len(_LINE_END.findall(data[: error.start].decode(encoding, "ignore"))) + 1
        cause = f"Line {line} of {name} is not {encoding} text"
        raise Undecodable(f"{cause}; it is damaged, or in another encoding.") from None
    except (LookupError, ValueError):
        raise Refusal(f"'{encoding}' is not an encoding; try utf-8, cp1252, cp1250 or cp1251.") from None
    if "\0" in text:
        raise _not_text(text, name)
    encoding = codecs.lookup(encoding).name
    return Source(name, text, data, encoding, is_guessed=not is_named and encoding not in _UNICODE)


def _not_text(text: str, name: str) -> Undecodable:
    line = len(_LINE_END.findall(re.split("[\0-\x08\x0e-\x1f]", text, maxsplit=1)[0])) + 1
    return Undecodable(f"Line {line} of {name} is not text; save the file as CSV, XLSX or ODS, or name its encoding.")


def load(path: Path, encoding: str | None = None) -> Source:
    data = disk.read_bytes(path, limits.IMPORT_BYTES)
    if data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        return Source(path.name, data=data)
    if re.match(rb'%PDF|\{\\rtf|(\xef\xbb\xbf)?\s*(\{\s*"|\[\s*\{)', data):
        raise Refusal(f"{path.name} is a PDF, RTF or JSON file, not a list; save the list as CSV, XLSX or ODS.")
    return decode(data, path.name, encoding)


def file_or_paste(given: Path | str, encoding: str | None = None) -> Source:
    return load(given, encoding) if isinstance(given, Path) else Source("the paste", given)
