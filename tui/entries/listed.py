"""The register's players among the suggestions at the desk."""

from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first
from domain.model.event import Section
from reports.fide.register import in_brief
from store.register.searching import Register
from tui.dialogs.choices import Option

ROWS = 10


def _options(section: Section, register: Register, typed: dict[str, str], known: list[Option]) -> list[Option]:
    """Apart from those who are entered. Whoever is offered as a member comes last."""
    people = section.event.people
    entered = {people[body].fide_id for number in section.entrants for body in people[number].bodies} - {""}
    offered = {first_name_first(option.value[0]["name"]) for option in known}
    try:
        hits = register.find(typed["name"], section.event.setup.federation, 2 * ROWS)
    except Refusal:
        # Names can still be typed, and a fill will say what is wrong.
        return []
    hits.sort(key=lambda hit: first_name_first(hit.name) in offered)
    return [
        Option(hit.name, (typed | {"name": hit.name}, hit), note=in_brief(hit))
        for hit in hits
        if hit.fide_id not in entered
    ]


def with_listed(
    options: list[Option], section: Section, register: Register, typed: dict[str, str], is_a_search: bool
) -> list[Option]:
    """In a search, or after an id, they come before the new player. A name with a capital is first taken as written."""
    if not register.lists or len(typed["name"]) < 2 or not section.conventions.colours:
        return options
    known = [option for option in options if option.value[0].keys() == {"name"} and option.value[1]]
    found = _options(section, register, typed, known)
    new = [option for option in options if option.value == (typed, "")]
    if not new or not (is_a_search or typed["name"][1:].isdecimal()):
        return [*options, *found]
    at = options.index(new[0])
    return [*[*options[:at], *found][: ROWS - len(options[at:])], *options[at:]]
