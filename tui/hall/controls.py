"""The desk's controls for the hall: the round clock and breaks."""

from domain.basics.fields import Field, choice, whole
from domain.hall import breaks
from domain.model.timetable import break_now
from store.clock import now
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.event_view import EventView
from tui.flow import Flow

_MINUTES = Field("minutes", "Minutes", whole(1, 1440))
_CALLED = Field("called", "Matches at tables", choice("play on", "wait"), "One that is marked as begun always plays on")


def clock(screen: EventView) -> Flow:
    running, step = screen.event.clock, "start"
    if running:
        toggle = Option("Pause", "pause", "p") if running.since else Option("Go on", "resume", "p")
        again = Option("Start it again", "start", "s")
        options = [toggle, again] if running.left(now()) > 0 else [again, toggle]
        step = yield Menu("Round clock", [*options, Option("Put it away", "stop", "d")])
    if step != "start":
        return (yield from screen.perform("hall.clock", step=step))
    usual = {"minutes": str(screen.section.conventions.minutes or "")}
    form = Form("Start the round clock", [_MINUTES], usual, ["minutes"])
    starting = screen.fill_in(
        form, "hall.clock", values=lambda typed: {"step": step, "minutes": _MINUTES.read(typed["minutes"])}
    )
    return (yield from starting)


def hall_break(screen: EventView) -> Flow:
    if break_now(screen.event):
        ways = [Option("End it now", True, "e"), Option("Move its end", False, "m")]
        if (yield Menu(breaks.notice(screen.event), ways)):
            return (yield from screen.perform("hall.break", end=True))
    form = Form("A break for the whole hall", [breaks.UNTIL, _CALLED], {"called": "play on"}, ["called"])

    def values(typed: dict[str, str]) -> dict[str, object]:
        return {"typed": typed, "everyone": typed["called"] == "wait"}

    return (yield from screen.fill_in(form, "hall.break", values=values))
