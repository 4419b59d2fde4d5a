"""gacrux's team pairer, with quicker ways to read and to match. The rules, and so the weights, are all gacrux's."""

from typing import Any

from gacrux.pairingfideteam import pairing_fideteam
from gacrux.trf2json import trf2json

from domain.matching.assignment import cheapest_if_mutual
from domain.matching.cheapest import Pair, cheapest_matching

#: gacrux's record of a game, of a team, or of two teams that may meet.
_Record = dict[str, Any]


def _teams(edge: _Record) -> Pair:
    return edge["ca"], edge["cb"]


class QuickReader(trf2json):  # type: ignore[misc]
    """Both players' lines name a game. To merge the two, gacrux searches all games; this reader has an index."""

    def __init__(self) -> None:
        super().__init__()
        #: By round and White, the one game that has been read, or none.
        self._games: dict[tuple[int, int], list[_Record]] = {}
        self._is_in_a_players_line = False

    def parse_trf_game(self, *arguments: Any) -> Any:
        self._is_in_a_players_line = True
        try:
            return super().parse_trf_game(*arguments)
        finally:
            self._is_in_a_players_line = False

    def append_result(self, results: list[_Record], result: _Record) -> Any:
        if not self._is_in_a_players_line:
            return super().append_result(results, result)
        known = self._games.setdefault((result["round"], result["white"]["cid"]), [])
        if not known:
            results.append(result)
        return super().append_result(known, result)


class QuickTeamPairer(pairing_fideteam):  # type: ignore[misc]
    def weighted_match(self, nodes: list[_Record], edges: list[_Record]) -> int:
        """How many of the teams must stay unpaired."""
        return len(nodes) - 2 * len(cheapest_matching(dict.fromkeys(map(_teams, edges), 0)))

    def pair_teams(self, scorelevel: int, nodes: list[_Record], edges: list[_Record]) -> Any:
        """A bracket's pairs. Where the cheapest are found beforehand, gacrux is left only those to choose from.

        Its weights spell out the order of article 3.6, so no two pairings of a bracket cost the same.
        """
        self.crosstable.update_bracket(scorelevel, nodes, edges)
        edge_of = {_teams(edge): edge for edge in edges}
        weights = {teams: edge["weight"] for teams, edge in edge_of.items()}
        if pairs := cheapest_if_mutual([node["cid"] for node in nodes], weights):
            edges = [edge_of[teams] for teams in pairs]
        return super().pair_teams(scorelevel, nodes, edges)
