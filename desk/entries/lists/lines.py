"""An entry list's rows as lines, each of which stands for one player, pair or team."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec import Struct, field

from domain.basics.change import Change, asking, noting
from domain.basics.refusal import Refusal
from domain.basics.text import fold, listing
from domain.entries.entries import Details
from domain.model.entry_lists import ListedRow
from domain.model.event import Event, Section
from domain.model.record import stored
from domain.model.who_is_who import KnownPeople, Particulars
from domain.teams import rosters

#: A team's line has this cell: the fee and the payment on each of its players' rows.
SHARES = "shares"
#: A row, and the sections that it asks for.
Placed = tuple[Details, tuple[int, ...]]
_OF_THE_TEAM = ("booked", "fee", "paid", "side_pools")


class Line(Struct, eq=False):
    """A line of the list, and what the import has found out about it so far."""

    #: The details in their stored form, so that they compare with those of the last list.
    cells: dict[str, Any]
    #: The sections that it asks for. Empty if neither the list nor the organiser has said.
    sections: tuple[int, ...]
    #: For someone on a roster, their team's line.
    team: "Line | None" = None
    #: The same row in the last list, and its id.
    before: ListedRow | None = None
    id: int | None = None
    person: int | None = None
    #: Whether a list may have had this person before, and nothing tells what it said.
    has_unknown_past: bool = False
    #: Other lines of this list for the same newcomer, as where someone has a row for each of two sections.
    twins: "list[Line]" = field(default_factory=list)
    #: The sections that this import enters them in.
    joins: list[int] = field(default_factory=list)
    #: The amount that this line has put in the cash book.
    recorded: int = 0

    @property
    def is_team(self) -> bool:
        return SHARES in self.cells

    @property
    def person_so_far(self) -> int | None:
        """The line's person, or the one that a twin of it has been given."""
        return self.person or next((twin.person for twin in self.twins if twin.person), None)

    @property
    def is_placed_anew(self) -> bool:
        """Whether the line is new, or names another section than it did before."""
        return not self.before or self.cells.get("section") not in (None, self.before.cells.get("section"))

    @property
    def is_unchanged(self) -> bool:
        return self.before is not None and self.cells.items() <= self.before.cells.items()

    def last_cell(self, key: str) -> Any:
        """What the last list had in this cell. None if the line is new."""
        return self.before.cells.get(key) if self.before else None

    @property
    def details(self) -> dict[str, Any]:
        return self.cells | {"booked": booked_in(self.cells)}


def booked_in(cells: Details) -> dict[int, Any]:
    return {int(round): kind for round, kind in (cells.get("booked") or {}).items()}


def _once_each(placed: Sequence[Placed]) -> tuple[list[Placed], Change]:
    """The rows with only the later one of two that an id shows to be one person's. An earlier payment stands."""
    kept, twice = dict[int, Placed](), list[str]()
    earlier = defaultdict[tuple[int, ...], KnownPeople](lambda: KnownPeople("player"))
    for at, (row, sections) in enumerate(placed):
        arrival, known = Particulars.of(row), earlier[sections]
        first = known.recognise(arrival).same
        if first is not None and known.is_known_by_id(first, arrival) and row.get("team") == kept[first][0].get("team"):
            paid_before = kept[first][0].get("paid")
            if paid_before and not row.get("paid"):
                row = {**row, "paid": paid_before}
            kept[first] = (row, sections)
            twice.append(row["name"])
        else:
            kept[at] = (row, sections)
            known.add(at, arrival)
    notes = [f"Listed twice, and the later row counts: {listing(twice)}."] if twice else []
    return list(kept.values()), noting(*notes)


