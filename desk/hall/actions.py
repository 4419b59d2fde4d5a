"""The actions on the hall's clock, its breaks and its announcement."""

from collections.abc import Mapping

from desk.action import Action, Input, Prefilled, Subject, Typed, argument
from domain.basics.change import Change
from domain.basics.fields import NOTE, Field
from domain.hall import breaks, notices
from domain.model.event import Event
from store.clock import now

_TEXT = Field("text", "Text", NOTE, "Empty takes the announcement down")


def _clock(event: Event, step: str, minutes: int | None = None, section: int | None = None) -> Change:
    if step == "start":
        usual = (event.first if section is None else event.section(section)).conventions.minutes
        return notices.start_clock(usual if minutes is None else minutes, now())
    if step == "stop":
        return notices.stop_clock(event)
    return (notices.pause_clock if step == "pause" else notices.resume_clock)(event, now())


def _break(event: Event, typed: Mapping[str, str] = {}, everyone: bool = False, end: bool = False) -> Change:
    return breaks.end_the_break(event) if end else breaks.take_a_break(event, typed.get("until", ""), everyone)


ACTIONS = [
    Action(
        "clock",
        "Start, pause or stop the round clock",
        Subject.EVENT,
        _clock,
        "clock",
        [
            argument("step", choices=["start", "pause", "resume", "stop"]),
            argument("minutes", Typed.NUMBER, required=False),
            Input("section", Subject.SECTION, "Whose minutes to start from. Default: the first's."),
        ],
    ),
    Action(
        "break",
        "Give the whole hall a break, or end it",
        Subject.EVENT,
        _break,
        "break",
        [
            argument("until", Typed.SETTING, "A time such as 13:30, or minutes. Default: until --end.", required=False),
            Input("everyone", Typed.FLAG, "Matches that were called but have not begun wait too."),
            Input("end", Typed.FLAG, "End the break."),
        ],
    ),
    Action(
        "announce",
        "Put an announcement on the hall display",
        Subject.EVENT,
        lambda _, typed: notices.announce(typed.get("text", "")),
        "announce",
        [argument("text", Typed.SETTING, "Without it, the announcement is taken down.", required=False)],
        form=lambda event: Prefilled("Announcement", [_TEXT], {"text": event.announcement}, ["text"]),
    ),
]
