"""What a player needs in the last games to get their best place. It counts on the games being played."""

from collections.abc import Sequence
from itertools import product
from math import prod

from msgspec import Struct

from domain.model.match import Match
from domain.model.results import DRAW, LOSS, WIN
from domain.places.chances import Chances
from domain.places.endings import OpenGame, Outcome

#: With no more endings than this, tie-breaks are worked out. Otherwise only points are counted.
_MOST_TO_RANK = 243
_MOST_OTHER_GAMES = 4
_MOST_WAYS = 2

#: For each of some games, WIN, DRAW or LOSS for its first player.
_Verdicts = tuple[int, ...]
#: The games that matter, each with the verdicts for its first player that will do.
Way = list[tuple[Match, set[int]]]


class Need(Struct, frozen=True):
    #: The player's own WIN, DRAW or LOSS. None if they have no game left.
    own: int | None
    #: Each way is enough by itself, and an empty way needs no other result. The list may not be complete.
    ways: list[Way]


def _verdict(outcome: Outcome) -> int:
    return {0: WIN, 1: LOSS, None: DRAW}[outcome.result.winner]


def _played(game: OpenGame, verdict: int | None = None) -> list[Outcome]:
    return [
        outcome for outcome in game.outcomes if outcome.result.kind == "played" and verdict in (None, _verdict(outcome))
    ]


def _verdicts(game: OpenGame) -> list[int]:
    return sorted({_verdict(outcome) for outcome in _played(game)}, reverse=True)


def _ways(games: Sequence[OpenGame], enough: set[_Verdicts]) -> list[Way]:
    """The widest conditions, game by game, under which all verdicts are among those that are `enough`."""

    def widened(start: _Verdicts) -> list[set[int]]:
        allowed = [{verdict} for verdict in start]
        for at, game in enumerate(games):
            for verdict in _verdicts(game):
                if enough.issuperset(product(*allowed[:at], [verdict], *allowed[at + 1 :])):
                    allowed[at].add(verdict)
        return allowed

    ways, untold = list[Way](), set(enough)
    while untold and len(ways) < _MOST_WAYS:
        widest = max(map(widened, sorted(untold, reverse=True)), key=lambda allowed: prod(map(len, allowed)))
        untold -= set(product(*widest))
        each = zip(games, widest, strict=True)
        ways.append([(game.match, allowed) for game, allowed in each if len(allowed) < len(_verdicts(game))])
    return ways


def _by_tie_breaks(chances: Chances, number: int, own_game: OpenGame | None, verdict: int | None) -> list[Way]:
    others, best = [game for game in chances.games if game is not own_game], chances.places[number].best

    def is_enough(verdicts: _Verdicts) -> bool:
        rest = iter(verdicts)
        choices = [_played(game, verdict if game is own_game else next(rest)) for game in chances.games]
        endings = chances.each_ending([[outcome.result for outcome in outcomes] for outcomes in choices])
        return all(chances.ranks_after(ending)[number] <= best for ending in endings)

    return _ways(others, set(filter(is_enough, product(*map(_verdicts, others)))))


def _by_points(chances: Chances, number: int, own_game: OpenGame | None, verdict: int | None) -> list[Way]:
    """The ways to a player's best place that need no tie-break, given the verdict of their own game."""
    ranges, best = chances.points.ranges, chances.places[number].best
    bar = ranges[number][0]
    if own_game:
        side = own_game.match.players.index(number)
        bar += min(outcome.points[side] for outcome in _played(own_game, verdict))

    def not_behind(game: OpenGame, verdict: int | None) -> int:
        """The most of a game's players who can end level with this player, or ahead."""
        sides = [(at, ranges[rival][1]) for at, rival in enumerate(game.match.players) if rival != number]
        return max(sum(had + outcome.points[at] >= bar for at, had in sides) for outcome in _played(game, verdict))

    playing = {player for game in chances.games for player in game.match.players}
    ahead = sum(most >= bar for rival, (_, most) in ranges.items() if rival != number and rival not in playing)
    ahead += not_behind(own_game, verdict) if own_game else 0
    that_matter, counts = [], []
    for game in (game for game in chances.games if game is not own_game):
        by_verdict = {verdict: not_behind(game, verdict) for verdict in _verdicts(game)}
        if len(set(by_verdict.values())) == 1:
            ahead += by_verdict[WIN]
        else:
            that_matter.append(game)
            counts.append(by_verdict)
        if len(that_matter) > _MOST_OTHER_GAMES:
            return []

    def is_enough(verdicts: _Verdicts) -> bool:
        return ahead + sum(count[verdict] for count, verdict in zip(counts, verdicts, strict=True)) < best

    return _ways(that_matter, set(filter(is_enough, product(*counts))))


def needs(chances: Chances, number: int) -> list[Need]:
    """For each result of a player's last game, what is enough for their best place, where that is short to tell."""
    own_games = [game for game in chances.games if number in game.match.players]
    places = chances.places[number]
    if not chances.can_list_endings or len(own_games) > 1 or places.best == places.worst:
        return []
    endings = prod(len(_played(game)) for game in chances.games)
    is_few = endings <= _MOST_TO_RANK and endings * len(chances.places) <= 12 * _MOST_TO_RANK
    if not (is_few or chances.points.is_tight):
        return []
    ways_for = _by_tie_breaks if is_few else _by_points
    if not own_games:
        found = [Need(None, ways_for(chances, number, None, None))]
    else:
        (game,), found = own_games, []
        for verdict in _verdicts(game):
            own_result = verdict if game.match.first == number else WIN - verdict
            found.append(Need(own_result, ways_for(chances, number, game, verdict)))
    return sorted((need for need in found if need.ways), key=lambda need: -(need.own or 0))
