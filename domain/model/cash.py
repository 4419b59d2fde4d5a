"""What the cash book stores. Amounts are whole minor units."""

from typing import Annotated

from msgspec import Meta

from domain.model.record import Record

Amount = Annotated[int, Meta(ge=0, lt=10**14)]

#: A section's number, with the flight where each has a pool of its own, as jackpots do.
Purse = tuple[int, str]


class Payment(Record, frozen=True):
    person: int
    #: What goes into the cash box. A refund or a prize is negative.
    amount: Annotated[int, Meta(gt=-(10**14), lt=10**14)]
    method: str = "cash"
    is_prize: bool = False
    #: Where a prize was won. If this is empty, the payment counts for all of the person's prizes.
    won_in: tuple[Purse, ...] = ()


class SidePool(Record, frozen=True):
    """An optional stake. The best of those who are in it share it."""

    #: Entrants refer to the pool by this number, so it can be renamed.
    number: int
    name: str
    stake: Amount = 0
    prizes: str = "2/3, 1/3"
    #: Places across flights, the best first. If this is empty, the section's own order counts.
    order: str = ""
