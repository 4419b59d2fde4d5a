"""The lines of a Tournament Report File (TRF16, TRF(x) and TRF-2026), as real programs write them."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import clean, read_name
from domain.formats.trf import NAME_WIDTH, plain_name
from domain.model import notation
from domain.model.people import Booking, Person, title_by_letters
from domain.model.results import Result
from store.imports.dates import read_date
from store.imports.sheets import Source

#: A comment that carries a name in full, since the name column holds 33 plain letters.
FULL_NAME = "### name"

_TELLING_LINE = re.compile(r"001 +[0-9]+ .{30}|0[12456]2 |092 |XXR ")
_DETAILS = re.compile(
    r" (?P<rating>[ 0-9]{4}) (?P<federation>.{3}) (?P<id>.{11}) (?P<born>.{10})"
    r" (?P<points>[-0-9., ]{4}) (?P<rank>[ 0-9]{4})"
)
_CELL = re.compile(r"  (?P<opponent>[ 0-9]{4}) (?P<colour>[-wbs ]) (?P<result>[-+=10wdlhfuza*?x½ ])", re.IGNORECASE)
# White's code and Black's. The other way round follows by mirroring.
_RESULTS = {
    **dict.fromkeys(("10", "1L"), "1-0"),
    **dict.fromkeys(("+-", "+0", "1-", "+ ", "+Z"), "1-0f"),
    **dict.fromkeys(("--", "-0", "ZZ"), "0-0f"),
    "==": "½-½",
    "½½": "½-½",
    "WL": "1-0u",
    "DD": "½-½u",
    "00": "0-0p",
    "LL": "0-0p",
    "=0": "½-0p",
}
BOOKINGS: dict[str, Booking] = {
    **dict.fromkeys("H=D½", "half"),
    **dict.fromkeys("F+1W", "full"),
    **dict.fromkeys("Z-0LA", "absent"),
    "U": "bye",
}


def result_of(codes: str) -> Result | None:
    """The result that two players' codes make, from the side of the first. None if they make none."""
    if codes in _RESULTS:
        return notation.read(_RESULTS[codes])
    return notation.read(_RESULTS[codes[::-1]]).mirrored if codes[::-1] in _RESULTS else None


class Cell(Struct, frozen=True):
    opponent: int = 0
    colour: str = " "
    result: str = " "


class PlayerRecord(Struct, frozen=True):
    line: int
    person: Person
    points: float | None
    cells: list[Cell]
    rank: int | None = None
    #: The details that could not be read.
    unread: list[str] = []

    def cell(self, round: int) -> Cell:
        return self.cells[round - 1] if round <= len(self.cells) else Cell()


class Records(Struct, frozen=True):
    players: dict[int, PlayerRecord]
    #: Every other line as (line number, text after the code), by code.
    others: dict[str, list[tuple[int, str]]]

    def text(self, *codes: str) -> str:
        return " ".join(clean(text) for code in codes for _, text in self.others.get(code, ()))

    def where(self, code: str) -> str:
        return f"Line {self.others[code][0][0]}"

    def words(self, code: str) -> list[list[str]]:
        """The words of each line with this code."""
        return [text.replace(",", " ").split() for _, text in self.others.get(code, ())]

    @property
    def kind(self) -> str:
        """The type of tournament in words (092) and as a code (192), in capitals."""
        return self.text("092", "192").upper()

    @property
    def last_round(self) -> int:
        """The last round in which anybody has an opponent."""
        rows = (enumerate(record.cells, 1) for record in self.players.values())
        return max((round for cells in rows for round, cell in cells if cell.opponent), default=0)


def is_trf(source: Source) -> bool:
    return sum(bool(_TELLING_LINE.match(line)) for line in source.first_lines(200)) >= 2


def read_records(source: Source) -> Records:
    records = Records({}, {})
    for line, text in enumerate(source.lines, 1):
        text = text.replace("\xa0", " ")
        if text.lstrip().startswith("001 "):
            record = _player(line, text.strip())
            if record.person.number in records.players:
                raise Refusal(f"Line {line}: starting number {record.person.number} is used twice.")
            records.players[record.person.number] = record
        elif text.strip():
            records.others.setdefault(text[:3].upper(), []).append((line, text[4:].rstrip()))
    for number, name in full_names(records, FULL_NAME).items():
        known = records.players.get(number)
        if known and known.person.name in (clean(plain_name(form)) for form in (name, Person(0, name).surname_first)):
            surname = name if known.person.surname else ""
            records.players[number] = replace(known, person=replace(known.person, name=name, surname=surname))
    return records


