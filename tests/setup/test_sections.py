"""Sections of one event against the same players in events of their own."""

import re
from collections import Counter
from random import Random

import pytest

from desk.entries import lists
from domain.basics.refusal import Refusal
from domain.entries import entries, players
from domain.formats.presets import PRESETS
from domain.hall.calls import matches_now
from domain.places.standings import standings
from domain.rounds import pairing
from domain.setup import sections
from tests.conftest import FULL
from tests.model import NOW, Model
from tests.terminal import ROOT

SEEDS = range(400 if FULL else 25)
FOR_INDIVIDUALS = [key for key, preset in PRESETS.items() if not preset.setup.conventions.boards]


def entry_rows(lot, title):
    return [
        {"name": f"{title} {letter}", "rating": lot.choice([None, 1500, lot.randrange(1000, 2400)])}
        for letter in lot.sample("ABCDEFGHIJKLMNOP", lot.randrange(8, 14))
    ]


def congress(lot, tables=()):
    """The event, and for each section an event of its own with the same set-up, seed and players."""
    presets = dict(zip("XYZ", lot.choices(FOR_INDIVIDUALS, k=3), strict=True))
    rows = {title: entry_rows(lot, title) for title in presets}
    alone = [Model(presets[title], rows[title], seed=seed) for seed, title in enumerate(presets, 1)]
    whole = Model(presets["X"], rows["X"], seed=1, section="X", **dict(tables))
    for seed, title in ((2, "Y"), (3, "Z")):
        whole.accept(sections.add(whole.event, title, presets[title], {"seed": str(seed)}))
    # Mixed, as a real list is, so that no section's players have consecutive numbers.
    order = ["Y"] * len(rows["Y"]) + ["Z"] * len(rows["Z"])
    lot.shuffle(order)
    for title in order:
        whole.accept(lists.import_list(whole.event, None, [rows[title].pop(0) | {"section": title}], NOW))
    return whole, alone


def step(model, lot):
    """One result, pairing or withdrawal. False when the section can go no further."""
    section, roll = model.section, lot.random()
    if roll < 0.02:
        number = lot.choice(list(section.entrants))
        if section.entrants[number].active and section.latest_entry(number).active:
            model.do(players.withdraw, number)
    elif ready := model.ready():
        match = lot.choice(ready)
        model.result(
            match,
            ",".join(lot.choices("10", k=match.terms.games))
            if section.conventions.colours
            else lot.choice(["1-0", "0-1"]),
        )
    else:
        try:
            model.do(pairing.pair)
        except Refusal:
            return False
    return True


def as_people_see_it(model):
    name = model.section.name
    matches = [(one.stage, one.round, name(one.first), name(one.second), one.result) for one in model.matches]
    table = [(row.rank, name(row.number), row.card.points, row.values) for row in standings(model.section).rows]
    return matches, table


def called_now(section):
    """Where rounds are paired in advance, the later ones take results but are not called."""
    matches = matches_now(section).values()
    earliest = min((match.round for match in matches if not match.done), default=0)
    playable = [match for match in matches if match.state in ("ready", "playing")]
    return [match for match in playable if match.seats or match.round == earliest]


def assert_nothing_is_double_booked(event):
    called = [match for section in event.sections.values() for match in called_now(section)]
    assert max(Counter(number for match in called for number in match.players).values(), default=1) == 1
    assert max(Counter(match.board for match in called if match.board).values(), default=1) == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_sections_pair_and_rank_as_separate_events_would(seed):
    lot = Random(seed)
    whole, alone = congress(lot)
    playing = dict(zip(whole.event.sections.values(), alone, strict=True))
    while playing:
        whole.section = lot.choice(list(playing))
        own, luck = playing[whole.section], lot.random()
        goes_on = step(whole, Random(luck))
        assert step(own, Random(luck)) == goes_on
        assert_nothing_is_double_booked(whole.event)
        if not goes_on:
            assert as_people_see_it(whole) == as_people_see_it(playing.pop(whole.section))
            assert own.section.has_begun


@pytest.mark.parametrize("seed", SEEDS)
def test_people_in_several_sections_are_never_called_twice_and_every_section_ends(seed):
    lot = Random(seed)
    whole, _ = congress(lot, lot.choice([{}, {"tables": "30"}]))
    every = list(whole.event.sections.values())
    for number in lot.sample(list(whole.event.people), 8):
        whole.section = lot.choice([section for section in every if number not in section.entrants])
        whole.do(entries.join, number, NOW)
    stuck = set()
    while len(stuck) < len(every):
        whole.section = lot.choice([section for section in every if section not in stuck])
        stuck = set() if step(whole, lot) else stuck | {whole.section}
        assert_nothing_is_double_booked(whole.event)
    assert [match for section in every for match in matches_now(section).values() if not match.done] == []


def test_only_formats_and_schedules_know_which_format_an_event_has():
    """Elsewhere no preset, format, schedule or class of rules is named."""
    homes = ("domain/formats/", "domain/schedules/", "store/journal/format_")
    # The model, which lies below the schedules, dates a weekly round and keeps no tables for its absentees.
    homes += ("domain/model/event.py", "domain/model/tables.py", "domain/model/season.py")
    # A TRF is a chess Swiss or a round robin, and the demo shows some of each.
    makers_of_events = ("store/trf/setup.py", "store/trf/team_reader.py", "desk/demo.py")
    names = "|".join(key for key in PRESETS if key not in ("backgammon", "progressive", "groups"))
    telling = re.compile(
        rf'"({names})"|domain\.formats\.(?!format|presets|reasons|trf|team_trf)'
        r"|import .*\b(ByRound|OpenEnded|Evenings|InAdvance|InBrackets)\b|\.preset (==|!=|in) |\.setup\.weekly"
    )
    sources = [
        path
        for top in ("domain", "store", "desk", "reports", "cli", "tui", "web")
        for path in (ROOT / top).rglob("*.py")
    ]
    found = {
        name: match[0]
        for path in sources
        if not (name := path.relative_to(ROOT).as_posix()).startswith(homes + makers_of_events)
        and (match := telling.search(path.read_text("utf-8")))
    }
    assert len(sources) > 100
    assert found == {}
