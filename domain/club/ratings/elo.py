"""Elo, for chess."""

from math import pow

from domain.club.ratings.system import System

ELO = System(
    title="Elo",
    game="chess",
    start=1400,
    chance=lambda lead, _: 1 / (1 + pow(10, -lead / 400)),
    coefficient=lambda _, __, k: k,
    chance_formula="1 / (1 + 10^(-{d} / 400))",
    coefficient_formula="{k}",
    by_event=True,
)
