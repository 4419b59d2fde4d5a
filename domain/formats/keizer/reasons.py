"""Why a Keizer evening is paired as it is."""

from collections.abc import Sequence
from functools import cached_property

from domain.basics.language import marked, tr
from domain.formats.keizer.pairer import neighbours, table_order, too_recent
from domain.formats.keizer.table import KeizerRules
from domain.formats.reasons import Priority, Reason, Reasons, byes, games
from domain.model.kept_apart import forbidden_pairs
from domain.model.scorecard import white_lead
from domain.schedules.seating import Seats

_EARLY = marked("With that pairing, more players would meet again too soon.")
_WIDER_GAPS = marked("With that pairing, the opponents would stand further apart in the table, taken together.")
_COLOURS = marked("With that pairing, the colours would be less even.")


def _the_bye_rule() -> Reason:
    return Reason("bye", tr("The bye goes to the lowest in the table who has not had one, or else to the lowest."))


class KeizerReasons(Reasons):
    @cached_property
    def _order(self) -> list[int]:
        """Those who have a game, in the order of the table."""
        playing = [number for number, opponent in self.opponents.items() if opponent]
        return table_order(self.stage, self.round, playing)

    def _too_recent(self, number: int) -> dict[int, int]:
        return too_recent(self.stage, self.cards[number], self.round)

    def _met_lately(self, number: int, other: int) -> list[Reason]:
        if not (round := self._too_recent(number).get(other)):
            return []
        text = tr("You met {name} in round {round}, which is too recent.", name=self.stage.name(other), round=round)
        return [Reason("met", text)]

    def why(self, number: int) -> list[Reason]:
        if (opponent := self.opponents[number]) is None:
            return [_the_bye_rule()]
        at, name = self._order.index(number), self.stage.name(opponent)
        places = tr(
            "Among those who play, you were number {own} in the table, and {name} number {theirs}.",
            own=at + 1,
            name=name,
            theirs=self._order.index(opponent) + 1,
        )
        neighbour = self._order[at - 1 if at % 2 else at + 1]
        return [
            Reason("place", places),
            Reason("rule", tr("Neighbours in the table meet, unless they have met too recently.")),
            *(self._met_lately(number, neighbour) if neighbour != opponent else []),
        ]

    def why_not(self, number: int, other: int | None) -> list[Reason]:
        if forbidden := self.forbidden(number, other):
            return [forbidden]
        if other is None or {number, other}.intersection(byes(self.pairs)):
            return [_the_bye_rule()]
        at = {player: place for place, player in enumerate(self._order)}
        cards = [self.cards[player] for player in self._order]
        instead = neighbours(self.stage, self.round, cards, forbidden_pairs(self.stage, self.round), (number, other))
        priorities = (
            self.kept_apart(),
            Priority("rematch", _EARLY, lambda pairs: sum(b in self._too_recent(a) for a, b in games(pairs))),
            Priority("rematch", _EARLY, self._earliness),
            Priority("place", _WIDER_GAPS, lambda pairs: sum((abs(at[a] - at[b]) - 1) ** 2 for a, b in games(pairs))),
            Priority("colour", _COLOURS, self._uneven_colours),
        )
        equal = Reason("equal", tr("That pairing would have been just as good, and only one could be chosen."))
        return [*self._met_lately(number, other), self.weighed(instead, priorities) or equal]

    def _earliness(self, pairs: Sequence[Seats]) -> int:
        distance = self.stage.rules(KeizerRules).rematch_distance
        rounds = filter(None, (self._too_recent(a).get(b) for a, b in games(pairs)))
        return sum((round + distance + 1 - self.round) ** 2 for round in rounds)

    def _uneven_colours(self, pairs: Sequence[Seats]) -> int:
        leads = (sorted(white_lead(self.cards[number]) for number in pair) for pair in games(pairs))
        return sum(abs(white + 1) + abs(black - 1) for white, black in leads) if self.stage.conventions.colours else 0
