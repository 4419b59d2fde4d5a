"""Finding out whom each line of a list stands for: a row of the last list, someone in the event, or a newcomer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher

import msgspec
from msgspec.structs import asdict, replace

from desk.entries.lists.lines import SHARES, Line
from domain.basics.text import first_name_first, fold
from domain.entries import doubles
from domain.entries.entries import Details
from domain.model.entry_lists import ListedRow
from domain.model.event import Event
from domain.model.naming import is_erased
from domain.model.who_is_who import Answers, KnownPeople, Particulars

#: How alike two names must be for one to be taken for a slip. `Omar Hadad` and `Omar Haddad` have 0.95.
_ALIKE = 0.85


def _particulars(cells: Details) -> Particulars:
    """A pair's name is the same in either order, and someone's team tells them from a namesake as a club does."""
    if SHARES in cells:
        return Particulars(fold(cells["name"]))
    particulars = Particulars.of({**cells, "member": ""})
    if "&" in particulars.name:
        return replace(particulars, name=doubles.AND.join(doubles.comparable(particulars.name)))
    return replace(particulars, club=cells.get("team") or particulars.club)


def _frozen(cells: Details) -> bytes:
    """A key that is equal for cells that say the same."""
    filled = {key: cell for key, cell in cells.items() if cell is not None}
    return msgspec.json.encode(filled, order="sorted")


class Recogniser:
    """Sets `person`, `before` and `id` in the lines. No row and no person goes to two lines of one section."""

    def __init__(self, event: Event, lines: Sequence[Line], who: Answers) -> None:
        self.event, self.lines, self.who = event, lines, who
        self.covered = {number for line in lines for number in line.sections or event.sections}
        #: The remembered rows that this list may be a new version of, and that no line has claimed yet.
        self.rows = {id: row for id, row in event.listed.items() if self._is_covered(row)}
        self._claimed: set[int] = set()
        #: A team's name in the last list or in the event -> its name in this list.
        self._team_names: dict[str | None, str] = {}
        #: The lines that the organiser has said are those of erased members. They are left out.
        self.of_the_erased: list[Line] = []

    def _is_covered(self, row: ListedRow) -> bool:
        """Whether the list speaks of a row's sections. A side event's list says nothing of the main event's rows."""
        return not self.covered.isdisjoint(row.sections) or self.event.sections.keys().isdisjoint(row.sections)

    def run(self) -> None:
        self._follow_a_split()
        self._claim_unchanged_rows()
        self._add_the_rest_of_the_list()
        self._identify_all([line for line in self.lines if line.is_team])
        self._follow_renamed_teams()
        self._identify_all([line for line in self.lines if not line.is_team])
        self._claim_removed()
        if self.event.lists_unknown:
            self._claim_former_names()
        self._find_twins()
        self._follow_new_partners()
        self._ask_about_corrected_rows()
        self._mark_unknown_pasts()
        self._keep_unchanged_team_money()

    def _mark_unknown_pasts(self) -> None:
        # A list with no unchanged row and mostly new people may be another list, with a namesake in it.
        known = [line for line in self.lines if line.before]
        is_another = 2 * len(known) <= len(self.lines) and not any(line.is_unchanged for line in known)
        for line in self.lines:
            line.has_unknown_past = is_another if line.before else self.event.lists_unknown

    def _keep_unchanged_team_money(self) -> None:
        """A team's fee and payment follow from the section's price too, and a new price is no change in the list."""
        for line in self.lines:
            if line.is_team and line.before and line.cells[SHARES] == line.before.cells[SHARES]:
                line.cells |= {key: line.before.cells.get(key) for key in line.cells.keys() & {"fee", "paid"}}

    @property
    def lists_continued(self) -> set[int]:
        return {line.before.list for line in self.lines if line.before}

    def gone(self) -> dict[int, ListedRow]:
        """The rows that the last version of this list had, and that it no longer has."""
        continued = self.lists_continued
        return {id: row for id, row in self.rows.items() if row.list in continued}

    def _identify_all(self, lines: Sequence[Line]) -> None:
        """Looks for each line's person first in the line's own sections, and then in the whole event."""
        groups = defaultdict[tuple[int, ...], list[Line]](list)
        for line in lines:
            groups[line.sections].append(line)
        for is_anywhere in (False, True):
            for sections, group in groups.items():
                within, of_teams = () if is_anywhere else sections, group[0].is_team
                self._identify(group, self._last_listed(of_teams, within))
                self._identify(group, self._teams(sections) if of_teams else self._entered(within))

    def _waiting(self, lines: Iterable[Line]) -> list[Line]:
        return [line for line in lines if line.person is None and line.before is None]

    def _claim_row(self, line: Line, id: int) -> None:
        line.id, line.before = id, self.rows.pop(id)
        line.person, line.recorded = line.before.person, line.before.recorded
        self._claimed.add(line.person or 0)

    def _claim(self, line: Line, number: int) -> None:
        """Gives a line its person, and their row of the last list: one for the same section, if there is a choice."""
        line.person = number
        self._claimed.add(number)
        theirs = [id for id, row in self.rows.items() if row.person == number]
        if theirs:
            self._claim_row(line, max(theirs, key=lambda id: self.rows[id].sections == line.sections))

    def _follow_a_split(self) -> None:
        """A list is still the same list after the desk has dealt its people out to other sections."""
        if self.rows or not self.event.listed:
            return
        entrants = {number for section in self.covered for number in self.event.sections[section].entrants}
        moved = [
            row
            for row in self.event.listed.values()
            if row.person in entrants
            and all(section.number not in row.sections for section in self.event.sections_of(row.person))
        ]
        if 2 * len(moved) > len(entrants):
            self.rows = {id: row for id, row in self.event.listed.items() if row.list == moved[0].list}

    def _claim_unchanged_rows(self) -> None:
        alike = defaultdict[bytes, list[int]](list)
        for id, row in self.rows.items():
            alike[_frozen(row.cells)].append(id)
        for line in self.lines:
            if ids := alike[_frozen(line.cells)]:
                id = max(ids, key=lambda id: (bool(self.rows[id].person), self.rows[id].sections == line.sections))
                ids.remove(id)
                self._claim_row(line, id)

    def _add_the_rest_of_the_list(self) -> None:
        """Where most of a list has come again, so has all of it, even if one of its sections is now empty."""
        unchanged = Counter(line.before.list for line in self.lines if line.before)
        size = Counter(row.list for row in self.event.listed.values())
        for id, row in self.event.listed.items():
            if not self._is_covered(row) and 2 * unchanged[row.list] > size[row.list]:
                self.rows[id] = row
        for line in self.lines:
            self.rows.pop(line.id or 0, None)

    def _last_listed(self, of_teams: bool, sections: tuple[int, ...]) -> dict[int, Particulars]:
        """People as the last list had them, since the desk may have changed their names or their details."""
        return {
            row.person: self._as_teams_are_now(row.cells)
            for row in self.rows.values()
            if row.person and (SHARES in row.cells) == of_teams
            if not sections or not set(sections).isdisjoint(row.sections)
        }

    def _as_teams_are_now(self, cells: Details) -> Particulars:
        """Someone's particulars, with their team as this list calls it, since a team's new name is no transfer."""
        return _particulars({**cells, "team": self._team_names.get(cells.get("team"), cells.get("team"))})

    def _teams(self, sections: tuple[int, ...]) -> dict[int, Particulars]:
        """The unclaimed teams of these sections or of none. Two sections may each have a team of the same name."""
        return {
            team.number: _particulars({"name": team.name, SHARES: []})
            for team in self.event.teams
            if team.number not in self._claimed
            if not sections or all(section.number in sections for section in self.event.sections_of(team.number))
        }

    def _entered(self, sections: tuple[int, ...]) -> dict[int, Particulars]:
        """The unclaimed players and pairs of these sections, or of the whole event, as the event has them."""
        people, teams = self.event.people, dict[int, str]()
        numbers = [number for section in sections for number in self.event.sections[section].entrants]
        for number in numbers if sections else people:
            if people[number].is_team:
                teams |= dict.fromkeys(people[number].made_of, people[number].name)
        return {
            number: self._as_teams_are_now(asdict(people[number]) | {"team": teams.get(number)})
            for number in ([*numbers, *teams] if sections else people)
            if not people[number].is_team and number not in self._claimed
        }

    def _follow_renamed_teams(self) -> None:
        """A new team that has most of the players of a team that is gone is that team."""
        last_rosters = defaultdict[tuple[int, str | None], set[str]](set)
        for row in self.event.listed.values():
            last_rosters[row.list, row.cells.get("team")].add(first_name_first(row.cells["name"]))
        for line in self._waiting(line for line in self.lines if line.is_team):
            roster = {first_name_first(other.cells["name"]) for other in self.lines if other.team is line}
            for id, row in [(id, row) for id, row in self.rows.items() if SHARES in row.cells]:
                old = last_rosters[row.list, row.cells["name"]]
                if line.before is None and 2 * len(roster & old) > max(len(roster), len(old)):
                    self._claim_row(line, id)
        for line in (line for line in self.lines if line.is_team):
            names = [line.before and line.before.cells["name"], line.person and self.event.people[line.person].name]
            self._team_names |= {name: line.cells["name"] for name in names if isinstance(name, str)}

    def _claim_former_names(self) -> None:
        """Where the last list is not known, finds those whom the desk has renamed or removed since it."""
        for line in self._waiting(self.lines):
            name = first_name_first(line.cells["name"])
            number = self.event.former_names.get(name)
            if number and number not in self._claimed:
                self._claim(line, number)
            elif number is None and name in self.event.former_names:
                line.before = ListedRow(0, {})

    def _follow_new_partners(self) -> None:
        """A new pair that has a partner of a pair that is gone is that pair, with its other partner changed."""
        for line in self._waiting(line for line in self.lines if "&" in line.cells["name"] and not line.is_team):
            partners = set(doubles.comparable(line.cells["name"]))
            for id, row in list(self.rows.items()):
                is_a_pair = row.person and self.event.people[row.person].is_pair and row.sections == line.sections
                if is_a_pair and line.before is None and not partners.isdisjoint(doubles.comparable(row.cells["name"])):
                    self._claim_row(line, id)

    def _identify(self, lines: Sequence[Line], candidates: Mapping[int, Particulars]) -> None:
        waiting = self._waiting(lines)
        if not waiting or not candidates:
            return
        known = KnownPeople("player", candidates.items())
        numbers = known.identify_each([_particulars(line.cells) for line in waiting], self.who)
        for line, number in zip(waiting, numbers, strict=True):
            if number is not None:
                self._claim(line, number)

    def _claim_removed(self) -> None:
        """Finds the rows of those whom the desk has removed."""
        removed = KnownPeople(
            "player", ((id, _particulars(row.cells)) for id, row in self.rows.items() if not row.person)
        )
        taken: set[int] = set()
        for line in (line for line in self.lines if line.before is None):
            if id := removed.recognise(_particulars(line.cells), taken).same:
                entered_again = line.person
                self._claim_row(line, id)
                line.person = entered_again
                taken.add(id)

    def _find_twins(self) -> None:
        """Finds those who have several rows. In one section two rows alike are two players, and in a team a mistake."""
        earlier = KnownPeople("player")
        waiting = set(self._waiting(self.lines))
        lines = sorted((line for line in self.lines if not line.is_team), key=waiting.__contains__)
        for at, line in enumerate(lines):
            arrival = Particulars.of(line.cells) if line.team else _particulars(line.cells)
            twin_at = earlier.surely(arrival) if line in waiting else None
            twin = None if twin_at is None else lines[twin_at]
            is_apart = twin and set(twin.sections).isdisjoint(line.sections) and bool(line.sections)
            if twin and (is_apart or line.team):
                line.person, line.twins = twin.person, twin.twins
                twin.twins += [line] if twin.twins else [twin, line]
            else:
                earlier.add(at, arrival)

    def _ask_about_corrected_rows(self) -> None:
        """A row that is gone and a new one that is much like it may be one person's."""
        gone = list(self.gone().values())
        for line in self._waiting(line for line in self.lines if not line.twins and not line.is_team):
            alike = {
                row.person: Particulars.of(row.cells)
                for row in gone
                if row.person and row.person not in self._claimed and SHARES not in row.cells
                if _may_be_corrected(row.cells, line.cells)
            }
            label = Particulars.of(line.cells).described
            if alike and (number := KnownPeople("player", alike.items()).choose(label, alike, self.who)):
                self._claim(line, number)
                if is_erased(alike[number].name):
                    self.of_the_erased.append(line)


def _may_be_corrected(old: Details, new: Details) -> bool:
    """Whether two rows differ by a slip in the name or, with the same rating, by a new name, year or id."""
    if is_erased(old["name"]):
        return all(new.get(key) == old[key] for key in old.keys() - {"name"})
    old_name, new_name = (fold(first_name_first(cells["name"])) for cells in (old, new))
    is_rated_alike = old.get("rating") == new.get("rating")
    if old_name == new_name:
        return is_rated_alike
    if Particulars.of(old).is_somebody_else_than(Particulars.of(new)) or any(map(str.isdigit, old_name + new_name)):
        return False
    if is_rated_alike and old.get("rating") and not set(old_name.split()).isdisjoint(new_name.split()):
        return True
    likeness = SequenceMatcher(None, old_name, new_name)
    return likeness.quick_ratio() >= _ALIKE and likeness.ratio() >= _ALIKE
