"""The tie-breaks that use the opponents' scores (articles 8, 9, 13.2 and 16)."""

from collections.abc import Callable
from fractions import Fraction
from math import floor

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import marked, tr
from domain.basics.text import figure, in_a_row
from domain.criteria.criterion import Scoreboard, Term
from domain.criteria.fide.modifiers import Modifiers
from domain.model.results import DRAW, WIN
from domain.model.scorecard import POINT, Encounter, Scorecard

Terms = Callable[[Scoreboard, Scorecard], list[Term]]
_ROUNDS_FOR_A_FURTHER_DECIMAL = (9, 27)
_BOOKED = {"half": marked("half bye"), "full": marked("full bye")}
_OWN_SCORE = marked("unplayed: own score")
_CAPPED_BY_DRAWS = marked("unplayed: at most a draw in every round")
_CAPPED_BY_OPPONENT = marked("unplayed: at most the opponent's score")


def is_voluntary(met: Encounter) -> bool:
    """Whether the player chose not to play the round: a requested bye or a forfeit loss."""
    return met.kind not in ("played", "open", "bye") and met.outcome != WIN


def counts_as_game(field: Scoreboard, met: Encounter, modifiers: Modifiers) -> bool:
    """Whether a round counts as a game. A forfeit does with pairings fixed in advance, or with the modifier /P."""
    return met.kind == "played" or (met.kind == "forfeit" and (field.predetermined or modifiers.forfeits_played))


def _adjusted(field: Scoreboard) -> dict[int, int]:
    """Scores as opponents count them: rounds skipped after a player's last appearance are draws (16.3)."""
    if "adjusted" not in field.memo:
        draw = 0 if field.predetermined else field.round_draw
        field.memo["adjusted"] = scores = {}
        for number, card in field.cards.items():
            last = max([met.round for met in card.encounters if not is_voluntary(met)], default=0)
            scores[number] = sum([met.points if met.round <= last or met.opponent else draw for met in card.encounters])
    adjusted: dict[int, int] = field.memo["adjusted"]
    return adjusted


def _before_the_last_round(field: Scoreboard) -> Scoreboard:
    """The scoreboard as if all paired games of the final round had been drawn (8.3)."""

    def drawn(card: Scorecard) -> Scorecard:
        last = card.encounters[-1]
        if not last.opponent:
            return card
        even = replace(last, kind="played", points=field.round_draw, outcome=DRAW)
        return replace(card, encounters=[*card.encounters[:-1], even], points=card.points + even.points - last.points)

    if field.through < field.stage.setup.rounds:
        return field
    if "fore" not in field.memo:
        field.memo["fore"] = field.with_cards({number: drawn(card) for number, card in field.cards.items()})
    fore: Scoreboard = field.memo["fore"]
    return fore


class _Round(Struct, frozen=True, gc=False):
    source: int | str
    #: The opponent's score, and what the round adds.
    strength: int
    worth: int
    voluntary: bool
    why: str


def _rounds(field: Scoreboard, card: Scorecard, modifiers: Modifiers, scored: list[int] | None = None) -> list[_Round]:
    """A player's rounds. An unplayed one is against a dummy on the player's own score, capped (16.4).

    With `scored`, each round's worth is multiplied by the points made in it.
    """
    adjusted, rounds = _adjusted(field), []
    for at, met in enumerate(card.encounters):
        source: int | str
        if counts_as_game(field, met, modifiers):
            source, strength, voluntary = met.rival, adjusted[met.rival], False
            why = "" if strength == field.cards[met.rival].points else marked("their missed last rounds count as draws")
        elif not field.predetermined and met.kind != "open":
            cap = adjusted[met.rival] if met.opponent else field.round_draw * field.through
            source = _BOOKED.get(met.kind, met.kind)
            strength, voluntary = min(card.points, cap), is_voluntary(met)
            capped = _CAPPED_BY_OPPONENT if met.opponent else _CAPPED_BY_DRAWS
            why = _OWN_SCORE if strength == card.points else capped
        else:
            continue
        worth = strength * scored[at] // POINT if scored else strength
        rounds.append(_Round(source, strength, worth, voluntary, why))
    return rounds


