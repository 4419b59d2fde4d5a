"""The kinds of event that Rondel offers, as tables."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.language import marked, worded
from domain.formats.double_elimination import DoubleEliminationRules
from domain.formats.dutch import DutchRules
from domain.formats.fairpair import ROUND_LENGTHS, FairPairRules
from domain.formats.freeroll import FreeRollRules
from domain.formats.groups import GroupsRules
from domain.formats.jackpot import JackpotRules
from domain.formats.keizer import KeizerRules
from domain.formats.knockout import KnockoutRules
from domain.formats.lives import LivesRules
from domain.formats.round_robin import RoundRobinRules
from domain.formats.team_swiss import TeamSwissRules
from domain.model.setup import (
    CONSOLATION,
    LAST_CHANCE,
    MAIN,
    Conventions,
    GameName,
    Losers,
    Scoring,
    SectionSetup,
    SignUp,
    StageSetup,
    Top,
)
from domain.settings.games import USUAL_PLAY
from domain.settings.scoring import SCORING
from domain.settings.teams import MATCH_POINTS


class Preset(Struct, frozen=True):
    title: str
    about: str
    setup: SectionSetup
    stages: tuple[StageSetup, ...]


_BY_MATCH = Scoring(bye=0, count="match")


def _freeroll(title: str, rounds: int, length: int, minutes: int, cube: bool, gammon: str, scoring: str) -> Preset:
    points = dict(SCORING[scoring])
    conventions = Conventions(
        length=length,
        minutes=minutes,
        cube=cube,
        gammon=True,
        backgammon=cube,
        gammon_name=gammon,
        draws=points.pop("draws"),
    )
    stage = StageSetup(
        rules=FreeRollRules(),
        rounds=rounds,
        scoring=Scoring(missed="loss", **points),
        tiebreaks=("head-to-head", "buchholz", "berger"),
    )
    unit = f"matches to {length}" if length > 1 else f"{minutes}-minute games"
    setup = SectionSetup(rated=length > 1, conventions=conventions)
    return Preset(title, f"FreeRoll Swiss, {rounds} rounds of {unit}", setup, (stage,))


def _knockout(title: str, main: int, consolation: int, rule: Any, about: str) -> Preset:
    conventions = Conventions(cube=True, gammon=True, backgammon=True, draws=False)
    stages = (
        StageSetup(rules=KnockoutRules(lengths=(main,)), scoring=_BY_MATCH),
        StageSetup(name=CONSOLATION, rules=KnockoutRules(lengths=(consolation,)), intake=Losers(MAIN, rule)),
        StageSetup(name=LAST_CHANCE, rules=KnockoutRules(lengths=(3,)), intake=Losers(MAIN)),
    )
    return Preset(title, about, SectionSetup(rated=True, conventions=conventions), stages)


def _chess(title: str, about: str, stage: StageSetup, **conventions: Any) -> Preset:
    return Preset(title, about, SectionSetup(conventions=Conventions(game="chess", **conventions)), (stage,))


def _in_chess(preset: Preset, title: str, about: str, boards: int | None = None) -> Preset:
    return Preset(title, about, SectionSetup(conventions=replace(USUAL_PLAY["chess"], boards=boards)), preset.stages)


def _backgammon(title: str, about: str, *stages: StageSetup, boards: int | None = None) -> Preset:
    conventions = replace(USUAL_PLAY["backgammon"], boards=boards)
    return Preset(title, about, SectionSetup(rated=True, conventions=conventions), stages)


_KNOCKOUT = _knockout("Knockout", 7, 5, None, "One loss and you are out")
_UPPER = StageSetup(rules=DoubleEliminationRules(lengths=(7,)), scoring=_BY_MATCH)
_LOWER = StageSetup(
    name=CONSOLATION,
    title=marked("Lower bracket"),
    rules=DoubleEliminationRules(lengths=(5,), lower=True),
    intake=Losers(MAIN, "progressive", forfeits=True),
)
_LIVES = StageSetup(rules=LivesRules(), rounds=limits.ROUNDS, scoring=_BY_MATCH)
_JACKPOT = StageSetup(title="Jackpot 1", rules=JackpotRules(lengths=(5,)), intake=SignUp(), scoring=_BY_MATCH)
_KEIZER = StageSetup(rules=KeizerRules(), rounds=limits.ROUNDS, weekly=True)
_SWISS = StageSetup(rules=DutchRules(), scoring=Scoring(count="games"), tiebreaks=("BH/C1", "BH", "SB", "DE", "WIN"))
_ALL_PLAY_ALL = StageSetup(rules=RoundRobinRules(), scoring=Scoring(bye=0), tiebreaks=("DE", "WIN", "SB", "KS"))
_IN_A_GROUP = replace(_ALL_PLAY_ALL, tiebreaks=("DE", "SB"))
_GROUPS = replace(_IN_A_GROUP, rules=GroupsRules())
_AFTER_GROUPS = (
    StageSetup(
        name="2/main",
        title="Knockout",
        rules=KnockoutRules(seeding="entry"),
        intake=Top(MAIN, 2),
        scoring=_BY_MATCH,
    ),
    StageSetup(name="2/consolation", rules=KnockoutRules(lengths=(5,)), intake=Losers("2/main")),
    StageSetup(name="2/last-chance", rules=KnockoutRules(lengths=(3,)), intake=Losers("2/main")),
)
_MATCH_POINTS = Scoring(**MATCH_POINTS)
_TEAM_SWISS = StageSetup(
    rules=TeamSwissRules(), rounds=5, scoring=_MATCH_POINTS, tiebreaks=("MPVGP", "EMGSB/C1", "EDE")
)
_LEAGUE = StageSetup(
    rules=RoundRobinRules(plain_berger=True),
    scoring=Scoring(bye=0, bye_games=0, **MATCH_POINTS),
    tiebreaks=("MPVGP", "EDE", "EMGSB"),
)
_BY_RATING = StageSetup(
    rules=FairPairRules(), rounds=6, scoring=Scoring(bye=0, forfeits_score=False), tiebreaks=("points",)
)

# fmt: off
PRESETS = {
    #                                 title                 rounds  to  minutes  cube   gammon    scoring
    "narde":                _freeroll("Narde",                9,    1,   7,      False, "mars",   "single"),
    "nackgammon":           _freeroll("Nackgammon",           9,    1,   7,      False, "gammon", "single"),
    "backgammon":           _freeroll("Backgammon",           7,    5,  25,      True,  "gammon", "match"),
    "duplicate-narde":      _freeroll("Duplicate narde",      7,    1,  12,      False, "mars",   "duplicate"),
    "duplicate-backgammon": _freeroll("Duplicate backgammon", 7,    1,  10,      True,  "gammon", "duplicate"),

    #                        title       main  consolation
    "knockout":    _KNOCKOUT,
    "cup-evening": _knockout("Cup evening", 5, 3, "first-match", "Knockout; first-match losers get a consolation"),
    "cup-final":   _knockout("Cup final",  11, 7, "pooled",      "Knockout; consolation open to all who are out"),
    "progressive": _knockout("Progressive", 7, 5, "progressive", "Knockout; later losers join a consolation later"),

    "double-elimination": _backgammon("Double elimination", "Out after the second loss", _UPPER, _LOWER),
    "groups":  _backgammon("Groups", "Round robins; the best two of each play a knockout", _GROUPS, *_AFTER_GROUPS),
    "lives":   _backgammon("Lives", "A Swiss; out after the third loss", _LIVES),
    "jackpot": _backgammon("Jackpots", "Knockouts of eight, each drawn when it is full", _JACKPOT),
    "backgammon-round-robin": _backgammon("Backgammon round robin", "Everyone meets everyone", _IN_A_GROUP),
    "backgammon-league": _backgammon("Backgammon league", "Teams; everyone meets everyone", _LEAGUE, boards=4),

    "chess-swiss": _chess("Chess Swiss", "FIDE Dutch system and tie-breaks", _SWISS),
    "round-robin": _chess("Round robin", "Chess, FIDE's Berger tables, single or double", _ALL_PLAY_ALL),
    "keizer":      _chess("Keizer", "A club's chess season, with a check-in each week", _KEIZER),
    "chess-knockout": _in_chess(_KNOCKOUT, "Chess knockout", "A level match is played on"),
    "team-swiss":       _chess("Team Swiss", "Chess teams; FIDE's system and tie-breaks", _TEAM_SWISS, boards=4),
    "team-round-robin": _chess("Team league", "Chess teams; everyone meets everyone", _LEAGUE, boards=4),
    "team-knockout":    _in_chess(_KNOCKOUT, "Team knockout", "Chess teams; a cup", boards=4),
    "fairflex":    _chess("FairFlex", "Chess paired by rating; own tempo and Chess960", _BY_RATING,
                          tempos=True, chess960=True, **ROUND_LENGTHS["40m"]),
    "fairpair":    _chess("FairPair", "Chess paired by rating; one time control", _BY_RATING, clock="12+8", minutes=40),
}
# fmt: on

#: The presets that differ in their consolation, each with what that is. A menu has one row for them all.
CONSOLATIONS = {
    "knockout": "None",
    "cup-evening": "For those who lose their first match",
    "cup-final": "For all who are out",
    "progressive": "Progressive: later losers join it later",
}
PLAIN_KNOCKOUT = "knockout"
#: What a club that sees both games is offered first.
MOST_USED = ("narde", "backgammon", "knockout", "chess-swiss", "round-robin", "fairflex")

#: What a series ends in, unless the organiser chooses otherwise.
SERIES_FINAL = "cup-final"
PLAY_OFF_FOR_TWO, PLAY_OFF_FOR_MORE = "knockout", "round-robin"


def game_of(preset: str) -> GameName | None:
    return PRESETS[preset].setup.conventions.game if preset in PRESETS else None


def kind_of(preset: str) -> str:
    return worded(PRESETS[preset].title) if preset in PRESETS else preset
