"""How the people of an event are named, and who is meant by a typed name or number."""

import re
from collections.abc import Mapping

from domain.basics.language import tr
from domain.basics.text import in_one_order, pick, shortened, told_apart
from domain.model.people import TEAMS_ABOVE, Person, shown_number

_ERASED = "Former member "


def full_names(people: Mapping[int, Person], masks: Mapping[int, str]) -> dict[int, str]:
    """Everyone's name by their number, with namesakes told apart. A mask stands in place of a name."""
    written = {number: person.name for number, person in people.items()}
    players = {number: name for number, name in written.items() if not people[number].is_side}
    return told_apart({**written, **in_one_order(players), **masks})


def short_names(people: Mapping[int, Person], masks: Mapping[int, str], full: Mapping[int, str]) -> dict[int, str]:
    """Everyone's name for a narrow place. A team keeps its `full` name, and so does a label that stands for a name."""
    named = (person for person in people.values() if person.number not in masks and not is_erased(person.name))
    players = [person for person in named if not person.made_of]
    written = {person.number: person.surname_first if person.surname else person.name for person in players}
    short = {**full, **shortened(told_apart(written), full)}
    pairs = (side for side in people.values() if side.is_pair)
    return short | {pair.number: " & ".join(short[number] for number in pair.made_of) for pair in pairs}


def number_meant(query: str, names: Mapping[int, str], noun: str) -> int:
    """The one of `names` that a query means. A typed number that fits no player may be a team's."""
    typed = int(query) if re.fullmatch(" *[0-9]{1,5} *", query) else 0
    means_a_team = typed and typed not in names and TEAMS_ABOVE + typed in names
    return pick(str(TEAMS_ABOVE + typed) if means_a_team else query, names, noun, shown_number)


def erased_name(member: int) -> str:
    """What stands for an erased member, by their number in the club."""
    return f"{_ERASED}{member}"


def is_erased(name: str) -> bool:
    """Whether a name is the label of a member who was erased. Each club numbers its own."""
    return bool(re.fullmatch("(?i)former member [0-9]+", name))


def in_the_readers_language(name: str) -> str:
    """A name as it is, unless it is the stored label of an erased member."""
    if name.startswith(_ERASED) and is_erased(name):
        return tr("Former member {number}", number=name.removeprefix(_ERASED))
    return name
