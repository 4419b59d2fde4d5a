"""The actions on rosters and line-ups."""

from collections.abc import Sequence

from desk.action import Action, Input, Subject, Typed, argument
from domain.basics import limits
from domain.basics.change import Change
from domain.model.event import Section
from domain.teams import line_ups, rosters

_ROUND = Input("round", Typed.NUMBER, "Default: the team's next match.", most=limits.ROUNDS)


def _why_no_teams(section: Section) -> str | None:
    return None if section.has_teams else f"This {section.noun} is for individuals."


def _line_up(
    section: Section, team: int, words: Sequence[str], round: int | None = None, match: int | None = None
) -> Change:
    return line_ups.set_line_up(section, team, line_ups.read(section, team, words), round, match)


ACTIONS = [
    Action("line_up", "Give a team's line-up", Subject.PLAYER, _line_up, "team line-up", None),
    Action(
        "rest",
        "Leave a player out of a match, so that the others move up",
        Subject.TEAM_PLAYER,
        line_ups.rest,
        "team rest",
        [_ROUND],
    ),
    Action(
        "place",
        "Give a player another place in their roster",
        Subject.TEAM_PLAYER,
        rosters.place,
        "team place",
        [argument("wanted", Typed.NUMBER, word="PLACE")],
    ),
    Action(
        "transfer",
        "Move the player to another team",
        Subject.TEAM_PLAYER,
        rosters.transfer,
        "team move",
        [argument("to", Subject.PLAYER, word="TEAM", question="Move {name} to")],
        why_not=_why_no_teams,
    ),
]
