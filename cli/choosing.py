"""Which section a command means: the one that is named, or the one that its player or match is in."""

import re
from collections.abc import Callable, Sequence

import click

from domain.basics.refusal import Refusal
from domain.basics.text import listing, pick
from domain.club.setup import FAST_LISTS
from domain.model.event import Event, Section
from domain.model.match import Match
from domain.model.setup import GAMES

section_option = click.option(
    "--section", metavar="NAME", help="Where there are several, and nothing else tells which."
)
sections_option = click.option("--section", "sections", multiple=True, metavar="NAME", help="Default: all of them.")
stage_option = click.option("--stage", type=click.IntRange(1, 99), metavar="N", help="Counted from 1.")
game_option = click.option(
    "--game", type=click.Choice([*GAMES, *FAST_LISTS]), help="The list. Default: the club's main game."
)

Fits = Callable[[Section], object]


def fitting(sections: Sequence[Section], *tests: Fits) -> Sequence[Section]:
    """The sections that pass each test in turn. A test that none of them passes is ignored."""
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


def named_or_all(event: Event, name: str | None) -> list[Section]:
    return sections_named(event, [] if name is None else [name])


def is_open(section: Section) -> bool:
    return not section.closing


def of_player(event: Event, name: str | None, query: str, *tests: Fits) -> tuple[Section, int]:
    if name is not None:
        section = event.find_section(name)
        return section, section.find(query).number
    number = event.find(query).number
    player, sections = event.name(number), event.sections_of(number)
    if not sections:
        if teams := event.sides_of(number):
            raise Refusal(f"{player} plays for {listing(team.name for team in teams)}; name the team.")
        raise Refusal(f"{player} is no longer entered.")

    def still_in(section: Section) -> bool:
        return is_open(section) and section.entrants[number].left is None

    return _only(sections, [*tests, still_in], f"{player} is in several sections"), number


def on_a_roster(event: Event, name: str | None, query: str) -> tuple[Section, int] | None:
    """The section and the number of the team's player whom a query names. None if it names an entrant."""
    sections = [section for section in named_or_all(event, name) if section.has_teams]
    if not sections:
        return None
    person = event.find(query)
    if person.is_team and query.strip().isdecimal() and any(section.team_of(int(query)) for section in sections):
        raise Refusal(f"{query} could be the team {person.name} or the player {event.name(int(query))}; give the name.")
    playing_in = [section for section in sections if section.team_of(person.number)]
    if not playing_in or (name is None and event.sections_of(person.number)):
        return None
    return _only(playing_in, [is_open], f"{person.name} plays for several teams"), person.number


def _at_board(section: Section, round: int, board: int) -> Match | None:
    """The match at a board, in the section's latest stage that has the round."""
    stage = next((stage for stage in reversed(section.begun) if round in stage.seating), None)
    return next((match for match in stage.round(round) if match.board == board), None) if stage else None


def match_id(event: Event, name: str | None, text: str) -> int:
    """The id of the match that a text names.

    The text is an id, or ROUND.BOARD in the latest stage that has that round. Teams have ROUND.TABLE.BOARD.
    """
    if on_board := re.fullmatch(r"([0-9]+\.[0-9]+)\.([0-9]{1,2})", text):
        boards = event.board_ids.get(match_id(event, name, on_board[1]), range(0))
        if not 1 <= int(on_board[2]) <= len(boards):
            raise Refusal(f"There is no board {text}.")
        return boards[int(on_board[2]) - 1]
    sections = named_or_all(event, name)
    round, dot, board = text.partition(".")
    if len(text) >= 10 or not round.isdecimal() or (dot and not board.isdecimal()):
        raise Refusal(f"There is no match {text}.")
    if not dot:
        section = event.stage_of(int(round)).section
        if section not in sections:
            raise Refusal(f"Match {text} is in {section.title}.")
        return int(round)
    by_section = {section: match for section in sections if (match := _at_board(section, int(round), int(board)))}
    if not by_section:
        raise Refusal(f"There is no match {text}.")
    why = f"Several sections have a match {text}"
    return by_section[_only(list(by_section), [lambda section: not by_section[section].is_bye], why)].id


def of_any_player(event: Event, name: str | None, query: str) -> tuple[Section, int]:
    return on_a_roster(event, name, query) or of_player(event, name, query)


def of_team_player(event: Event, name: str | None, query: str) -> tuple[Section, int]:
    section = section_named(event, name, lambda section: section.has_teams)
    teams = (event.people[team] for team in section.entrants if section.has_teams)
    names = {player: event.people[player].name for team in teams for player in team.made_of}
    return section, pick(query, names, "player of a team")
