"""Invented chess Swisses with all that a real one meets, to hold Rondel's pairer against gacrux."""

from collections.abc import Iterator
from random import Random

from domain.fide import handling
from domain.formats.dutch import DUTCH
from domain.model import notation
from domain.model.event import Stage
from domain.model.facts.base import apply
from domain.model.facts.matches import paired, result_set, seeded
from domain.model.facts.people import PersonChanged, entrant_changed
from domain.model.facts.setup import stage_changed
from domain.model.starting_order import starting_order
from domain.schedules.seating import Seats, available, seat
from domain.setup import editing
from tests.model import Model

#: A stage, the round that is due, and who is to be paired in it.
Position = tuple[Stage, int, list[int]]

FORFEITS = ("1-0f", "0-1f", "0-0f")
UNUSUAL_RESULTS = ("1-0u", "½-½u", "0-1u", "0-0p", "½-0p")


class InventedEvent:
    """The seed decides everything but the pairings, which are the caller's: `play` each of the `positions`."""

    def __init__(self, seed: int, players: int, rounds: int | None = None, plain: bool = False, edge: int = 35) -> None:
        """A `plain` event has the usual set-up, and as many mishaps as a well-run open.

        `edge` is what White is worth in rating. A large one crowds players of one colour into the same scoregroups.
        """
        self.seed, self.players, self.edge = seed, players, edge
        self.lot = lot = Random(f"{seed}/{players}")
        self.rounds = rounds or min(lot.randint(5, 11), players - 2)
        self.settings = {"first_colour": lot.choice(["white", "black"])} | ({} if plain else self._unusual_settings())
        self.draws = lot.choice([0.1, 0.2, 0.3] if plain else [0, 0.02, 0.1, 0.2, 0.3, 0.6])
        #: The chance of each kind of mishap, for a player in a round.
        self.mishaps = 0.01 if plain else lot.choice([0, 0.005, 0.02, 0.02, 0.06])
        self.has_forbidden_pairs = not plain and lot.random() < 0.3
        ratings = [{"rating": self._rating()} for _ in range(players)]
        self.model = Model("chess-swiss", ratings, seed, rounds=self.rounds, **self.settings)
        self.stage = self.model.stage

    def __repr__(self) -> str:
        return f"the event of seed {self.seed} with {self.players} players"

    def _unusual_settings(self) -> dict[str, object]:
        lot, settings = self.lot, dict[str, object]()
        if lot.random() < 0.25:
            settings["scoring"] = "3-1-0"
        if lot.random() < 0.25:
            settings["bye"] = lot.choice([0, 0.5, 1])
        if lot.random() < 0.25 and "scoring" not in settings:
            settings["baku"] = "yes"
        if lot.random() < 0.08:
            settings["games"] = 2
        return settings

    def _rating(self) -> int:
        return round(self.lot.gauss(1800, 250))

    def _happens(self, share: float = 1) -> bool:
        return self.lot.random() < self.mishaps * share

    def _apply(self, fact) -> None:
        apply(self.stage.event, fact)

    def positions(self) -> Iterator[Position]:
        """Ends early if a round is not played."""
        if self.has_forbidden_pairs:
            self._forbid_pairs()
        for round in range(1, self.rounds + 1):
            self._come_and_go(round)
            self._apply(seeded(self.stage, starting_order(self.stage)))
            numbers = [entrant.number for entrant in available(self.stage, round)]
            if len(numbers) < 2 or self.stage.paired != round - 1:
                return
            yield self.stage, round, numbers

    def _forbid_pairs(self) -> None:
        """Families and clubs of two to five."""
        numbers = list(self.stage.entrants)
        for _ in range(1 + len(numbers) // 10):
            one, *others = self.lot.sample(numbers, self.lot.randint(2, 5))
            self._apply(PersonChanged(one, {"avoid": others}))

    def _come_and_go(self, round: int) -> None:
        for entrant in available(self.stage, round):
            if self._happens():
                booked = entrant.booked | {round: self.lot.choice(["half", "half", "absent", "full"])}
                self._apply(entrant_changed(self.stage, entrant.number, booked=booked))
            elif round > 1 and self._happens(0.5):
                self._apply(entrant_changed(self.stage, entrant.number, left=round - 1))
            elif round in (2, 3, 4) and self._happens(0.5) and len(self.stage.entrants) < DUTCH.most_players:
                self.model.add(f"Late {len(self.stage.entrants)}", rating=str(self._rating()))

    def play(self, pairs: list[Seats] | None) -> None:
        if pairs is None:
            return
        round = self.stage.paired + 1
        # Now and then two players sit down with the wrong colours.
        pairs = [(black, white) if black and self._happens(0.2) else (white, black) for white, black in pairs]
        matches = seat(self.stage, round, pairs, self.stage.event.next_id)
        self._apply(paired(self.stage, matches))
        for match in matches:
            if match.second:
                self._apply(result_set(match, notation.read(self._result(match.first, match.second))))

    def _result(self, white: int, black: int) -> str:
        if self._happens(2):
            return self.lot.choice(FORFEITS)
        if "games" in self.settings:
            return ",".join(self._game(white, black)[0] for _ in range(2))
        return self.lot.choice(UNUSUAL_RESULTS) if self._happens(0.3) else self._game(white, black)

    def _game(self, white: int, black: int) -> str:
        if self.lot.random() < self.draws:
            return "½-½"
        lead = self.stage.strength(white) + self.edge - self.stage.strength(black)
        return "1-0" if self.lot.random() < 1 / (1 + 10 ** (-lead / 400)) else "0-1"


#: Scorings that the set-up allows or an imported file declares, as win, draw, loss, bye and absence.
SCORINGS = (
    (1, 0.5, 0, 1, None),
    (3, 1, 0, 3, None),
    (1, 0.5, 0, 2, None),
    (3, 2, 1, 3, 0),
    (3, 1, 0, 1.5, None),
    (1, 0.5, 0, 0.5, 0.5),
    (2, 1, 0, 2, None),
    (4, 2, 1, 2, 1),
    (1, 0, 0, 1.5, None),
    (3, 1, 0.5, 0, 1),
    (2, 1, 0, 1, 2),
)


class AdjustedEvent(InventedEvent):
    """An event under one of the `SCORINGS`, and mostly with penalties and bonuses, some before round 1."""

    def __init__(self, seed: int, players: int, rounds: int | None = None, plain: bool = False, edge: int = 35) -> None:
        super().__init__(seed, players, rounds, plain, edge)
        win, draw, loss, bye, absence = SCORINGS[seed % len(SCORINGS)]
        points = {"win": win, "gammon_win": win, "draw": draw, "loss": loss, "gammon_loss": loss, "bye": bye}
        changes = {f"scoring.{key}": value for key, value in (points | {"absence": absence}).items()}
        if win != 2 * draw or loss:
            changes["rules.baku"] = False
        if absence and self.settings.pop("games", None):
            self.model.do(editing.change_setup, {"games": "1"})
        self._apply(stage_changed(self.stage, changes))
        #: The most players who get a penalty or a bonus in one round.
        self.most_adjusted = 2 if plain else self.lot.choice([0, 1, 1, 2, 6])

    def _come_and_go(self, round: int) -> None:
        super()._come_and_go(round)
        lot, played = self.lot, self.stage.paired
        for number in lot.sample(list(self.stage.entrants), lot.randint(0, self.most_adjusted)):
            points = lot.choice(["-0.5", "-0.5", "-1", "-1", "-2", "-10", "0.5", "1", "3"])
            typed = {"points": points, "reason": "Arbiter", "round": str(lot.randint(max(0, played - 1), played))}
            self.model.do(handling.adjust, number, typed)
