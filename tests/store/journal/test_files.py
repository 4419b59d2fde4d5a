import json
import os
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tinydb import TinyDB

from desk.event import EventDesk
from desk.rounds.proposals import propose
from domain.basics.refusal import Refusal
from domain.entries import entries, players
from domain.formats.presets import PRESETS
from domain.model.notation import write
from domain.model.progress import unfinished
from domain.rounds import pairing, results
from domain.rounds.settle import in_section
from domain.setup import closing, editing
from store.journal import backups
from store.journal.storage import header_of
from tests.model import NOW
from tests.pilot import desk_at
from tests.terminal import ROOT


@pytest.fixture
def event(rondel):
    rondel.event("narde", ["Åke", *(f"P{n}" for n in range(11))])
    rondel("pair", "e.json")
    return Path("e.json")


def entered(rondel):
    return [match["result"] for match in rondel.show("pairings") if match["result"]]


def test_stock_tinydb_opens_the_file_and_rondel_reads_what_it_writes(rondel, event):
    assert event.read_bytes().isascii()
    with TinyDB(event, encoding="cp1252", indent=2, sort_keys=True) as stock:
        assert stock.table("journal").get(doc_id=2)["facts"][0]["people"][0]["name"] == "Åke"
        stock.table("notes").insert({"mine": True})
    rondel("result", event, 1, "1-0")
    with TinyDB(event) as stock:
        assert stock.table("notes").all() == [{"mine": True}]
        assert len(stock.table("journal")) == 4


def state_of(event):
    section = event.first
    stages = [
        (stage.setup, stage.matches, stage.pending, stage.seating, stage.seeding) for stage in section.stages.values()
    ]
    return event.setup, event.people, section.setup, section.entrants, section.closing, stages


@given(st.sampled_from(list(PRESETS)), st.integers(0, 10**6))
def test_undoing_everything_gives_the_empty_event_and_redoing_brings_it_back(tmp_path_factory, preset, seed):
    path, lot = tmp_path_factory.mktemp("undo") / "e.json", Random(seed)
    draft = editing.draft(preset, NOW.date(), seed)
    typed = {field.key: "2" for field in editing.setup_fields(draft.first) if field.key == "rounds"}
    file = EventDesk.create(path, editing.create("id", draft, typed))
    states = [state_of(file.state.copy())]
    actions = [
        lambda e: entries.add(e, None, {"name": f"P{lot.random()}"}, NOW),
        pairing.pair,
        *[lambda e: results.set_result(e, lot.choice([m.id for m in unfinished(e.main)] or [1]), "0-1f")] * 4,
        lambda e: players.withdraw(e, lot.randint(1, 9)),
        lambda e: closing.close(e, NOW),
    ]
    for step in range(18):
        try:
            if file.act(in_section(1, actions[0] if step < 4 else lot.choice(actions)), yes=True).facts:
                states.append(state_of(file.state.copy()))
        except Refusal:
            assert state_of(file.state) == states[-1]
    for expected in states[-2::-1]:
        file.undo()
        assert state_of(file.state) == expected
    with pytest.raises(Refusal, match="nothing to undo"):
        file.undo()
    for expected in states[1:]:
        EventDesk.open(path, desk=str(lot.random())).undo(yes=True, redo=True)
        assert state_of(EventDesk.open(path).state) == expected


def test_a_new_action_ends_what_can_be_redone(rondel, event):
    rondel("result", event, 1, "1-0")
    rondel("undo", event)
    rondel("result", event, 2, "0-1")
    assert "nothing to redo" in rondel.refused("redo", event)
    assert [row["undone"] for row in rondel.show("log")] == [False, False, False, True, False, False]


def test_an_undo_that_another_desks_work_depends_on_is_refused(rondel, event):
    mine, theirs = EventDesk.open(event), EventDesk.open(event, desk="other")
    theirs.act(lambda state: results.set_result(state.first, 1, "1-0"))
    with pytest.raises(Refusal, match="later work depends on it"):
        mine.undo()
    assert write(mine.state.first.main.matches[1].result) == "1-0"
    assert entered(rondel) == ["1-0"]


