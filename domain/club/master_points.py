"""Master points, as the US Backgammon Federation gave them in January 2019. A larger field is worth more."""

from math import log2, sqrt

from domain.club.records import Placing, Posting


def _factor(place: int, players: int) -> float:
    """What a place is worth beside first. Places score down to an eighth of the field, and at least the first two."""
    if place > max(2, players // 8):
        return 0
    return {1: 1, 2: 0.7}.get(place) or 1 / (place - 1)


def master_points(posting: Posting, placing: Placing) -> float:
    """The points for the matches won and for the place. Those who share places share their factors."""
    players = posting.field_size or len(posting.entrants)
    shared = range(placing.place, placing.place + placing.shared_by)
    factor = sum(_factor(place, players) for place in shared) / len(shared)
    for_wins = sum(sqrt(length) / 3 for length in placing.won_lengths)
    return posting.weight * (for_wins + 0.6 * log2(players) * factor)
