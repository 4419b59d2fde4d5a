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
    #: Each is enough by itself, and an empty one asks for nothing more. There may be others.
    ways: list[Way]


def _verdict(outcome: Outcome) -> int:
    return {0: WIN, 1: LOSS, None: DRAW}[outcome.result.winner]


def _played(game: OpenGame, verdict: int | None = None) -> list[Outcome]:
    return [one for one in game.outcomes if one.result.kind == "played" and verdict in (None, _verdict(one))]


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


def _by_tie_breaks(chances: Chances, number: int, own: OpenGame | None, verdict: int | None) -> list[Way]:
    others, best = [game for game in chances.games if game is not own], chances.places[number].best

    def is_enough(verdicts: _Verdicts) -> bool:
        rest = iter(verdicts)
        choices = [_played(game, verdict if game is own else next(rest)) for game in chances.games]
        endings = chances.each_ending([[outcome.result for outcome in outcomes] for outcomes in choices])
        return all(chances.ranks_after(ending)[number] <= best for ending in endings)

    return _ways(others, set(filter(is_enough, product(*map(_verdicts, others)))))


def _by_points(chances: Chances, number: int, own: OpenGame | None, verdict: int | None) -> list[Way]:
    ranges, best = chances.points.ranges, chances.places[number].best
    side = own.match.players.index(number) if own else 0
    mine = min(_played(own, verdict), key=lambda outcome: outcome.points[side]) if own else None
    bar = ranges[number][0] + (mine.points[side] if mine else 0)

    def not_behind(game: OpenGame, verdict: int | None) -> int:
        """The most of a game's players who can end level with this player, or ahead."""
        sides = [(at, ranges[one][1]) for at, one in enumerate(game.match.players) if one != number]
        return max(sum(had + one.points[at] >= bar for at, had in sides) for one in _played(game, verdict))

    playing = {one for game in chances.games for one in game.match.players}
    ahead = sum(most >= bar for one, (_, most) in ranges.items() if one != number and one not in playing)
    ahead += not_behind(own, verdict) if own else 0
    that_matter, counts = [], []
    for game in (game for game in chances.games if game is not own):
        by_verdict = {one: not_behind(game, one) for one in _verdicts(game)}
        if len(set(by_verdict.values())) == 1:
            ahead += by_verdict[WIN]
        else:
            that_matter.append(game)
            counts.append(by_verdict)
        if len(that_matter) > _MOST_OTHER_GAMES:
            return []
    enough = {
        verdicts
        for verdicts in product(*counts)
        if ahead + sum(count[one] for count, one in zip(counts, verdicts, strict=True)) < best
    }
    return _ways(that_matter, enough)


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
        (own,) = own_games
        is_first = own.match.first == number
        found = [Need(one if is_first else WIN - one, ways_for(chances, number, own, one)) for one in _verdicts(own)]
    return sorted((need for need in found if need.ways), key=lambda need: -(need.own or 0))
