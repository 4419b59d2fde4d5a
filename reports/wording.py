"""How points, rounds and terms read in every report."""

from domain.event import Event, Match
from domain.results import LOSS, MARKS, WIN
from domain.scorecard import POINT, Encounter, encounter
from domain.setup import Setup
from domain.text import figure

UNPAIRED = {"half": "half-point bye", "full": "full-point bye"}


def is_signed(setup: Setup) -> bool:
    return min(setup.loss, setup.gammon_loss) < 0


def points(setup: Setup, units: int) -> str:
    return figure(units / POINT, is_signed(setup))


def rating(value: float | None) -> str:
    return f"{value:.0f}" if value else ""


def conventions(setup: Setup) -> str:
    """The terms that hold for every match."""
    if setup.tempos:
        return "tempo " + " · ".join(f"{tempo}: {clock}" for tempo, clock in enumerate(setup.clocks, 1))
    if setup.colours:
        return " · ".join(filter(None, (f"{setup.games} games" * (setup.games > 1), setup.clock)))
    unit = "" if setup.system == "knockout" else f"match to {setup.length}" if setup.length > 1 else "one game"
    margins = [setup.gammon_name] * setup.gammon + ["backgammon"] * (setup.gammon and setup.backgammon)
    counts = f"{' and '.join(margins)} count{'s' * (len(margins) == 1)}" if margins else f"no {setup.gammon_name}"
    return " · ".join(
        filter(None, (unit, f"{setup.minutes} min" * bool(setup.minutes), "cube" if setup.cube else "no cube", counts))
    )


def terms(match: Match) -> str:
    if match.second is None:
        return ""
    return " ".join(filter(None, (f"{match.games}×" * (match.games > 1) + match.clock, "960" * match.chess960)))


def result(event: Event, match: Match) -> str:
    """For a column between the two names."""
    setup, outcome = event.setup, match.outcome
    if outcome is None or match.result is None:
        return " ".join("·" * match.games)
    if "," in match.result:
        return " ".join(
            ("·" if not outcome.finished else "-") if game is None else MARKS[game] for game in outcome.sides[0]
        )
    if match.is_bye:
        return "bye"
    if is_signed(setup):
        both = [points(setup, encounter(setup, match, number).points) for number in match.players]
        return f"{both[0]:>4} {'f' if outcome.kind == 'forfeit' else ' '} {both[1]:<4}"
    return match.result


def round_told(event: Event, met: Encounter) -> str:
    """One round of a player's history, in a few characters."""
    score = points(event.setup, met.points)
    if met.kind in ("absent", "not entered", "withdrawn"):
        return f"{score} {met.kind}" if met.points else met.kind
    if not met.opponent:
        return f"{score} bye" if met.points else "bye"
    colour = ("w" if met.first else "b") if event.setup.colours and met.kind != "forfeit" else ""
    score = "·" if met.kind == "open" else ("lost to", "drew", "beat")[met.outcome] if event.has_bracket else score
    return f"{score}{'f' * (met.kind == 'forfeit' and not event.has_bracket)}{colour} {event.short_name(met.opponent)}"


def round_coded(event: Event, met: Encounter, row: dict[int, int]) -> str:
    """A crosstable's cell: the opponent's row, the colour and the result."""
    setup = event.setup
    if not met.opponent:
        return {"bye": "bye", "half": "H", "full": "F", "absent": "abs", "not entered": "n/e"}.get(
            met.kind, ""
        ) + " " * (not setup.colours)
    opponent, outcome = row.get(met.opponent, 0), event.matches[met.match].outcome
    colour = ("w" if met.first else "b") * setup.colours
    if met.kind == "open" or outcome is None:
        return f"{opponent}{colour}·" + " " * (not setup.colours)
    sign = "+" if met.outcome == WIN else "-" if met.outcome == LOSS else "="
    if not setup.colours:
        return f"{opponent}{sign}{'f' if met.kind == 'forfeit' else sign if outcome.margin else ' '}"
    share = figure(met.points / POINT, decimals=2).replace("0.5", "½").removeprefix("0.")
    share = share if share in ("0", "½", "1", "3") else f".{share}" if met.points < POINT else share
    return f"{opponent}{colour}{sign if met.kind == 'forfeit' else share}"


def crosstable_key(setup: Setup) -> str:
    if setup.colours:
        return "Opponent's row, colour, score. + - forfeit, H F booked bye, n/e not entered."
    margin = f"++ -- {setup.gammon_name}, " * (setup.gammon and setup.length == 1)
    return f"Opponent's row. + won, - lost, {margin}{'= drew, ' * setup.draws}f forfeit, n/e not entered."
