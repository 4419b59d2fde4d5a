"""What can still happen in a stage, and the places that this leaves open by points alone."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product

from msgspec import Struct

from domain.model import results
from domain.model.event import Stage
from domain.model.match import Match
from domain.model.results import DRAW, LOSS, SINGLE, WIN, Result
from domain.model.scorecard import encounter, games_in_a_round, round_worth, units

#: `min` for a player's best case, and `max` for their worst.
Pick = Callable[[Iterable[int]], int]

_FORFEITS = (results.forfeit(True, False), results.forfeit(False, True), results.forfeit(False, False))
_MOST_GAMES_TO_LIST = 3


class Outcome(Struct, frozen=True):
    result: Result
    #: What it gives the first player, and the second.
    points: tuple[int, int]


class OpenGame(Struct, frozen=True):
    match: Match
    outcomes: Sequence[Outcome]
    #: Whether `outcomes` has every result. If not, it has only the extremes, as for a match between teams.
    is_listed_whole: bool


def _results(stage: Stage, match: Match) -> tuple[list[Result], bool]:
    """The results that a match can still get, and whether those are all of them."""
    play, so_far = stage.conventions, match.result
    outcomes = (WIN, DRAW, LOSS) if play.draws else (WIN, LOSS)
    if boards := match.terms.boards:
        known = so_far.boards if so_far and so_far.boards else [None] * boards
        rest = (*SINGLE, _FORFEITS[-1])
        filled = ([board if board and not board.adjourned else fill for board in known] for fill in rest)
        return [*map(results.of_boards, filled), *_FORFEITS], False
    if match.terms.games == 1:
        played = [SINGLE[outcome] for outcome in outcomes]
        if play.gammon and play.length == 1:
            played += [SINGLE[outcome].but(margin="gammon") for outcome in (WIN, LOSS)]
        return [*played, *_FORFEITS], True
    games = so_far.sides[0] if so_far and so_far.has_several_games else [None] * match.terms.games
    forfeits = () if so_far else _FORFEITS
    if games.count(None) > _MOST_GAMES_TO_LIST:
        extremes = ([fill if game is None else game for game in games] for fill in outcomes)
        return [*map(results.of_games, extremes), *forfeits], False
    return [*map(results.of_games, product(*(outcomes if game is None else [game] for game in games))), *forfeits], True


def open_games(stage: Stage) -> list[OpenGame]:
    """The matches that are paired and not finished, adjourned ones included."""
    games, known = [], dict[object, tuple[list[Outcome], bool]]()
    for match in stage.matches.values():
        if match.done and not (match.result and match.result.has_an_adjourned_game):
            continue
        alike = (match.terms, match.result)
        if alike not in known:
            possible, is_whole = _results(stage, match)
            known[alike] = [_outcome(stage, match.with_result(result)) for result in possible], is_whole
        games.append(OpenGame(match, *known[alike]))
    return games


def _outcome(stage: Stage, match: Match) -> Outcome:
    assert match.result
    first, second = (encounter(stage, match, number).points for number in match.players)
    return Outcome(match.result, (first, second))


def round_range(stage: Stage) -> tuple[int, int]:
    """The least and the most that a round can give which is not paired yet."""
    scoring = stage.setup.scoring
    values = [0, scoring.win, scoring.draw, scoring.loss, scoring.bye, scoring.absence or 0]
    if stage.conventions.gammon:
        values += [scoring.gammon_win, scoring.gammon_loss]
    if scoring.primary == "GP" and stage.conventions.boards:
        return 0, max(round_worth(stage, WIN, "GP"), units(scoring.bye_games or 0), units(scoring.absence or 0))
    return units(min(values)) * games_in_a_round(stage), units(max(values)) * games_in_a_round(stage)


class _Lot(Struct, frozen=True):
    """Players whose final points hang together: the two at a table, or one alone."""

    players: tuple[int, ...]
    #: The final points that they can have, in the order of `players`.
    finals: Collection[tuple[int, ...]]


class PointsInReach:
    """Everyone's possible final points.

    Two players whose only game is against each other are taken together, since they cannot both win it.
    For everyone else, only the least and the most are kept.
    """

    def __init__(self, ranges: Mapping[int, tuple[int, int]], games: Sequence[OpenGame]) -> None:
        """`ranges` has the least and the most that each player ends on, leaving out the open games."""
        self.ranges, self.games = ranges, games
        games_left = Counter(number for game in games for number in game.match.players)
        widened = dict(ranges)
        self._lot_of: dict[int, _Lot] = {}
        for game in games:
            players = game.match.players
            decides_both = all(games_left[player] == 1 and ranges[player][0] == ranges[player][1] for player in players)
            if game.is_listed_whole and decides_both:
                first, second = (ranges[player][0] for player in players)
                finals = {(first + outcome.points[0], second + outcome.points[1]) for outcome in game.outcomes}
                self._lot_of |= dict.fromkeys(players, _Lot(players, finals))
            for side, player in enumerate(players):
                points = [outcome.points[side] for outcome in game.outcomes]
                widened[player] = (widened[player][0] + min(points), widened[player][1] + max(points))
        #: The least and the most that each player ends on.
        self.spans = widened
        for number, span in widened.items():
            if number not in self._lot_of:
                self._lot_of[number] = _Lot((number,), {(span[0],), (span[1],)})
        self._lots = [lot for number, lot in self._lot_of.items() if lot.players[0] == number]
        self._totals: dict[object, int] = {}

    @cached_property
    def is_tight(self) -> bool:
        """Whether the places that it gives can really come about, ties aside."""
        at_one_table = sum(len(lot.players) == 2 for lot in self._lots)
        return at_one_table == len(self.games) and all(least == most for least, most in self.ranges.values())

    def given(self, game: OpenGame, outcome: Outcome) -> "PointsInReach":
        ranges = dict(self.ranges)
        for number, points in zip(game.match.players, outcome.points, strict=True):
            ranges[number] = (ranges[number][0] + points, ranges[number][1] + points)
        return PointsInReach(ranges, [other for other in self.games if other is not game])

    def place(self, number: int, pick: Pick, loses_ties: bool, among: frozenset[int] | None = None) -> int:
        """A player's best or worst place, if every tie on points goes for or against them."""

        def ahead(lot: _Lot, finals: tuple[int, ...], bar: int) -> int:
            scores = zip(lot.players, finals, strict=True)
            return sum(points > bar for player, points in scores if among is None or player in among)

        def extreme_ahead(lot: _Lot, bar: int) -> int:
            return pick(ahead(lot, finals, bar) for finals in lot.finals)

        def place_with(finals: tuple[int, ...]) -> int:
            bar = finals[own_lot.players.index(number)] - loses_ties
            if (key := (bar, pick, among)) not in self._totals:
                self._totals[key] = sum(extreme_ahead(lot, bar) for lot in self._lots)
            counts_themselves = loses_ties and (among is None or number in among)
            return 1 + self._totals[key] - extreme_ahead(own_lot, bar) + ahead(own_lot, finals, bar) - counts_themselves

        own_lot = self._lot_of[number]
        return pick(map(place_with, own_lot.finals))
