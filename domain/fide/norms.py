"""FIDE's title norms (B.01, article 1.4), for one player's games. Scores are in half points."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import ceil

from msgspec import Struct

from domain.basics.text import figure, listing
from domain.criteria.fide import tables
from domain.model.results import DRAW, LOSS, WIN

GAMES = 9
UNRATED = 1400
#: The highest rating that a last opponent is imagined to have.
_HIGHEST = 2900
TITLED = ("GM", "IM", "WGM", "FM", "WIM", "WFM")
#: Of two titles that one player holds, the earlier here counts for more in an opponent's norm.
BY_WORTH = ("GM", "IM", "WGM", "WIM", "FM", "WFM")
#: The fewest minutes for 60 moves, and the most rounds in a day (1.1.3).
MINUTES, ROUNDS_A_DAY = 120, 2
#: A game against someone who belongs to no federation of FIDE's does not count (1.4.2a).
OUTSIDE_FIDE = "NON"
#: Whoever plays under FIDE's flag has no federation either, but their games count.
NO_FEDERATION = ("", "FID", OUTSIDE_FIDE)
#: Only so many wins, those against the lowest rated, are tried for leaving out.
_MOST_WINS_TRIED = 8


class Norm(Struct, frozen=True):
    title: str
    performance: int
    least_average: int
    floor: int
    #: The title and those above it.
    holders: tuple[str, ...]


NORMS = (
    Norm("GM", 2600, 2380, 2200, ("GM",)),
    Norm("IM", 2450, 2230, 2050, ("GM", "IM")),
    Norm("WGM", 2400, 2180, 2000, ("GM", "IM", "WGM")),
    Norm("WIM", 2250, 2030, 1850, ("GM", "IM", "WGM", "WIM")),
)


class NormGame(Struct, frozen=True):
    """A game, with what counts about the opponent."""

    round: int
    score: int
    rating: int | None
    title: str = ""
    federation: str = ""


class Applicant(Struct, frozen=True):
    """What the rules ask about a player and their event, beyond the games."""

    federation: str = ""
    #: Why the rules on federations do not apply (1.4.3), if they do not.
    waiver: str = ""
    #: The event has nine rounds, and the player had a forfeit win or the pairing bye (1.4.1c).
    eight_will_do: bool = False
    #: With pairings fixed in advance, later rounds cannot be left out (1.4.1e).
    uses_all_rounds: bool = False
    #: The rounds that the player has still to play.
    rounds_left: int = 0
    #: The size of a double round robin, which needs six players and twice the title holders (1.4.5).
    double_among: int | None = None


class Condition(Struct, frozen=True):
    what: str
    has: str
    needs: str
    met: bool


def _ratings(games: Sequence[NormGame]) -> list[int]:
    return [game.rating or UNRATED for game in games]


def _total(norm: Norm, ratings: Sequence[int]) -> int:
    """The sum of the opponents' ratings. Only the lowest rated is raised to the floor (1.4.6)."""
    return sum(ratings) + max(0, norm.floor - min(ratings))


def average(norm: Norm, games: Sequence[NormGame]) -> int:
    """The opponents' average rating."""
    return tables.nearest(_total(norm, _ratings(games)), len(games))


def _score(games: Sequence[NormGame]) -> int:
    return sum([game.score for game in games])


def performance(norm: Norm, games: Sequence[NormGame]) -> int:
    return average(norm, games) + tables.difference_for(tables.percent(_score(games), len(games)))


def _with_a_title(games: Sequence[NormGame], titles: Sequence[str]) -> int:
    return sum([game.title in titles for game in games])


def _titled_needed(size: int) -> int:
    return ceil(size / 2)


def _holders_needed(size: int) -> int:
    return max(3, ceil(size / 3))


def _at_least(what: str, has: int, needs: int) -> Condition:
    return Condition(what, str(has), f"{needs} or more", has >= needs)


