"""What those in charge record beside the results: closings, complaints, breaks and the round clock."""

import datetime as dt
from typing import Annotated, Literal

from msgspec import Meta

from domain.basics import limits
from domain.model.record import Record


class Closing(Record, frozen=True):
    time: dt.datetime
    #: The last round that counts.
    through: Annotated[int, Meta(ge=0, le=limits.ROUNDS)]
    #: (entrant, place) as they were at the close. Empty if the section counts as not played.
    places: tuple[tuple[int, int], ...]
    emergency: bool = False
    #: The section was closed in the file that this one is a copy of, and that file posts it to the club.
    inherited: bool = False
    #: Whether tied players pool their place and category prizes. Only an upgraded file has False.
    pools_ties: bool = True
    #: Whether the first stage's head-to-head applied only if all in a tie had met. Only an upgraded file has True.
    needs_all_to_have_met: bool = False
    #: Whether a season's matches are rated on their rounds' days, and not their own. Only an upgraded file has True.
    is_dated_by_round: bool = False


class Complaint(Record, frozen=True):
    number: int
    player: int
    received: dt.datetime
    text: str = ""
    match: int | None = None
    #: Whether the complaint itself states the event's date and time.
    dated: bool = True
    late: bool = False
    decision: Literal["upheld", "rejected", "refused"] | None = None
    reason: str = ""

    @property
    def lacks(self) -> list[str]:
        stated = {"date and time": self.dated, "round and game": self.match, "description": self.text}
        return [what for what, given in stated.items() if not given]

    @property
    def faults(self) -> list[str]:
        """The grounds on which the judge may refuse to hear the complaint."""
        lacking = [f"no {what}" for what in self.lacks]
        return ["late", *lacking] if self.late else lacking


class Break(Record, frozen=True):
    """A break for the whole hall. Without an end, it lasts until the organiser ends it."""

    until: Annotated[dt.datetime, Meta(tz=False)] | None = None
    #: The ids of the matches that were called before it, and go on.
    playing_on: tuple[int, ...] = ()


class Clock(Record, frozen=True):
    """The round clock: `seconds` were left at `since`, or are left now if it is paused."""

    seconds: int
    since: dt.datetime | None = None

    def left(self, now: dt.datetime) -> int:
        if self.since is None:
            return self.seconds
        return self.seconds - max(0, int((now - self.since).total_seconds()))
