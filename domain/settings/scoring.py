"""The usual scoring tables, and the setting that chooses one."""

import re
from typing import Any

from domain.basics.fields import Kind, choice
from domain.model.event import Stage
from domain.model.facts.base import Fact
from domain.model.setup import MAIN
from domain.settings.setting import Group, Setting

# fmt: off
SCORING: dict[str, dict[str, Any]] = {
    name: dict(zip(("win", "gammon_win", "draws", "draw", "loss", "gammon_loss", "bye"), row, strict=True))
    for name, row in {
        #              win  gammon  draws  draw  loss  gammon  bye
        "single":     (1,   1.5,    False, 0,    -1,   -1.5,   1),
        "match":      (1,   1,      False, 0.5,  0,    0,      1),
        "duplicate":  (1,   1,      True,  0.5,  0,    0,      1),
        "1-½-0":      (1,   1,      True,  0.5,  0,    0,      1),
        "3-1-0":      (3,   3,      True,  1,    0,    0,      3),
    }.items()
}
# fmt: on

#: The name that is shown where the points fit no table. Choosing it changes nothing.
_OWN = "own values"


class _ScoringTable(Setting, frozen=True):
    """The choice of a scoring table. The choice is not stored; it sets the values that the table stands for."""

    def value(self, stage: Stage) -> str:
        def fits(table: dict[str, Any]) -> bool:
            points = {key: value for key, value in table.items() if key not in ("draws", "bye")}
            same_points = all(getattr(stage.setup.scoring, key) == value for key, value in points.items())
            return same_points and stage.conventions.draws == table["draws"]

        return next((name for name in self.kind.choices if fits(SCORING[name])), _OWN)

    def facts(self, stage: Stage, value: Any) -> list[Fact]:
        return []


def scoring_table(*names: str) -> Setting:
    def read(text: str) -> str:
        name: str = choice(*names, _OWN).read(re.sub(r"1/2|0\.5", "½", text))
        return name

    return _ScoringTable(
        "scoring",
        "Scoring",
        Kind(" or ".join(names), read, str, names),
        "Sets the points",
        owner=MAIN,
        path="scoring",
        implies=lambda name: SCORING.get(name, {}),
        group=Group.SCORING,
    )
