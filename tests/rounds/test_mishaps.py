"""Any order of mishaps and repairs leaves an event that is whole and can be finished."""

from collections import Counter
from random import Random

import pytest

from domain.basics.refusal import Conflict, Refusal
from domain.entries import entries, players
from domain.model.bracket import Seating
from domain.rounds import latecomers, pairing, repairs, results
from domain.setup import closing, editing
from tests.conftest import FULL
from tests.model import NOW, Model


def mishap(model, lot):
    entrants = list(model.section.entrants)
    one, other = lot.choice(entrants), lot.choice(entrants)
    id, round = lot.choice([*model.event.whereabouts, 1]), lot.randint(1, max(1, model.stage.paired))
    flight = lot.choice(["main", "consolation", "last-chance"])
    operation, *arguments = lot.choice(
        [
            *[(results.set_result, id, lot.choice(["1-0", "0-1", "1-0", "0-1", "1-0f", "0-0f", None]))] * 12,
            *[(pairing.pair,)] * 4,
            (pairing.unpair,) if lot.random() < 0.3 else (results.start, id),
            (players.withdraw, one, lot.random() < 0.3),
            *[(players.bring_back, one)] * 3,
            (players.leave_flight, one, flight),
            (players.check_in, one, lot.random() < 0.8),
            (players.remove, one) if len(entrants) > 3 else (pairing.pair,),
            (players.edit, one, lot.choice([{"table": "2"}, {"booked": "3"}, {"avoid": str(other)}])),
            (entries.add, None, {"name": f"Late {lot.random()}"}, NOW),
            (repairs.force_pair, round, one, other),
            (lot.choice([repairs.give_bye, repairs.take_out]), round, one),
            (latecomers.pair_loose, round),
            (repairs.move_table, id, lot.randint(1, 5)),
            (editing.change_setup, {"rounds": str(lot.randint(2, 5))}),
        ]
    )
    try:
        model.do(operation, *arguments)
    except Conflict:
        raise
    except Refusal:
        pass


def check_whole(model):
    seating, stages = Seating(model.stage), model.section.stages.values()
    for stage in stages:
        for match in stage.matches.values():
            assert not (match.seats and match.result) or seating.holders(match) == match.players
        lines = Counter(seat for match in stage.matches.values() for seat in match.seats if seat not in (None, "open"))
        assert max(lines.values(), default=1) == 1
    groups = [*map(model.stage.round, model.stage.seating)] or [
        [m for m in model.matches if m.state in ("ready", "playing")]
    ]
    for matches in groups:
        seated = [number for match in matches for number in match.players]
        tables = [match.board for match in matches if match.board and not match.is_bye]
        assert (len(seated), len(tables)) == (len(set(seated)), len(set(tables)))


@pytest.mark.parametrize("preset", ["narde", "fairpair", "round-robin", "cup-evening", "cup-final", "progressive"])
def test_an_event_survives_any_order_of_mishaps(preset):
    for seed in range(400 if FULL else 25):
        lot = Random(seed)
        extra = {"last_chance": "yes"} if preset.startswith(("cup", "prog")) else {"rounds": 3}
        extra = {} if preset == "round-robin" else extra
        model = Model(preset, lot.randint(4, 11), seed, **extra)
        for _ in range(80):
            mishap(model, lot)
            check_whole(model)
        while model.ready() or any(match.state == "playing" for match in model.matches):
            model.result(next(match for match in model.matches if match.state in ("ready", "playing")), "1-0")
        assert all(match.done for match in model.matches), seed
        assert model.do(closing.emergency_stop, NOW).text.startswith("Stopped")
