"""The cash-up: each person's account, and what each section takes in and gives out."""

from collections import Counter

from msgspec import Struct

from domain.model.cash import Purse
from domain.model.event import Event, Section
from domain.model.memo import remembered
from domain.money import dues, prizes
from domain.money.shares import Award
from domain.places.standings import standings


class Account(Struct, frozen=True):
    number: int
    due: int
    paid: int
    won: int
    paid_out: int

    @property
    def owed(self) -> int:
        return self.due - self.paid

    @property
    def to_pay_out(self) -> int:
        return self.won - self.paid_out


class Takings(Struct, frozen=True):
    section: Section
    fees: int
    stakes: int
    #: What a sponsor or the club puts in on top of a share of the fees.
    added: int
    prizes: int

    @property
    def money_in(self) -> int:
        return self.fees + self.stakes + self.added

    @property
    def kept(self) -> int:
        """What the organiser keeps. Negative where the prizes cost more than comes in."""
        return self.money_in - self.prizes


@remembered
def awarded(section: Section) -> list[Award]:
    """A section's awards as things stand, or before play its schedule of prizes."""
    return prizes.awards(section, standings(section)) if section.has_begun else prizes.schedule(section)


def takings(section: Section) -> Takings:
    return Takings(
        section,
        sum(dues.fees(section, number) for number in section.entrants),
        sum(dues.stakes(section, number) for number in section.entrants),
        section.setup.pool * len(prizes.pools(section)) if section.setup.pool_percent else 0,
        sum(award.amount for award in awarded(section)),
    )


@remembered
def winnings(section: Section) -> dict[int, Counter[Purse]]:
    """For each winner, how much they have from which purse."""
    by_winner: dict[int, Counter[Purse]] = {}
    for award in awarded(section):
        if award.player and award.amount:
            by_winner.setdefault(award.player, Counter())[section.number, award.flight] += award.amount
    return by_winner


@remembered
def paid_out(event: Event) -> Counter[int]:
    """Prize money by person, less what they have given back."""
    amounts = Counter[int]()
    for payment in event.payments:
        if payment.is_prize:
            amounts[payment.person] -= payment.amount
    return amounts


@remembered
def paid_from(event: Event) -> dict[int, set[Purse]]:
    """For each person who holds prize money, the purses that it came from."""
    purses: dict[int, set[Purse]] = {}
    for payment in event.payments:
        if payment.is_prize and payment.amount < 0 and paid_out(event)[payment.person] > 0:
            won = (purse for section in event.sections.values() for purse in winnings(section).get(payment.person, ()))
            purses.setdefault(payment.person, set()).update(payment.won_in or won)
    return purses


def is_fixed(section: Section, flight: str = prizes.WHOLE) -> bool:
    """Whether a pool has stopped following the fees, as it does once its section closes or it has paid a prize."""
    purse = (section.number, flight)
    return bool(section.closing) or any(purse in purses for purses in paid_from(section.event).values())


@remembered
def accounts(event: Event) -> dict[int, Account]:
    """The account of every entrant, and of anyone else who has paid or won something."""
    won, paid = Counter[int](), dues.payments_by_person(event)
    for section in event.sections.values():
        won.update({number: purses.total() for number, purses in winnings(section).items()})
    entrants = {number for section in event.sections.values() for number in section.entrants}
    return {
        number: Account(number, dues.due(event, number), paid[number], won[number], paid_out(event)[number])
        for number in sorted({*entrants, *paid, *won})
    }
