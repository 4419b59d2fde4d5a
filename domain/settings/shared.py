"""The settings that several formats have. One that only a single format has is declared in that format's file."""

import re

from domain.basics import limits
from domain.basics.fields import (
    DATE,
    LENGTH,
    NAME,
    NOTE,
    RATING,
    TIME,
    WORDS,
    YES_NO,
    Kind,
    choice,
    decimal,
    optional,
    pattern,
    require,
    several,
    whole,
)
from domain.basics.refusal import Refusal
from domain.criteria import OWN_TIEBREAKS, fide
from domain.model.eligibility import LIMITS
from domain.model.event import Stage
from domain.model.rating_lists import DETAIL_OF
from domain.model.setup import CODED_CLOCK, Tables
from domain.settings.language import LANGUAGE, LANGUAGE_HINT
from domain.settings.money import FEE, MONEY_SETTINGS
from domain.settings.round_times import ROUND_DATES, ROUND_TIMES
from domain.settings.setting import (
    SECTION,
    Group,
    Setting,
    following,
    in_group,
    of_event,
    of_play,
    of_section,
    of_stage,
)


def _read_tables(text: str) -> Tables | None:
    number = whole(0, limits.TABLES).read
    first, *last = map(number, re.split(" ?[-–] ?", text))
    if not last:
        return Tables(first) if first else None
    require(len(last) == 1 and 1 <= first <= last[0])
    return Tables(last[0], first)


def _show_tables(tables: Tables) -> str:
    return f"{tables.first}-{tables.last}" if tables.first else str(tables.last)


_CODED_CLOCK = optional(pattern(CODED_CLOCK, "in seconds, such as 5400+30 or 40/5400+30:1800+30"), "")
_POINTS = decimal(-10, 10, 0.25)
_ALL_CODES = ", ".join([*OWN_TIEBREAKS, *(name for name, kind in fide.KINDS.items() if not kind.for_teams)])


def _read_code(text: str) -> str:
    code = text.lower() if text.lower() in OWN_TIEBREAKS else text.upper()
    require(code in OWN_TIEBREAKS or fide.tiebreak(code))
    return code


def _read_tiebreaks(text: str) -> tuple[str, ...]:
    codes: tuple[str, ...] = several(Kind("", _read_code), "").read(text)
    if repeated := [code for code in codes if codes.count(code) > 1]:
        raise Refusal(f"The tie-break {repeated[0]} is named more than once; name each only once.")
    return codes


_TIEBREAKS = Kind(f"a list of {_ALL_CODES}, with modifiers as in BH/C1", _read_tiebreaks, ", ".join)
_RATING_LISTS = several(choice(*DETAIL_OF), ", ".join(DETAIL_OF), most=len(DETAIL_OF))
_TABLES = optional(Kind("a number such as 20, or a range such as 21-40", _read_tables, _show_tables))
_PAGE = optional(pattern(r"(?i).{1,500}\.html?", "a file name that ends in .html"), "")
FEDERATION = optional(pattern("[A-Za-z]{3}", "three letters"), "")


class _SectionName(Setting, frozen=True):
    def show(self, holder: Stage) -> str:
        """The section's title, since a first section may have no stored name, and an empty one cannot be set."""
        return holder.section.title


def _once_entered(stage: Stage) -> str | None:
    return "Singles or doubles is chosen before anybody is entered." if stage.entrants else None


