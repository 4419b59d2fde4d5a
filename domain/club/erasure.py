"""The decision to erase a member. Rewriting the files is the desk's work."""

import datetime as dt

from domain.basics.change import Change, asking
from domain.club.club import Club
from domain.club.facts import MemberChanged
from domain.model.naming import erased_name


def decide(club: Club, number: int, today: dt.date) -> Change:
    """Asks, and ends the membership no earlier than the member's last event, so that every event stays rated."""
    member = club.members[club.current(number)]
    question = (
        f"Erase {club.name(member.number)}? Their name and details go out of every event, log and backup, and printouts"
        f" are deleted. Their matches stay, as those of {erased_name(member.number)}. This cannot be undone."
    )
    placings = ((posting, placing) for posting in club.postings.values() for placing in posting.entrants)
    theirs = (posting for posting, placing in placings if club.current(placing.member) == member.number)
    last_day = max([today, member.since or today, *(match.date for posting in theirs for match in posting.matches)])
    ending = {"until": str(last_day)} if member.since and (member.until or dt.date.max) > last_day else {}
    change = Change(f"Member {member.number} asked to be forgotten.", [MemberChanged(member.number, ending)])
    return change + asking("erase", question, member.number, weighty=True)
