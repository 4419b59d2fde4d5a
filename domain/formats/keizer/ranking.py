"""Keizer places: the score, and then the start order. Each score is explained term by term."""

from fractions import Fraction

from domain.basics.language import marked, tr, worded
from domain.basics.text import figure, in_a_row
from domain.criteria.criterion import Criterion, Scoreboard, each, outcome_against
from domain.formats.keizer.table import Earning, KeizerRules, KeizerTable, keizer_table
from domain.model.scorecard import Scorecard

_GONE = marked("withdrew, and has left the table")
_SIGNS = {Fraction(1, 2): "½", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}


def _table(field: Scoreboard) -> KeizerTable:
    if keizer_table not in field.memo:
        left = {number for number, card in field.cards.items() if field.has_left(card)}
        field.memo[keizer_table] = keizer_table(field.stage, field.cards, field.through, left)
    table: KeizerTable = field.memo[keizer_table]
    return table


def _is_listed(field: Scoreboard, card: Scorecard) -> bool:
    return card.number in _table(field).scores


def _share(share: Fraction) -> str:
    if share in _SIGNS:
        return _SIGNS[share]
    return f"{figure(float(100 * share), decimals=4)}%" if 10**6 % share.denominator == 0 else str(share)


def _occasion(field: Scoreboard, earning: Earning) -> str:
    if isinstance(earning.what, str):
        reason = worded(earning.what)
        return tr("{reason} (over the limit)", reason=reason) if earning.is_over_the_limit else reason
    name = field.short_name(earning.opponent or 0)
    if earning.amount and earning.of != earning.opponent:
        name = tr("{name} (withdrew)", name=name)
    return tr("postponed against {name}", name=name) if earning.what is None else outcome_against(earning.what, name)


def _term(field: Scoreboard, earning: Earning) -> str:
    """One term of a score, such as `R2 drew with Lind ½ × 47`."""
    what = " ".join((tr("R{round}", round=earning.round), _occasion(field, earning)))
    if earning.of is None or not earning.amount:
        return f"{what} {figure(float(earning.amount), decimals=2)}"
    value = _table(field).scored_with[earning.round][earning.of]
    return f"{what} {value}" if earning.amount == 1 else f"{what} {_share(earning.amount)} × {value}"


def _explain_score(field: Scoreboard, card: Scorecard) -> str:
    if not _is_listed(field, card):
        return worded(_GONE)
    table = _table(field)
    terms = [_term(field, earning) for earning in table.earnings[card.number]]
    if field.stage.rules(KeizerRules).own_value:
        terms.insert(0, tr("own value {value}", value=table.scored_with[0][card.number]))
    return in_a_row(terms) or tr("nothing to add")


def _explain_value(field: Scoreboard, card: Scorecard) -> str:
    if not _is_listed(field, card):
        return worded(_GONE)
    table = _table(field)
    return tr(
        "place {place}, counting down from {top}",
        place=table.order.index(card.number) + 1,
        top=table.values[table.order[0]],
    )


def _start_order(field: Scoreboard, group: list[int]) -> dict[int, float | None]:
    """Each player's place in the table, which has equal scores in start order. Leavers share the last place."""
    places = {number: -above for above, number in enumerate(_table(field).order)}
    return {number: places.get(number) for number in group}


def _explain_start(field: Scoreboard, number: int, _: list[int]) -> str:
    return tr(
        "by rating, {rating}, and then by player number, {number}",
        rating=figure(field.stage.strength(number)),
        number=number,
    )


CRITERIA = {
    "keizer-listed": each(
        marked("staying in the season"),
        "",
        lambda field, card: float(_is_listed(field, card)),
        lambda field, card: tr("in the table") if _is_listed(field, card) else worded(_GONE),
    ),
    "keizer": each(
        marked("score"),
        marked("Score"),
        lambda field, card: float(_table(field).scores.get(card.number, 0)),
        _explain_score,
    ),
    "keizer-start": Criterion(marked("start order"), "", _start_order, _explain_start),
    # It decides nothing, and is here to be shown.
    "keizer-value": each(
        marked("value"), marked("Value"), lambda field, card: _table(field).values.get(card.number), _explain_value
    ),
}
