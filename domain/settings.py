"""What can be changed in the set-up and on a player, with the words that screens and messages use."""

import re
from collections.abc import Callable
from typing import Any

from domain import limits, prizes
from domain.fields import (
    DATE,
    LENGTH,
    MONEY,
    NAME,
    NOTE,
    RATING,
    TIME,
    WORDS,
    YES_NO,
    Field,
    Kind,
    choice,
    decimal,
    numbered_choice,
    optional,
    pattern,
    require,
    several,
    whole,
)
from domain.formats import FORMATS
from domain.presets import ROUND_LENGTHS, SCORING
from domain.ranking import CRITERIA
from domain.refusal import Refusal
from domain.setup import Setup

_POINTS = decimal(-10, 10, 0.25)
_CLOCK = pattern(r"[0-9]{1,3}\+[0-9]{1,3}", "a clock such as 6+4")
_LENGTHS = several(LENGTH, "5, 5, 7", least=1)
_CODES = {code.lower(): code for code, criterion in CRITERIA.items() if criterion.heading}
_CODE = Kind("", lambda text: _CODES[choice(*_CODES).read(text)])
_BY_ROUND = "By round; the last holds for the rest"
_PRIZES = "By place: a share of the pool, an amount, or goods such as A board (900)"


def _checked(read: Callable[[str], object], wanted: str) -> Kind:
    def check(text: str) -> str:
        read(NOTE.read(text))
        return text

    return Kind(wanted, check)


class _Scoring(Field, frozen=True):
    """Not stored: choosing a table sets its values."""

    def show(self, holder: object) -> str:
        def fits(name: str) -> bool:
            return all(getattr(holder, key) == value for key, value in SCORING[name].items() if key != "bye")

        return next(filter(fits, self.kind.choices), "own values")


_PRIZE_TABLE = _checked(prizes.read_table, "a list such as 50%, 30%, 20%, 100, A board")

SETUP = {
    field.key: field
    for field in (
        Field("name", "Name", NAME, "A name is enough; all the rest can be changed later"),
        Field("date", "Date", DATE),
        Field("rounds", "Rounds", whole(1, limits.ROUNDS)),
        Field("start", "Start time", optional(TIME, ""), "With a time, registration closes then"),
        Field("registration", "Registration, minutes", whole(1, 100_000), "How long before the start it opens"),
        Field("rated", "Rated by the club", YES_NO),
        Field("seed", "Seed for lots", whole(-(10**18), 10**18), "The same seed gives the same lots"),
        Field("length", "Match to", LENGTH, "1 is a single game"),
        Field("minutes", "Minutes for a round", optional(whole(0, 1440), 0), "What the round clock starts from"),
        Field("cube", "Doubling cube", YES_NO),
        Field("gammon", "Gammons count", YES_NO),
        Field("backgammon", "Backgammons count", YES_NO, "If not, a backgammon is a gammon"),
        Field("gammon_name", "A gammon is called", choice("gammon", "mars")),
        Field("games", "Games per match", whole(1, limits.GAMES), "Without own tempos"),
        Field("clock", "Time control", WORDS, "Such as 12+8"),
        Field("win", "Points for a win", _POINTS),
        Field("gammon_win", "Win by gammon", _POINTS),
        Field("draws", "Draws are possible", YES_NO),
        Field("draw", "Points for a draw", _POINTS),
        Field("loss", "Points for a loss", _POINTS),
        Field("gammon_loss", "Loss by gammon", _POINTS),
        Field("bye", "Points for the bye", _POINTS),
        Field("missed", "A missed round", choice("loss", "zero"), "Scores as a plain loss, or as nothing"),
        Field("early_byes", "Count byes early", YES_NO, "A bye booked for the coming round shows in the standings"),
        Field("tiebreaks", "Tie-breaks", several(_CODE, ", ".join(_CODES.values())), ", ".join(_CODES.values())),
        Field("tempos", "Own tempos", YES_NO, "Each player picks tempo 1, 2 or 3"),
        Field("round_length", "A round takes", choice(*ROUND_LENGTHS), "Sets the three clocks"),
        Field("clocks", "Clocks", several(_CLOCK, "3+2, 6+4, 12+8", 3, 3), "Minutes+seconds for tempo 1, 2 and 3"),
        Field("chess960", "Chess960 on offer", YES_NO, "Played where both players wish it"),
        Field("unrated", "Unrated count as", RATING),
        Field("cycles", "Times each pair meets", numbered_choice(1, 2)),
        Field("baku", "Baku acceleration", YES_NO),
        Field("first_colour", "Top seed's first colour", choice("lot", "white", "black")),
        Field("city", "City", WORDS, "For the rating report"),
        Field("federation", "Federation", optional(pattern("[A-Za-z]{3}", "three letters"), ""), "For the report"),
        Field("arbiter", "Chief arbiter", WORDS, "For the rating report"),
        Field("seeding", "Draw by", choice("lot", "rating", "series", "entry"), "Entry: in the order of numbers"),
        Field("consolation", "Consolation", choice("none", "first-match", "pooled", "progressive")),
        Field("last_chance", "Last chance", YES_NO, "A third flight, for all who are out and check in"),
        Field("main_lengths", "Main draw to", _LENGTHS, _BY_ROUND),
        Field("consolation_lengths", "Consolation to", _LENGTHS, _BY_ROUND),
        Field("last_chance_lengths", "Last chance to", _LENGTHS, _BY_ROUND),
        Field("tables", "Tables", optional(whole(0, 9999), 0), "Empty if there are enough"),
        Field("pool", "Prize pool", optional(MONEY, 0)),
        Field("currency", "Currency", WORDS),
        Field("prizes", "Prizes", _PRIZE_TABLE, _PRIZES),
        Field("consolation_prizes", "Consolation prizes", _PRIZE_TABLE, _PRIZES),
        Field("last_chance_prizes", "Last chance prizes", _PRIZE_TABLE, _PRIZES),
        Field(
            "category_prizes",
            "Category prizes",
            _checked(prizes.read_categories, "tables such as under 18: 300, 100; women: 200"),
            "under 18: 300, 100; over 60: 200; rating 0-1599: A book; any label: 50",
        ),
        Field(
            "page",
            "Web page",
            optional(pattern(r"(?i).{1,500}\.html?", "a file name that ends in .html"), ""),
            "An .html file that is rewritten on every change",
        ),
    )
}


