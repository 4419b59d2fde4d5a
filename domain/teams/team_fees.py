"""A team pays as one, though an entry list has a line for each of its players."""

from collections.abc import Mapping, Sequence

from domain.basics.amounts import money
from domain.basics.change import Change, asking
from domain.basics.text import listing
from domain.entries.entries import Details
from domain.model.event import Section
from domain.model.facts.base import Fact, after
from domain.model.facts.people import entrant_changed
from domain.money import dues, side_pools


def _is_repeated(amounts: Sequence[int]) -> bool:
    return len(amounts) > 1 and len(set(amounts)) == 1 and amounts[0] > 0


def _total(amounts: Sequence[int], price: int) -> int:
    """The lines add up, unless each repeats the team's whole price."""
    return price if _is_repeated(amounts) and amounts[0] == price else sum(amounts)


def _paid(rows: Sequence[Details], price: int) -> int | bool | None:
    """True stands for all that is due. Where only some lines say yes, each pays its own fee or an equal share."""
    told = [row for row in rows if row.get("paid") is not None]
    if not told:
        return None
    if all(row["paid"] is True for row in told):
        return True
    amounts = [(row.get("fee") or price // len(rows)) if row["paid"] is True else row["paid"] for row in told]
    return _total(amounts, price)


def from_list(section: Section, teams: Mapping[int, Sequence[Details]], paid: dict[int, list[int | bool]]) -> Change:
    """Sets the teams' own fees and side pools. What each has paid is added to `paid`."""
    facts: list[Fact] = []
    in_doubt = []
    for number, rows in teams.items():
        fees = [row["fee"] for row in rows if row.get("fee") is not None]
        fee = _total(fees, section.setup.fee)
        if fees and fee != section.entrants[number].fee:
            facts.append(entrant_changed(section.main, number, fee=fee))
            if _is_repeated(fees) and fee != fees[0]:
                in_doubt.append(f"{money(fee)} for {section.name(number)}")
    trial = after(section, facts)
    for number, rows in teams.items():
        if (amount := _paid(rows, dues.price(trial, number))) is not None:
            paid[number].append(amount)
    change = Change(facts=facts)
    if in_doubt:
        change += asking(
            "fees added up",
            f"The fees on a team's lines add up to {listing(in_doubt, most=3)}. Is each a player's own share?",
        )
    staked = {number: [one for row in rows for one in row.get("side_pools") or ()] for number, rows in teams.items()}
    return change + side_pools.from_list(trial, staked)
