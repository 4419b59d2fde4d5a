"""Taking fees, giving refunds and paying out prizes. Rondel keeps the book and moves no money."""

from collections import Counter
from collections.abc import Sequence

from domain.basics.amounts import money, read_amount
from domain.basics.change import Change, asking, noting
from domain.basics.fields import WORDS, Field, Kind, optional
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.model.cash import Payment, Purse
from domain.model.event import Event, Section
from domain.model.facts.base import Fact, after
from domain.model.facts.cash import Paid
from domain.model.memo import remembered
from domain.model.progress import unfinished_anywhere
from domain.money import books, dues, waivers
from domain.money.questions import other_currency
from domain.rounds.pairing import is_played_out

#: The method of a payment that an entry list states: it was made before the day, and the list does not say how.
IN_ADVANCE = "in advance"
#: The method of a prize that is kept back, and of the fee that it pays.
SET_OFF = "set off"


def _read_signed(text: str) -> int:
    return -read_amount(text[1:]) if text.startswith(("-", "\u2212")) else read_amount(text)


AMOUNT = Field("amount", "Amount", optional(Kind("an amount such as 200 or 99.50", _read_signed, money)))
METHOD = Field(
    "method",
    "Method",
    Kind(WORDS.wanted, lambda text: WORDS.read(text).lower() or "cash"),
    "cash, card, bank or any other word",
)


def standing(event: Event, number: int) -> str:
    owed, currency = dues.owed(event, number), event.setup.currency
    if owed < 0:
        return f"has paid {money(-owed, currency)} too much"
    return f"owes {money(owed, currency)}" if owed else "owes nothing"


def _recorded(event: Event, payment: Payment, verb: str, facts: Sequence[Fact] = ()) -> Change:
    facts = [Paid([payment]), *facts]
    amount, left = money(abs(payment.amount), event.setup.currency), standing(after(event, facts), payment.person)
    return Change(f"{event.name(payment.person)} {verb} {amount} ({payment.method}) and {left}.", facts)


def _require_account(event: Event, number: int) -> None:
    if not event.sections_of(event.person(number).number) and (sides := event.sides_of(number)):
        raise Refusal(f"{event.name(number)} pays as part of {listing(side.name for side in sides)}.")


def pay(event: Event, number: int, amount: str = "", method: str = "") -> Change:
    """Records a payment, by default of all that is owed. A negative amount is money that was handed back."""
    _require_account(event, number)
    paid = AMOUNT.read(amount)
    if paid is None:
        paid = dues.owed(event, number)
        if paid <= 0:
            raise Refusal(f"{event.name(number)} {standing(event, number)}.")
    if not paid:
        raise Refusal("A payment cannot be of nothing.")
    paid_before = dues.payments_by_person(event)[number]
    if -paid > paid_before:
        raise Refusal(f"{event.name(number)} has paid only {money(paid_before, event.setup.currency)}.")
    payment = Payment(number, paid, METHOD.read(method))
    waived = waivers.for_payment(event, number, Paid([payment]))
    change = _recorded(event, payment, "paid" if paid > 0 else "got back", waived)
    return change + other_currency(event, [amount.lstrip("-")])


def refund(event: Event, number: int, amount: str = "", method: str = "") -> Change:
    """Refunds an amount: by default any overpayment, or else all. The fee drops, so that it is not owed again."""
    _require_account(event, number)
    paid, too_much = dues.payments_by_person(event)[number], max(0, -dues.owed(event, number))
    back = AMOUNT.read(amount)
    if back is None:
        back = too_much or paid
    if not 0 < back <= paid:
        raise Refusal(f"{event.name(number)} has paid {money(paid, event.setup.currency)}, so that cannot be refunded.")
    payment = Payment(number, -back, METHOD.read(method))
    change = _recorded(event, payment, "got back", waivers.for_refund(event, number, back))
    return change + other_currency(event, [amount])


def _is_decided(section: Section, flight: str) -> bool:
    """Whether a purse's prizes are final. A flight with its own pool, such as a jackpot, can be while others play."""
    if flight and all(match.done for match in section.stages[flight].matches.values()):
        return True
    return _is_over(section)


@remembered
def _is_over(section: Section) -> bool:
    return bool(section.closing) or (is_played_out(section) and not unfinished_anywhere(section))


@remembered
def undecided(event: Event) -> Counter[int]:
    """By person, the prize money that they would win as things stand, and that play can still change."""
    amounts = Counter[int]()
    for section in event.sections.values():
        for number, purses in books.winnings(section).items():
            amounts[number] += sum(amount for (_, flight), amount in purses.items() if not _is_decided(section, flight))
    return amounts


def _won_in(event: Event, number: int, only_decided: bool) -> tuple[Purse, ...]:
    return tuple(
        (section.number, flight)
        for section in event.sections.values()
        for _, flight in books.winnings(section).get(number, ())
        if not only_decided or _is_decided(section, flight)
    )


def pay_out(event: Event, number: int, method: str = "", gross: bool = False) -> Change:
    """Pays a person's prizes, the decided ones first. What they owe is set off, unless it is paid `gross`.

    After a correction the amount may be negative, and is then taken back.
    """
    account, name = books.accounts(event).get(event.person(number).number), event.name(number)
    if account is None or not account.to_pay_out:
        raise Refusal(f"{name} has had their prize." if account and account.won else f"{name} has won no money.")
    method, currency = METHOD.read(method), event.setup.currency
    sure = account.to_pay_out - undecided(event)[number]
    amount = sure if sure > 0 else account.to_pay_out
    doubts = Change()
    if undecided(event)[number] and sure <= 0:
        question = "Pay it out?" if amount > 0 else "Take the difference back?"
        doubts = asking("not over", f"Play is not over, so {name}'s prize may still change. {question}", number)
    if amount < 0:
        text = f"{name} paid back {money(-amount, currency)} of prize money ({method})."
        return Change(text, [Paid([Payment(number, -amount, method, is_prize=True)])]) + doubts
    set_off = 0 if gross else min(amount, max(0, account.owed))
    change = doubts + _handed_over(
        event, number, amount, set_off, method, _won_in(event, number, only_decided=sure > 0)
    )
    if account.owed > set_off:
        change += noting(f"{name} still owes {money(account.owed - set_off, currency)}.")
    return change


def _handed_over(
    event: Event, number: int, amount: int, set_off: int, method: str, won_in: tuple[Purse, ...]
) -> Change:
    """Pays an amount of prize money, of which `set_off` is kept back for the winner's fees."""
    name, currency, change = event.name(number), event.setup.currency, Change()
    if in_hand := amount - set_off:
        text = f"{name} was paid {money(in_hand, currency)} of prize money ({method})."
        change = Change(text, [Paid([Payment(number, -in_hand, method, True, won_in)])])
    if set_off:
        paid = Paid([Payment(number, -set_off, SET_OFF, True, won_in), Payment(number, set_off, SET_OFF)])
        text = f"{money(set_off, currency)} of {name}'s prize was set off against what they owed."
        change += Change(text, [paid, *waivers.for_payment(event, number, paid)])
        rest = money(in_hand, currency) if in_hand else "nothing"
        question = f"{name} {standing(event, number)}. Set that off against the prize, and pay out {rest}?"
        change += asking(SET_OFF, question, (number, set_off, in_hand))
    return change
