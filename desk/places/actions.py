"""The actions that decide places: penalties, ties and complaints."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal

from desk.action import SET, Action, Input, Prefilled, Subject, Typed, argument
from domain.basics.change import Change
from domain.basics.fields import Field, Kind
from domain.basics.refusal import Refusal
from domain.fide import handling
from domain.formats import schedule_of
from domain.model.event import Event, Section
from domain.setup import closing, ties
from store.clock import now

RECEIVED = Field(
    "received",
    "Received",
    Kind(
        "a time such as 2027-01-31 19:00",
        lambda text: dt.datetime.strptime(text.replace("T", " "), "%Y-%m-%d %H:%M").replace(tzinfo=now().tzinfo),
    ),
    "It is late more than 24 hours after the event closed",
)


def _penalty(section: Section, number: int) -> Prefilled:
    stage = section.latest_stage(number)
    title, values = f"Penalty or bonus for {section.name(number)}", {"round": str(schedule_of(stage).desk_round(stage))}
    return Prefilled(title, handling.ADJUSTMENT, values, ["points", "reason", "round"])


def _order(
    section: Section, numbers: Sequence[int] = (), reason: str = "", forget: bool = False, stage: int | None = None
) -> Change:
    if forget == bool(numbers):
        raise Refusal("Give either the players or --forget.")
    return ties.forget_orders(section, stage) if forget else ties.order(section, numbers, reason, stage)


def _complain(
    event: Event, number: int, text: str = "", match: int | None = None, received: str = "", undated: bool = False
) -> Change:
    return closing.complain(event, number, match, text, not undated, RECEIVED.read(received) if received else now())


def _decide(
    event: Event, complaint: int, decision: Literal["upheld", "rejected", "refused"], reason: str = "", result: str = ""
) -> Change:
    return closing.decide(event, complaint, decision, reason, result)


ACTIONS = [
    Action(
        "adjust",
        "Give a penalty or a bonus, with its reason",
        Subject.PLAYER,
        handling.adjust,
        "adjust",
        [
            argument("points", Typed.SETTING, "Such as -1. 0 takes back that of a round.", is_signed=True),
            Input("reason", Typed.SETTING),
            Input("round", Typed.SETTING, "Default: the one in play."),
        ],
        form=_penalty,
        why_not=lambda section: handling.why_no_adjustments(section.current),
    ),
    Action(
        "play_off",
        "Pair a play-off between players who are level: a match for two, a round robin for more",
        Subject.SECTION,
        ties.play_off,
        "play-off",
        [argument("numbers", Subject.PLAYER, many=True, word="PLAYER"), SET],
        pairs=True,
    ),
    Action(
        "order",
        "Order players who are level by hand, the best first",
        Subject.SECTION,
        _order,
        "order",
        [
            argument("numbers", Subject.PLAYER, required=False, many=True, word="PLAYER"),
            Input("reason", help="The standings show it."),
            Input("forget", Typed.FLAG, "Take back every order by hand."),
            Input("stage", Typed.NUMBER, "Counted from 1.", most=99),
        ],
    ),
    Action(
        "complain",
        "Record a complaint",
        Subject.PERSON,
        _complain,
        "complain",
        [
            argument("text", required=False),
            Input("match", Subject.MATCH, "The game that it is about."),
            Input("received", help="Such as '2027-01-31 19:00'. Default: now."),
            Input("undated", Typed.FLAG, "It does not state the event's date and time."),
        ],
        request="complaint",
    ),
    Action(
        "decide",
        "Record the judge's decision",
        Subject.EVENT,
        _decide,
        "decide",
        [
            argument("complaint", Typed.NUMBER),
            argument("decision", choices=["upheld", "rejected", "refused"]),
            Input("reason"),
            Input("result", help="The match's result from now on, if upheld."),
        ],
    ),
]
