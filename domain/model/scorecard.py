"""Each entrant's rounds in a stage and its flights. Pairers, tie-breaks and reports all read this one view."""

from functools import lru_cache
from operator import attrgetter
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.text import figure, with_halves
from domain.model.bracket import all_matches
from domain.model.event import Stage
from domain.model.match import Match
from domain.model.people import Entrant
from domain.model.results import DRAW, LOSS, WIN, Result
from domain.model.setup import Scoring, TeamScore

#: Points are whole numbers of this unit, which holds quarters, their products and any share of up to ten games.
POINT = 5040

Kind = Literal["played", "forfeit", "open", "bye", "half", "full", "absent", "not entered", "withdrawn", "annulled"]


class Encounter(Struct, frozen=True, gc=False):
    round: int
    kind: Kind
    points: int = 0
    #: WIN, DRAW or LOSS
    outcome: int = LOSS
    #: A team's other score: its game points, unless those are what ranks it.
    second: int = 0
    opponent: int | None = None
    #: Whether the player sat first, which in chess is White in game one.
    first: bool = False
    match: Match | None = None

    @property
    def rival(self) -> int:
        """The opponent, in a round that is known to have had one."""
        assert self.opponent is not None
        return self.opponent


class Scorecard(Struct, frozen=True):
    entrant: Entrant
    encounters: list[Encounter]
    points: int

    @property
    def number(self) -> int:
        return self.entrant.number

    def by_other_score(self) -> "Scorecard":
        turned = [replace(met, points=met.second, second=met.points) for met in self.encounters]
        return Scorecard(self.entrant, turned, sum(met.points for met in turned))

    @property
    def played(self) -> list[Encounter]:
        return [encounter for encounter in self.encounters if encounter.kind == "played"]

    @property
    def met(self) -> set[int]:
        return {met.opponent for met in self.encounters if met.kind == "played" and met.opponent}

    @property
    def wins(self) -> int:
        """The number of wins, over the board or by forfeit."""
        return sum(met.outcome == WIN for met in self.encounters if met.kind in ("played", "forfeit"))

    @property
    def byes(self) -> int:
        return sum(encounter.kind == "bye" for encounter in self.encounters)


def units(points: float) -> int:
    return round(points * POINT)


#: Kind, points, outcome and a team's other score.
_Scored = tuple[Kind, int, int, int]


