"""FIDE's downloads, as text in columns or as XML. They are far too large to hold, so they are read in blocks."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, repeat
from operator import itemgetter
from xml.etree import ElementTree
from xml.sax.saxutils import unescape

from domain.basics.refusal import Refusal
from store.imports import sheets

#: The texts of a row. A list with a single kind of rating has it in `rating` and `k`.
COLUMNS = "id name federation sex title womens_title born rating k rapid rapid_k blitz blitz_k".split()
Row = tuple[str, ...]

_TAGS = "fideid name country sex title w_title birthday rating k rapid_rating rapid_k blitz_rating blitz_k".split()
_OPENING = re.compile(rb"\s*(<\?xml[^>]*>\s*)?<playerslist\b[^>]*>")
_QUOTES = {"&apos;": "'", "&quot;": '"'}
#: A player's elements in the combined list, and what each may hold.
_ELEMENTS = {
    "fideid": "[0-9]{1,11}",
    "name": "(?:[^<&\\x00-\\x1f\ufffd]++|&(?:amp|apos|quot);)*+",
    **dict.fromkeys(("country", "sex", "title", "w_title", "o_title", "foa_title"), "[A-Za-z,]*"),
    **{kind + tag: "[0-9]{0,4}" for kind in ("", "rapid_", "blitz_") for tag in ("rating", "games", "k")},
    "birthday": "[0-9]{0,4}",
    "flag": "[A-Za-z]*",
}
_READ_IN_ORDER = [tag for tag in _ELEMENTS if tag in _TAGS]
_REGULAR = re.compile(
    r"<player>"
    + "".join(rf"\s*+<{tag}>({'' if tag in _TAGS else '?:'}{text})</{tag}>" for tag, text in _ELEMENTS.items())
    + r"\s*+</player>\s*+"
)
_HEADINGS = {
    "id number": "id",
    "name": "name",
    "fed": "federation",
    "sex": "sex",
    "tit": "title",
    "wtit": "womens_title",
    "b-day": "born",
    "srtng": "rating",
    "sk": "k",
    "k": "k",
    "rrtng": "rapid",
    "rk": "rapid_k",
    "brtng": "blitz",
    "bk": "blitz_k",
}
_MONTH = re.compile("[a-z]{3}[0-9]{2}")
_NUMBERS = ("id", "born", "rating", "k", "rapid", "rapid_k", "blitz", "blitz_k")
#: No player takes this many bytes, so a file that goes on longer without one is not a list.
_LONGEST_PLAYER = 100_000
#: Of a text list's lines, one in so many may have its columns out of place.
_ODD_AMONG = 10_000


class FideList:
    def __init__(self, name: str, head: bytes, blocks: Iterator[bytes], encoding: str | None) -> None:
        self.name, self.blocks, self.encoding = name, chain([head], blocks), encoding
        #: Whether the list has all three kinds of rating. That is known once the first rows are read.
        self.is_combined = False
        self.notes: list[str] = []

    def rows(self) -> Iterator[list[Row]]:
        raise NotImplementedError

    def damaged(self, why: str) -> Refusal:
        return Refusal(f"{self.name} is damaged or cut short ({why}); download it again.")


def recognised(name: str, head: bytes, blocks: Iterator[bytes], encoding: str | None) -> FideList | None:
    head = head.removeprefix(b"\xef\xbb\xbf")
    if re.match(rb"\s*ID Number {2,}Name {2,}", head, re.IGNORECASE):
        return _Text(name, head.lstrip(), blocks, encoding)
    if _OPENING.match(head):
        return _Xml(name, head.lstrip(), blocks, encoding)
    if re.search(rb"\A\W*ID\W+Number\W+Name\W{9}|(?m:^[0-9]{1,11} +.{55,75} [A-Z]{3} [MF] )", head[:2000]):
        # A list of FIDE's with damaged headings must not pass for a national list.
        raise FideList(name, head, blocks, encoding).damaged("its headings are not FIDE's")
    return None


class _Xml(FideList):
    """An XML list, parsed in blocks of whole players. It begins with its root, so it can declare no entities."""

    def rows(self) -> Iterator[list[Row]]:
        opening, rest = b"", b""
        for block in self.blocks:
            if not opening and (root := _OPENING.match(block)):
                opening, block = root[0], block[root.end() :]
            if len(rest) > _LONGEST_PLAYER:
                raise self.damaged("a player never ends")
            whole, end, rest = (rest + block).rpartition(b"</player>")
            yield self._regular(opening, whole + end) or self._parsed(opening + whole + end + b"</playerslist>")
        yield self._parsed(opening + rest)

    def _regular(self, opening: bytes, players: bytes) -> list[Row] | None:
        """The rows by a pattern, four times as fast as the parser. None unless laid out as FIDE's combined list."""
        is_utf_8 = not self.encoding and not re.search(rb"(?i)encoding=.(?!utf-8)", opening)
        if not (is_utf_8 or players.isascii()):
            return None
        # Between the players' values come whatever texts the pattern has passed over.
        parts = _REGULAR.split(players.lstrip().decode(errors="replace"))
        step = len(_TAGS) + 1
        if any(parts[::step]) or len(parts) == 1:
            return None
        columns = {tag: parts[at::step] for at, tag in enumerate(_READ_IN_ORDER, 1)}
        columns["name"] = [unescape(name.strip(), _QUOTES) if "&" in name else name.strip() for name in columns["name"]]
        self.is_combined = True
        return list(zip(*(columns[tag] for tag in _TAGS), strict=True))

    def _parsed(self, document: bytes) -> list[Row]:
        try:
            players = list(ElementTree.fromstring(document, ElementTree.XMLParser(encoding=self.encoding)))
        except ElementTree.ParseError:
            raise self.damaged("a part of it is not XML") from None
        except (LookupError, ValueError):
            raise Refusal(f"{self.name} cannot be read in that encoding.") from None
        self.is_combined = self.is_combined or any(player.find("rapid_rating") is not None for player in players[:1])
        rows = [tuple(map(str.strip, map(player.findtext, _TAGS, repeat("")))) for player in players]
        for row in rows:
            numbers = "".join(row[6:])
            if not row[0].isdecimal() or (numbers and not numbers.isdecimal()) or len(numbers) > 30:
                raise self.damaged(f"the player '{row[1][:40]}' has no id, or a rating that is no number")
        return rows