def setup_fields(setup: Setup) -> list[Field]:
    format = FORMATS[setup.system]
    tables = ("1-½-0", "3-1-0") if setup.colours else ("single", "match", "duplicate")
    scoring = Kind(" or ".join(tables), lambda text: choice(*tables).read(re.sub(r"1/2|0\.5", "½", text)), str, tables)
    fields = SETUP | {"scoring": _Scoring("scoring", "Scoring", scoring, "Sets the points")}
    rounds = () if "cycles" in format.settings or format.knockout else ("rounds",)
    keys = ("name", "date", *rounds, "start", "registration", *format.settings)
    return [fields[key] for key in (*keys, "rated", "pool", "currency", "prizes", "category_prizes", "page", "seed")]


def check_stored(setup: Setup) -> None:
    """A file may have been edited by hand, or come from a version with more systems."""
    if setup.system not in FORMATS:
        raise Refusal("its pairing system is unknown to this Rondel")
    computed_with = [
        "rounds",
        "start",
        "registration",
        "games",
        "unrated",
        "win",
        "draw",
        "pool",
        *["clocks"] * setup.tempos,
    ]
    for key in (*computed_with, *(key for key in SETUP if key.endswith(("prizes", "lengths")))):
        SETUP[key].read(SETUP[key].show(setup))
    if not CRITERIA.keys() >= set(setup.tiebreaks):
        raise Refusal("a tie-break is unknown to this Rondel")


def expand(values: dict[str, Any]) -> dict[str, Any]:
    """With the values that a chosen table stands for, unless they are given too."""
    implied = dict(SCORING[values.pop("scoring")]) if "scoring" in values else {}
    if "round_length" in values:
        implied["minutes"], implied["clocks"] = ROUND_LENGTHS[values["round_length"]]
    return implied | values


def _read_booked(text: str) -> dict[int, str]:
    booked = {}
    for part in filter(str.strip, text.lower().split(",")):
        round, *kind = part.replace(":", " ").split()
        word = {"": "absent", "zero": "absent", "½": "half"}.get("".join(kind), "".join(kind))
        booked[whole(1, limits.ROUNDS).read(round)] = choice("absent", "half", "full", "bye").read(word)
    return booked


def _read_born(text: str) -> str:
    require(re.fullmatch(r"[12][0-9]{3}(-[01][0-9]-[0-3][0-9])?", text))
    return text


PLAYER = {
    field.key: field
    for field in (
        Field("name", "Name", NAME),
        Field("rating", "Rating", optional(Kind(RATING.wanted, lambda text: RATING.read(text) or None, RATING.show))),
        Field("tempo", "Tempo", numbered_choice(1, 2, 3), "1 is the fastest"),
        Field("chess960", "Chess960", YES_NO),
        Field(
            "booked",
            "Booked rounds",
            Kind(
                "a list such as 3, 5 half, 6 full, 7 bye",
                _read_booked,
                lambda booked: ", ".join(f"{round} {kind}" for round, kind in sorted(booked.items())),
            ),
            "3 absent, 5 half, 6 full (points), 7 bye (volunteers for it)",
        ),
        Field("avoid", "Must not meet", NOTE, "Names or numbers, with ; between"),
        Field("table", "Fixed table", optional(whole(0, 9999), 0)),
        Field("labels", "Labels", WORDS, "For category prizes, with commas between"),
        Field("born", "Born", optional(Kind("a year, or a date such as 2012-05-31", _read_born), "")),
        Field("title", "Title", optional(Kind("such as FM", lambda t: pattern("[A-Z]{1,3}", "").read(t.upper())), "")),
        Field("sex", "Sex", optional(choice("m", "w"), "")),
        Field("federation", "Federation", SETUP["federation"].kind),
        Field("fide_id", "FIDE id", optional(pattern("[0-9]{1,11}", "up to 11 digits"), "")),
    )
}


def player_fields(setup: Setup) -> list[Field]:
    own = FORMATS[setup.system].player_fields
    wishes = ["tempo"] * setup.tempos + ["chess960"] * setup.chess960
    return [PLAYER[key] for key in ("name", "rating", *wishes, *own, "table", "labels", "born")]
