"""A player's card at the desk, and the question "why not them?" that is asked from it."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from domain.model.event import Section
from domain.rounds.why import round_asked_about
from reports.answers import why
from reports.entries.card import report as card_report
from reports.table import Request, Table
from store.clock import now
from tui.dialogs.choices import Menu, Option
from tui.event_view import EventView
from tui.flow import Flow, Job


def show(
    screen: EventView, section: Section, number: int, first: Sequence[Table] = (), round: int | None = None
) -> Flow:
    """Shows the card, with the `first` tables above it, and the reasons for `round` or else the present one."""
    request = Request(now(), round, [f"#{number}"], journal=screen.file.journal)
    card = yield Job("Working out the chances", partial(card_report, section, request))
    stage = section.latest_stage(number)
    round = round_asked_about(stage, number, round)
    keys = {"w": "why not…"} if round else {}
    if (yield from screen.view(replace(card, tables=[*first, *card.tables]), **keys)) == "w" and round:
        others = [Option(section.name(other), f"#{other}") for other in sorted(stage.entrants) if other != number]
        against = yield Menu(f"Why not, in round {round}", [Option("The bye", why.BYE), *others], search=True)
        answer = yield Job(
            "Pairing the round another way",
            partial(why.report, section, replace(request, round=round, against=against)),
        )
        yield from screen.view(answer)
