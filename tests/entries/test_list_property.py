"""A sign-up sheet is edited and imported while the desk makes its own changes. A plain three-way merge is the check."""

import datetime as dt
from contextlib import suppress
from random import Random

import pytest

from desk.entries import lists
from domain.basics.refusal import Conflict, Refusal
from domain.entries import players
from domain.hall.calls import matches_now
from domain.model.event import Event
from domain.model.facts.base import after
from domain.money import cash, dues
from domain.rounds import pairing, results
from domain.setup import editing, sections
from tests.conftest import FULL
from tests.model import NOW

FEE, ROUNDS, SECTIONS = 200_00, 5, ("Open", "Minor")
#: Only the last rounds are booked, and the test never plays that far.
BOOKABLE = (3, 4, 5)


class Congress:
    def __init__(self, seed):
        self.lot, self.sheet, self.last, self.invented = Random(seed), {}, {}, 0
        draft = editing.draft("chess-swiss", dt.date(2030, 1, 5), seed)
        self.event = after(Event(), editing.create("id", draft, {"rounds": str(ROUNDS), "fee": "200"}).facts)
        for section in SECTIONS * 11:
            self.sign_up(section)
        self.take_the_sheet()

    def do(self, operation, *arguments):
        with suppress(Refusal):
            change = operation(*arguments)
            try:
                self.event = after(self.event, change.facts)
            except Conflict as conflict:
                raise AssertionError(conflict) from None

    def held(self, event=None):
        """By FIDE id, which is how the test knows a person: what the event has of each one who is playing."""
        event, everyone = event or self.event, {}
        for person in event.people.values():
            playing = [
                section for section in event.sections_of(person.number) if section.entrants[person.number].active
            ]
            assert person.fide_id not in everyone
            assert len(playing) <= 1
            if playing:
                booked = playing[0].entrants[person.number].booked
                details = {"name": person.name, "rating": person.rating, "section": playing[0].title}
                everyone[person.fide_id] = details | {round: booked.get(round) for round in BOOKABLE}
        return everyone

    def paid(self, event=None):
        event = event or self.event
        return {event.people[number].fide_id: amount for number, amount in dues.payments_by_person(event).items()}

    # The sheet

    def sign_up(self, section=None):
        self.invented += 1
        row = {"name": f"Player {self.invented % 7}", "rating": 1400 + self.invented, "paid": None}
        self.sheet[str(self.invented)] = (
            row | {"section": section or self.lot.choice(SECTIONS)} | dict.fromkeys(BOOKABLE)
        )

    def edit_the_sheet(self):
        lot = self.lot
        key, values = lot.choice(
            [
                ("name", [f"Renamed {lot.randint(1, 99)}"]),
                ("rating", [None, lot.randint(1400, 2000)]),
                ("section", SECTIONS),
                ("paid", [None, True, FEE, FEE // 2]),
                (lot.choice(BOOKABLE), [None, "half", "absent"]),
            ]
        )
        self.sheet[lot.choice(list(self.sheet))][key] = lot.choice(values)

    def drop_a_row(self):
        if len(self.sheet) > 18:
            del self.sheet[self.lot.choice(list(self.sheet))]

    def rows(self):
        rows = [
            {key: value for key, value in row.items() if key not in BOOKABLE}
            | {"fide_id": id, "booked": {round: row[round] for round in BOOKABLE if row[round]} or None}
            for id, row in self.sheet.items()
        ]
        return self.lot.sample(rows, len(rows))

    def take_the_sheet(self):
        keep = self.lot.random() < 0.5
        change = lists.import_list(self.event, None, self.rows(), NOW, None, lists.Decisions(keep=keep or ()))
        imported = after(self.event, change.facts)
        disputed = {question.about.who for question in change.questions if question.kind == lists.LIST_OR_DESK}
        assert not (keep and disputed)
        self.check_details(imported, keep, bool(disputed))
        self.check_money(imported)
        self.event, self.last = imported, self.last | {id: dict(row) for id, row in self.sheet.items()}
        again = lists.import_list(self.event, None, self.rows(), NOW)
        assert (again.facts, again.questions) == ([], [])

    def check_details(self, imported, keep, has_asked):
        desk, now = self.held(), self.held(imported)
        for id, row in self.sheet.items():
            if id not in self.last:
                assert now[id] == {key: row[key] for key in now[id]}
            elif id not in desk:
                assert id not in now or (row != self.last[id] and has_asked)
        for id, details in desk.items():
            row, last = self.sheet.get(id, self.last[id]), self.last[id]
            has_moved = now[id]["section"] != details["section"]
            for key, held in details.items():
                if row[key] == last[key] or row[key] == held:
                    assert now[id][key] == held, (id, key)
                elif held != last[key]:
                    assert now[id][key] == (held if keep else row[key]), (id, key)
                    assert keep or has_asked
                elif key != "section" or has_moved or not (keep and self.any_begun()):
                    assert now[id][key] == row[key], (id, key)

    def any_begun(self):
        return any(section.has_begun for section in self.event.sections.values())

    def check_money(self, imported):
        before, now = self.paid(), self.paid(imported)
        for id, amount in now.items():
            if amount != before.get(id, 0):
                cell = self.sheet[id]["paid"]
                assert cell != self.last.get(id, {}).get("paid")
                assert amount >= 0
                assert amount < before.get(id, 0) or amount <= (FEE if cell is True else cell)
        for id, row in self.sheet.items():
            if id not in self.last:
                assert now.get(id, 0) == (FEE if row["paid"] is True else row["paid"] or 0)

    # The desk

    def at_the_desk(self):
        lot, event = self.lot, self.event
        section = lot.choice(list(event.sections.values()))
        number = lot.choice([number for number, entrant in section.entrants.items() if entrant.active] or [0])
        if not number:
            return
        booked = ", ".join(f"{round} half" for round in BOOKABLE if lot.random() < 0.3)
        other = next(other for other in event.sections.values() if other is not section)
        self.do(
            *lot.choice(
                [
                    (players.edit, section, number, {"rating": str(lot.randint(1400, 2000))}),
                    (players.edit, section, number, {"name": f"Corrected {number}"}),
                    (players.edit, section, number, {"booked": booked}),
                    (cash.pay, event, number, lot.choice(["", "50"])),
                    (cash.refund, event, number),
                    (sections.move, section, number, other, NOW),
                    (lot.choice([players.remove, players.withdraw]), section, number),
                ]
            )
        )

    def play_a_round(self):
        for number in self.event.sections:
            if self.event.section(number).main.paired < 2:
                self.do(pairing.pair, self.event.section(number))
            for match in matches_now(self.event.section(number)).values():
                if not match.done:
                    self.do(results.set_result, self.event.section(number), match.id, "1-0")


@pytest.mark.parametrize("seed", range(400 if FULL else 25))
def test_only_what_changed_in_the_list_is_applied_and_no_desk_edit_is_lost_unasked(seed):
    congress = Congress(seed)
    steps = [congress.edit_the_sheet] * 8 + [congress.at_the_desk] * 6 + [congress.take_the_sheet] * 3
    steps += [congress.sign_up, congress.drop_a_row, congress.play_a_round]
    for _ in range(80):
        congress.lot.choice(steps)()
    congress.take_the_sheet()
