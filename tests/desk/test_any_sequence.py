"""No sequence of actions, from one desk or two, crashes an event of any preset or strands it."""

import inspect
import json
import pkgutil
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from desk.entries import lists
from desk.setup.creating import series_final
from domain.basics.change import Change
from domain.basics.journal import Entry, Journal
from domain.basics.refusal import Conflict, Refusal
from domain.club import facts as club_facts
from domain.club import finals, members
from domain.club.club import Club
from domain.club.ledger import ratings
from domain.club.posting import post
from domain.entries import players
from domain.fide import checking
from domain.formats.presets import PRESETS
from domain.hall.calls import matches_now
from domain.hall.queue import with_tables
from domain.model.event import Event
from domain.model.facts.base import after
from domain.money.safeguards import with_safeguards
from domain.rounds import pairing, results
from domain.setup import closing, editing, sections
from reports.catalogue import EVENT_REPORTS
from reports.fide import check
from reports.render.data import as_json
from reports.table import Request
from store.journal import recovery
from store.journal.kinds import EventFile
from store.journal.storage import encode_entry
from tests.conftest import FULL
from tests.desk import actions
from tests.desk.actions import SOURCE
from tests.model import NOW
from tests.money.independent import check_each_account
from tests.store.trf.round_trip import check_round_trip

SEEDS, DESKS = st.integers(0, 10**9), st.sampled_from(["here", "here", "here", "there"])


def stored_facts(journal):
    return json.loads(encode_entry(Entry(NOW, "", "", journal.facts())))


