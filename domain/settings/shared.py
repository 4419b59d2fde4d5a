"""The settings that several formats have. One that only a single format has is declared in that format's file."""

import datetime as dt
import re
from typing import Any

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
from domain.model.facts.base import Fact
from domain.model.rating_lists import DETAIL_OF
from domain.model.setup import CODED_CLOCK, Tables
from domain.settings.language import LANGUAGE, LANGUAGE_HINT
from domain.settings.money import FEE, MONEY_SETTINGS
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

#: A stand-in for the event's date, which is not known while a text is read.
_THE_FIRST_DAY = dt.date.min


def _read_tables(text: str) -> Tables | None:
    number = whole(0, limits.TABLES).read
    first, *last = map(number, re.split(" ?[-–] ?", text))
    if not last:
        return Tables(first) if first else None
    require(len(last) == 1 and 1 <= first <= last[0])
    return Tables(last[0], first)


def _show_tables(tables: Tables) -> str:
    return f"{tables.first}-{tables.last}" if tables.first else str(tables.last)


def _read_round_times(text: str) -> tuple[dt.datetime, ...]:
    """A time without a date is on the day of the round before. The first is then on `_THE_FIRST_DAY`."""
    times: list[dt.datetime] = []
    for part in filter(None, (part.strip() for part in text.split(","))):
        *day, time = part.split()
        require(len(day) < 2)
        date = times[-1].date() if times else _THE_FIRST_DAY
        date = DATE.read(day[0]) if day else date
        times.append(dt.datetime.combine(date, dt.time.fromisoformat(TIME.read(time))))
    require(times == sorted(set(times)) and len(times) <= limits.ROUNDS)
    return tuple(times)


def _show_round_times(times: tuple[dt.datetime, ...]) -> str:
    shown, day = [], None
    for time in times:
        shown.append(f"{time:%H:%M}" if time.date() == day else f"{time:%Y-%m-%d %H:%M}")
        day = time.date()
    return ", ".join(shown)


def _read_round_dates(text: str) -> tuple[dt.date | None, ...]:
    """Reads `2027-03-06, 7, -`. A bare number is a day in the previous date's month, and a dash is an unknown date."""
    days: list[dt.date | None] = []
    for word in text.replace(",", " ").split():
        known = list(filter(None, days))
        if word == "-":
            days.append(None)
        else:
            is_bare_day = known and len(word) < 3
            days.append(known[-1].replace(day=int(word)) if is_bare_day else DATE.read(word))
    known = list(filter(None, days))
    require(len(days) <= limits.ROUNDS and known == sorted(known))
    return tuple(days)


def _show_round_dates(days: tuple[dt.date | None, ...]) -> str:
    shown, month = [], None
    for day in days:
        if day is None:
            shown.append("-")
        else:
            shown.append(str(day.day) if (day.year, day.month) == month else str(day))
            month = (day.year, day.month)
    return ", ".join(shown)


_ROUND_DATES = Kind("a date for each round, such as 2027-03-06, 6, 7", _read_round_dates, _show_round_dates)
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
_ROUND_TIMES = Kind(
    "rising times, with a date for a new day: 10:00, 14:30, 2027-03-07 10:00",
    _read_round_times,
    _show_round_times,
)
_PAGE = optional(pattern(r"(?i).{1,500}\.html?", "a file name that ends in .html"), "")
FEDERATION = optional(pattern("[A-Za-z]{3}", "three letters"), "")


class _SectionName(Setting, frozen=True):
    def show(self, holder: Stage) -> str:
        """The section's title, since a first section may have no stored name, and an empty one cannot be set."""
        return holder.section.title


class _RoundTimes(Setting, frozen=True):
    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        day = stage.event.setup.date
        times = [dt.datetime.combine(day, at.time()) if at.date() == _THE_FIRST_DAY else at for at in value]
        if times != sorted(set(times)):
            raise Refusal(f"The round times must rise, and those without a date are on {day}.")
        return super().facts(stage, tuple(times))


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
    _RoundTimes(
        "round_times",
        "Round times",
        _ROUND_TIMES,
        "No match is called before its round's time: 10:00, 14:30, 2027-03-07 10:00",
        owner=SECTION,
        path="round_times",
    ),
    of_section(
        "round_dates",
        "Round dates",
        _ROUND_DATES,
        "For rounds without a time: 2027-09-07, 14, 21, 2027-10-05",
        after_closing=True,
    ),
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