def _federations(games: Sequence[NormGame], applicant: Applicant) -> list[Condition]:
    if applicant.waiver:
        return [Condition("Federations", "waived", applicant.waiver, True)]
    met = Counter(game.federation for game in games if game.federation not in NO_FEDERATION)
    home, most = met.pop(applicant.federation, 0), max(met.values(), default=0)
    required = [
        _at_least("Foreign federations", len(met), 2),
        Condition("From their own", str(home), f"at most {len(games) * 3 // 5}", home <= len(games) * 3 // 5),
        Condition("From any other one", str(most), f"at most {len(games) * 2 // 3}", most <= len(games) * 2 // 3),
    ]
    if unknown := sum(not federation for federation in (applicant.federation, *(game.federation for game in games))):
        required.append(Condition("Federations not entered", str(unknown), "none", False))
    return required


def conditions(norm: Norm, games: Sequence[NormGame], applicant: Applicant) -> list[Condition]:
    size, score = len(games), _score(games)
    holders = _holders_needed(size)
    if applicant.double_among:
        # Half as many players as otherwise, rounded up, each of whom is met twice.
        holders = 2 * ceil(holders / 2)
    required = [
        _at_least("Games", size, GAMES - 1 if applicant.eight_will_do else GAMES),
        Condition("Score", f"{figure(score / WIN)} of {size}", "35% or more", 100 * score >= 35 * WIN * size),
        _at_least("Average opponent", average(norm, games), norm.least_average),
        _at_least("Performance", performance(norm, games), norm.performance),
        _at_least("Titled opponents", _with_a_title(games, TITLED), _titled_needed(size)),
        _at_least(f"Of them {listing(norm.holders, 'or')}", _with_a_title(games, norm.holders), holders),
        *_federations(games, applicant),
    ]
    if applicant.double_among:
        required.append(_at_least("Players", applicant.double_among, 6))
    if applicant.uses_all_rounds and applicant.rounds_left:
        required.append(Condition("Rounds still to play", str(applicant.rounds_left), "none", False))
    return required


def _ends_a_round(games: Sequence[NormGame], end: int) -> bool:
    return end == len(games) or games[end].round != games[end - 1].round


def _least_total(norm: Norm, size: int, score: int) -> int:
    """The least sum of the opponents' ratings with which this score in `size` games reaches both rating limits."""
    least_average = max(norm.least_average, norm.performance - tables.difference_for(tables.percent(score, size)))
    # An average is rounded to the nearest.
    return least_average * size - size // 2


def _shortfalls(norm: Norm, games: Sequence[NormGame], wins: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Each number of wins that might be left out, and by how much the opponents' ratings then fall short at best.

    `wins` has the ratings of the wins that may go. At best the lowest rated go, and no title holder does.
    """
    ratings, score, wins = _ratings(games), _score(games), sorted(wins)
    titled, holders = _with_a_title(games, TITLED), _with_a_title(games, norm.holders)
    for left_out in range(min(max(0, len(games) - GAMES), len(wins)) + 1):
        if left_out:
            ratings.remove(wins[left_out - 1])
        size = len(ratings)
        if titled >= _titled_needed(size) and holders >= _holders_needed(size):
            yield left_out, _least_total(norm, size, score - WIN * left_out) - _total(norm, ratings)


def _beaten(games: Sequence[NormGame]) -> list[int]:
    return [game.rating or UNRATED for game in games if game.score == WIN]


def _without_some_wins(norm: Norm, games: Sequence[NormGame]) -> Iterator[Sequence[NormGame]]:
    """The games with none of their wins left out, then one, and so on, passing over the numbers that cannot do."""
    for size, shortfall in _shortfalls(norm, games, _beaten(games)):
        if shortfall <= 0:
            wins = [at for at, game in enumerate(games) if game.score == WIN]
            wins.sort(key=lambda at: games[at].rating or 0)
            for left_out in combinations(wins[:_MOST_WINS_TRIED], size):
                yield [game for at, game in enumerate(games) if at not in left_out]


def _selections(norm: Norm, games: Sequence[NormGame], applicant: Applicant) -> Iterator[Sequence[NormGame]]:
    """The sets of games to try for a norm: all, then without some wins or the last rounds (1.4.1e and f)."""
    yield games
    round_ends = [end for end in range(len(games), GAMES - 1, -1) if _ends_a_round(games, end)]
    for end in round_ends[:1] if applicant.uses_all_rounds else round_ends:
        yield from _without_some_wins(norm, games[:end])


def _is_made(norm: Norm, games: Sequence[NormGame], applicant: Applicant) -> bool:
    is_strong_enough = _total(norm, _ratings(games)) >= _least_total(norm, len(games), _score(games))
    return is_strong_enough and all(condition.met for condition in conditions(norm, games, applicant))


def achieved(norm: Norm, games: Sequence[NormGame], applicant: Applicant) -> Sequence[NormGame] | None:
    """The games that make the norm, if any do."""
    for chosen in _selections(norm, games, applicant) if games else ():
        if _is_made(norm, chosen, applicant):
            return chosen
    return None


def achieved_with_a_forfeit(
    norm: Norm, games: Sequence[NormGame], as_lost: NormGame, applicant: Applicant
) -> Sequence[NormGame] | None:
    """The games that make the norm if a last-round forfeit win is the ninth of them, as a loss (1.4.2c)."""
    for chosen in _selections(norm, [*games, as_lost], applicant):
        if len(chosen) == GAMES and chosen[-1] is as_lost and _is_made(norm, chosen, applicant):
            return chosen
    return None


def least_score(norm: Norm, games: Sequence[NormGame], last: NormGame, applicant: Applicant) -> int | None:
    """The least score in one more game, against a known opponent, that makes the norm. None if no score does."""
    for score in (LOSS, DRAW, WIN):
        if achieved(norm, [*games, NormGame(last.round, score, last.rating, last.title, last.federation)], applicant):
            return score
    return None


def least_opponent(norm: Norm, games: Sequence[NormGame], score: int, applicant: Applicant) -> int | None:
    """The lowest rating with which one more game makes the norm, if the opponent's title and federation suit."""

    def with_one_more(rating: int) -> list[NormGame]:
        return [*games, NormGame(games[-1].round + 1, score, rating, "GM", "any")]

    if achieved(norm, with_one_more(UNRATED), applicant):
        return UNRATED

    def will_do(rating: int) -> bool:
        # Whatever stops short of the new game has just been tried.
        all_games = with_one_more(rating)
        return any(_is_made(norm, chosen, applicant) for chosen in _without_some_wins(norm, all_games))

    # A rating point less takes at most one from the total, so the best case says where to begin.
    shortfalls = [shortfall for _, shortfall in _shortfalls(norm, with_one_more(_HIGHEST), _beaten(games))]
    ratings = range(max(UNRATED, _HIGHEST + min(shortfalls, default=1)), _HIGHEST + 1)
    if ratings and will_do(ratings[0]):
        return ratings[0]
    if ratings and will_do(_HIGHEST):
        return ratings[bisect_left(ratings, True, key=will_do)]
    return None
