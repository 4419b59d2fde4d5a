"""An event's set-up: a preset's values, copied in so that the file stands alone."""

import datetime as dt
from typing import Literal

from msgspec import Struct

Game = Literal["backgammon", "chess"]


class Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = ""
    date: dt.date = dt.date(2000, 1, 1)
    preset: str = ""
    game: Game = "backgammon"
    system: str = "freeroll"
    rounds: int = 7
    seed: int = 0
    rated: bool = False
    start: str = ""
    registration: int = 30

    # Conventions
    length: int = 1
    minutes: int = 0
    cube: bool = False
    gammon: bool = False
    backgammon: bool = False
    gammon_name: str = "gammon"
    games: int = 1
    clock: str = ""

    # Scoring, in multiples of a quarter point, which floats hold exactly
    win: float = 1
    gammon_win: float = 1
    draw: float = 0.5
    loss: float = 0
    gammon_loss: float = 0
    bye: float = 1
    draws: bool = True
    missed: Literal["loss", "zero"] = "zero"
    forfeits_score: bool = True
    early_byes: bool = False
    tiebreaks: tuple[str, ...] = ()

    # Paired by rating
    tempos: bool = False
    round_length: str = "40m"
    clocks: tuple[str, ...] = ()
    chess960: bool = False
    unrated: float = 1400

    # FIDE Swiss and round robin
    cycles: int = 1
    baku: bool = False
    first_colour: Literal["lot", "white", "black"] = "lot"
    city: str = ""
    federation: str = ""
    arbiter: str = ""

    # Knockouts
    seeding: Literal["lot", "rating", "series", "entry"] = "lot"
    consolation: Literal["none", "first-match", "pooled", "progressive"] = "none"
    last_chance: bool = False
    main_lengths: tuple[int, ...] = (7,)
    consolation_lengths: tuple[int, ...] = (5,)
    last_chance_lengths: tuple[int, ...] = (3,)
    tables: int = 0

    # Prizes and publishing
    pool: int = 0
    currency: str = ""
    prizes: str = "50%, 30%, 20%"
    consolation_prizes: str = ""
    last_chance_prizes: str = ""
    category_prizes: str = ""
    page: str = ""

    @property
    def colours(self) -> bool:
        return self.game == "chess"
