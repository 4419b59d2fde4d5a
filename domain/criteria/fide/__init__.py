"""FIDE's tie-breaks, by the regulations (C.07) in force from 1 March 2026. A code is a name and its modifiers."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import marked, tr
from domain.criteria.criterion import Criterion, Scoreboard, Term, each, summed
from domain.criteria.fide import boards, by_rating, direct, modifiers, opposition, own_games
from domain.criteria.fide.modifiers import Modifiers
from domain.criteria.head_to_head import explain_meetings
from domain.model.scorecard import Scorecard

EDITION = marked("FIDE tie-break rules of March 2026")


class _Kind(Struct, frozen=True):
    title: str
    #: The first letters of the modifiers that it takes, and `:` if it can be on MP or GP.
    takes: str
    make: Callable[[Modifiers], Criterion]
    for_teams: bool = False


def _sum(terms: Callable[[Modifiers], opposition.Terms]) -> Callable[[Modifiers], Criterion]:
    return lambda given: summed("", "", terms(given))


def _plain_sum(terms: opposition.Terms) -> Callable[[Modifiers], Criterion]:
    return lambda _: summed("", "", terms)


def _value(value: Callable[..., float | None], explain: Callable[..., str]) -> Callable[[Modifiers], Criterion]:
    return lambda given: each("", "", partial(value, modifiers=given), partial(explain, modifiers=given))


def _plain_value(
    value: Callable[..., float | None], explain: Callable[..., str], lower_wins: bool = False
) -> Callable[[Modifiers], Criterion]:
    return lambda given: replace(each("", "", value, explain), lower_wins=lower_wins != given.reverse)


def _direct(given: Modifiers) -> Criterion:
    return Criterion("", "", direct.encounter(given), explain_meetings, is_place=True)


def _extended_direct(*rules: boards.Rule) -> Callable[[Modifiers], Criterion]:
    return lambda given: Criterion(
        "", "", direct.extended(given, *rules), direct.explain_extended(given, bool(rules)), is_place=True
    )


def _extended_sb(title: str, theirs: str, made: str) -> _Kind:
    def terms(given: Modifiers) -> opposition.Terms:
        return opposition.sonneborn_berger(replace(given, score=theirs), replace(given, score=made))

    return _Kind(title, "CP", _sum(terms), True)


def _by_boards(rule: boards.Rule) -> Callable[[Modifiers], Criterion]:
    return lambda _: Criterion("", "", boards.by_rule(rule), boards.explain_boards, is_place=True)


def _board_count(_: Modifiers) -> Criterion:
    return Criterion("", "", boards.counted, boards.explain_count, lower_wins=True)


def _score(view: Callable[[Scoreboard], Scoreboard]) -> Callable[[Modifiers], Criterion]:
    def terms(field: Scoreboard, card: Scorecard) -> list[Term]:
        rounds = view(field).cards[card.number].encounters
        return [Term(tr("R{round}", round=met.round), met.points) for met in rounds if met.kind != "open"]

    return _plain_sum(terms)


def _own_rating(field: Scoreboard, card: Scorecard) -> float:
    return field.stage.strength(card.number)


_COUNT, _TOP, _BOTTOM = boards.board_count, boards.top_board, boards.bottom_board_eliminated

# fmt: off
KINDS = {
    "DE":   _Kind(marked("direct encounter"), ":P", _direct),
    "BH":   _Kind(marked("Buchholz"), ":CMPF", _sum(opposition.buchholz)),
    "FB":   _Kind(marked("Fore Buchholz"), ":CMP", _sum(lambda given: opposition.buchholz(replace(given, fore=True)))),
    "AOB":  _Kind(marked("average of opponents' Buchholz"), ":F",
                  _value(opposition.average_buchholz, opposition.explain_average_buchholz)),
    "SB":   _Kind(marked("Sonneborn-Berger"), ":CP", _sum(opposition.sonneborn_berger)),
    "KS":   _Kind(marked("Koya"), ":L", _sum(opposition.koya)),
    "WIN":  _Kind(marked("wins"), "", _plain_sum(own_games.wins)),
    "WON":  _Kind(marked("games won at the board"), "", _plain_sum(own_games.at_the_board(won=True))),
    "BPG":  _Kind(marked("games with Black"), "", _plain_sum(own_games.at_the_board(with_black=True))),
    "BWG":  _Kind(marked("wins with Black"), "", _plain_sum(own_games.at_the_board(won=True, with_black=True))),
    "PS":   _Kind(marked("progressive score"), ":C", _sum(own_games.progressive)),
    "REP":  _Kind(marked("rounds elected to play"), "", _plain_sum(own_games.elected_to_play)),
    "STD":  _Kind(marked("standard points"), "", _plain_sum(own_games.standard_points)),
    "TPN":  _Kind(marked("pairing number"), "R",
                  _plain_value(own_games.pairing_number, lambda *_: tr("the starting rank"), True)),
    "RTNG": _Kind(marked("rating"), "R", _plain_value(_own_rating, lambda *_: tr("their own"))),
    "ARO":  _Kind(marked("average rating of opponents"), "CM",
                  _value(by_rating.average_rating, by_rating.explain_average_rating)),
    "TPR":  _Kind(marked("tournament performance"), "",
                  _plain_value(by_rating.performance, by_rating.explain_performance)),
    "PTP":  _Kind(marked("perfect tournament performance"), "",
                  _plain_value(by_rating.perfect_performance, by_rating.explain_perfect_performance)),
    "APRO": _Kind(marked("average performance of opponents"), "",
                  _plain_value(*by_rating.opponents_mean(by_rating.performance))),
    "APPO": _Kind(marked("average perfect performance of opponents"), "",
                  _plain_value(*by_rating.opponents_mean(by_rating.perfect_performance))),

    "MPVGP": _Kind(marked("second score"), "", _score(Scoreboard.other), True),
    "MPTS":  _Kind(marked("match points"), "", _score(lambda field: field.on("MP")), True),
    "GPTS":  _Kind(marked("game points"), "", _score(lambda field: field.on("GP")), True),
    "EMMSB": _extended_sb(marked("opponents' MP × MP made"), "MP", "MP"),
    "EMGSB": _extended_sb(marked("opponents' MP × GP made"), "MP", "GP"),
    "EGMSB": _extended_sb(marked("opponents' GP × MP made"), "GP", "MP"),
    "EGGSB": _extended_sb(marked("opponents' GP × GP made"), "GP", "GP"),
    "EDE":   _Kind(marked("extended direct encounter"), "P", _extended_direct(), True),
    "EDEBT": _Kind(marked("direct encounter, board count, top boards"), "P", _extended_direct(_COUNT, _TOP), True),
    "EDEBB": _Kind(marked("direct encounter, board count, without bottom boards"), "P",
                   _extended_direct(_COUNT, _BOTTOM), True),
    "EDET":  _Kind(marked("direct encounter, top boards"), "P", _extended_direct(_TOP), True),
    "EDEB":  _Kind(marked("direct encounter, without bottom boards"), "P", _extended_direct(_BOTTOM), True),
    "BC":    _Kind(marked("board count"), "", _board_count, True),
    "TBR":   _Kind(marked("top board results"), "", _by_boards(_TOP), True),
    "BBE":   _Kind(marked("bottom board elimination"), "", _by_boards(_BOTTOM), True),
    "SSSC":  _Kind(marked("score and strength of schedule"), "PFK",
                   _value(boards.score_and_strength, boards.explain_score_and_strength), True),
}
# fmt: on


def _parts(code: str) -> tuple[str, str, list[str]]:
    first, *rest = code.split("/")
    name, _, score = first.partition(":")
    return name, score, rest


def tiebreak(code: str) -> Criterion | None:
    """The criterion for a code such as `BH/C1`. None for a code that is not FIDE's."""
    name, score, rest = _parts(code)
    try:
        given = modifiers.read(score, rest, KINDS[name].takes)
    except (KeyError, ValueError):
        return None
    return replace(KINDS[name].make(given), title=KINDS[name].title, varied=given.told, heading=code)


def is_buchholz(code: str) -> bool:
    """Whether a code is one of article 8's tie-breaks, which are not for round robins."""
    return _parts(code)[0] in ("BH", "FB", "AOB")


def is_for_teams(code: str) -> bool:
    name, score, _ = _parts(code)
    return bool(score) or (name in KINDS and KINDS[name].for_teams)