class _Text(FideList):
    def _lines(self) -> Iterator[list[str]]:
        rest, before = b"", ""
        for block in self.blocks:
            whole, _, rest = (rest + block).replace(b"\r", b"\n").rpartition(b"\n")
            if len(rest) > _LONGEST_PLAYER or b"\0" in block:
                raise self.damaged("a part of it is not text")
            if lines := list(filter(str.strip, self._decoded(whole).split("\n"))):
                before = lines[-1]
                yield lines
        last = self._decoded(rest.rstrip(b"\x1a"))
        # Lists that leave out the blanks at the ends of lines differ by the width of the last column.
        shortest = len(before.rstrip()[:-4] if len(before) < self._width else before)
        if last.strip() and len(last) < shortest:
            raise self.damaged("it ends in the middle of a line")
        yield [last] if last.strip() else []

    def _decoded(self, data: bytes) -> str:
        if data.isascii():
            return data.decode()
        if self.encoding is None:
            accented = b"\n".join([line for line in data.split(b"\n") if not line.isascii()][:200])
            self.encoding = sheets.decode(accented, self.name, is_western=True).encoding
        return sheets.decode(data, self.name, self.encoding).text

    def _layout(self, header: str) -> tuple[re.Pattern[str], Callable[[tuple[str, ...]], Row]]:
        """A pattern for a line, and the way from its groups to a row."""
        headings = list(re.finditer(r"id number|\S+", header.lower()))
        columns = ["rating" if _MONTH.fullmatch(heading[0]) else _HEADINGS.get(heading[0], "") for heading in headings]
        if not {"federation", "rating", "born"} <= set(columns):
            raise self.damaged("its first line lacks a heading")
        starts = [heading.start() for heading in headings]
        widths = [end - start for start, end in zip(starts, [*starts[1:], len(header)], strict=True)]
        parts = []
        for column, width in zip(columns, widths, strict=True):
            cell = f"{'[0-9 ]' if column in _NUMBERS else '.'}{{{width}}}"
            parts.append(f"({cell})" if column else cell)
        read = list(filter(None, columns))
        self.is_combined, self._name_ends = "rapid" in read, starts[2]
        places = [read.index(column) if column in read else len(read) for column in COLUMNS]
        return re.compile(f"(?= *[0-9]){''.join(parts)}().{{0,9}}"), itemgetter(*places)

    def _realigned(self, line: str) -> str:
        """The line with its columns back in place, where the name was padded by its bytes and not its letters."""
        start = line[: self._name_ends]
        ends = self._name_ends - (len(start.encode(self.encoding or "utf-8")) - len(start))
        return line[:ends].ljust(self._name_ends) + line[ends:]

    def rows(self) -> Iterator[list[Row]]:
        self._width = 0
        blocks = self._lines()
        header, *first = next(blocks)
        self._width = width = len(header.rstrip())
        pattern, in_order = self._layout(header.rstrip())
        odd, total = list[str](), 0
        for lines in chain([first], blocks):
            rows = []
            for line in lines:
                is_shifted = not line.isascii() and line[self._name_ends - 1 : self._name_ends].strip()
                cells = pattern.fullmatch((self._realigned(line) if is_shifted else line).rstrip().ljust(width))
                if cells and len(line) >= self._name_ends:
                    rows.append(in_order(tuple(map(str.strip, cells.groups()))))
                else:
                    odd.append(line)
            total += len(lines)
            if len(odd) > 1000 or not all(re.match("[0-9]{1,11} ", line) for line in odd):
                raise self._misfit(odd[-1])
            yield rows
        if len(odd) > total // _ODD_AMONG:
            raise self._misfit(odd[-1])
        if odd:
            ids = ", ".join(line.split()[0] for line in odd[:5])
            self.notes.append(f"Left out {len(odd)} whose columns are out of place, such as {ids}.")

    def _misfit(self, line: str) -> Refusal:
        return self.damaged(f"the line '{' '.join(line.split())[:40]}' does not fit the headings")
