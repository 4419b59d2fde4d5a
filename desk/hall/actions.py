"""The actions on the hall's clock and its announcement."""

from desk.action import Action, Input, Prefilled, Subject, Typed, argument
from domain.basics.change import Change
from domain.basics.fields import NOTE, Field
from domain.hall import notices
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
        "announce",
        "Put an announcement on the hall display",
        Subject.EVENT,
        lambda _, typed: notices.announce(typed.get("text", "")),
        "announce",
        [argument("text", Typed.SETTING, "Without it, the announcement is taken down.", required=False)],
        form=lambda event: Prefilled("Announcement", [_TEXT], {"text": event.announcement}, ["text"]),
    ),
]
