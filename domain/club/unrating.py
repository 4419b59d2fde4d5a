"""The question before a change that leaves matches in the club, but stops them from counting."""

from collections.abc import Iterable

from domain.basics.change import Change, asking
from domain.basics.text import count, listing
from domain.club.club import Club
from domain.club.facts import after
from domain.club.ledger import outsiders
from domain.club.records import Rated


def _against_themselves(club: Club, matches: Iterable[Rated]) -> list[Rated]:
    return [match for match in matches if club.current(match.winner) == club.current(match.loser)]


def _unrated(club: Club) -> dict[str, list[Rated]]:
    """The matches that do not count, by their posting. Those of no posting are under the empty key."""
    received = (match for matches in club.received.values() for match in matches.values())
    found = {"": _against_themselves(club, (*club.matches.values(), *received))}
    for key, posting in club.postings.items():
        found[key] = list(posting.matches) if outsiders(club, posting) else _against_themselves(club, posting.matches)
    return found


def about_unrating(before: Club, later: Club) -> Change:
    """Asks, with the figures, if matches that count in the club `before` do not count in the club `later`."""
    were_unrated, are_unrated = _unrated(before), _unrated(later)
    lost = {key: len(are_unrated[key]) - len(were_unrated[key]) for key in are_unrated if key in were_unrated}
    lost = {key: number for key, number in lost.items() if number > 0}
    if not lost:
        return Change()
    postings = [later.postings[key] for key in lost if key]
    what = count(sum(lost.values()), "rated match", "rated matches")
    if postings and "" not in lost:
        what += f" of {count(len({posting.event_id for posting in postings}), 'event')}"
    guests = dict.fromkeys(number for posting in postings for number in outsiders(later, posting))
    why = "since a player would have met themselves"
    if guests:
        why = f"since {len(guests)} who played would not have been a member on the day: "
        why += listing(map(later.name, guests))
    return asking("unrates", f"{what} would no longer count, {why}. Go on?", tuple(lost.items()), weighty=True)


def asked_if_unrating(club: Club, change: Change) -> Change:
    """The change, with a question if it unrates matches."""
    return change + about_unrating(club, after(club, change.facts)) if change.facts else change
