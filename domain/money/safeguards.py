"""What must hold for the money through any change, whichever operation made it."""

from collections.abc import Sequence

from domain.basics.amounts import money
from domain.basics.change import Change, asking, noting
from domain.basics.text import listing
from domain.model.event import Event, Section
from domain.model.facts.base import Fact, after
from domain.model.facts.cash import Paid
from domain.model.facts.matches import MatchChanged, ResultSet
from domain.model.facts.officials import Announced, ClockSet
from domain.model.facts.people import PeopleAdded, PersonChanged
from domain.model.facts.setup import SectionChanged, StageChanged
from domain.money import books, dues, prizes, questions, waivers


def with_safeguards(event: Event, change: Change) -> Change:
    """The change, with what keeps fixed pools fixed, and with a question if it moves a prize that was paid."""
    change += _owed_again(event, change.facts)
    set_up = {fact.section for fact in change.facts if isinstance(fact, SectionChanged | StageChanged)}
    paying = {section for purses in books.paid_from(event).values() for section, _ in purses}
    watched = [
        section
        for section in _concerned(event, change.facts)
        if section.number in set_up | paying or section.setup.pool_offsets or _has_closed_pools(section)
    ]
    if not watched:
        return change
    trial = after(event, change.facts)
    watched = [section for section in watched if section.number in trial.sections]
    held = sum((_held(section, section.within(trial)) for section in watched), Change())
    trial, change = after(trial, held.facts), change + held
    for section in (section for section in watched if section.number in set_up):
        for question in questions.about_the_set_up(section, section.within(trial)).questions:
            change += asking(question.kind, _label(section) + question.text, (section.number, question.about))
    return change + _paid_prizes(event, trial, paying.intersection(section.number for section in watched))


def _label(section: Section) -> str:
    return f"{section.title}: " if section.event.is_divided else ""


def _has_closed_pools(section: Section) -> bool:
    return bool(section.closing and (section.setup.pool_percent or section.setup.side_pools))


def _concerned(event: Event, facts: Sequence[Fact]) -> list[Section]:
    """The sections whose prizes these facts could move. A result elsewhere then waits for no standings."""
    numbers = set[int]()
    for fact in facts:
        if isinstance(fact, ResultSet | MatchChanged):
            # A match that is not there yet comes with its own pairing.
            numbers.update(event.whereabouts.get(fact.match, ())[:1])
        elif isinstance(fact, Paid):
            for payer in (payment.person for payment in fact.payments):
                left_out_of = (section for section in event.sections_of(payer) if not section.entrants[payer].joined)
                numbers.update(section.number for section in left_out_of)
        elif isinstance(fact, PersonChanged):
            entrants = {fact.person, *(side.number for side in event.sides_of(fact.person))}
            numbers.update(section.number for number in entrants for section in event.sections_of(number))
        elif hasattr(fact, "section"):
            numbers.add(fact.section)
        elif not isinstance(fact, ClockSet | Announced | PeopleAdded):
            numbers.update(event.sections)
    return [section for section in event.sections.values() if section.number in numbers]


def _owed_again(event: Event, facts: Sequence[Fact]) -> Change:
    if not (ended := waivers.ended_by(event, facts)):
        return Change()
    trial, notes = after(event, [*facts, *ended]), []
    for number in dict.fromkeys(fact.entrant for fact in ended):
        if (owed := dues.owed(trial, number)) > 0:
            notes.append(f"{trial.name(number)} now owes {money(owed, trial.setup.currency)}.")
    return Change(facts=ended, notes=notes)


def _held(before: Section, now: Section) -> Change:
    """Offsets that leave each fixed pool as it was. A pool that the fees have given nothing yet is not fixed."""
    sides = [prizes.side_key(side) for side in before.setup.side_pools] if before.closing else []
    of_fees = [key for key in prizes.pools(before) if before.setup.pool_percent and books.is_fixed(before, key)]
    was, would_be = prizes.paid_into(before), prizes.paid_into(now)
    moved = {key: was[key] - would_be[key] for key in (*of_fees, *sides) if was.get(key) and key in would_be}
    offsets = {key: now.setup.pool_offsets.get(key, 0) + moved.get(key, 0) for key in would_be}
    offsets = {key: offset for key, offset in offsets.items() if offset}
    if offsets == now.setup.pool_offsets:
        return Change()
    change = Change(facts=[SectionChanged(now.number, {"pool_offsets": offsets})])
    if any(moved.values()):
        change += noting(f"{_label(now)}The pool is fixed, so the prizes stay as they are.")
    return change


def _paid_prizes(event: Event, trial: Event, sections: set[int]) -> Change:
    """Asks before a change moves a prize that is paid out, unless it moves to just what was paid."""

    def won(state: Event, number: int, within: set[int]) -> int:
        purses = books.paid_from(event)[number]
        by_section = (books.winnings(state.sections[section]) for section in within & state.sections.keys())
        by_purse = (winners[number] for winners in by_section if number in winners)
        return sum(amount for amounts in by_purse for purse, amount in amounts.items() if purse in purses)

    changed, currency = {}, event.setup.currency
    for number, purses in books.paid_from(event).items():
        if won(event, number, sections) != won(trial, number, sections):
            had, due = books.paid_out(event)[number], won(trial, number, {section for section, _ in purses})
            if had != due:
                now = money(due, currency) if due else "nothing"
                changed[number, had, due] = f"{event.name(number)} has had {money(had, currency)} and would win {now}"
    if not changed:
        return Change()
    question = f"This changes prizes that are paid out: {listing(changed.values(), most=4)}. Go on?"
    return asking("paid prizes", question, tuple(changed))
