"""The FreeRoll Swiss."""

from domain.formats.format import Format, FormatRules
from domain.formats.freeroll.pairer import pair
from domain.formats.freeroll.reasons import FreeRollReasons
from domain.schedules.by_round import ByRound
from domain.schedules.evenings import Evenings
from domain.settings.scoring import scoring_table
from domain.settings.shared import shared
from domain.settings.teams import CLUB_TEAMS, KEEP_APART


class FreeRollRules(FormatRules, frozen=True, tag="freeroll"):
    pass


FREEROLL = Format(
    rules=FreeRollRules,
    schedule=ByRound(pair),
    evenings=Evenings(pair),
    reasons=FreeRollReasons,
    ranking=("withdrawal", "points"),
    settings=(
        *shared("length", "minutes", "cube", "gammon", "backgammon", "gammon_name"),
        scoring_table("single", "match", "duplicate"),
        *shared("win", "gammon_win", "draws", "draw", "loss", "gammon_loss", "bye", "missed", "tiebreaks"),
        *shared("weekly"),
        *KEEP_APART,
        *CLUB_TEAMS,
    ),
    player_fields=("booked", "avoid"),
    has_duplicate_games=True,
    follows_in=("backgammon",),
    quick_up_to=200,
)
