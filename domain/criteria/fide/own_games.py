"""The tie-breaks that use only a player's own record (article 7)."""

from itertools import accumulate

from domain.basics.language import tr
from domain.criteria.criterion import Scoreboard, Term
from domain.criteria.fide.modifiers import Modifiers
from domain.criteria.fide.opposition import Terms, is_voluntary
from domain.model.results import WIN
from domain.model.scorecard import POINT, Encounter, Scorecard, games_in_a_round
from domain.model.starting_order import starting_order


def games(field: Scoreboard, met: Encounter) -> list[tuple[int, bool]]:
    """The outcome of each game that scored in a played round, and whether it was with White."""
    result = met.match.result if met.match and games_in_a_round(field.stage) > 1 else None
    if result is None:
        return [(met.outcome, met.first)]
    outcomes = enumerate(result.sides[0 if met.first else 1])
    return [(game, met.first == (at % 2 == 0)) for at, game in outcomes if game is not None]


def wins(field: Scoreboard, card: Scorecard) -> list[Term]:
    """Games that gave as much as a win, played or not (7.1)."""
    in_a_round, view = games_in_a_round(field.stage), field.on("MP")

    def won(met: Encounter) -> int:
        if in_a_round > 1 and met.kind == "played":
            return sum(outcome == WIN for outcome, _ in games(field, met))
        return in_a_round if met.points == view.round_win else 0

    rounds = view.cards[card.number].encounters
    return [Term(met.opponent or "bye", number * POINT) for met in rounds if (number := won(met))]


def at_the_board(won: bool = False, with_black: bool = False) -> Terms:
    """Games won (7.2), played with Black (7.3), or won with Black (7.4)."""

    def terms(field: Scoreboard, card: Scorecard) -> list[Term]:
        return [
            Term(met.rival, POINT)
            for met in card.played
            for outcome, had_white in games(field, met)
            if (outcome == WIN or not won) and not (with_black and had_white)
        ]

    return terms


def progressive(modifiers: Modifiers) -> Terms:
    """The sum of the scores after each round (7.5). A cut leaves out the first rounds."""

    def terms(field: Scoreboard, card: Scorecard) -> list[Term]:
        totals = accumulate(met.points for met in modifiers.view(field).cards[card.number].encounters)
        return [
            Term(tr("R{round}", round=round), total, round <= modifiers.low) for round, total in enumerate(totals, 1)
        ]

    return terms


def elected_to_play(field: Scoreboard, card: Scorecard) -> list[Term]:
    """All rounds but half-point byes, zero-point byes and forfeit losses (7.6). A round robin's bye does not count."""
    rounds = (met for met in card.encounters if met.kind != "open" and not (met.kind == "bye" and field.predetermined))
    return [Term(tr("R{round}", round=met.round), POINT) for met in rounds if not is_voluntary(met)]


def standard_points(field: Scoreboard, card: Scorecard) -> list[Term]:
    """1 for a round that gave more than a draw does, and ½ for as much (7.7)."""

    def worth(met: Encounter) -> int:
        if met.points == field.round_draw:
            return POINT // 2
        return POINT if met.points > field.round_draw else 0

    return [Term(tr("R{round}", round=met.round), worth(met)) for met in card.encounters if met.kind != "open"]


def pairing_number(field: Scoreboard, card: Scorecard) -> int:
    """The place in the starting order (7.8)."""
    if "starting ranks" not in field.memo:
        stage = field.stage
        # In chess, those who are not yet seeded have the ranks that the rating report gives them.
        seeded = starting_order(stage) if stage.is_first and stage.conventions.colours else stage.seeding
        order = dict.fromkeys([*seeded, *sorted(field.cards)])
        field.memo["starting ranks"] = {number: at for at, number in enumerate(order, 1)}
    place: int = field.memo["starting ranks"][card.number]
    return place
