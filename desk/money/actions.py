"""The actions of the cash book, the prizes and the side pools."""

from typing import Any

from desk.action import CHANGES, Action, Input, Prefilled, Subject, Typed, argument
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.entries import arrivals
from domain.model.event import Event, Section
from domain.money import cash, side_pools
from domain.setup import editing
from store.clock import now

_METHOD = Input("method", help="cash, card, bank or any other word. Default: cash.")
_SHARES = [
    Input("prizes", Typed.SETTING, "Shares by place, such as 2/3, 1/3."),
    Input("order", Typed.SETTING, "Places across flights: main 1, main 2, consolation 1, main 3-4."),
]


def _pay(event: Event, number: int, amount: str = "", method: str = "", check_in: bool = False) -> Change:
    if check_in and (amount or method):
        raise Refusal("A check-in takes all that is owed, in cash; record any other payment by itself.")
    return arrivals.pay_on_arrival(event, number, now()) if check_in else cash.pay(event, number, amount, method)


def _prizes(section: Section) -> Prefilled:
    shown = editing.prize_fields(section)
    values = {setting.key: setting.show(stage) for setting, stage in shown}
    return Prefilled("Prizes", [setting for setting, _ in shown], values)


def _has_the_pool(section: Section, pool: str, **_: Any) -> bool:
    return side_pools.named(section, pool) is not None


ACTIONS = [
    Action(
        "pay",
        "Record a payment",
        Subject.PERSON,
        _pay,
        "pay",
        [
            argument("amount", help="Default: all that they owe.", required=False, is_signed=True),
            _METHOD,
            Input("check_in", Typed.FLAG, "On the day, check them in too."),
        ],
    ),
    Action(
        "refund",
        "Give money back, and lower their fee to match",
        Subject.PERSON,
        cash.refund,
        "refund",
        [argument("amount", help="Default: what they paid too much, or else all.", required=False), _METHOD],
    ),
    Action(
        "pay_out",
        "Tick off their prize money",
        Subject.PERSON,
        cash.pay_out,
        "pay-out",
        [_METHOD, Input("gross", Typed.FLAG, "Pay it all, and set off nothing that they owe.")],
        takes_many=True,
    ),
    Action(
        "prizes",
        "Change the pool and the prizes of every stage, or list them",
        Subject.SECTION,
        editing.change_prizes,
        "prizes",
        [CHANGES],
        form=_prizes,
    ),
    Action(
        "add_pool",
        "Add a side pool. Each section has a pool of its own",
        Subject.SECTION,
        side_pools.add,
        "side-pool add",
        [argument("name", Typed.SETTING), Input("stake", Typed.SETTING, required=True), *_SHARES],
        fits=lambda section, **_: not section.closing,
        takes_many=True,
    ),
    Action(
        "change_pool",
        "Change a side pool",
        Subject.SECTION,
        lambda section, pool, typed: side_pools.change(section, pool, typed),
        "side-pool set",
        [argument("pool", word="NAME"), Input("name", Typed.SETTING), Input("stake", Typed.SETTING), *_SHARES],
        fits=_has_the_pool,
        takes_many=True,
    ),
    Action(
        "remove_pool",
        "Remove a side pool",
        Subject.SECTION,
        lambda section, pool: side_pools.remove(section, pool),
        "side-pool remove",
        [argument("pool", word="NAME")],
        fits=_has_the_pool,
        takes_many=True,
    ),
    Action("side_pool", "Into a side pool, or out of it", Subject.SECTION, side_pools.join, "side-pool join", None),
]
