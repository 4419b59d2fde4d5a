"""The cash-up, and the form for any payment but the usual one."""

from functools import partial

from desk.action import Subject
from desk.event import EventDesk
from domain.basics.amounts import money
from domain.basics.fields import Field, choice
from domain.model.cash import Payment
from domain.model.event import Event
from domain.money import cash, dues
from domain.money.books import Account
from reports.catalogue import EVENT_REPORTS
from reports.money import cash as shown
from reports.table import Request, Table
from store.clock import now
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.file_screen import FileScreen, until_accepted
from tui.flow import Flow
from tui.lines import Line, paragraph
from tui.screen import Shell
from tui.tab import Tab

_WAYS = {"pays": "money.pay", "is refunded": "money.refund"}


def other_payment(screen: FileScreen[Event], number: int) -> Flow:
    """Asks for a part payment, a payment by another method, or a refund, and records it."""
    event = screen.file.state
    owed, used = dues.owed(event, number), (payment.method for payment in event.payments)
    methods = dict.fromkeys(
        ["cash", "card", "bank", *(method for method in used if method not in (cash.IN_ADVANCE, cash.SET_OFF))]
    )
    fields = [
        Field("amount", "Amount", cash.AMOUNT.kind, "A refund lowers their fee too, so that they do not owe it again"),
        Field("method", "By", choice(*methods)),
        Field("way", event.name(number)[:30], choice(*_WAYS)),
    ]
    usual = {"amount": money(abs(owed)) if owed else "", "method": "cash", "way": "pays" if owed > 0 else "is refunded"}
    form = Form(f"{event.name(number)} {cash.standing(event, number)}", fields, usual)

    def record(typed: dict[str, str]) -> Flow:
        given = usual | typed
        return screen.perform(_WAYS[given["way"]], number, amount=given["amount"], method=given["method"])

    return until_accepted(form, record)


def _describe(payment: Payment) -> str:
    kind = "paid" if payment.amount > 0 else "refund"
    if payment.is_prize:
        kind = "prize back" if payment.amount > 0 else "prize"
    return f"{kind} {money(abs(payment.amount))} {payment.method}"


class AccountsTab(Tab):
    title = scope = "Cash-up"
    empty = "Nobody is entered yet."

    def __init__(self, file: EventDesk) -> None:
        super().__init__()
        self.file, self.only_open = file, False

    def identify(self, row: Account) -> object:
        return row.number

    def version(self) -> object:
        return self.file.version, self.only_open

    def subject(self, kind: Subject) -> int:
        number: int = self.grid.chosen("Nobody is entered yet.").number
        return number

    def _accounts(self) -> list[Account]:
        return shown.accounts_of(list(self.file.state.sections.values()))

    def table(self) -> Table:
        # The cursor's row stays once it is settled, so that a second press cannot fall on someone else.
        kept = self.grid.row and self.grid.row.number
        rows = [row for row in self._accounts() if not (self.only_open and self.is_faint(row)) or row.number == kept]
        return shown.accounts_table(self.file.state, rows)

    def is_faint(self, row: Account) -> bool:
        return not row.owed and not row.to_pay_out

    def strip(self, room: int, height: int) -> list[Line]:
        event, number = self.file.state, self.grid.row and self.grid.row.number
        payments = ", ".join(_describe(payment) for payment in event.payments if payment.person == number)
        outstanding = shown.outstanding(event, self._accounts())
        return paragraph(outstanding, room - 1, "bold", " ") + paragraph(payments, room - 1, "", " ")

    def footer(self) -> list[str]:
        return ["pay", "other_payment", "pay_out", "totals", "missing", "print", "back"]


class CashScreen(FileScreen[Event]):
    def __init__(self, app: Shell, file: EventDesk) -> None:
        self.accounts = AccountsTab(file)
        super().__init__(app, file, [self.accounts])

    def heading(self) -> tuple[Line, Line]:
        return [(f" {self.file.state.setup.name}", "bold")], self.saved()

    @property
    def _number(self) -> int:
        return self.accounts.subject(Subject.PERSON)

    def do_other_payment(self) -> Flow:
        return other_payment(self, self._number)

    def do_pay_out(self) -> Flow:
        number, gross = self._number, False
        trial = self.operation("money.pay_out", number)(self.file.state)
        offers = [question for question in trial.questions if question.kind == cash.SET_OFF]
        if offers:
            ways = [Option("Yes, set it off", False, "y"), Option("No, pay the whole prize", True, "n")]
            gross = yield Menu("Prize money", ways, offers[0].text)
        yield from self.act(self.operation("money.pay_out", number, gross=gross), offers)

    def do_missing(self) -> None:
        self.accounts.only_open = not self.accounts.only_open
        self.say("Only those who are not settled show; v shows all." if self.accounts.only_open else "Everybody shows.")

    def do_totals(self) -> Flow:
        return self.view(shown.totals(list(self.file.state.sections.values()), Request(now())))

    def do_print(self) -> Flow:
        sections, request = list(self.file.state.sections.values()), Request(now())
        listings = EVENT_REPORTS["cash"], EVENT_REPORTS["prize-giving"]
        return self.print_one({listing.title: partial(listing.build, sections, request) for listing in listings})