class Day(RuleBasedStateMachine):
    def __init__(self, preset):
        super().__init__()
        self.preset, self.event, self.journal, self.club = preset, Event(), Journal(), Club()
        self.event.set_time(NOW.replace(tzinfo=None))
        self.file = None

    def accept(self, change, desk="here", fixed=False):
        change = with_safeguards(self.event, with_tables(self.event, change))
        self.event = after(self.event, change.facts)
        check_each_account(self.event)
        if change.facts:
            self.journal.append(Entry(NOW, desk, change.text, change.facts, fixed=fixed))

    def attempt(self, operation, *arguments, desk="here"):
        """Whether it was done. A refusal is in order, but facts that do not fit are a crash."""
        try:
            change = operation(*arguments)
        except Conflict:
            raise
        except Refusal:
            return False
        self.accept(change, desk)
        return True

    def tell_the_club(self, change):
        for fact in change.facts:
            club_facts.apply(self.club, fact)

    @initialize(seed=SEEDS)
    def begin(self, seed):
        lot = Random(seed)
        draft, typed = editing.draft(self.preset, NOW.date(), seed), {"rounds": str(lot.randint(2, 4)), "rated": "yes"}
        typed = {field.key: typed[field.key] for field in editing.setup_fields(draft.first) if field.key in typed}
        self.accept(editing.create("id", draft, typed), fixed=True)
        rows = [
            {"name": f"P{at}", "rating": lot.randint(1300, 1900), "tempo": lot.randint(1, 3), "chess960": True}
            for at in range(1, lot.randint(3, 12))
        ]
        if self.event.first.has_teams:
            rows = [
                row | {"name": f"{row['name']}{letter}", "team": f"T{row['name']}"}
                for row in rows
                for letter in "abcde"[: lot.randint(2, 5)]
            ]
        self.accept(lists.import_list(self.event, None, rows, NOW), fixed=True)
        self.sheet = rows
        self.tell_the_club(members.found("club", {}))
        self.tell_the_club(members.add_member(self.club, {"name": "P1"}, NOW))

    @rule(seed=SEEDS, desk=DESKS)
    def act(self, seed, desk):
        lot = Random(f"{seed}/{len(self.journal.entries)}")
        for _ in range(5):
            offered = actions.on_event(self.event, self.club, lot)
            (operation,) = lot.choices(list(offered), [actions.WEIGHTS[one] or 1 for one in offered])
            self.attempt(operation, *offered[operation], desk=desk)

    @rule(seed=SEEDS, remove=st.booleans())
    def take_a_new_version_of_the_sheet(self, seed, remove):
        """Whatever the desk has done meanwhile, a list that has been taken in is no change the second time."""
        lot = Random(seed)
        news = [{}, {"rating": lot.randint(1300, 1900)}, {"booked": {lot.randint(1, 3): "half"}}, {"paid": 50}]
        rows = [row | lot.choice(news) for row in self.sheet if lot.random() < 0.9]
        if rows and self.attempt(lists.import_list, self.event, None, rows, NOW, None, lists.Decisions(remove=remove)):
            assert lists.import_list(self.event, None, rows, NOW).facts == []

    @rule(seed=SEEDS)
    def play_a_round(self, seed):
        lot = Random(seed)
        number = lot.choice(list(self.event.sections))
        for match in self.open_matches(number):
            self.attempt(
                results.set_result, self.event.section(number), match.id, lot.choice(["1-0", "0-1", "1-0f", "1,0,1,½"])
            )
        self.attempt(pairing.pair, self.event.section(number))

    @rule(seed=SEEDS)
    def act_in_the_club(self, seed):
        lot = Random(f"{seed}/{len(self.journal.entries)}")
        operation, arguments = lot.choice(list(actions.on_club(self.event, self.club, lot).items()))
        try:
            change = operation(*arguments)
        except Refusal:
            return
        self.tell_the_club(change)

    @rule(desk=DESKS, redo=st.booleans())
    def undo(self, desk, redo):
        """As the file does it: a replay without the entry, which is refused if later facts no longer fit."""
        if number := (self.journal.to_redo if redo else self.journal.to_undo)(desk):
            step = Entry(NOW, desk, "", redoes=number) if redo else Entry(NOW, desk, "", undoes=number)
            trial = Journal()
            for entry in (*self.journal.entries, step):
                trial.append(entry)
            with suppress(Conflict):
                self.event, self.journal = after(Event(), trial.facts()), trial
                self.event.set_time(NOW.replace(tzinfo=None))

    @rule()
    def lose_the_file(self):
        """The actions so far are saved one by one. The file is then deleted, and must come back as it was."""
        first = self.journal.entries[0]
        self.file = self.file or EventFile.create(Path(mkdtemp(dir=".")) / "e.json", Change(first.text, first.facts))
        for entry in self.journal.entries[len(self.file.journal.entries) :]:
            self.file.desk = entry.desk
            if entry.facts:
                self.file.act(lambda _, entry=entry: Change(entry.text, entry.facts), fixed=entry.fixed)
            else:
                self.file.undo(redo=bool(entry.redoes))
        self.file.path.unlink()
        recovery.rescue(EventFile, self.file.path).file.rewrite()
        self.file = EventFile.open(self.file.path)
        assert stored_facts(self.file.journal) == stored_facts(self.journal)

    def open_matches(self, number):
        matches = matches_now(self.event.section(number)).values()
        return [
            match
            for match in matches
            if (not match.done or match.result.has_an_adjourned_game) and len(match.players) == 2
        ]

    def step_to_the_end(self, number):
        """By the ways that the screens offer. The emergency stop is always there, and does not count."""
        section = self.event.section(number)
        if matches := self.open_matches(number):
            return self.attempt(results.set_result, section, matches[0].id, "1-0f")
        if pairing.is_played_out(section):
            return self.attempt(closing.close, section, NOW)
        if self.attempt(pairing.pair, section):
            return True
        if pairing.is_optional(section):
            return self.attempt(closing.close, section, NOW)
        stage = section.current
        booked_off = [one for one in stage.entrants.values() if one.active and one.is_booked_off(stage.paired + 1)]
        if booked_off and self.attempt(players.edit, section, booked_off[0].number, {"booked": ""}):
            return True
        can_end_early = any(setting.key == "rounds" for setting in editing.fields_of(stage))
        return can_end_early and self.attempt(editing.change_stage, stage, {"rounds": str(stage.paired)})

    def read_every_report(self):
        for listed in EVENT_REPORTS.values():
            if shown := [section for section in self.event.sections.values() if listed.offered(section)]:
                with suppress(Refusal):
                    as_json(listed.build(shown, Request(NOW, "all")))

    def check_the_pairings(self):
        """Whatever was done by hand or afterwards, it is never taken for a fault."""
        try:
            rounds = checking.paired_rounds(self.journal, list(self.event.sections.values()))
        except Refusal:
            return
        findings = list(map(checking.finding, rounds))
        as_json(check.report(self.event, self.journal, rounds, findings, Request(NOW)))
        assert {found.verdict for found in findings} <= {"same", "hand"}

    def teardown(self):
        if not self.event.sections:
            return
        self.read_every_report()
        self.lose_the_file()
        for section in self.event.sections.values():
            check_round_trip(section)
        self.check_the_pairings()
        for number in self.event.sections:
            self.attempt(closing.reopen, self.event.section(number))
            if not self.event.section(number).has_begun and not self.attempt(pairing.pair, self.event.section(number)):
                continue
            for _ in range(500):
                if self.event.section(number).closing or not self.step_to_the_end(number):
                    break
            assert self.event.section(number).closing, "\n".join(entry.text for entry in self.journal.entries)
            self.tell_the_club(post(self.club, self.event.section(number), "closed", SOURCE, NOW))
        ratings(self.club)
        self.go_on_to_other_events()

    def go_on_to_other_events(self):
        again = after(sections.like(self.event, NOW.date(), 1), sections.same_players(self.event).facts)
        assert again.people.keys() <= self.event.people.keys()
        assert all(number in again.people for section in self.event.sections.values() for number in section.entrants)
        for own in self.club.series.values():
            final = series_final(self.club, own, self.preset, (), False, ()).draft.first
            with suppress(Refusal):
                after(final, finals.finalists(self.club, own, final, (), False, ()).facts)