_USUAL = (
    of_event("name", "Name", NAME, "A name is enough; all the rest can be changed later"),
    of_event("date", "Date", DATE),
    _SectionName("section", "Section", NAME, owner=SECTION, path="name", after_closing=True),
    of_stage("rounds", "Rounds", whole(1, limits.ROUNDS)),
    of_section("start", "Start time", optional(TIME, ""), "With a time, registration closes then"),
    of_play("length", "Match to", LENGTH, "1 is a single game"),
    of_play("games", "Games per match", whole(1, limits.GAMES), "Without own tempos"),
    of_play("clock", "Time control", WORDS, "Such as 12+8", after_closing=True),
    of_section(
        "tables", "Tables", _TABLES, "How many the hall has, or a range such as 21-40. Empty if there are enough"
    ),
    of_stage(
        "rules.seeding",
        "Draw by",
        choice("lot", "rating", "series", "entry"),
        "Entry: by number, and in a later stage by place",
    ),
)
_HALL = (
    of_play("minutes", "Minutes for a round", optional(whole(0, 1440), 0), "The round clock starts from it"),
    of_event("language", "Players' language", LANGUAGE, LANGUAGE_HINT),
    of_event("end_date", "Last day", optional(DATE), "For an event of several days"),
    ROUND_TIMES,
    ROUND_DATES,
    of_event("page", "Web page", _PAGE, "An .html file that is rewritten on every change"),
    of_section(
        "page", "Its own web page", _PAGE, "An .html file of this section alone", "section_page", after_closing=True
    ),
)
_ENTRY = (
    of_section(
        "registration",
        "Registration, minutes",
        whole(1, 100_000),
        "How long before the start it opens",
        follows=("start",),
    ),
    of_section("limits", "Entry limits", LIMITS, "Such as under 1900, 1500+, under 18, 50+, women. Breaking one warns"),
    of_section(
        "doubles",
        "Doubles",
        YES_NO,
        "Each entry is a pair, such as Ada Lind & Bo Ek. It is not rated",
        locked=_once_entered,
        for_teams=False,
    ),
    of_stage("weekly", "Weekly check-in", YES_NO, "Each round is an evening, and only those who check in are paired"),
)
_PLAY = (
    of_play("cube", "Doubling cube", YES_NO, "In a match, with the Crawford rule"),
    of_play("gammon", "Gammons count", YES_NO),
    of_play("backgammon", "Backgammons count", YES_NO, "If not, a backgammon is a gammon", follows=("gammon",)),
    of_play("gammon_name", "A gammon is called", choice("gammon", "mars"), follows=("gammon",)),
    of_play("draws", "Draws are possible", YES_NO),
)
_PAIRING = (of_section("seed", "Seed for lots", whole(-(10**18), 10**18), "The same seed gives the same lots"),)
_SCORING = (
    of_stage("tiebreaks", "Tie-breaks", _TIEBREAKS, "→ opens the list, to choose them and put them in order"),
    of_stage("scoring.win", "Points for a win", _POINTS),
    of_stage("scoring.gammon_win", "Win by gammon", _POINTS, follows=("gammon",)),
    of_stage("scoring.draw", "Points for a draw", _POINTS, follows=("draws",)),
    of_stage("scoring.loss", "Points for a loss", _POINTS),
    of_stage("scoring.gammon_loss", "Loss by gammon", _POINTS, follows=("gammon",)),
    of_stage("scoring.bye", "Points for the bye", _POINTS),
    of_stage("scoring.missed", "A missed round", choice("loss", "zero"), "Scores as a plain loss, or as nothing"),
    of_stage(
        "scoring.early_byes", "Count byes early", YES_NO, "A bye booked for the coming round shows in the standings"
    ),
)
_RATING = (
    of_section("rated", "Rated by the club", YES_NO, after_closing=True),
    of_section(
        "weight", "Weight", decimal(0, 100), "What it is worth in a series of master points", after_closing=True
    ),
    of_section("ratings", "Ratings used", _RATING_LISTS, "In order, such as rapid, standard, national", game="chess"),
    of_section("unrated", "Unrated count as", RATING),
    of_event("federation", "Federation", FEDERATION, "Such as NOR. With one, the rating report's other details appear"),
    *following(
        "federation city arbiter deputies coded_clock",
        of_event("city", "City", WORDS, "For the rating report"),
        of_event("arbiter", "Chief arbiter", WORDS, "For the rating report"),
        of_event("deputies", "Deputy arbiters", NOTE, "For the rating report, with ; between"),
        of_section(
            "coded_clock",
            "Time control, coded",
            _CODED_CLOCK,
            "Only if Rondel cannot read the time control: in seconds, as 40/5400+30:1800+30",
            after_closing=True,
        ),
        of_section(
            "norm_event",
            "For norms it is",
            choice("ordinary", "national", "zonal"),
            "National: a championship's final or a league. These need no foreign opponents",
            after_closing=True,
        ),
    ),
)
_SETTINGS = (
    *in_group(Group.USUAL, *_USUAL, FEE),
    *in_group(Group.HALL, *_HALL),
    *in_group(Group.ENTRY, *_ENTRY),
    *in_group(Group.PLAY, *_PLAY),
    *in_group(Group.PAIRING, *_PAIRING),
    *in_group(Group.SCORING, *_SCORING),
    *in_group(Group.MONEY, *MONEY_SETTINGS, of_event("currency", "Currency", WORDS)),
    *in_group(Group.RATING, *_RATING),
)

SHARED = {setting.key: setting for setting in _SETTINGS}


def shared(*keys: str) -> tuple[Setting, ...]:
    return tuple(SHARED[key] for key in keys)
