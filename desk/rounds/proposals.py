"""A pairing is worked out with the file unlocked, since that may take long, and is then accepted or not."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from desk.event import EventDesk
from domain.basics.change import Agreed, Change
from domain.basics.refusal import Refusal
from domain.entries import registration
from domain.formats import schedule_of
from domain.model import tables
from domain.model.event import Event, Section
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import Paired
from domain.rounds.pairing import due_to_pair
from domain.rounds.settle import labelled
from store.clock import now


class Overtaken(Refusal):
    """Another desk has paired another section meanwhile. Working the pairing out again gives the same pairs."""


class Proposal(Struct, frozen=True):
    change: Change
    #: The event as it was when the change was worked out.
    basis: Event

    @property
    def sections(self) -> list[int]:
        return list(dict.fromkeys(fact.section for fact in self._pairings))

    @property
    def _pairings(self) -> list[Paired]:
        return [fact for fact in self.change.facts if isinstance(fact, Paired)]

    def if_it_still_fits(self, event: Event) -> Change:
        """The proposed change, unless another desk has since changed these sections or taken their tables."""
        for number in self.sections:
            if _footing(event.section(number)) != _footing(self.basis.section(number)):
                raise Refusal(f"Another desk changed the {event.section(number).noun} meanwhile; try again.")
        for fact in self._pairings:
            in_use = tables.in_use_elsewhere(event.section(fact.section))
            new = (match for match in fact.matches if match.id not in self.basis.whereabouts)
            if any(match.id in event.whereabouts or match.board in in_use for match in new):
                raise Overtaken("Another desk took these tables meanwhile; try again.")
        return self.change + Change(facts=self._dates(event))

    def _dates(self, event: Event) -> list[Fact]:
        """The facts that give the new rounds their day, which is not known until the pairing is accepted."""
        facts: list[Fact] = []
        for fact in self._pairings:
            match = next(iter(fact.matches), None)
            stage = match and event.section(fact.section).stages.get(match.stage)
            if match and stage and match.round > stage.paired:
                facts += schedule_of(stage.lead).dated(stage, match.round, now().date())
        return facts


def _footing(section: Section) -> object:
    """All that a section's pairing rests on."""
    people = [section.event.people[number] for number in section.entrants]
    stages = [(stage.setup, stage.seeding, stage.admitted, stage.matches) for stage in section.stages.values()]
    return section.setup, section.entrants, section.closing, people, stages


def with_first_checks(desk: EventDesk, proposal: Proposal) -> Proposal:
    """Adds the questions about registration and bans to a first pairing. Later ones never wait for the club."""
    sections = [proposal.basis.section(number) for number in proposal.sections]
    checks = Change()
    for section in sections:
        if not section.has_begun:
            checks += labelled(section, registration.still_open(section, now()))
            checks += labelled(section, registration.check_bans(section, desk.club()))
    return Proposal(checks + proposal.change, proposal.basis)


def propose(desk: EventDesk, operation: Callable[[Event], Change]) -> Proposal:
    basis = desk.state.copy()
    return with_first_checks(desk, Proposal(operation(basis), basis))


def requests_first(desk: EventDesk, proposal: Proposal) -> Callable[[Agreed], Change] | None:
    """An attempt that offers to accept the phones' requests that bear on a pairing. None if there are none."""
    if not desk.has_inbox:
        return None
    from desk.phones import overtaking

    waiting = overtaking.before_pairing(desk.inbox, proposal.sections, after(proposal.basis, proposal.change.facts))
    return partial(overtaking.take_first, desk.inbox, waiting) if waiting else None


def entries_first(desk: EventDesk) -> Callable[[Agreed], Change] | None:
    """The same offer after a first pairing was refused, since the players that it lacks may be waiting in the inbox."""
    if not desk.has_inbox:
        return None
    from desk.phones import overtaking

    to_come = [number for number, section in desk.state.sections.items() if not section.has_begun]
    waiting = overtaking.before_pairing(desk.inbox, to_come, desk.state)
    return partial(overtaking.take_first, desk.inbox, waiting) if waiting else None


def results_first(desk: EventDesk, matches: Sequence[int]) -> Callable[[Agreed], Change] | None:
    """An attempt that offers to accept the results that phones have sent for these matches. None if there are none."""
    if not desk.has_inbox:
        return None
    from desk.phones import overtaking

    waiting = overtaking.before_postponing(desk.inbox, matches)
    return partial(overtaking.take_first, desk.inbox, waiting) if waiting else None


def open_sections(event: Event) -> Sequence[int]:
    """The numbers of the sections that `rondel pair` means when none is named."""
    running = [section for section in event.sections.values() if not section.closing]
    return [section.number for section in due_to_pair(running)] or list(event.sections)