def test_a_pairing_worked_out_before_another_desks_change_is_not_saved(event):
    mine = EventDesk.open(event)
    stale = propose(mine, in_section(1, pairing.unpair)).if_it_still_fits
    EventDesk.open(event, desk="other").act(lambda state: results.set_result(state.first, 1, "1-0"))
    with pytest.raises(Refusal, match="Another desk"):
        mine.act(stale)


@pytest.mark.parametrize(
    ("damage", "why"),
    [
        (lambda data: data[:-40], "damaged"),
        (lambda data: b"", "damaged"),
        (lambda data: bytes(len(data)), "damaged"),
        (lambda data: b"\xff\xfe\x89PNG", "not a Rondel file"),
        (lambda data: b'{"name": "some-package"}', "not a Rondel file"),
        (lambda data: b'{"_default": {"1": {"a": 1}}}', "not a Rondel file"),
        (lambda data: b"[" * 100_000, "not a Rondel file"),
        (lambda data: data.replace(b'"format":3', b'"format":4'), "newer Rondel"),
        (lambda data: data.replace(b'"kind":"event"', b'"kind":"club"'), "not an event"),
        (lambda data: data.replace(b'"board":1,', b'"board":1,"result":"3-3",'), "'3-3' is not a result"),
        (lambda data: data.replace(b'"board":1,', b'"board":1,"result":[],'), "entry 3 is not understood"),
        (lambda data: data.replace(b'"board":1,', b'"board":1,"result":"3:1",'), "match 1 has no valid result"),
        (lambda data: data.replace(b'"fact":"paired"', b'"fact":"novel"'), "entry 3 is not understood"),
        (lambda data: data.replace(b'"2":{"time"', b'"7":{"time"'), "gap"),
        (lambda data: data.replace(b'"number":3,', b'"number":33,'), "player 3"),
        (lambda data: data.replace(b'"format":"freeroll"', b'"format":"novel"'), "newer Rondel"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_and_never_overwritten(rondel, event, damage, why):
    event.write_bytes(broken := damage(event.read_bytes()))
    for command in (("show", event, "standings"), ("add", event, "X"), ("undo", event), ("import", event, "list.csv")):
        assert why in rondel.refused(*command, "--yes")
    assert "already exists" in rondel.refused("new", event, "--preset", "narde", "--yes")
    assert event.read_bytes() == broken


@given(st.integers(0, 10**6))
def test_any_one_value_changed_by_hand_opens_or_is_refused(tmp_path_factory, rondel, seed):
    lot, path = Random(seed), tmp_path_factory.mktemp("edited") / "e.json"
    samples = sorted((ROOT / "tests").glob("format-[12]/2*.json"))
    whole = json.loads(lot.choice(samples).read_text())
    holder = lot.choice(list(whole["journal"].values())[: lot.choice([1, 2, 4, 99])]).get("facts") or whole
    while (
        isinstance(
            holder[key := lot.choice(list(holder if isinstance(holder, dict) else range(len(holder))))], dict | list
        )
        and holder[key]
    ):
        holder = holder[key]
    holder[key] = lot.choice([None, -1, 0, 1, 7, 10**9, 0.3, "", "x", [], {}, True])
    path.write_text(json.dumps(whole))
    for command in (("show", path, "page"), ("show", path, "prizes"), ("result", path, 1, "1-0f"), ("pair", path)):
        assert rondel.status(*command) in (0, 1)


def test_missing_files_and_folders_are_named(rondel, event):
    assert "no file gone.json" in rondel.refused("add", "gone.json", "X").replace(os.getcwd() + os.sep, "")
    assert "no file gone.csv" in rondel.refused("import", event, "gone.csv")
    assert "it is a folder" in rondel.refused("show", ".", "players")
    assert "folder does not exist" in rondel.refused("show", event, "players", "-o", "no/where.txt")
    assert "has no club" in rondel.refused("club", "show", ".", "ratings")
    assert "is not overwritten" in rondel.refused("show", event, "players", "-o", event)
    assert not list(Path().glob("*gone*"))


def test_limits_are_refused_quickly_and_clearly(rondel, event):
    assert "at most 100 characters" in rondel.refused("add", event, "x" * 101)
    assert "from 1 to 60" in rondel.refused("set", event, "rounds=61")
    Path("many.csv").write_text("\n".join(f"Player {n}x" for n in range(10_001)))
    assert "at most 10000 players" in rondel.refused("import", event, "many.csv")
    os.truncate("many.csv", 21_000_000)
    assert "limit of 20 MB" in rondel.refused("import", event, "many.csv")


def backups_of(path):
    return list(backups.newest_first(path, header_of(path)["id"]))


def test_backups_are_made_before_each_pairing_and_at_closing_and_rotate(rondel, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 3)
    rondel.event("narde", 8, "--rounds", 4)
    rondel.play_out()
    stages = [header_of(path)["stage"] for path in backups_of(Path("e.json"))]
    assert stages == ["closed", "round 3 of 4", "round 2 of 4"]


def test_without_the_running_backup_restoring_uses_a_copy_and_what_can_still_be_read(rondel, event):
    for match in (1, 2, 3):
        rondel("result", event, match, "1-0")
    next(Path("backups").glob("*/*.lines")).unlink()
    whole = event.read_bytes()
    pairing_starts = whole.index(b'"3":{"time"')
    event.write_bytes(broken := whole[:600] + bytes(pairing_starts - 600) + whole[pairing_starts:-30])
    offer = rondel.refused("restore", event)
    assert "3 later actions" in offer
    assert "It lacks the last 1 action" in offer
    rondel("restore", event, "--yes")
    assert entered(rondel) == ["1-0", "1-0"]
    assert [path.read_bytes() for path in Path().glob("e.json.*.kept")] == [broken]


async def test_the_app_offers_the_newest_good_backup(rondel, event):
    rondel.play()
    rondel("pair", event)
    event.write_bytes(b"")
    async with desk_at(event) as desk:
        await desk.sees("e.json is damaged", "Paired round 2", "It lacks nothing")
        assert event.read_bytes() == b""
        await desk.keys("y")
        await desk.sees("round 2", "0/6 in")


@pytest.mark.parametrize(
    ("fault", "why"), [("deleted", "is gone"), ("damaged", "is damaged"), ("replaced", "another event")]
)
async def test_the_app_carries_on_once_its_file_is_back(rondel, event, fault, why):
    rondel("new", "other.json", "--preset", "narde")
    async with desk_at(event) as desk:
        await desk.keys("1")
        for mend in ("put back", "W"):
            whole = event.read_bytes()
            event.unlink()
            if intruder := {"damaged": whole[:99], "replaced": Path("other.json").read_bytes()}.get(fault):
                event.write_bytes(intruder)
            await desk.keys("0")
            await desk.sees(why, "NOT SAVING")
            assert (event.read_bytes() if event.exists() else None) == intruder
            if mend == "W":
                await desk.keys("W", "y")
            else:
                event.write_bytes(whole)
            await desk.keys("g1")
            await desk.sees("saved", "by mars")
    assert entered(rondel) == ["1-0", "1-0g", "1-0g"]


async def test_an_older_copy_put_over_an_open_file_loses_nothing(rondel, event):
    older = event.read_bytes()
    async with desk_at(event) as desk:
        await desk.keys("11")
        event.write_bytes(older)
        await desk.sees("kept in backups", "0/6 in")
    assert len([m for m in rondel.show("pairings", event=backups_of(event)[0]) if m["result"]]) == 2
