"""Bans for leaving an event without withdrawing."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from domain.club.calendar import add_months
from domain.club.club import Club
from domain.club.records import Posting

#: The length of the ban for the first, the second and every later violation.
MONTHS = (1, 1, 3)


class Violation(Struct, frozen=True):
    member: int
    posting: Posting
    #: The first day on which the member may play again, or None after a pardon.
    free_on: dt.date | None
    pardon: str = ""


def violations(club: Club) -> list[Violation]:
    """Every walk-out, oldest first. A pardoned one brings no ban and does not count towards the next."""
    if "violations" not in club.memo:
        club.memo["violations"] = list(_violations(club))
    found: list[Violation] = club.memo["violations"]
    return found


def _violations(club: Club) -> Iterator[Violation]:
    pardons = {(club.current(member), event): reason for (member, event), reason in club.pardons.items()}
    earlier: Counter[int] = Counter()
    counted: set[tuple[int, str]] = set()
    for posting in sorted(club.postings.values(), key=lambda posting: (posting.date, posting.order)):
        for member in sorted({club.current(placing.member) for placing in posting.entrants if placing.walked_out}):
            # Walking out of two sections of one event is one violation.
            if (member, posting.event_id) in counted:
                continue
            counted.add((member, posting.event_id))
            if pardon := pardons.get((member, posting.event)):
                yield Violation(member, posting, None, pardon)
            else:
                months = MONTHS[min(earlier[member], len(MONTHS) - 1)]
                yield Violation(member, posting, add_months(posting.date, months))
                earlier[member] += 1


def banned_until(club: Club, member: int, day: dt.date) -> dt.date | None:
    """The first day on which a member may play again, if they are banned on this day."""
    so_far = (walk_out for walk_out in violations(club) if walk_out.member == member and walk_out.posting.date <= day)
    return max((walk_out.free_on for walk_out in so_far if walk_out.free_on and day < walk_out.free_on), default=None)
