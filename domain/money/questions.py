"""What the organiser is asked about a pool that does not fit its prizes."""

from collections.abc import Collection, Iterable

from domain.basics.amounts import are_different_currencies, currency_in, money
from domain.basics.change import Change, asking, noting
from domain.model.event import Event, Section
from domain.model.prize_tables import fixed_amounts, has_shares
from domain.model.setup import SectionSetup
from domain.money import dues, prizes
from domain.places.standings import standings

ALL_THE_FEES = {"pool": "100%"}


def offer_of_the_fees(before: Section, now: Section, typed: Collection[str]) -> Change:
    """Asks to make the fees the pool, if a set-up has just got shares and a fee but none. Yes means `ALL_THE_FEES`.

    The default shares alone bring no question, since many events have a fee and no prizes.
    """
    keys = {key.strip().lower() for key in typed}
    has_own_shares = now.setup.prizes != SectionSetup().prizes
    is_new = "prizes" in keys or (has_own_shares and not prizes.lacks_a_pool(before))
    if "pool" in keys or not is_new or not prizes.lacks_a_pool(now):
        return Change()
    return asking("fees as the pool", "The prizes are shares, but there is no pool. Make the fees the pool?")


def _is_used_up(section: Section, pool: int, fixed: int) -> bool:
    has_a_pool = bool(section.setup.pool or section.setup.pool_percent)
    return has_a_pool and fixed > 0 and (fixed > pool or (fixed == pool and has_shares(section)))


def _too_small(section: Section, pool: int, fixed: int, question: str) -> Change:
    currency, effects = section.event.setup.currency, []
    if fixed > pool:
        effects.append(f"the organiser adds {money(fixed - pool, currency)}")
    if has_shares(section):
        effects.append("the shares pay nothing")
    sums = f"The fixed prizes come to {money(fixed, currency)} and the pool is {money(pool, currency)}"
    return asking("pool too small", f"{sums}, so {' and '.join(effects)}. {question}", (pool, fixed))


def _planned(section: Section) -> tuple[int, int]:
    """The smallest pool, and the fixed prizes that are to come out of it."""
    return min(prizes.pools(section).values()), fixed_amounts(section)


def about_the_set_up(before: Section, now: Section) -> Change:
    """Asks if a change lets fixed prizes use up the pool. A share of the fees is not judged before anyone enters."""
    (pool, fixed), (old_pool, old_fixed) = _planned(now), _planned(before)
    is_unknown = now.setup.pool_percent and not now.entrants
    was_no_better = _is_used_up(before, old_pool, old_fixed) and old_fixed - old_pool >= fixed - pool
    if is_unknown or was_no_better or not _is_used_up(now, pool, fixed):
        return Change()
    return _too_small(now, pool, fixed, "Set it all the same?")


def unpaid_in_the_pool(closed: Section) -> Change:
    """Notes what the players still owe, if the pool is a share of the fees, since closing fixes it."""
    if not closed.setup.pool_percent:
        return Change()
    event = closed.event
    debts = [owed for number in closed.entrants if dues.fees(closed, number) and (owed := dues.owed(event, number)) > 0]
    if not debts:
        return Change()
    return noting(f"The players still owe {money(sum(debts), event.setup.currency)}. The pool counts unpaid fees too.")


def about_the_close(closed: Section) -> Change:
    """Asks if the fixed prizes that somebody has won use up a pool, and notes shares that have no pool."""
    if prizes.lacks_a_pool(closed):
        return noting("No prizes are paid, since the set-up has no prize pool. A pool of 100% would pay out the fees.")
    if not _is_used_up(closed, *_planned(closed)):
        return Change()
    won = prizes.of_pools(closed, standings(closed))
    for key, pool in prizes.pools(closed).items():
        fixed = round(sum(award.fixed for award in won if award.flight == key))
        if _is_used_up(closed, pool, fixed):
            return _too_small(closed, pool, fixed, "Close all the same?")
    return Change()


def other_currency(event: Event, amounts: Iterable[str]) -> Change:
    """Asks before an amount typed in another currency is taken as the event's, since Rondel converts nothing."""
    for text in amounts:
        if are_different_currencies(currency_in(text), event.setup.currency):
            currency = event.setup.currency
            return asking("currency", f"The event counts in {currency}. Take '{text}' as so many {currency}?")
    return Change()
