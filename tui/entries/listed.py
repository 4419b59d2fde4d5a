"""Whom a suggestion at the desk would enter, and the suggestions that come from the register."""

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first
from domain.fide.register import Registered
from domain.model.event import Section
from reports.fide.register import in_brief
from store.register.searching import Register
from tui.dialogs.choices import Option

ROWS = 10


class Newcomer(Struct, frozen=True):
    """The player, pair or team that a suggestion would enter."""

    #: The name, and any rating or team that was typed with it.
    typed: dict[str, str]
    #: The newcomer's key in the club, for a member or a guest.
    member: str = ""
    #: The newcomer's line in the register, for a suggestion that came from there.
    listed: Registered | None = None


def _options(section: Section, register: Register, typed: dict[str, str], members: list[Newcomer]) -> list[Option]:
    """The listed players who match and are not entered. Those who are also offered as `members` come last."""
    people = section.event.people
    entered = {people[body].fide_id for number in section.entrants for body in people[number].bodies} - {""}
    offered = {first_name_first(member.typed["name"]) for member in members}
    try:
        hits = register.find(typed["name"], section.event.setup.federation, 2 * ROWS)
    except Refusal:
        # Names can still be typed, and a fill will say what is wrong.
        return []
    hits.sort(key=lambda hit: first_name_first(hit.name) in offered)
    return [
        Option(hit.name, Newcomer(typed | {"name": hit.name}, listed=hit), note=in_brief(hit))
        for hit in hits
        if hit.fide_id not in entered
    ]


def with_listed(
    options: list[Option], section: Section, register: Register, typed: dict[str, str], is_a_search: bool
) -> list[Option]:
    """The suggestions with the register's players added.

    For a search or an id, the listed players come before the new player. For any other name they come last.
    """
    if not register.lists or len(typed["name"]) < 2 or not section.conventions.colours:
        return options
    newcomers: list[Newcomer] = [option.value for option in options]
    members = [newcomer for newcomer in newcomers if newcomer.member and newcomer.typed.keys() == {"name"}]
    listed = _options(section, register, typed, members)
    is_an_id = typed["name"][1:].isdecimal()
    if Newcomer(typed) not in newcomers or not (is_a_search or is_an_id):
        return options + listed
    at = newcomers.index(Newcomer(typed))
    before, from_the_new_player = options[:at] + listed, options[at:]
    return before[: ROWS - len(from_the_new_player)] + from_the_new_player