@pytest.mark.parametrize("preset", PRESETS)
def test_any_sequence_of_actions_leaves_an_event_that_can_be_played_to_its_end(preset, monkeypatch):
    # Waiting for the disk would take most of the time, and other tests hold that saves are synced.
    monkeypatch.setattr("os.fsync", lambda _: None)
    chosen = settings(max_examples=300 if FULL else 15, stateful_step_count=30, report_multiple_bugs=False)
    run_state_machine_as_test(lambda: Day(preset), settings=chosen)


#: Those that `Day` calls itself, and the parts that other operations are made of.
ELSEWHERE = {"create", "found", "same_players", "finalists"}
PARTS = {
    "with_tables",
    "with_safeguards",
    "not_booked",
    "enter",
    "absentees",
    "outside_limits",
    "reseat",
    "added",
    "settled",
    "in_turn",
    "labelled",
}
PARTS |= {"admit", "consequences", "in_the_hall", "previewed", "sign", "short_handed", "from_list", "paid_too_much"}
PARTS |= {"followed_up", "with_new_ranks", "with_new_strengths", "in_sections", "named"}
PARTS |= {
    "said_who",
    "with_answers",
    "asked_if_unrating",
    "behind_those_called",
    "appointed",
    "with_date_notes",
    "with_details",
}
SUBJECTS = ("hall", "places", "rounds", "fide", "club", "money", "entries", "teams", "setup")
QUESTIONS = {
    "offer_of_the_fees",
    "about_the_close",
    "unpaid_in_the_pool",
    "about_unrating",
    "about_the_set_up",
    "outside_window",
    "still_open",
    "check_bans",
    "other_currency",
}


def test_no_operation_is_missing_from_the_sequences():
    day, lot = Day("narde"), Random(1)
    day.begin(1)
    day.tell_the_club(finals.add_series(day.club, {"name": "Cup"}, {}))
    drawn = actions.on_event(day.event, day.club, lot) | actions.on_club(day.event, day.club, lot)
    packages = [import_module(f"domain.{subject}") for subject in SUBJECTS]
    modules = [found for one in packages for found in pkgutil.iter_modules(one.__path__, f"{one.__name__}.")]
    missing = {
        name
        for module in (import_module(found.name) for found in modules)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and function.__annotations__.get("return") is Change
        if not name.startswith("_") and function not in drawn
    }
    assert missing == ELSEWHERE | PARTS | QUESTIONS
