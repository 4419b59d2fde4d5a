"""The kinds of event that Rondel offers, as tables."""

from typing import Any

from msgspec import Struct

from domain.setup import Setup

# fmt: off
SCORING: dict[str, dict[str, Any]] = {
    name: dict(zip(("win", "gammon_win", "draws", "draw", "loss", "gammon_loss", "bye"), row, strict=True))
    for name, row in {
        #              win  gammon  draws  draw  loss  gammon  bye
        "single":     (1,   1.5,    False, 0,    -1,   -1.5,   1),
        "match":      (1,   1,      False, 0.5,  0,    0,      1),
        "duplicate":  (1,   1,      True,  0.5,  0,    0,      1),
        "1-½-0":      (1,   1,      True,  0.5,  0,    0,      1),
        "3-1-0":      (3,   3,      True,  1,    0,    0,      3),
    }.items()
}

ROUND_LENGTHS = {
    #       minutes  tempo 1  tempo 2  tempo 3
    "40m": (40,     ("3+2",   "6+4",   "12+8")),
    "80m": (80,     ("6+4",   "12+8",  "24+16")),
    "2h":  (120,    ("9+6",   "18+12", "36+24")),
    "4h":  (240,    ("18+12", "36+24", "90+30")),
}
# fmt: on


class Preset(Struct, frozen=True):
    title: str
    about: str
    setup: Setup


def _freeroll(title: str, rounds: int, length: int, minutes: int, cube: bool, gammon: str, scoring: str) -> Preset:
    unit = f"matches to {length}" if length > 1 else f"{minutes}-minute games"
    setup = Setup(
        rounds=rounds,
        length=length,
        minutes=minutes,
        cube=cube,
        gammon=True,
        backgammon=cube,
        gammon_name=gammon,
        missed="loss",
        rated=length > 1,
        tiebreaks=("head-to-head", "buchholz", "berger"),
        **SCORING[scoring],
    )
    return Preset(title, f"FreeRoll Swiss, {rounds} rounds of {unit}", setup)


def _chess(title: str, about: str, **values: Any) -> Preset:
    return Preset(title, about, Setup(game="chess", **values))


def _knockout(title: str, about: str, **values: Any) -> Preset:
    conventions: dict[str, Any] = {"cube": True, "gammon": True, "backgammon": True, **SCORING["match"], "bye": 0}
    return Preset(title, about, Setup(system="knockout", rated=True, **conventions, **values))


_BY_RATING: dict[str, Any] = {"system": "fairpair", "bye": 0, "forfeits_score": False, "tiebreaks": ("points",)}

# fmt: off
PRESETS = {
    #                                 title                 rounds  to  minutes  cube   gammon    scoring
    "narde":                _freeroll("Narde",                9,    1,   7,      False, "mars",   "single"),
    "nackgammon":           _freeroll("Nackgammon",           9,    1,   7,      False, "gammon", "single"),
    "backgammon":           _freeroll("Backgammon",           7,    5,  25,      True,  "gammon", "match"),
    "duplicate-narde":      _freeroll("Duplicate narde",      7,    1,  12,      False, "mars",   "duplicate"),
    "duplicate-backgammon": _freeroll("Duplicate backgammon", 7,    1,  10,      True,  "gammon", "duplicate"),

    "knockout":    _knockout("Knockout", "Backgammon, one flight"),
    "cup-evening": _knockout("Cup evening", "Knockout; first-match losers get a consolation",
                             consolation="first-match", main_lengths=(5,), consolation_lengths=(3,)),
    "cup-final":   _knockout("Cup final", "Knockout; consolation open to all who are out",
                             consolation="pooled", main_lengths=(11,), consolation_lengths=(7,)),
    "progressive": _knockout("Progressive", "Knockout; later losers join a consolation later",
                             consolation="progressive"),

    "chess-swiss": _chess("Chess Swiss", "FIDE Dutch system and tie-breaks",
                          system="dutch", tiebreaks=("BH/C1", "BH", "SB", "DE", "WIN")),
    "round-robin": _chess("Round robin", "Chess, FIDE's Berger tables, single or double",
                          system="round-robin", bye=0, seeding="entry", tiebreaks=("DE", "WIN", "SB", "KS")),
    "fairflex":    _chess("FairFlex", "Chess paired by rating; own tempo and Chess960",
                          rounds=6, tempos=True, chess960=True, minutes=40, clocks=ROUND_LENGTHS["40m"][1],
                          **_BY_RATING),
    "fairpair":    _chess("FairPair", "Chess paired by rating; one time control",
                          rounds=6, clock="12+8", minutes=40, **_BY_RATING),
}
# fmt: on
