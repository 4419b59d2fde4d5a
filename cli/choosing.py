"""Which section a command means: the one that is named, or the one that its player or match is in."""

import re
from collections.abc import Callable, Sequence

import click

from domain.basics.refusal import Refusal
from domain.basics.text import listing, pick
from domain.model.event import Event, Section

section_option = click.option(
    "--section", metavar="NAME", help="Where there are several, and nothing else tells which."
)
sections_option = click.option("--section", "sections", multiple=True, metavar="NAME", help="Default: all of them.")
stage_option = click.option("--stage", type=click.IntRange(1, 99), metavar="N", help="Counted from 1.")

Fits = Callable[[Section], object]


def fitting(sections: Sequence[Section], *tests: Fits) -> Sequence[Section]:
    """Those that a command could mean. A test that none of them passes rules none out."""
    for fits in tests:
        sections = [section for section in sections if fits(section)] or sections
    return sections


def _only(sections: Sequence[Section], tests: Sequence[Fits], why: str) -> Section:
    possible = fitting(sections, *tests)
    if len(possible) > 1:
        raise Refusal(f"{why}; choose {listing((section.title for section in possible), 'or', 30)} with --section.")
    return possible[0]


def section_named(event: Event, name: str | None, *tests: Fits) -> Section:
    if name is not None:
        return event.find_section(name)
    return _only(list(event.sections.values()), tests, "The event has several sections")


def sections_named(event: Event, names: Sequence[str]) -> list[Section]:
    return list(dict.fromkeys(map(event.find_section, names))) or list(event.sections.values())


def is_open(section: Section) -> bool:
    return not section.closing


def of_player(event: Event, name: str | None, query: str, *tests: Fits) -> tuple[Section, int]:
    if name is not None:
        section = event.find_section(name)
        return section, section.find(query).number
    number = event.find(query).number
    if not event.sections_of(number) and not event.sides_of(number):
        raise Refusal(f"{event.name(number)} is no longer entered.")
    if not event.sections_of(number):
        raise Refusal(
            f"{event.name(number)} plays for {listing(team.name for team in event.sides_of(number))}; name the team."
        )

    def still_in(section: Section) -> bool:
        return is_open(section) and section.entrants[number].left is None

    return _only(event.sections_of(number), [*tests, still_in], f"{event.name(number)} is in several sections"), number


def on_a_roster(event: Event, name: str | None, query: str) -> tuple[Section, int] | None:
    """The player of a team that is meant, by their name or number. None for an entrant."""
    sections = [own for own in sections_named(event, [] if name is None else [name]) if own.has_teams]
    if not sections:
        return None
    found = event.find(query)
    if found.is_team and query.strip().isdecimal() and any(own.team_of(int(query)) for own in sections):
        raise Refusal(f"{query} could be the team {found.name} or the player {event.name(int(query))}; give the name.")
    own = [section for section in sections if section.team_of(found.number)]
    if name is None and event.sections_of(found.number):
        return None
    return (_only(own, [is_open], f"{found.name} plays for several teams"), found.number) if own else None


def match_id(event: Event, name: str | None, text: str) -> int:
    """A match's id, or ROUND.BOARD in the latest stage that has that round. Teams have ROUND.TABLE.BOARD."""
    if on_board := re.fullmatch(r"([0-9]+\.[0-9]+)\.([0-9]{1,2})", text):
        boards = event.board_ids.get(match_id(event, name, on_board[1]), range(0))
        if not 1 <= int(on_board[2]) <= len(boards):
            raise Refusal(f"There is no board {text}.")
        return boards[int(on_board[2]) - 1]
    sections = sections_named(event, [] if name is None else [name])
    round, dot, board = text.partition(".")
    if len(text) >= 10 or not round.isdecimal() or (dot and not board.isdecimal()):
        raise Refusal(f"There is no match {text}.")
    if not dot:
        own = event.stage_of(int(round)).section
        if own not in sections:
            raise Refusal(f"Match {text} is in {own.title}.")
        return int(round)
    found = {
        section: match
        for section in sections
        for stage in [stage for stage in section.begun if int(round) in stage.seating][-1:]
        for match in stage.round(int(round))[::-1]
        if match.board == int(board)
    }
    if not found:
        raise Refusal(f"There is no match {text}.")
    return found[
        _only(list(found), [lambda section: not found[section].is_bye], f"Several sections have a match {text}")
    ].id


def of_any_player(event: Event, name: str | None, query: str) -> tuple[Section, int]:
    return on_a_roster(event, name, query) or of_player(event, name, query)


def of_team_player(event: Event, name: str | None, query: str) -> tuple[Section, int]:
    section = section_named(event, name, lambda section: section.has_teams)
    teams = (event.people[team] for team in section.entrants if section.has_teams)
    names = {player: event.people[player].name for team in teams for player in team.made_of}
    return section, pick(query, names, "player of a team")
