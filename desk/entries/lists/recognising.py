"""Finding out whom each line of a list stands for: a row of the last list, someone in the event, or a newcomer."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import SequenceMatcher

import msgspec
from msgspec.structs import asdict, replace

from desk.entries.lists.lines import SHARES, Line
from domain.basics.text import first_name_first, fold
from domain.entries import doubles
from domain.entries.entries import Details
from domain.model.entry_lists import ListedRow
from domain.model.event import Event
from domain.model.who_is_who import Answers, KnownPeople, Particulars


def _particulars(cells: Details) -> Particulars:
    """A pair's name is the same in either order, and someone's team tells them from a namesake as a club does."""
    if SHARES in cells:
        return Particulars(fold(cells["name"]))
    particulars = Particulars.of({**cells, "member": ""})
    if "&" in particulars.name:
        return replace(particulars, name=doubles.AND.join(doubles.comparable(particulars.name)))
    return replace(particulars, club=cells.get("team") or particulars.club)


def _frozen(cells: Details, without: Iterable[str] = ()) -> bytes:
    """A key that is equal for cells that say the same."""
    filled = {key: cells[key] for key in cells.keys() - set(without) if cells[key] is not None}
    return msgspec.json.encode(filled, order="sorted")


class Recogniser:
    """Sets `person`, `before` and `id` in the lines. No row and no person goes to two lines of one section."""

    def __init__(self, event: Event, lines: Sequence[Line], who: Answers) -> None:
        self.event, self.lines, self.who = event, lines, who
        self.covered = {number for line in lines for number in line.sections or event.sections}
        #: The remembered rows that this list may be a new version of, and that no line has claimed yet.
        self.rows = {id: row for id, row in event.listed.items() if self._is_covered(row)}
        self._claimed: set[int] = set()

    def _is_covered(self, row: ListedRow) -> bool:
        """Whether the list speaks of a row's sections. A side event's list says nothing of the main event's rows."""
        return not self.covered.isdisjoint(row.sections) or self.event.sections.keys().isdisjoint(row.sections)

    def run(self) -> None:
        self._follow_a_split()
        self._claim_unchanged_rows()
        self._add_the_rest_of_the_list()
        groups = defaultdict[tuple[bool, tuple[int, ...]], list[Line]](list)
        for line in self.lines:
            groups[line.is_team, line.sections].append(line)
        for is_anywhere in (False, True):
            for (of_teams, sections), lines in groups.items():
                within = () if is_anywhere else sections
                self._identify(lines, self._last_listed(of_teams, within))
                # Two sections may each have a team of the same name.
                self._identify(lines, self._entered(of_teams, sections if of_teams else within))
        self._claim_removed()
        self._find_twins()
        self._ask_about_corrected_names()
        for line in self.lines:
            line.has_unknown_past = self.event.lists_unknown and line.before is None
            if line.is_team and line.before and line.cells[SHARES] == line.before.cells[SHARES]:
                # A team's fee and payment follow from the section's price too, which is no change in the list.
                line.cells |= {key: line.before.cells.get(key) for key in line.cells.keys() & {"fee", "paid"}}

    @property
    def lists_continued(self) -> set[int]:
        return {line.before.list for line in self.lines if line.before}

    def gone(self) -> dict[int, ListedRow]:
        """The rows that the last version of this list had, and that it no longer has."""
        continued = self.lists_continued
        return {id: row for id, row in self.rows.items() if row.list in continued}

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
                id = max(ids, key=lambda id: self.rows[id].sections == line.sections)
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
            row.person: _particulars(row.cells)
            for row in self.rows.values()
            if row.person and (SHARES in row.cells) == of_teams
            if not sections or not set(sections).isdisjoint(row.sections)
        }

    def _entered(self, of_teams: bool, sections: tuple[int, ...]) -> dict[int, Particulars]:
        """The unclaimed people of these sections, or of the whole event, as the event has them."""
        people, teams = self.event.people, dict[int, str]()
        numbers = [number for section in sections for number in self.event.sections[section].entrants]
        for team in filter(lambda person: person.is_team, map(people.__getitem__, numbers if sections else people)):
            teams |= dict.fromkeys(team.made_of, team.name)
        extra = {SHARES: []} if of_teams else dict[str, list[object]]()
        return {
            number: _particulars(asdict(people[number]) | {"team": teams.get(number), **extra})
            for number in ([*numbers, *teams] if sections else people)
            if people[number].is_team == of_teams and number not in self._claimed
        }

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
        """Finds those who have several rows. In one section two rows alike are two players, unless an id joins them."""
        earlier = KnownPeople("player")
        waiting = set(self._waiting(self.lines))
        lines = sorted((line for line in self.lines if not line.is_team), key=waiting.__contains__)
        for at, line in enumerate(lines):
            arrival = Particulars.of(line.cells) if line.team else _particulars(line.cells)
            twin_at = earlier.surely(arrival) if line in waiting else None
            twin = None if twin_at is None else lines[twin_at]
            is_apart = twin and set(twin.sections).isdisjoint(line.sections) and bool(line.sections)
            if twin and (is_apart or line.team or earlier.is_known_by_id(twin_at or 0, arrival)):
                line.person, line.twins = twin.person, twin.twins
                twin.twins += [line] if twin.twins else [twin, line]
            else:
                earlier.add(at, arrival)

    def _ask_about_corrected_names(self) -> None:
        """A row that is gone and a new one that differs from it only a little in the name may be one person's."""
        gone = defaultdict[bytes, list[ListedRow]](list)
        for row in self.gone().values():
            if row.person and row.person not in self._claimed:
                gone[_frozen(row.cells, without=("name", "surname"))].append(row)
        for line in self._waiting(line for line in self.lines if not line.twins):
            alike = filter(_is_nearly(line.cells), gone[_frozen(line.cells, without=("name", "surname"))])
            people = {row.person: Particulars.of(row.cells) for row in alike if row.person not in self._claimed}
            known = KnownPeople("player", ((number, particulars) for number, particulars in people.items() if number))
            label = Particulars.of(line.cells).described
            if people and (number := known.choose(label, known.particulars, self.who)):
                self._claim(line, number)


def _is_nearly(cells: Details) -> Callable[[ListedRow], bool]:
    """Tests for a slip in a name or, where the rating is the same too, for a new surname or first name."""
    name = fold(first_name_first(cells["name"]))

    def test(row: ListedRow) -> bool:
        other = fold(first_name_first(row.cells["name"]))
        if any(map(str.isdigit, name + other)):
            return False
        shares_a_word = bool(cells.get("rating")) and not set(name.split()).isdisjoint(other.split())
        return shares_a_word or SequenceMatcher(None, name, other).ratio() >= 0.85

    return test
