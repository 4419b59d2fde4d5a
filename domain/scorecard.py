"""Each player's rounds. Pairers, tie-breaks and reports all read this one view."""

from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from domain.bracket import all_matches
from domain.event import MAIN, Event, Match, Player
from domain.results import DRAW, LOSS, WIN, read
from domain.setup import Setup

#: Points are whole numbers of this unit, which holds quarters, their products and any share of up to ten games.
POINT = 5040


class Encounter(Struct, frozen=True, gc=False):
    round: int
    #: played, forfeit, open, bye, half, full, absent, not entered or withdrawn
    kind: str
    points: int = 0
    #: WIN, DRAW or LOSS
    outcome: int = LOSS
    opponent: int = 0
    #: Sat first, which in chess is White in game one.
    first: bool = False
    match: int = 0


class Scorecard(Struct, frozen=True):
    player: Player
    encounters: list[Encounter]
    points: int

    @property
    def played(self) -> list[Encounter]:
        return [encounter for encounter in self.encounters if encounter.kind == "played"]

    @property
    def met(self) -> set[int]:
        return {encounter.opponent for encounter in self.encounters if encounter.kind == "played"}

    @property
    def byes(self) -> int:
        return sum(encounter.kind == "bye" for encounter in self.encounters)


def units(points: float) -> int:
    return round(points * POINT)


@lru_cache(maxsize=4096)
def _scored(result: str | None, side: int, table: tuple[float, ...]) -> tuple[str, int, int]:
    loss, draw, win, gammon_loss, gammon_win, bye, forfeits_score = table
    outcome = read(result) if result else None
    if outcome is None or not outcome.finished:
        return "open", 0, LOSS
    if outcome.kind == "bye":
        return "bye", units(bye), WIN
    worth = (gammon_loss, draw, gammon_win) if outcome.margin else (loss, draw, win)
    games = outcome.played(side)
    points = sum(units(worth[game]) for game in games) // len(games)
    if outcome.kind == "forfeit" and not forfeits_score:
        points = 0
    return outcome.kind, points, DRAW if sum(games) == len(games) else WIN if sum(games) > len(games) else LOSS


def _table(setup: Setup) -> tuple[float, ...]:
    return setup.loss, setup.draw, setup.win, setup.gammon_loss, setup.gammon_win, setup.bye, setup.forfeits_score


def _encounter(match: Match, number: int, table: tuple[float, ...]) -> Encounter:
    first = number == match.first
    kind, points, outcome = _scored(match.result, 0 if first else 1, table)
    return Encounter(match.round, kind, points, outcome, (match.second if first else match.first) or 0, first, match.id)


def encounter(setup: Setup, match: Match, number: int) -> Encounter:
    return _encounter(match, number, _table(setup))


def _unpaired(setup: Setup, player: Player, round: int) -> Encounter:
    booked = player.booked.get(round)
    if player.left is not None and round > player.left:
        return Encounter(round, "withdrawn")
    if booked == "half":
        return Encounter(round, "half", units(setup.draw), DRAW)
    if booked == "full":
        return Encounter(round, "full", units(setup.win), WIN)
    kind = "not entered" if not 0 < player.joined <= round else "absent"
    return Encounter(round, kind, units(setup.loss) if setup.missed == "loss" else 0)


def _counts(match: Match, through: int | None) -> bool:
    """A second flight's rounds are not the event's."""
    return through is None or match.round <= through or match.flight not in ("", MAIN)


def _card(event: Event, player: Player, own: list[Encounter], through: int | None) -> Scorecard:
    """`own` are the player's matches in round order. The rounds without one are filled in."""
    setup = event.setup
    last = 0 if event.has_bracket else event.paired if through is None else through
    if len(own) < last:
        by_round = {met.round: met for met in own}
        own = [by_round.get(round) or _unpaired(setup, player, round) for round in range(1, last + 1)]
    points = sum([met.points for met in own])
    if through is None and setup.early_byes and player.booked.get(last + 1) in ("half", "full"):
        points += _unpaired(setup, player, last + 1).points
    return Scorecard(player, own, points)


def scorecard(event: Event, number: int, through: int | None = None) -> Scorecard:
    """A player's card after round `through`, or as it stands."""
    if event.has_bracket:
        matches = [match for match in all_matches(event).values() if number in (match.first, match.second)]
    else:
        matches = [match for round in sorted(event.seating) if (match := event.match_of(number, round))]
    own = [encounter(event.setup, match, number) for match in matches if _counts(match, through)]
    return _card(event, event.players[number], own, through)


def scorecards(event: Event, through: int | None = None) -> dict[int, Scorecard]:
    """Everyone's, in one pass over the matches."""
    own: dict[int, list[Encounter]] = {number: [] for number in event.players}
    table, matches = _table(event.setup), all_matches(event).values()
    for match in matches if event.has_bracket else sorted(matches, key=attrgetter("round")):
        for number in (match.first, match.second):
            if number and _counts(match, through):
                own[number].append(_encounter(match, number, table))
    return {
        number: _card(event, player, own[number], through) for number, player in event.players.items() if player.joined
    }


def colours(card: Scorecard) -> str:
    return "".join("W" if encounter.first else "B" for encounter in card.played)


def colour_due(card: Scorecard) -> tuple[str, str]:
    """The colour that FIDE's rules give a player next, and why."""
    history = colours(card)
    if not history:
        return "", "no game yet"
    lead = history.count("W") - history.count("B")
    other = "Black" if history[-1] == "W" else "White"
    fewer = "Black" if lead > 0 else "White"
    if abs(lead) > 1:
        return fewer, f"must, with {abs(lead)} fewer of it"
    if history[-2:] in ("WW", "BB"):
        return other, "must, after the same colour twice"
    return (fewer, "strongly, to even out") if lead else (other, "mildly, to alternate")
