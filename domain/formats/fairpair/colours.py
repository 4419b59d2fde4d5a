"""Colours for a schedule that is already fixed."""

from collections.abc import Sequence

from domain.model.match import Match


def balanced(matches: Sequence[Match]) -> list[Match]:
    """The matches, in round order, turned so that every player alternates within each two of theirs.

    Link each player's first match to their second, their third to their fourth, and so on. The links form
    chains, and one walk along each chain satisfies them all. Only matches of an odd number of games move
    a player's balance, so they are linked among themselves.
    """
    link: dict[tuple[int, int], int] = {}
    pending: dict[tuple[int, int], int] = {}
    for index, match in enumerate(matches):
        if match.is_bye:
            continue
        for player in match.players:
            earlier = pending.pop((player, match.terms.games % 2), None)
            if earlier is None:
                pending[player, match.terms.games % 2] = index
            else:
                link[earlier, player], link[index, player] = index, earlier
    white: dict[int, int | None] = {}
    for start, match in enumerate(matches):
        walk = [(start, match.players[start % len(match.players)])]
        while walk:
            index, player = walk.pop()
            if index not in white:
                white[index], black = player, matches[index].opponent(player)
                if (index, player) in link:
                    walk.append((link[index, player], matches[link[index, player]].opponent(player) or 0))
                if black and (index, black) in link:
                    walk.append((link[index, black], black))
    return [match if white[index] == match.first else match.swapped() for index, match in enumerate(matches)]


def to_swap(matches: Sequence[Match], new: set[int]) -> set[int]:
    """Ids of unplayed matches to turn so that balances are within one again, if they can be. New ones go first."""
    odd = {match.id: match for match in matches if match.second and match.terms.games % 2}
    lead: dict[int, int] = {}
    turnable: dict[int, list[int]] = {}
    for match in odd.values():
        for player, sign in zip(match.players, (1, -1), strict=True):
            lead[player] = lead.get(player, 0) + sign
            if not match.begun:
                turnable.setdefault(player, []).append(match.id)
    turned: set[int] = set()

    def shed(start: int, only_new: bool) -> bool:
        """Passes one surplus colour along a chain of matches to someone who is short of it."""
        sign = 1 if lead[start] > 0 else -1
        paths, queue = {start: list[int]()}, [start]
        for player in queue:
            if lead[player] * sign < 0 or (lead[player] == 0 and abs(lead[start]) > 2):
                for id in paths[player]:
                    odd[id] = odd[id].swapped()
                turned.symmetric_difference_update(paths[player])
                lead[start] -= 2 * sign
                lead[player] += 2 * sign
                return True
            for id in turnable.get(player, ()):
                white, black = odd[id].players
                giver, taker = (white, black) if sign > 0 else (black, white)
                if giver == player and taker not in paths and (id in new or not only_new):
                    paths[taker] = [*paths[player], id]
                    queue.append(taker)
        return False

    for only_new in (True, False):
        while any(abs(lead[player]) > 1 and shed(player, only_new) for player in lead):
            pass
    return turned
