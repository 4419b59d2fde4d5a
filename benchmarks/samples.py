"""Invented events and clubs of any size, with one journal entry for each result, as at a desk."""

import datetime as dt
from random import Random

from desk.club.opening import found_club
from desk.demo import NAMES
from desk.entries import lists
from desk.event import EventDesk
from domain.club import match_logs, own_matches
from domain.model.event import Event
from domain.model.facts.base import apply
from domain.rounds import pairing, results
from domain.setup import editing
from store.clock import now


def name(number):
    return f"{NAMES[number % 24].split()[0]} {NAMES[number // 24 % 24].split()[1]} {number}"


class Draft:
    """An event that is built in memory, so that its file is written only once."""

    def __init__(self):
        self.state, self.changes = Event(), []

    def do(self, change):
        self.changes.append(change)
        for fact in change.facts:
            apply(self.state, fact)


def event(path, preset, players, paired=0, finished=0, sections=1, **typed):
    """With `paired` rounds paired in every section, of which `finished` have their results."""
    lot, draft = Random(players), Draft()
    state, do = draft.state, draft.do
    do(editing.create(path.stem, editing.draft(preset, now().date(), 1), typed))
    rows = [{"name": name(number), "rating": round(lot.gauss(1800, 250))} for number in range(players)]
    if sections > 1:
        rows = [row | {"section": f"Group {at % sections + 1}"} for at, row in enumerate(rows)]
    do(lists.import_list(state, None, rows, now()))
    outcomes = ["1-0", "0-1", "½-½"] if state.first.conventions.draws else ["1-0", "0-1", "1-0", "0-1", "1-0g", "0-1g"]
    for round_ in range(1, paired + 1):
        do(pairing.pair_sections(state, list(state.sections)))
        for section in state.sections.values() if round_ <= finished else ():
            for match in section.main.round(round_):
                if match.second:
                    do(results.set_result(section, match.id, lot.choice(outcomes)))
    return EventDesk.create(path, *draft.changes)


def club(place, members, matches):
    lot, first = Random(1), now().date() - dt.timedelta(3650)
    rows = [
        own_matches.LogRow(at, first + dt.timedelta(at * 3650 // matches), *map(name, lot.sample(range(members), 2)), 7)
        for at in range(matches)
    ]
    found_club(place, {}).act(lambda state: match_logs.import_log(state, rows, "backgammon", now()))
