"""Settings for the formats that serve both games, and for the stages after the first."""

from typing import Any

from msgspec.structs import replace

from domain.basics import limits
from domain.basics.fields import NAME, YES_NO, choice, numbered_choice, whole
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.facts.setup import SectionChanged, stage_changed
from domain.model.record import stored
from domain.model.setup import Conventions, GameName, Top
from domain.settings.setting import SECTION, Group, Setting, of_play, of_stage, once_paired
from domain.settings.shared import SHARED

USUAL_PLAY: dict[GameName, Conventions] = {
    "chess": Conventions(game="chess"),
    "backgammon": Conventions(length=5, cube=True, gammon=True, backgammon=True, draws=False),
}


class _Game(Setting, frozen=True):
    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        """The whole section changes to the other game's usual conventions."""
        if value == self.value(stage):
            return []
        usual = replace(USUAL_PLAY[value], minutes=stage.conventions.minutes, boards=stage.conventions.boards)
        later = [stage_changed(lead, {"conventions": None}) for lead in stage.section.leads if lead.setup.conventions]
        return [SectionChanged(stage.section.number, stored({"conventions": usual})), *later]


class _Advance(Setting, frozen=True):
    """How many go on. The value is stored with the later stage, and shown with the earlier one."""

    def holder(self, stage: Stage) -> object:
        return stage.successor and stage.successor.setup

    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        if stage.successor is None or value == stage.take:
            return []
        return [stage_changed(stage.successor, stored({"intake": Top(stage.key, value)}))]


def _once_gone_on(stage: Stage) -> str | None:
    later = stage.successor
    return f"The {later.noun} is paired; unpair it first." if later and later.matches else None


GAME = _Game(
    "game",
    "Game",
    choice("backgammon", "chess"),
    owner=SECTION,
    path="conventions.game",
    locked=once_paired,
    group=Group.PLAY,
)
LENGTH = replace(SHARED["length"], game="backgammon")
CLOCK = replace(SHARED["clock"], game="chess")
GAMES_A_ROUND = of_play(
    "games",
    "Games a round",
    numbered_choice(1, 2),
    "With 2, each pair plays both colours, and each game scores",
    locked=once_paired,
    group=Group.PLAY,
)
GAMES_A_MATCH = of_play(
    "games",
    "Games per match",
    whole(1, limits.GAMES),
    "A level match is played on, or you name who goes on",
    game="chess",
    for_teams=False,
    group=Group.USUAL,
)
ADVANCE = _Advance(
    "advance",
    "Players who go on",
    whole(1, limits.PLAYERS),
    "To the next stage; from each group, if there are groups",
    owner="main",
    path="intake.take",
    locked=_once_gone_on,
    group=Group.USUAL,
)
STAGE_TITLE = of_stage("title", "Name of the stage", NAME, key="stage_name", after_closing=True, group=Group.USUAL)
STAGE_RATED = of_stage(
    "rated", "Rated by the club", YES_NO, "If the rest of the event is", after_closing=True, group=Group.RATING
)