def lines_of(event: Event, placed: Sequence[Placed]) -> tuple[list[Line], Change]:
    """The lines for rows and their sections, and what to ask or say about how they were understood."""
    placed, questions = _once_each(placed)
    for_teams = [number for number, section in event.sections.items() if section.has_teams]
    lines, team_rows = list[Line](), dict[tuple[int, ...], list[Details]]()
    for row, sections in placed:
        if not sections and for_teams and (row.get("team") or len(for_teams) == len(event.sections)):
            team_rows.setdefault((), []).append(row)
            continue
        alone = tuple(number for number in sections if number not in for_teams)
        if alone or not sections:
            lines.append(Line(stored({key: row[key] for key in row.keys() - {"team", "board"}}), alone))
            row = {**row, "paid": None}
        for number in (number for number in sections if number in for_teams):
            team_rows.setdefault((number,), []).append(row)
            # One row is one payment, however many sections it names.
            row = {**row, "paid": None}
    for sections, rows in team_rows.items():
        team_lines, doubts = _of_teams(event.sections[(*sections, *for_teams)[0]], rows, sections)
        lines, questions = lines + team_lines, questions + doubts
    return lines, questions


def _of_teams(section: Section, rows: Sequence[Details], sections: tuple[int, ...]) -> tuple[list[Line], Change]:
    """The lines of teams and of their players. Without a column of teams, the clubs are the teams."""
    rows = [rosters.with_team(row) for row in rows]
    column = "team" if any(row.get("team") for row in rows) else "club"
    if not any(row.get(column) for row in rows):
        question = asking("teams alone", "The list has no column of teams. Is each line a team, without players?")
        return [Line(stored({**row, SHARES: []}), sections) for row in rows], question
    if not rows[0].get(column):
        raise Refusal(f"The list gives no team for {rows[0]['name']}.")
    teams, spelled, name = dict[str, list[Details]](), dict[str, str](), ""
    for row in rows:
        name = spelled.setdefault(fold(row[column]), row[column]) if row.get(column) else name
        teams.setdefault(name, []).append(row)
    lines = []
    for name, roster in teams.items():
        team = Line(stored({"name": name, **rosters.in_common(roster), **_team_money(section, roster)}), sections)
        if "section" in roster[0]:
            team.cells["section"] = roster[0]["section"]
        lines.append(team)
        for row in sorted(roster, key=lambda row: row.get("board") or float("inf")):
            personal = {key: value for key, value in row.items() if key not in _OF_THE_TEAM}
            lines.append(Line(stored(personal | {"team": name}), sections, team))
    unnamed = listing((row["name"] for row in rows if not row.get(column)), most=3)
    question = asking("team above", f"The list gives no team for {unnamed}. Is it the one above them?")
    return lines, question if unnamed else Change()


def is_repeated(amounts: Sequence[int]) -> bool:
    return len(amounts) > 1 and len(set(amounts)) == 1 and amounts[0] > 0


def _total(amounts: Sequence[int], price: int) -> int:
    """The amounts on a team's rows add up, unless each repeats the team's whole price."""
    return price if is_repeated(amounts) and amounts[0] == price else sum(amounts)


def _team_money(section: Section, rows: Sequence[Details]) -> dict[str, object]:
    """A team pays as one. Where only some of its rows say yes, each pays its own fee or an equal share."""
    fees = [row["fee"] for row in rows if row.get("fee") is not None]
    price = _total(fees, section.setup.fee) if fees else section.setup.fee
    stating = [row for row in rows if row.get("paid") is not None]
    equal_share = price // len(rows)
    amounts = [(row.get("fee") or equal_share) if row["paid"] is True else row["paid"] for row in stating]
    paid = True if all(row["paid"] is True for row in stating) else _total(amounts, price)
    cells = {
        "fee": price if fees else None,
        "paid": paid if stating else None,
        "side_pools": [pool for row in rows for pool in row.get("side_pools") or ()],
    }
    shares = [[row.get("fee"), row.get("paid")] for row in rows if (row.get("fee"), row.get("paid")) != (None, None)]
    return {key: cell for key, cell in cells.items() if any(key in row for row in rows)} | {SHARES: shares}
