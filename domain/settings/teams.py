"""The settings of a team event, and those that make teams out of an individual one."""

from typing import Any

from msgspec.structs import replace

from domain.basics import limits
from domain.basics.fields import Kind, choice, decimal, optional, pattern, whole
from domain.basics.refusal import Refusal
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.setup import stage_changed
from domain.model.record import stored
from domain.settings.money import PRIZE_TABLE
from domain.settings.setting import SECTION, Group, Setting, of_play, of_section, of_stage, once_paired
from domain.settings.shared import SHARED

MATCH_POINTS: dict[str, Any] = {"win": 2, "draw": 1, "count": "match"}


class _Boards(Setting, frozen=True):
    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        """Sets the boards for every stage. A section that was for individuals also gets the usual match points."""
        if value is None and stage.section.has_teams:
            raise Refusal("A team event needs its number of boards.")
        facts = super().facts(stage, value)
        for lead in stage.section.leads if facts else ():
            changes = {}
            if not stage.section.has_teams:
                changes = {f"scoring.{key}": usual for key, usual in MATCH_POINTS.items()}
                changes["scoring.bye_games"] = 0
            if lead.setup.conventions:
                changes["conventions.boards"] = value
            facts.append(stage_changed(lead, stored(changes)))
        return facts


def _boards_are_fixed(stage: Stage) -> str | None:
    if stage.entrants and not stage.section.has_teams:
        return "Teams or individuals is chosen before anybody is entered."
    if stage.section.setup.doubles or stage.conventions.games > 1:
        return "A board of a team match is one game between two people."
    if stage.section.line_ups and not stage.matches:
        return "Line-ups have been handed in for this many boards."
    return once_paired(stage)


BOARDS = _Boards(
    "boards",
    "Boards in a match",
    optional(whole(2, limits.BOARDS)),
    "Further players of a roster are reserves",
    owner=SECTION,
    path="conventions.boards",
    locked=_boards_are_fixed,
    for_teams=True,
    group=Group.USUAL,
)
_COLOURS = Kind(
    "letters such as WB or WBBW, beginning with W", lambda text: pattern("W[WB]{0,19}", "").read(text.upper())
)
_SCORE = Kind("MP or GP", lambda text: choice("mp", "gp").read(text).upper(), str, ("MP", "GP"))


def _for_teams(*settings: Setting) -> tuple[Setting, ...]:
    return tuple(replace(setting, for_teams=True) for setting in settings)


#: The settings for any format that teams can play.
TEAM_MATCHES = (
    BOARDS,
    *_for_teams(
        of_play(
            "board_colours",
            "Board colours",
            _COLOURS,
            "The first team's, repeated",
            game="chess",
            locked=once_paired,
            group=Group.PLAY,
        ),
        of_section(
            "board_prizes",
            "Prizes on each board",
            PRIZE_TABLE,
            "By performance: 200, A book",
            after_closing=True,
            group=Group.MONEY,
        ),
    ),
)
#: The settings for formats that rank teams by their scores.
TEAM_SCORING = _for_teams(
    of_stage("scoring.primary", "Rank by", _SCORE, "Match points or game points", group=Group.SCORING),
    replace(SHARED["win"], label="MP for a win"),
    replace(SHARED["draw"], label="MP for a draw"),
    replace(SHARED["loss"], label="MP for a loss"),
)
TEAM_BYE = _for_teams(
    replace(SHARED["bye"], label="MP for the bye"),
    of_stage(
        "scoring.bye_games",
        "GP for the bye",
        optional(decimal(0, limits.BOARDS, 0.5)),
        "Empty: half",
        group=Group.SCORING,
    ),
)


def _has_clubs(stage: Stage) -> bool:
    people = (stage.event.people[number] for number in stage.section.entrants)
    return any(person.club or person.federation for person in people)


_APART = choice("no", "club", "family", "federation")
KEPT_APART_BY = of_section(
    "keep_apart",
    "Keep apart by",
    Kind(
        _APART.wanted,
        lambda text: None if _APART.read(text) == "no" else text.lower(),
        lambda by: by or "no",
        _APART.choices,
    ),
    "Those of one club, one surname or one federation do not meet",
)
#: The settings for formats that pair one round at a time.
KEEP_APART = (
    KEPT_APART_BY,
    of_section(
        "apart_until",
        "Apart until round",
        optional(whole(1, limits.ROUNDS)),
        "Empty: throughout",
        follows=("keep_apart",),
    ),
)


def _of_club_teams(path: str, key: str, label: str, kind: Kind, hint: str) -> Setting:
    setting = of_section(f"club_teams.{path}", label, kind, hint, key)
    return replace(setting, after_closing=True, for_teams=False, group=Group.TEAMS, matters=_has_clubs)


CLUB_TEAMS = (
    _of_club_teams(
        "size",
        "team_size",
        "Club teams of",
        whole(1, limits.ROSTER),
        "How many of a club's best count in the team standings",
    ),
    _of_club_teams("by", "teams_by", "Club teams by", choice("club", "federation"), "A school goes in the Club column"),
    _of_club_teams(
        "each_sex", "team_each_sex", "Of each sex", whole(0, limits.ROSTER), "The least number in a club's team"
    ),
)
