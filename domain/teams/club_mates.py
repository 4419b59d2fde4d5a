"""A club's teams, from its first down. A player may play up for a higher one."""

import re

from domain.basics.text import fold
from domain.model.event import Event
from domain.model.people import Person

#: What tells a club's teams apart: `Oslo 2`, `Oslo B`, `Oslo II`.
_RANK = re.compile(r" (?:([0-9]{1,2})|(I{1,3}|IV|VI{0,3})|([A-H]))$")
_ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII")


def _club(team: Person) -> str:
    """The club that a team was entered with, or else its name without its number."""
    return fold(team.club if team.club and team.club != team.name else _RANK.sub("", team.name))


def _number_in_name(team: Person) -> int:
    """2 for `Oslo 2`, `Oslo II` or `Oslo B`. A name without a number is a club's first team."""
    found = _RANK.search(team.name)
    if not found:
        return 1
    digits, roman, letter = found.groups()
    if digits:
        return int(digits)
    return 1 + (_ROMAN.index(roman) if roman else "ABCDEFGH".index(letter))


def _standing(event: Event, team: Person) -> tuple[int, int, int]:
    """A sort key with a club's first team first: by the number in the name, then by section, then by entry."""
    sections = [section.number for section in event.sections_of(team.number)]
    return _number_in_name(team), min(sections, default=0), team.number


def sister_teams(event: Event, team: int) -> list[Person]:
    """The other teams of a team's club, in any section."""
    club = _club(event.people[team])
    return [other for other in event.teams if other.number != team and _club(other) == club]


def lender(event: Event, team: int, player: int) -> Person | None:
    """The other team of the same club that has a player on its roster."""
    return next((other for other in sister_teams(event, team) if player in other.made_of), None)


def is_higher(event: Event, team: Person, other: Person) -> bool:
    return _standing(event, team) < _standing(event, other)
