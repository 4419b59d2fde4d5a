"""The club's settings, and the rating lists that it can keep."""

import datetime as dt
from collections.abc import Collection
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.club.ratings import SYSTEMS
from domain.club.ratings.system import System
from domain.model.cash import Amount
from domain.model.setup import GAMES, GameName, LanguageCode

#: A rating list. Unless a club keeps them apart, rapid and blitz games are in the chess list.
ListName = Literal["backgammon", "chess", "rapid", "blitz"]
FAST_LISTS: tuple[ListName, ...] = ("rapid", "blitz")


def game_in(rating_list: ListName) -> GameName:
    return "backgammon" if rating_list == "backgammon" else "chess"


class ClubSetup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = "The club"
    #: The language of the website and of the club's lists, which each new event starts with.
    language: LanguageCode = "en"
    #: The games that are in sight. With `auto`, they follow from the club's events and matches.
    plays: Literal["auto", "chess", "backgammon", "both"] = "auto"
    #: In a club of both games, the list that is meant where none is named.
    game: GameName = "backgammon"
    backgammon_system: str = "nbgf"
    backgammon_start: float = 1000
    chess_system: str = "elo"
    chess_start: float = 1400
    elo_k: float = 20
    #: Whether rapid and blitz games have lists of their own.
    fast_lists: bool = False
    members_only: dt.date | None = None
    listed_total: int = 10
    listed_recent: int = 3
    #: A year's dues, in minor units.
    dues: Amount = 0
    #: The month in which a year of dues begins.
    dues_month: Annotated[int, Meta(ge=1, le=12)] = 1

    def list_for(self, played: ListName) -> ListName:
        """The list that rates a game of this kind."""
        return played if self.fast_lists else game_in(played)

    def system_name(self, game: ListName) -> str:
        return self.backgammon_system if game == "backgammon" else self.chess_system

    def system(self, game: ListName) -> System:
        return SYSTEMS[self.system_name(game)]

    def start(self, game: ListName) -> float:
        return self.backgammon_start if game == "backgammon" else self.chess_start


def games_in_sight(plays: str, played: Collection[str]) -> tuple[GameName, ...]:
    """The games whose presets, fields and words a club sees. One that has played neither yet sees both."""
    wanted = played if plays == "auto" else (plays,)
    return tuple(game for game in GAMES if game in wanted) or GAMES
