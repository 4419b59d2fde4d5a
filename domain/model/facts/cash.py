"""Facts about money that has changed hands."""

from domain.basics.refusal import need
from domain.model.cash import Payment
from domain.model.event import Event
from domain.model.facts.base import Fact


class Paid(Fact, frozen=True, tag="paid"):
    payments: list[Payment]

    def apply(self, event: Event) -> None:
        need(all(payment.person in event.people for payment in self.payments), "the payer is not entered")
        event.payments += tuple(self.payments)
