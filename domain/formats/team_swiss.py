"""FIDE's Swiss for teams (C.04.6), paired by gacrux."""

from collections.abc import Sequence
from typing import Literal, Self

from msgspec.structs import replace

from domain.basics import limits
from domain.basics.fields import YES_NO, Kind, choice
from domain.formats import engine, team_trf, trf
from domain.formats.format import Format, FormatRules, TrfNotation
from domain.model.event import Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import seeded
from domain.model.facts.setup import stage_changed
from domain.model.kept_apart import forbidden_pairs
from domain.model.results import WIN
from domain.model.scorecard import Encounter, scorecard
from domain.model.starting_order import starting_order
from domain.model.team_strength import new_ratings
from domain.schedules.by_round import ByRound
from domain.schedules.seating import NoPairing, Seats, lot
from domain.settings.games import CLOCK, GAME, LENGTH
from domain.settings.setting import of_stage, once_paired
from domain.settings.shared import shared
from domain.settings.teams import KEEP_APART, TEAM_BYE, TEAM_MATCHES, TEAM_SCORING


class TeamSwissRules(FormatRules, frozen=True, kw_only=True, tag="team-swiss"):
    #: The type of colour preferences (article 1.7).
    preferences: Literal["A", "B", "none"] = "A"
    #: Whether the other score has a say in who gets which colour.
    second_score: bool = True
    seeding: Literal["rating", "entry"] = "rating"
    first_colour: Literal["lot", "white", "black"] = "lot"
    #: The first colour that the lot gave, if it was drawn.
    drawn_colour: Literal["white", "black"] | None = None

    def afresh(self) -> Self:
        return replace(self, first_colour="lot", drawn_colour=None) if self.first_colour == self.drawn_colour else self


def _code(stage: Stage) -> str:
    rules, scoring = stage.rules(TeamSwissRules), stage.setup.scoring
    parts = ["FIDE_TEAM"]
    if rules.preferences != "none" and stage.conventions.colours:
        parts.append(f"TYPE{rules.preferences}")
    scores = [scoring.primary, scoring.secondary] if rules.second_score else [scoring.primary]
    return "_".join([*parts, *scores])


def _records(stage: Stage, _: Sequence[int]) -> list[str]:
    colour = stage.rules(TeamSwissRules).first_colour
    return [] if colour == "lot" else [f"152 {colour[0].upper()}"]


def _cell(stage: Stage, met: Encounter, board: int, start: team_trf.Numbers) -> str:
    result, colours = met.match.result if met.match else None, team_trf.colours(stage)
    if not met.opponent or result is None:
        return "0000 - Z"
    colour = "w" if met.first == (colours[board] == "W") else "b"
    if met.kind == "played":
        mark = "0=1"[result.played(0 if met.first else 1)[board]]
    else:
        mark = "+" if met.outcome == WIN else "-"
    return f"{(start[met.opponent] - 1) * len(colours) + board + 1:4} {colour} {mark}"


def _as_trf(stage: Stage, round: int) -> str:
    """The stage as a TRF for the engine. Each board has a stand-in, since who played has no say in the pairing."""
    start, size = {team: at for at, team in enumerate(stage.seeding, 1)}, stage.conventions.boards or 0
    lines = ["012 Event", f"142 {stage.setup.rounds}", f"192 {_code(stage)}", *_records(stage, ())]
    lines += team_trf.rule_lines(stage)
    for team, number in start.items():
        card, roster = scorecard(stage, team, round - 1), range((number - 1) * size + 1, number * size + 1)
        for board, player in enumerate(roster):
            cells = "".join(f"  {_cell(stage, met, board, start)}" for met in card.encounters)
            lines.append(f"001 {player:4} {'':4} {'Player':65} {0:4.1f} {player:4}{cells}")
        lines.append(team_trf.team_line(stage, card, number, number, roster))
    lines += team_trf.unplayed_lines(stage, start, round - 1, has_pairing_bye=True)
    return "\n".join(lines + trf.forbidden_lines(stage, stage.seeding, stage.setup.rounds))


def _pair(stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    from domain.formats.team_engine import QuickReader, QuickTeamPairer

    return _pair_with(QuickTeamPairer, QuickReader, stage, round, numbers)


def _pair_by_gacrux_alone(stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    from gacrux.pairingfideteam import pairing_fideteam
    from gacrux.trf2json import trf2json

    return _pair_with(pairing_fideteam, trf2json, stage, round, numbers)


def _pair_with(pairer: type, reader: type, stage: Stage, round: int, numbers: list[int]) -> list[Seats]:
    pairs = engine.pairs_from(pairer, _as_trf(stage, round), round, stage.seeding, numbers, reader_class=reader)
    if pairs is None:
        why = " while some teams must not meet" if forbidden_pairs(stage) else ""
        raise NoPairing(f"No legal pairing is left for round {round}{why}; pair it by hand, or finish.")
    return pairs


def _prepare(stage: Stage) -> list[Fact]:
    """The facts that settle the starting order and the first colour before a round is paired."""
    # A team that has been removed may have had the lowest rating, which the unrated count as.
    is_seeded = stage.seeding or not stage.is_first
    facts = [] if is_seeded else new_ratings(stage.section)
    rules, order = stage.rules(TeamSwissRules), tuple(starting_order(after(stage, facts)))
    if rules.seeding == "entry":
        order = tuple(dict.fromkeys([*stage.seeding, *(team for team in stage.entrants if team in order)]))
    if order != stage.seeding:
        facts.append(seeded(stage, order))
    if rules.first_colour == "lot":
        colour = lot(stage, "colour").choice(("white", "black"))
        facts.append(stage_changed(stage, {"rules.first_colour": colour, "rules.drawn_colour": colour}))
    return facts


_TYPES = {"a": "A", "b": "B", "none": "none"}
_TYPE = Kind("A, B or none", lambda text: _TYPES[choice(*_TYPES).read(text)], str, tuple(_TYPES.values()))

TEAM_SWISS = Format(
    rules=TeamSwissRules,
    schedule=ByRound(_pair, _prepare),
    check=ByRound(_pair_by_gacrux_alone, _prepare).pair_again,
    ranking=("points",),
    settings=(
        *TEAM_MATCHES,
        CLOCK,
        LENGTH,
        *shared("minutes"),
        *TEAM_SCORING,
        *TEAM_BYE,
        *shared("tiebreaks"),
        of_stage(
            "rules.seeding",
            "Seed by",
            choice("rating", "entry"),
            "The mean of the best, or as entered",
            locked=once_paired,
        ),
        of_stage("rules.preferences", "Colour preferences", _TYPE, "FIDE's type; B adds mild ones", game="chess"),
        of_stage("rules.second_score", "Other score allots colours", YES_NO, game="chess"),
        of_stage("rules.first_colour", "Top seed's first colour", choice("lot", "white", "black"), game="chess"),
        *KEEP_APART,
        *shared("unrated", "city", "federation", "arbiter"),
        GAME,
    ),
    player_fields=("booked", "avoid", "title", "sex", "federation", "fide_id", "surname"),
    trf=TrfNotation(title="Swiss-System", code=_code, records=_records),
    most_players=limits.TEAMS,
)
