"""An event in memory, for tests of the rules that need many of them."""

import datetime as dt

from desk.entries import lists
from domain.entries import entries
from domain.hall.calls import matches_now
from domain.hall.queue import with_tables
from domain.model.event import Event
from domain.model.facts.base import apply
from domain.money.safeguards import with_safeguards
from domain.rounds import pairing, results
from domain.setup import editing

NOW = dt.datetime(2027, 1, 15, 19, 0, tzinfo=dt.UTC)


class Model:
    def __init__(self, preset, players, seed=1, **typed):
        """`players` is a count, or the details of each."""
        self.event = Event()
        settings = {key: str(value) for key, value in typed.items()}
        self.accept(editing.create("id", editing.draft(preset, NOW.date(), seed), settings))
        #: The section that `do` works on.
        self.section = self.event.first
        rows = [{}] * players if isinstance(players, int) else players
        self.accept(
            lists.import_list(self.event, None, [{"name": f"P{at}", **row} for at, row in enumerate(rows, 1)], NOW)
        )

    @property
    def stage(self):
        return self.section.main

    def accept(self, change):
        change = with_safeguards(self.event, with_tables(self.event, change))
        for fact in change.facts:
            apply(self.event, fact)
        return change

    def do(self, operation, *arguments):
        return self.accept(operation(self.section, *arguments))

    def pair(self):
        return self.do(pairing.pair)

    def add(self, name, **typed):
        return self.do(entries.add, None, {"name": name, **typed}, NOW)

    def result(self, match, text):
        return self.do(results.set_result, match.id, text)

    @property
    def matches(self):
        return list(matches_now(self.section).values())

    def ready(self, flight=None):
        return [match for match in self.matches if match.state == "ready" and flight in (None, match.stage)]

    def beat(self, winner, loser):
        (match,) = (match for match in self.ready() if set(match.players) == {winner, loser})
        return self.result(match, "1-0" if match.first == winner else "0-1")
