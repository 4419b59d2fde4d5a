"""The progressive consolation: the later a player loses in the main draw, the later they enter."""

from collections.abc import Sequence
from itertools import groupby
from random import Random

from domain.model.bracket import flight_matches
from domain.model.event import Stage
from domain.model.match import Feed, Match, Seat
from domain.schedules.bracket import flights
from domain.schedules.bracket.tree import add_round, spread_out


def layout(groups: Sequence[int], field: int) -> list[tuple[int, list[int]]]:
    """For each round from the first: its lines, and how many of each group of losers enter there.

    The layout is worked out from the final backwards.
    """
    left, lines, rounds = list(groups), 2, []
    lines_for_the_last_losers = 4 if field <= 17 else 8
    while sum(left) > 2 * lines:
        entering = [0] * len(left)
        latest = max(index for index, size in enumerate(left) if size)
        least = lines_for_the_last_losers if left == list(groups) else 0
        if lines >= max(2 * left[latest], least):
            entering[latest], left[latest] = left[latest], 0
        rounds.append((lines, entering))
        lines = 2 * (lines - sum(entering))
    entering, room = [0] * len(left), 2 * lines - sum(left)
    for index in reversed(range(len(left))):
        entering[index] = min(left[index], room - sum(entering))
        left[index] -= entering[index]
    rounds.append((lines, entering))
    if sum(left):
        rounds.append((sum(left), left))
    return rounds[::-1]


def feeders(stage: Stage) -> list[Match]:
    """The main draw's matches whose losers drop: those before the final, short of the money."""
    real = (match for match in flight_matches(stage)[:-1] if None not in match.seats)
    return [match for match in real if match.id not in flights.for_money(stage)]


def consolation(flight: Stage) -> list[Match]:
    """The consolation's matches. There are none if fewer than two of the main draw's losers drop."""
    main, real = flight_matches(flight.lead), feeders(flight.lead)
    groups = [[match.id for match in same] for _, same in groupby(real, lambda match: match.round)]
    if len(real) < 2:
        return []
    plan = layout([len(group) for group in groups], 1 + sum(None not in match.seats for match in main))
    leads_to = {
        seat.match: match.id
        for match in main
        for seat in match.seats
        if isinstance(seat, Feed) and seat.take == "winner"
    }

    def later(id: int) -> set[int]:
        return {leads_to[id]} | later(leads_to[id]) if id in leads_to else set()

    ahead = {match.id: later(match.id) for match in real}
    # A fixed lot keeps the layout a function of the main draw. Most tries succeed within a few.
    lot, best = Random(len(real)), None
    for attempt in range(1000):
        matches = _lay(flight, plan, [lot.sample(group, len(group)) for group in groups])
        risk = _rematch_risk(matches, ahead)
        if best is None or risk < best[0]:
            best = (risk, matches)
        among_newcomers, with_winners = best[0]
        has_tried_enough = attempt >= 2000 // len(real)
        if not among_newcomers and (not with_winners or has_tried_enough):
            break
    assert best is not None
    return best[1]


def _lay(flight: Stage, plan: list[tuple[int, list[int]]], groups: list[list[int]]) -> list[Match]:
    matches: list[Match] = []
    winners: list[Seat] = []
    for lines, entering in plan:
        sizes = zip(groups, entering, strict=True)
        new: list[Seat] = [Feed("loser", group.pop()) for group, size in sizes for _ in range(size)]
        # Newcomers meet winners where they can, and the latest meet the earliest where they cannot.
        pool = winners + new
        pairs = [(pool[index], pool[lines - 1 - index]) for index in range(lines // 2)]
        winners = add_round(flight, matches, [seat for index in spread_out(len(pairs)) for seat in pairs[index]])
    return matches


def _rematch_risk(matches: list[Match], ahead: dict[int, set[int]]) -> tuple[int, int]:
    """How many matches could be rematches: between two newcomers, and between a newcomer and a winner.

    Two losers can have met only if the earlier one's match leads to the later one's.
    """
    sources: dict[int, set[int]] = {}
    among_newcomers = with_winners = 0
    for match in matches:
        feeds = [seat for seat in match.seats if isinstance(seat, Feed)]
        one, other = ({feed.match} if feed.take == "loser" else sources[feed.match] for feed in feeds)
        sources[match.id] = one | other
        newcomers = sum(feed.take == "loser" for feed in feeds)
        if newcomers and (any(ahead[id] & other for id in one) or any(ahead[id] & one for id in other)):
            among_newcomers += newcomers == 2
            with_winners += newcomers == 1
    return among_newcomers, with_winners