class _Scores(dict[tuple[Result | None, bool], _Scored]):
    """(result, sat first) -> what that gives under one scoring table, each worked out once."""

    def __init__(self, scoring: Scoring, games: int, boards: int | None) -> None:
        self.scoring, self.games, self.boards = scoring, games, boards

    def __missing__(self, key: tuple[Result | None, bool]) -> _Scored:
        self[key] = self._of_a_team(*key, self.boards) if self.boards else (*self._score(*key), 0)
        return self[key]

    def _two_scores(self, kind: Kind, match_points: float, outcome: int, game_points: float) -> _Scored:
        scores = units(match_points), units(game_points)
        ranking, other = scores if self.scoring.primary == "MP" else scores[::-1]
        return kind, ranking, outcome, other

    def _of_a_team(self, result: Result | None, first: bool, boards: int) -> _Scored:
        """What a team scores. More game points win the match; with none on either side, both have lost."""
        scoring, side = self.scoring, 0 if first else 1
        if result is None or not result.finished:
            return "open", 0, LOSS, 0
        if result.kind == "bye":
            games = boards / 2 if scoring.bye_games is None else scoring.bye_games
            return self._two_scores("bye", scoring.bye, WIN, games)
        game_points = sum(result.played(side)) * boards / len(result.sides[side]) / WIN
        verdict = WIN if result.winner == side else LOSS
        if result.winner is None and game_points:
            verdict = DRAW
        is_absent = result.kind == "forfeit" and verdict == LOSS
        return self._two_scores(result.kind, 0 if is_absent else scoring.worth(verdict), verdict, game_points)

    def _score(self, result: Result | None, first: bool) -> tuple[Kind, int, int]:
        scoring, side = self.scoring, 0 if first else 1
        if result is None or not result.finished:
            return "open", 0, LOSS
        if result.kind == "bye":
            return "bye", units(scoring.bye) * self.games, WIN
        worth = (scoring.loss, scoring.draw, scoring.win)
        if result.margin:
            worth = (scoring.gammon_loss, scoring.draw, scoring.gammon_win)
        games = result.played(side)
        ahead = sum(games) - DRAW * len(games)
        if result.goes_on is not None:
            ahead = 1 if result.winner == side else -1
        verdict = DRAW
        if ahead:
            verdict = WIN if ahead > 0 else LOSS
        if result.kind == "forfeit" and verdict != WIN and scoring.absence is not None:
            return "forfeit", units(scoring.absence) * self.games, verdict
        if result.kind == "forfeit":
            return "forfeit", units(worth[verdict]) * self.games if scoring.forfeits_score else 0, verdict
        total = sum(units(worth[game]) for game in games)
        points = {"share": total // len(games), "games": total, "match": units(worth[verdict])}[scoring.count]
        return result.kind, points, verdict


_known_scores = lru_cache(maxsize=64)(_Scores)


def games_in_a_round(stage: Stage) -> int:
    """How many games' worth a bye or a forfeit has."""
    return stage.conventions.games if stage.setup.scoring.count == "games" else 1


def round_worth(stage: Stage, outcome: int, score: TeamScore) -> int:
    """What a round gives if all its games have this outcome."""
    if score == "GP":
        return (stage.conventions.boards or 0) * POINT * outcome // WIN
    return units(stage.setup.scoring.worth(outcome)) * games_in_a_round(stage)


def _scores(stage: Stage) -> _Scores:
    return _known_scores(stage.setup.scoring, games_in_a_round(stage), stage.conventions.boards)


def encounter(stage: Stage, match: Match, number: int) -> Encounter:
    return _encounter(_scores(stage), match, number)


def _encounter(scores: _Scores, match: Match, number: int) -> Encounter:
    first = number == match.first
    return Encounter(match.round, *scores[match.result, first], match.opponent(number), first, match)


def _unpaired(stage: Stage, entrant: Entrant, round: int) -> Encounter:
    booked, scoring = entrant.booked.get(round), stage.setup.scoring
    if entrant.left is not None and round > entrant.left:
        return Encounter(round, "withdrawn", units(scoring.absence or 0))
    if booked == "half" or booked == "full":
        outcome = DRAW if booked == "half" else WIN
        points, second = (round_worth(stage, outcome, score) for score in (scoring.primary, scoring.secondary))
        return Encounter(round, booked, points, outcome, second)
    points = units(scoring.loss) if scoring.missed == "loss" else units(scoring.absence or 0)
    return Encounter(round, "absent" if entrant.has_joined_by(round) else "not entered", points)


def _counts(stage: Stage, match: Match, through: int | None) -> bool:
    """Whether a match counts after round `through`. A later flight's always do, since its rounds are its own."""
    return through is None or match.round <= through or match.stage != stage.key


def _common_rounds(stage: Stage, through: int | None) -> int:
    """The number of rounds that every card has a line for. In a bracket there are none."""
    if stage.matches and not stage.seating:
        return 0
    return stage.paired if through is None else through


def _card(stage: Stage, entrant: Entrant, encounters: list[Encounter], rounds: int, live: bool) -> Scorecard:
    """The card from an entrant's encounters, which are in round order. The rounds without one are filled in."""
    if len(encounters) < rounds:
        by_round = {met.round: met for met in encounters}
        encounters = [by_round.get(round) or _unpaired(stage, entrant, round) for round in range(1, rounds + 1)]
    points = sum([met.points for met in encounters])
    if entrant.adjustments:
        points += sum(units(adjustment.points) for adjustment in entrant.adjustments if adjustment.round <= rounds)
    counts_early = live and stage.setup.scoring.early_byes and rounds < stage.setup.rounds
    if counts_early and entrant.booked.get(rounds + 1) in ("half", "full"):
        points += _unpaired(stage, entrant, rounds + 1).points
    return Scorecard(entrant, encounters, points)


def scorecard(stage: Stage, number: int, through: int | None = None) -> Scorecard:
    """An entrant's card after round `through`, or as it stands."""
    if stage.seating:
        matches = [match for round in sorted(stage.seating) if (match := stage.match_of(number, round))]
    else:
        matches = [match for match in all_matches(stage).values() if number in (match.first, match.second)]
    scores = _scores(stage)
    encounters = [_encounter(scores, match, number) for match in matches if _counts(stage, match, through)]
    return _card(stage, stage.entrants[number], encounters, _common_rounds(stage, through), through is None)


def scorecards(stage: Stage, through: int | None = None) -> dict[int, Scorecard]:
    """The card of every entrant who has joined, in one pass over the matches."""
    encounters: dict[int, list[Encounter]] = {number: [] for number in stage.entrants}
    matches = list(all_matches(stage).values())
    if stage.seating:
        matches.sort(key=attrgetter("round"))
    scores = _scores(stage)
    for match in matches:
        if _counts(stage, match, through):
            result = match.result
            for number, other, first in ((match.first, match.second, True), (match.second, match.first, False)):
                if number:
                    encounters[number].append(Encounter(match.round, *scores[result, first], other, first, match))
    rounds = _common_rounds(stage, through)
    return {
        number: _card(stage, entrant, encounters[number], rounds, through is None)
        for number, entrant in stage.entrants.items()
        if entrant.joined
    }


def unplayed_win(encounters: list[Encounter]) -> str | None:
    """A player's first forfeit win or full-point bye, in words. In FIDE's Swiss it bars the allocated bye."""
    kinds = {"forfeit": "a forfeit win", "full": "a full-point bye"}
    won = (met for met in encounters if met.kind in kinds and met.outcome == WIN)
    return next((f"{kinds[met.kind]} in round {met.round}" for met in won), None)


def colours(card: Scorecard) -> str:
    return "".join("W" if encounter.first else "B" for encounter in card.played)


def white_lead(card: Scorecard) -> int:
    return colours(card).count("W") - colours(card).count("B")


class ColourClaim(Struct, frozen=True):
    colour: Literal["White", "Black"]
    why: str
    #: The claim's strength, in FIDE's order: the wider imbalance first, then a colour had twice running.
    strength: tuple[int, bool]


def colour_due(card: Scorecard) -> ColourClaim | None:
    """The colour that FIDE's rules give a player next. None before their first game."""
    history, lead = colours(card), white_lead(card)
    if not history:
        return None
    other: Literal["White", "Black"] = "Black" if history[-1] == "W" else "White"
    fewer: Literal["White", "Black"] = "Black" if lead > 0 else "White"
    if abs(lead) > 1:
        return ColourClaim(fewer, f"must, with {abs(lead)} fewer of it", (abs(lead), False))
    if history[-2:] in ("WW", "BB"):
        return ColourClaim(other, "must, after the same colour twice", (1, True))
    if lead:
        return ColourClaim(fewer, "strongly, to even out", (1, False))
    return ColourClaim(other, "mildly, to alternate", (0, False))


def in_figures(stage: Stage, points: float) -> str:
    """Points in the stage's one notation: 3½ in chess, but decimals where a match scores a share of its games."""
    play, scoring = stage.conventions, stage.setup.scoring
    scores_shares = scoring.count == "share" and (play.tempos or play.games > 2)
    return with_halves(points) if play.colours and not (scores_shares or scoring.can_be_negative) else figure(points)