def _cut(rounds: list[_Round], modifiers: Modifiers) -> list[Term]:
    """The rounds as terms, with cuts. The weakest goes, unless a voluntarily unplayed round adds as much (16.5)."""
    kept = list(range(len(rounds)))
    for _ in range(min(modifiers.low, len(kept))):
        weakest = min(kept, key=lambda at: (rounds[at].strength, rounds[at].worth))
        skipped = [at for at in kept if rounds[at].voluntary]
        least_skipped = min(skipped, key=lambda at: (rounds[at].worth, rounds[at].strength), default=weakest)
        kept.remove(least_skipped if rounds[least_skipped].worth >= rounds[weakest].worth else weakest)
    for _ in range(min(modifiers.high, len(kept))):
        kept.remove(max(kept, key=lambda at: (rounds[at].strength, rounds[at].worth)))
    return [Term(round.source, round.worth, at not in kept, round.why) for at, round in enumerate(rounds)]


def buchholz(modifiers: Modifiers) -> Terms:
    def terms(field: Scoreboard, card: Scorecard) -> list[Term]:
        view = _before_the_last_round(modifiers.view(field)) if modifiers.fore else modifiers.view(field)
        return _cut(_rounds(view, view.cards[card.number], modifiers), modifiers)

    return terms


def sonneborn_berger(modifiers: Modifiers, made: Modifiers | None = None) -> Terms:
    """The opponent's score times the points made against them. For teams, those may be of the other kind."""

    def terms(field: Scoreboard, card: Scorecard) -> list[Term]:
        view, made_card = modifiers.view(field), (made or modifiers).view(field).cards[card.number]
        rounds = _rounds(view, view.cards[card.number], modifiers, [met.points for met in made_card.encounters])
        return [term for term in _cut(rounds, modifiers) if term.units or term.cut]

    return terms


def total(terms: list[Term]) -> int:
    return sum([term.units for term in terms if not term.cut])


def _opponents_buchholz(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> dict[int, int]:
    known = field.memo.setdefault((buchholz, modifiers), {})
    for met in card.played:
        if met.rival not in known:
            known[met.rival] = total(buchholz(modifiers)(field, field.cards[met.rival]))
    return {met.round: known[met.rival] for met in card.played}


def rounded(value: Fraction, decimals: int) -> float:
    """The value to so many decimals, with halves rounded up."""
    scale: int = 10**decimals
    return floor(value * scale + Fraction(1, 2)) / scale


def average_buchholz(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> float | None:
    """The mean Buchholz of the opponents at the board (8.2), with decimals enough for the number of rounds."""
    theirs = _opponents_buchholz(field, card, modifiers).values()
    decimals = 2 + sum(field.through >= rounds for rounds in _ROUNDS_FOR_A_FURTHER_DECIMAL)
    return rounded(Fraction(sum(theirs), POINT * len(theirs)), decimals) if theirs else None


def explain_average_buchholz(field: Scoreboard, card: Scorecard, modifiers: Modifiers) -> str:
    theirs = _opponents_buchholz(field, card, modifiers)
    shown = [f"{field.short_name(met.rival)} {figure(theirs[met.round] / POINT)}" for met in card.played]
    return tr("the mean of {values}", values=in_a_row(shown)) if shown else tr("no game played")


def koya(modifiers: Modifiers) -> Terms:
    """Points against those who scored at least half of the most possible (9.2), or the limit that is given (14.5)."""

    def terms(field: Scoreboard, card: Scorecard) -> list[Term]:
        view, games = modifiers.view(field), field.through
        size = len(view.cards)
        if group := card.entrant.group:
            size = sum(other.entrant.group == group for other in view.cards.values())
        has_a_bye_in_each_cycle = field.predetermined and size % 2 == 1 and games % size == 0
        if has_a_bye_in_each_cycle:
            games -= games // size
        games -= sum(met.kind == "annulled" for met in card.encounters)
        needed = view.round_win * games * modifiers.percent / 100 + modifiers.limit * POINT / 2
        return [
            Term(met.rival, met.points)
            for met in view.cards[card.number].encounters
            if met.opponent and met.kind != "open" and view.cards[met.rival].points >= needed
        ]

    return terms
