"""Keizer: a club's season, in which whoever comes on an evening is paired."""

import re
import unicodedata
from typing import ClassVar

from msgspec.structs import replace

from domain.basics import limits
from domain.basics.change import Change
from domain.basics.fields import YES_NO, Kind, choice, optional, require, whole
from domain.basics.language import marked
from domain.basics.text import count
from domain.formats.format import Format, TrfNotation
from domain.formats.keizer.pairer import pair, too_recent
from domain.formats.keizer.ranking import CRITERIA
from domain.formats.keizer.reasons import KeizerReasons
from domain.formats.keizer.table import HIGHEST_TOP, PAY, KeizerRules, amount_of, is_share, start_order
from domain.model.event import Stage
from domain.model.people import Booking
from domain.model.scorecard import scorecard
from domain.schedules.by_round import OpenEnded
from domain.schedules.evenings import Evenings
from domain.schedules.schedule import POSTPONING
from domain.schedules.seating import Seats, both
from domain.settings.games import CLOCK, GAME, LENGTH
from domain.settings.setting import Group, Setting, in_group, of_stage
from domain.settings.shared import SHARED, shared

__all__ = ["KEIZER", "KeizerRules"]


class _Season(OpenEnded):
    # Game points say nothing about a Keizer pairing.
    pairs_by = None
    bookings: ClassVar[tuple[Booking, ...]] = ("absent", "duty", "bye")
    put_off = POSTPONING

    def repeats(self, stage: Stage, pairs: list[Seats]) -> list[str]:
        """Notes on repeated byes and on rematches that come too soon. Other rematches are usual in a season."""
        notes = []
        for first, second in pairs:
            recent = too_recent(stage, scorecard(stage, first), stage.paired + 1)
            if second is not None and second in recent:
                met = f"{both(stage, (first, second))} met in round {recent[second]}"
                notes.append(f"{met}; no pairing avoids an early rematch.")
        return notes + super().repeats(stage, [seats for seats in pairs if seats[1] is None])

    def is_optional(self, stage: Stage) -> bool:
        return bool(stage.matches) and self.is_open_ended(stage)

    def before_closing(self, stage: Stage) -> Change:
        return Change() if self.is_open_ended(stage) else super().before_closing(stage)


class _WeeklySeason(Evenings, _Season):
    """A season in which each evening has its own check-in."""


def _read_pay(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text.lower()).replace("\u2044", "/").replace(",", ".")
    pay = re.sub(r" ?points?$| (?=[%/])|(?<=/) ", "", plain)
    require(re.fullmatch(PAY, pay))
    require(amount_of(pay) <= 1 or not is_share(pay))
    return pay


def _show_pay(pay: str) -> str:
    return pay if is_share(pay) or pay == "0" else count(int(pay), "point")


_PAY = Kind("a share such as 2/3 or 35%, or whole points such as 20", _read_pay, _show_pay)


def _pay(key: str, label: str) -> Setting:
    return of_stage(
        f"rules.{key}", label, _PAY, "A share of their own value, such as 2/3 or 35%, or points, such as 20"
    )


_ROUND_COUNT = whole(0, limits.ROUNDS)

_EARNINGS = (
    of_stage(
        "rules.top",
        "Top value",
        optional(whole(1, HIGHEST_TOP)),
        "What first place is worth. Empty for about 1½ times the number of players",
    ),
    of_stage("rules.own_value", "Own value counts", YES_NO, "It is added to the score once"),
    of_stage(
        "rules.revalue",
        "Re-value old rounds",
        choice("no", "once", "until stable"),
        "After each round, earlier ones are scored with the latest values",
    ),
    _pay("bye", "The bye earns"),
    _pay("duty", "Club duty earns"),
    _pay("excused", "Excused earns"),
    _pay("no_notice", "No notice earns"),
    _pay("before_joining", "Before joining earns"),
    of_stage(
        "rules.paid_absences",
        "Absences paid in full",
        optional(_ROUND_COUNT),
        "Empty for all. Byes and club duty are not absences",
    ),
    of_stage(
        "rules.further_absences",
        "Further absences",
        choice("unpaid", "halved"),
        "Past those paid in full: nothing, or half as much each time",
    ),
    of_stage("rules.leavers", "Leavers", choice("stay", "leave"), "Whether those who withdraw stay in the table"),
    replace(
        _pay("against_leaver", "Beating a leaver earns"),
        hint="If leavers leave the table: a share of the winner's own value, or points",
    ),
)


def _rounds(stage: Stage, _: int) -> int:
    """The rounds of the season. An open-ended one has as many as have been paired."""
    return max(1, stage.paired) if stage.setup.rounds == limits.ROUNDS else stage.setup.rounds


def _order(stage: Stage) -> list[int]:
    return start_order(stage, [number for number, entrant in stage.entrants.items() if entrant.joined])


#: A TRF has no code for Keizer, so it goes as a Swiss with rules of its own.
_NOTATION = TrfNotation(
    title="Keizer",
    code=lambda _: "CUSTOM_SWISS",
    rounds=_rounds,
    order=_order,
    table_rules=KeizerRules.__struct_fields__,
)

KEIZER = Format(
    rules=KeizerRules,
    schedule=_Season(pair),
    evenings=_WeeklySeason(pair),
    reasons=KeizerReasons,
    ranking=("keizer-listed", "keizer", "keizer-start", "keizer-value"),
    criteria=CRITERIA,
    settings=(
        replace(
            SHARED["rounds"],
            kind=optional(SHARED["rounds"].kind, limits.ROUNDS),
            hint="Empty for a season that runs until you close it",
        ),
        GAME,
        LENGTH,
        CLOCK,
        *in_group(Group.SCORING, *_EARNINGS),
        of_stage(
            "rules.rematch_distance", "Rematch distance", _ROUND_COUNT, "The rounds between two games of the same pair"
        ),
        *shared("weekly", "minutes", "unrated"),
        *(replace(setting, game="chess") for setting in shared("city", "federation", "arbiter")),
    ),
    player_fields=("booked", "avoid", "title", "sex", "federation", "fide_id", "surname"),
    has_set_rounds=False,
    total="keizer",
    total_heading=marked("Score"),
    has_uneven_attendance=True,
    follows_in=(),
    trf=_NOTATION,
    most_players=1000,
    quick_up_to=100,
)
