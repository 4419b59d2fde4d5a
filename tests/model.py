"""An event in memory, for tests of the rules that need many of them."""

import datetime as dt

from domain.bracket import all_matches
from domain.event import Event
from domain.facts import after
from domain.operations import entries, pairing, results, setup

NOW = dt.datetime(2027, 1, 15, 19, 0, tzinfo=dt.UTC)


class Model:
    def __init__(self, preset, players, seed=1, **typed):
        """`players` is a count, or the details of each."""
        self.event = Event()
        values = setup.preset_setup(preset, NOW.date(), seed)
        self.do(lambda _: setup.create("id", values, {key: str(value) for key, value in typed.items()}))
        rows = [{}] * players if isinstance(players, int) else players
        self.do(entries.import_list, None, [{"name": f"P{at}", **row} for at, row in enumerate(rows, 1)], NOW)

    def do(self, operation, *arguments):
        change = operation(self.event, *arguments)
        after(self.event, change.facts, in_place=True)
        return change

    def pair(self):
        return self.do(pairing.pair)

    def add(self, name, **typed):
        return self.do(entries.add, None, {"name": name, **typed}, NOW)

    def result(self, match, text):
        return self.do(results.set_result, match.id, text)

    @property
    def matches(self):
        return list(all_matches(self.event).values())

    def ready(self, flight=None):
        return [match for match in self.matches if match.state == "ready" and flight in (None, match.flight)]

    def beat(self, winner, loser):
        (match,) = (match for match in self.ready() if set(match.players) == {winner, loser})
        return self.result(match, "1-0" if match.first == winner else "0-1")
