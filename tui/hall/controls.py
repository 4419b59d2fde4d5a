"""The desk's controls for the hall display."""

from domain.basics.fields import NOTE, Field, whole
from domain.hall import notices
from store.clock import now
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.event_view import EventView
from tui.flow import Flow

_MINUTES = Field("minutes", "Minutes", whole(1, 1440))


def clock(screen: EventView) -> Flow:
    running = screen.event.clock
    if running:
        toggle = (
            Option("Pause", notices.pause_clock, "p") if running.since else Option("Go on", notices.resume_clock, "p")
        )
        away = Option("Put it away", lambda event, _: notices.stop_clock(event), "d")
        again = Option("Start it again", None, "s")
        options = [toggle, again] if running.left(now()) > 0 else [again, toggle]
        if operation := (yield Menu("Round clock", [*options, away])):
            return (yield from screen.act(lambda event: operation(event, now())))
    form = Form(
        "Start the round clock", [_MINUTES], {"minutes": str(screen.section.conventions.minutes or "")}, ["minutes"]
    )
    return (yield from screen.edit(form, lambda _, typed: notices.start_clock(_MINUTES.read(typed["minutes"]), now())))


def announce(screen: EventView) -> Flow:
    field = Field("text", "Text", NOTE, "Empty takes the announcement down")
    form = Form("Announcement", [field], {"text": screen.event.announcement}, ["text"])
    return screen.edit(form, lambda _, typed: notices.announce(typed["text"]))
