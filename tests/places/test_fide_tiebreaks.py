"""Every tie-break for individuals against gacrux's checker, by value and by the order that it gives."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.entries import players
from domain.fide import handling
from domain.places.standings import standings
from domain.rounds import pairing
from store.trf import writer
from tests.conftest import FULL
from tests.formats.test_dutch import checker, imported
from tests.model import Model

OF_ANY = """
    DE DE/P WIN WON BPG BWG PS PS/C1 PS/C2 REP STD TPN TPN/R RTNG RTNG/R SB SB/C1 SB/C2 SB/P SB/C1/P SB/C2/P
    KS KS/L+1 KS/L-1 KS/L+2 KS/L-2 ARO ARO/C1 ARO/C2 ARO/M1 ARO/M2 TPR PTP APRO APPO
""".split()
MODIFIED = [f"{cut}{forfeits}" for cut in ("", "/C1", "/C2", "/M1", "/M2") for forfeits in ("", "/P")]
# A Fore Buchholz changes the checker's own state, and with it any plain Buchholz that it works out later.
OF_A_SWISS = [*(f"BH{how}" for how in MODIFIED), "AOB", *(f"FB{how}" for how in MODIFIED), "AOB/F"]


def agrees(section, text, lot, swiss=True):
    """Direct encounter depends on what comes before it, so short orders are tried as well as the whole list."""
    start = {number: at for at, number in enumerate(section.main.seeding, 1)}
    every = OF_ANY + OF_A_SWISS if swiss else OF_ANY
    firsts = (sorted(lot.sample(every[2:], size), key=every.index) for size in (1, 2))
    for codes in (every, *([*first, lot.choice(every[:2])] for first in firsts)):
        section.main.setup = replace(section.main.setup, tiebreaks=tuple(codes))
        theirs = checker(text, codes, swiss)
        for row in standings(section).rows:
            rank, values = theirs[start[row.number]]
            assert {code: row.values[code] for code in ("points", *codes)} == dict(
                zip(("points", *codes), values, strict=True)
            )
            assert row.rank == rank


def test_the_reference_events(cases):
    files = sorted((cases / "dutch").glob("*.trf"))
    for path in files if FULL else files[1::4]:
        section = imported(path.read_text())
        agrees(section, f"{path.read_text()}\nXXR {section.main.paired}", Random(path.name))


def played_at_random(lot, preset):
    """With forfeits, every kind of bye, a latecomer, a leaver, unrated players and penalties."""
    size, is_swiss = lot.randint(14, 25), preset == "chess-swiss"
    typed = {"rounds": lot.randint(3, 7), "bye": lot.choice([1, 1, 0.5, 0])}
    if not is_swiss:
        size, typed = lot.randint(3, 9), {"cycles": lot.randint(1, 2)}
    if lot.random() < 0.2:
        typed["scoring"] = "3-1-0"
    model = Model(preset, [{"rating": lot.choice([None, *range(1400, 2400, 97)])} for _ in range(size)], **typed)
    while not pairing.is_played_out(model.section):
        round = model.stage.paired + 1
        for number in lot.sample(range(1, size + 1), 2) if is_swiss else ():
            booked = {**model.section.entrants[number].booked, round: lot.choice(["half", "half", "full", "absent"])}
            model.do(players.edit, number, {"booked": ", ".join(f"{key} {kind}" for key, kind in booked.items())})
        if is_swiss and round == 3:
            model.add("Late", rating="1900")
            model.do(players.withdraw, lot.randint(1, size))
        model.pair()
        for match in model.ready():
            model.result(match, lot.choices(["1-0", "0-1", "½-½", "1-0f", "0-1f", "0-0f"], [8, 8, 6, 1, 1, 1])[0])
        if lot.random() < 0.1:
            model.do(handling.adjust, lot.randint(1, size), {"points": lot.choice(["-1", "0.5"]), "reason": "Phone"})
    return model.section


@pytest.mark.parametrize("preset", ["chess-swiss", "round-robin"])
def test_random_events(preset):
    for seed in range(150 if FULL else 8):
        lot = Random(seed)
        section = played_at_random(lot, preset)
        agrees(section, writer.trf_text(section), lot, preset == "chess-swiss")


def test_buchholz_in_a_round_robin_is_asked_about_once_however_it_is_set(rondel):
    question = "FIDE does not allow Buchholz in a round robin"
    assert question in rondel.refused("new", "e.json", "--preset", "round-robin", "--set", "tiebreaks=BH")
    rondel.event("round-robin", 4)
    assert "Use BH/C1 and FB anyway?" in rondel.refused("set", "e.json", "tiebreaks=BH/C1, FB, SB")
    rondel("set", "e.json", "tiebreaks=BH, SB", "--yes")
    rondel("set", "e.json", "tiebreaks=SB, BH")
    rondel("new", "s.json", "--preset", "chess-swiss", "--set", "tiebreaks=BH")
    assert question in rondel.refused(
        "section", "add", "s.json", "B", "--preset", "round-robin", "--set", "tiebreaks=AOB"
    )
    assert question in rondel.refused(
        "stage", "add", "s.json", "--preset", "round-robin", "--take", 4, "--set", "tiebreaks=BH"
    )