def name_comments(people: Mapping[int, Person], comment: str = FULL_NAME, room: int = NAME_WIDTH) -> list[str]:
    """Comments with the names that their columns do not give back. `people` are by their numbers in the file."""
    full = {at: person.name if person.surname_is_guessed else person.surname_first for at, person in people.items()}
    written = {at: plain_name(person.surname_first)[:room] for at, person in people.items()}
    return [f"{comment} {at} {json.dumps(name)}" for at, name in full.items() if name != written[at]]


def full_names(records: Records, comment: str) -> dict[int, str]:
    names = {}
    for _, text in records.others.get("###", ()):
        with suppress(ValueError, Refusal):
            if match := re.fullmatch(rf'{comment} ([0-9]+) (".*")', f"### {text}"):
                names[int(match[1])] = read_name(json.loads(match[2]))
    return names


def _cell(cell: re.Match[str]) -> Cell:
    return Cell(int(cell["opponent"].strip() or 0), cell["colour"].lower().replace("s", "b"), cell["result"].upper())


def _player(line: int, text: str) -> PlayerRecord:
    # A name padded by bytes, or a little too long, shifts everything after it.
    by_bytes = len(text[:47]) - len(text[:47].encode(errors="replace"))
    for shift in (0, *range(by_bytes, 0), *range(1, 40), -1, -2, -3):
        details = _DETAILS.match(text.ljust(130), 47 + shift)
        if details is None or not re.fullmatch(r" *(-?[0-9]+([.,][0-9]+)?)? *", details["points"]):
            continue
        if shift and (not details["points"].strip() or re.search("[0-9]", text[47 : 47 + shift])):
            continue
        rest = text[details.end() :]
        cells = [_CELL.fullmatch(rest[at : at + 10].ljust(10)) for at in range(0, len(rest), 10)]
        numbers = [text[4:8], details["rating"], *(cell["opponent"] for cell in cells if cell)]
        are_numbers = all(re.fullmatch(" *[0-9]* *", number) for number in numbers)
        if all(cells) and are_numbers and int(text[4:8].strip() or 0):
            # A round of two games takes two columns.
            if len(cells) > 2 * limits.ROUNDS:
                raise Refusal(f"Line {line}: more than {limits.ROUNDS} rounds.")
            read = [_cell(cell) for cell in cells if cell]
            points = float(details["points"].replace(",", ".")) if details["points"].strip() else None
            person, rank = _details(line, text, text[14 : 47 + shift], details), details["rank"].replace(" ", "")
            return PlayerRecord(line, person, points, read, int(rank or 0) or None, _unread(person, text, details))
    raise Refusal(f"Line {line}: this player's columns are not where a TRF has them, or a result cannot be read.")


def _unread(person: Person, text: str, details: re.Match[str]) -> list[str]:
    given = {"sex": text[9], "title": text[10:13], "federation": details["federation"]}
    given |= {"fide_id": details["id"], "born": details["born"]}
    return [f"'{clean(value)}'" for key, value in given.items() if value.strip("0-./ ") and not getattr(person, key)]


def _details(line: int, text: str, name: str, details: re.Match[str]) -> Person:
    if not clean(name):
        raise Refusal(f"Line {line}: the player has no name.")
    title, year = text[10:13].strip().upper(), re.search("(18|19|20)[0-9]{2}", details["born"])
    born = year[0] if year else ""
    if year:
        with suppress(ValueError):
            born = str(read_date(details["born"]))
    federation, id = details["federation"].upper(), details["id"].strip().lstrip("0")
    return Person(
        int(text[4:8]),
        clean(name),
        int(details["rating"].strip() or 0) or None,
        # A name without a comma is written again as it stands.
        surname=clean(name) if Person(0, clean(name)).surname_is_guessed else "",
        sex={"m": "m", "w": "w", "f": "w"}.get(text[9].lower(), ""),
        title=title_by_letters(title) if title.isalpha() else "",
        federation=federation if federation.isalpha() else "",
        fide_id=id if id.isdigit() else "",
        born=born,
    )
