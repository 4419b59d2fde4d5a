"""Side pools, and who is in them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from domain.basics.amounts import money
from domain.basics.change import Change, asking, noting
from domain.basics.fields import read_fields
from domain.basics.refusal import Refusal
from domain.basics.text import count, fold, listing
from domain.model import prize_tables
from domain.model.bracket import section_matches
from domain.model.cash import SidePool
from domain.model.event import Section
from domain.model.facts.base import Fact, after
from domain.model.facts.people import entrant_changed
from domain.model.facts.setup import SectionChanged
from domain.model.progress import require_open
from domain.model.record import stored
from domain.money.dues import in_side_pool
from domain.money.questions import other_currency
from domain.settings.money import SIDE_POOL_FIELDS

#: The name of a side pool that an entry list has made.
USUAL_NAME = "Side pool"
_MOST = 20


def named(section: Section, name: str) -> SidePool | None:
    return next((pool for pool in section.setup.side_pools if fold(pool.name) == fold(name.strip())), None)


def find(section: Section, name: str) -> SidePool:
    if pool := named(section, name):
        return pool
    others = listing((pool.name for pool in section.setup.side_pools), "or")
    if not others:
        raise Refusal(f"The {section.noun} has no side pool.")
    raise Refusal(f"There is no side pool '{name[:40]}'; choose {others}.")


def _with(section: Section, pools: Sequence[SidePool]) -> list[Fact]:
    in_order = sorted(pools, key=lambda pool: pool.number)
    facts: list[Fact] = [SectionChanged(section.number, stored({"side_pools": in_order}))]
    prize_tables.check(after(section, facts))
    return facts


def change(section: Section, name: str, typed: Mapping[str, str]) -> Change:
    return _saved(section, find(section, name), typed)


def _saved(section: Section, old: SidePool, typed: Mapping[str, str]) -> Change:
    pool = replace(old, **read_fields(SIDE_POOL_FIELDS, typed))
    others = [other for other in section.setup.side_pools if other.number != pool.number]
    names_in_use = ["overall", *(other.name for other in others), *prize_tables.tables(section)]
    if fold(pool.name) in map(fold, names_in_use):
        raise Refusal(f"There is a side pool or a prize table {pool.name} already.")
    text = f"{pool.name}: a stake of {money(pool.stake, section.event.setup.currency)}, paying {pool.prizes}."
    done = Change(text, _with(section, [*others, pool])) + other_currency(section.event, [typed.get("stake", "")])
    if section.closing and old.stake not in (0, pool.stake):
        question = f"The {section.noun} is closed, and a new stake changes the prizes of {pool.name}. Change it?"
        done += asking("closed side pool", question)
    return done


def add(section: Section, typed: Mapping[str, str]) -> Change:
    """Adds a side pool. If an entry list has made one that still has no stake, that one is filled in instead."""
    pools = section.setup.side_pools
    if len(pools) >= _MOST:
        raise Refusal(f"A {section.noun} takes at most {_MOST} side pools.")
    listed = [pool for pool in pools if not pool.stake and pool.name in (USUAL_NAME, typed.get("name"))]
    if listed:
        size = len(in_side_pool(section, listed[-1]))
        return _saved(section, listed[-1], typed) + noting(f"It has the {size} whom the list put in.")
    return _saved(section, SidePool(max((pool.number for pool in pools), default=0) + 1, USUAL_NAME), typed)


def remove(section: Section, name: str) -> Change:
    pool = find(section, name)
    entered = [number for number, entrant in section.entrants.items() if pool.number in entrant.side_pools]
    others = [other for other in section.setup.side_pools if other is not pool]
    done = Change(f"Removed {pool.name}.", [*_membership(section, pool, entered, False), *_with(section, others)])
    if entered:
        done += asking("side pool", f"{pool.name} has {count(len(entered), 'player')}. Remove it?")
    return done


def _membership(section: Section, pool: SidePool, numbers: Sequence[int], is_in: bool) -> list[Fact]:
    facts: list[Fact] = []
    for number in dict.fromkeys(numbers):
        joined = set(section.entrant(number).side_pools)
        if (pool.number in joined) != is_in:
            facts.append(entrant_changed(section.main, number, side_pools=sorted(joined ^ {pool.number})))
    return facts


def join(section: Section, name: str, numbers: Sequence[int], is_in: bool = True) -> Change:
    """Puts players in a side pool, or takes them out. The stake is part of what they are to pay."""
    require_open(section)
    pool, who = find(section, name), listing(map(section.name, numbers))
    facts = _membership(section, pool, numbers, is_in)
    size = len(in_side_pool(after(section, facts), pool))
    verb = f"{'is' if len(numbers) == 1 else 'are'} {'in' if is_in else 'out of'}"
    stakes = money(size * pool.stake, section.event.setup.currency)
    done = Change(f"{who} {verb} {pool.name}. It now holds {stakes}, from {count(size, 'player')}.", facts)
    played = {number for match in section_matches(section) if match.was_played for number in match.players}
    if facts and (late := [section.name(number) for number in numbers if number in played]):
        done += asking("has played", f"{listing(late)} has played already. Change {pool.name} all the same?")
    return done


#: What an entry list says: yes, a stake, or a pool's name.
Listed = bool | int | str


def _made_for(section: Section, wanted: Listed) -> SidePool:
    pools = section.setup.side_pools
    if len(pools) >= _MOST:
        raise Refusal(f"The list names more than {_MOST} side pools.")
    number = max((pool.number for pool in pools), default=0) + 1
    if isinstance(wanted, str | bool):
        return SidePool(number, USUAL_NAME if wanted is True else str(wanted))
    return SidePool(number, f"{USUAL_NAME} {money(wanted)}", wanted)


def from_list(section: Section, stated: Mapping[int, Sequence[Listed]]) -> Change:
    """Puts players in the pools that a list names. Yes is the section's first pool, and a missing one is made."""
    change, trial = Change(), section
    for wanted in dict.fromkeys(pool for pools in stated.values() for pool in pools):
        pool, facts = meant_by_list(trial, wanted), list[Fact]()
        if pool is None:
            pool = _made_for(trial, wanted)
            facts = _with(trial, [*trial.setup.side_pools, pool])
            if not pool.stake:
                change += noting(f"The list has made {pool.name}, which needs a stake.")
        facts += _membership(trial, pool, [number for number, pools in stated.items() if wanted in pools], True)
        change, trial = change + Change(facts=facts), after(trial, facts)
    return change


def meant_by_list(section: Section, wanted: Listed) -> SidePool | None:
    pools = section.setup.side_pools
    if isinstance(wanted, str):
        return named(section, wanted)
    if wanted is True:
        return pools[0] if pools else None
    return next((pool for pool in pools if pool.stake == wanted), None)
