"""The sections that an entry list asks for."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from functools import partial

from domain.basics.change import Change, asking, noting
from domain.basics.refusal import Refusal
from domain.basics.text import listing, read_name
from domain.entries.entries import Details
from domain.model.event import Event, Section, section_key
from domain.model.facts.base import after
from domain.model.people import Person
from domain.rounds.settle import in_turn
from domain.setup import sections

_BETWEEN_SECTIONS = re.compile(r"[,/+&]| and | og | och | und ")


class NoSection(Refusal):
    """Neither the list nor the limits tell where someone goes. `cause` is a clause, for a front to add its way out."""

    def __init__(self, name: str) -> None:
        self.cause = f"The list gives no section for {name}, and no entry limits tell"
        super().__init__(f"{self.cause}.")


def by_limits(event: Event, cells: Details) -> Section:
    """The section for a newcomer whom the list does not place."""
    person = Person(0, cells["name"], cells.get("rating"), born=cells.get("born") or "", sex=cells.get("sex") or "")
    if fitting := sections.by_limits(event, person):
        return fitting
    raise NoSection(cells["name"])


def place(event: Event, rows: Sequence[Details], into: int | None) -> tuple[list[tuple[int, ...]], Change]:
    """The sections of each row, and the change that makes those that are missing.

    `into` is the section for the rows that name none.
    """
    unnamed: tuple[int, ...] = ()
    if into is not None:
        unnamed = (event.section(into).number,)
    elif not event.is_divided:
        unnamed = (event.first.number,)
    cells = Counter(row["section"] for row in rows if (row.get("section") or "").strip("; "))
    # A cell means what it meant last time, also after the desk has renamed or removed its section.
    meant = {
        row.cells["section"]: tuple(number for number in row.sections if number in event.sections)
        for row in event.listed.values()
        if row.cells.get("section") and not event.named_section(row.cells["section"])
    }
    new_cells = Counter({cell: times for cell, times in cells.items() if cell not in meant})
    if new_cells and not event.is_divided and not event.first.setup.name and event.first.has_begun:
        return [unnamed] * len(rows), noting("Play has begun, so the list does not divide the field.")
    names, change = _names_in(event, new_cells)
    change += _make_missing(event, [(names.get(row.get("section") or "", []), row.get("rating")) for row in rows])
    trial = after(event, change.facts)
    for cell, named in names.items():
        meant[cell] = tuple(dict.fromkeys(section.number for section in map(trial.named_section, named) if section))
    if into is None and trial.is_divided:
        unnamed = ()
    return [meant.get(row.get("section") or "") or unnamed for row in rows], change


def _names_in(event: Event, cells: Counter[str]) -> tuple[dict[str, list[str]], Change]:
    """The names of the sections in each cell, and a question for each name that is taken to be misspelt."""
    parts = {cell: [read_name(part) for part in cell.split(";") if part.strip()] for cell in cells}
    existing = {section_key(section.title): section.title for section in event.sections.values()}
    named_alone = existing.keys() | {section_key(part) for cell in cells for part in parts[cell]}

    def taken_apart(part: str) -> list[str]:
        """`Open, Minor` is two sections if either is one by itself."""
        pieces = [piece.strip() for piece in _BETWEEN_SECTIONS.split(part) if piece.strip()]
        is_several = section_key(part) not in existing and not named_alone.isdisjoint(map(section_key, pieces))
        return pieces if is_several else [part]

    names, questions = dict[str, list[str]](), Change()
    spelled = dict(existing)
    for cell, _ in cells.most_common():
        names[cell] = []
        for name in (piece for part in parts[cell] for piece in taken_apart(part)):
            if section_key(name) not in spelled and (meant := _nearly(name, spelled.values())):
                question = f"The list names a section {name}. Is {meant} meant? If not, add {name} first."
                spelled[section_key(name)], questions = meant, questions + asking("misspelt", question, name)
            names[cell].append(spelled.setdefault(section_key(name), name))
    return names, questions


def _nearly(name: str, titles: Collection[str]) -> str | None:
    """The title that a name differs from as by a slip of the fingers. `U1600` and `Open B` are names of their own."""

    def is_a_slip(title: str) -> bool:
        words, others = (set(text.casefold().split()) for text in (name, title))
        typed, meant = "".join(sorted(words - others)), "".join(sorted(others - words))
        are_long_words = typed.isalpha() and meant.isalpha() and min(len(typed), len(meant) - 1) >= 3
        return are_long_words and typed[0] == meant[0] and SequenceMatcher(None, typed, meant).ratio() >= 0.75

    return next(filter(is_a_slip, titles), None)


def _make_missing(event: Event, rows: Sequence[tuple[list[str], float | None]]) -> Change:
    """Makes the sections that the event lacks, the strongest first. A row is its sections' names and its rating."""
    ratings: dict[str, list[float]] = defaultdict(list)
    for names, rating in rows:
        for name in names:
            ratings[name] += [rating] if rating else []
    missing = [name for name in ratings if not event.named_section(name)]
    missing.sort(key=lambda name: -sum(ratings[name]) / max(1, len(ratings[name])))
    if not missing:
        return Change()
    first, to_add, change = event.first, missing, Change()
    made = f"the {'section' if len(missing) == 1 else 'sections'} {listing(missing, most=30)}"
    if event.is_divided:
        change = asking("new section", f"The list names {made}, which the event lacks. Go ahead?", tuple(missing))
    elif not first.setup.name and first.title not in ratings:
        to_add, change = missing[1:], sections.named(first, missing[0])
    added = in_turn(after(event, change.facts), [partial(sections.add, name=name) for name in to_add])
    return Change(f"Made {made}." if to_add else "", change.facts + added.facts, change.questions)
