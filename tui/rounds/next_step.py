"""`n`: whatever a section needs next, from the first pairing to the close."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from desk import table
from desk.rounds import proposals
from desk.rounds.proposals import Proposal
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.formats import format_of, schedule_of
from domain.hall.calls import matches_now
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import after
from domain.model.progress import unfinished
from domain.model.season import is_season
from domain.places import qualifying
from domain.rounds import pairing, results
from domain.rounds.settle import in_turn
from domain.schedules.schedule import Offer, Sheet
from domain.schedules.seating import NoPairing
from reports import wording
from reports.rounds import pairings
from reports.rounds.tree import flight_title
from reports.table import Table
from tui import with_the_club
from tui.dialogs.choices import Confirm, Menu, Option, narrowed
from tui.dialogs.prompts import Pasted, Suggest
from tui.dialogs.viewer import Preview
from tui.event_view import EventView
from tui.file_screen import confirmed
from tui.flow import Flow, Job
from tui.rounds import postponing

#: A flow that works a pairing out on the event that it is given.
Maker = Callable[[Event], Flow]


def label(section: Section) -> str:
    if section.closing:
        return "reopen"
    if pairing.is_played_out(section):
        return "close"
    flight = flight_to_draw(section)
    return f"draw {flight.noun}" if flight else pairing.next_step(section)


def flight_to_draw(section: Section) -> Stage | None:
    """A consolation or a last chance whose players are known, so that it can be drawn while others play on."""
    stage = section.current
    with suppress(Refusal):
        if stage.matches and not section.closing and schedule_of(stage).is_due(stage):
            return schedule_of(stage).to_draw(stage)[0]
    return None


def take(screen: EventView) -> Flow:
    section = screen.section
    if section.closing:
        withdrawn = "places" if is_season(section) else "ratings"
        effect = f"Its {withdrawn} and series points are withdrawn until it closes again."
        if (yield Confirm(f"The {section.noun} is closed. Reopen it? {effect}", weighty=True)):
            yield from screen.perform("setup.reopen")
            screen.go_to_play()
    elif pairing.is_played_out(section):
        yield from close(screen, [section.number])
    elif not schedule_of(section.current).put_off.counts_as_a_draw and unfinished(section.current):
        yield from _postpone(screen)
    else:
        yield from postponing.offer_postponed_games(screen)
        try:
            yield from pair(screen, [section.number])
        except NoPairing as dead_end:
            yield from _by_hand(screen, dead_end)


def _postpone(screen: EventView) -> Flow:
    """Offers to postpone the missing games. The next round is not paired at once, since its check-in comes first."""
    section = screen.section
    missing = unfinished(section.current)
    if offer := proposals.results_first(screen.file, [match.id for match in missing]):
        yield from screen.announced(confirmed(offer))
        return
    games = listing((results.versus(section, match) for match in missing), most=4)
    question = f"There is no result for {games}. Postpone {'it' if len(missing) == 1 else 'them'}?"
    steps = [screen.operation("rounds.result", entered=[(match.id, "postponed")]) for match in missing]
    if (yield Confirm(question, weighty=True)) and (yield from screen.act(partial(in_turn, operations=steps))):
        screen.say(screen.message, f"Check in for round {section.current.paired + 1} on the Players tab; n pairs it.")


def close(screen: EventView, numbers: list[int]) -> Flow:
    event = screen.event
    trial = screen.operation("setup.close", numbers=numbers)(event)
    doubts = trial.questions
    what = listing((event.section(number).title for number in numbers), most=30) if event.is_divided else "the event"
    whose = "its" if len(numbers) == 1 else "their"
    questions = [question.text for question in doubts] or [f"All is played. Close {what} and fix {whose} places?"]
    if not (yield Confirm(*trial.notes, *questions, weighty=bool(doubts))):
        return
    if (yield from with_the_club.close(screen, "setup.close", numbers, doubts, numbers=numbers)) and len(numbers) == 1:
        screen.go_to_play(numbers[0])
        if screen.section.setup.rated and screen.file.club():
            yield from screen.do_changes()


def _paired(numbers: Sequence[int], event: Event) -> Flow:
    """Pairs the sections, in a process of its own unless the pairing is sure to be quick."""
    pair = table.operation("rounds.pair", numbers=numbers)
    ready = [section for section in map(event.section, numbers) if not pairing.why_not_ready(section)]
    stages = [qualifying.next_stage(section) or section.current for section in ready]
    if all(len(stage.entrants or stage.section.entrants) <= max(1, format_of(stage).quick_up_to) for stage in stages):
        return pair(event)
    from tui.worker import Worker

    worker = Worker("Pairing", [partial(pair, event.copy())])
    players = sum(len(section.entrants) for section in ready)
    return (yield Job(f"Pairing {players} players", worker.answer, worker.stop))


def pair(screen: EventView, numbers: Sequence[int]) -> Flow:
    screen.file.refresh()
    return _preview(screen, partial(_paired, numbers))


def preview(screen: EventView, id: str, /, **values: Any) -> Flow:
    """Previews an action that pairs something in the section on screen and takes no time, and does it if accepted."""
    operation = screen.operation(id, **values)

    def at_once(event: Event) -> Flow:
        yield from ()
        return operation(event)

    return _preview(screen, at_once)


def _proposal(screen: EventView, make: Maker) -> Flow:
    basis = screen.event.copy()
    proposal = Proposal((yield from make(basis)), basis)
    if all(basis.section(number).has_begun for number in proposal.sections):
        return proposal
    return (yield Job("Reading the club", partial(proposals.with_first_checks, screen.file, proposal)))


def _first_look(before: Section, trial: Event) -> tuple[Section, Sheet]:
    section = before.within(trial)
    sheet = schedule_of(section.current).first_look(section.current, pairing.new_matches(before, section))
    return section, Sheet([matches_now(section)[match.id] for match in sheet.matches], sheet.round)


def _title_and_table(proposal: Proposal) -> tuple[str, Table]:
    trial = after(proposal.basis, proposal.change.facts)
    looks = [_first_look(proposal.basis.section(number), trial) for number in proposal.sections]
    if len(looks) > 1:
        from reports.hall.combined import first_looks

        return f"Preview of {len(looks)} sections", first_looks(looks)
    section, sheet = looks[0]
    what = f"round {sheet.round}" if sheet.round else "the draw"
    return wording.of_stage(section.current, f"Preview of {what}"), pairings.table(section, sheet.matches)


def _proposal_after_requests(screen: EventView, make: Maker) -> Flow:
    """Gives a proposal, after offering the phones' requests that bear on it. None if the organiser declines those."""
    while True:
        try:
            proposal = yield from _proposal(screen, make)
            offer = proposals.requests_first(screen.file, proposal)
        except Refusal:
            if screen.section.has_begun or (offer := proposals.entries_first(screen.file)) is None:
                raise
        if offer is None:
            return proposal
        if not (yield from screen.announced(confirmed(offer))):
            return None


def _preview(screen: EventView, make: Maker) -> Flow:
    proposal = yield from _proposal_after_requests(screen, make)
    if proposal is None:
        return screen.say("Nothing was paired. I opens the inbox, where d refuses a request.")
    change, first = proposal.change, proposal.basis.section(proposal.sections[0])
    keys = {"enter": "accept"}
    if len(proposal.sections) == 1 and pairing.is_optional(first):
        keys["c"] = "close without it"
    elif change.questions:
        keys["o"] = "set-up"
    warnings = [*(question.text for question in change.questions), *change.notes]
    key = yield Preview(*_title_and_table(proposal), [change.proposal], warnings, keys)
    if key != "enter":
        return (yield from screen.do_setup() if key == "o" else close(screen, [first.number]))
    # Accepting a preview is a habit, so a weighty question is put again by itself.
    agreed = [question for question in change.questions if not question.weighty]
    while True:
        try:
            accepted = yield from screen.act(proposal.if_it_still_fits, agreed)
            break
        except proposals.Overtaken:
            proposal = yield from _proposal(screen, make)
    if accepted and len(proposal.sections) == 1:
        screen.go_to_play(first.number)
    elif accepted:
        screen.do_overview()
    return None


def _by_hand(screen: EventView, dead_end: NoPairing) -> Flow:
    section = screen.section
    if not schedule_of(section.current).offers(Offer.PAIR_BY_HAND):
        raise dead_end
    round = section.current.paired + 1
    options = [Option(f"Pair round {round} by hand, starting from the nearest scores", "hand", "h")]
    if round > 1:
        options.append(Option(f"Finish after round {round - 1}", "finish", "f"))
    if (yield Menu("No legal pairing", options, str(dead_end))) == "hand":
        yield from preview(screen, "rounds.loose", round=round)
    elif (yield from screen.perform("setup.set", typed={"rounds": str(round - 1)}, numbers=[section.number])):
        yield from close(screen, [section.number])


def type_draw(screen: EventView) -> Flow:
    """Asks for a public draw line by line, as the names come out of the hat."""
    section = screen.section
    stage = pairing.to_be_drawn(section)[1]
    flight, numbers = schedule_of(stage).to_draw(stage)
    size = max(2, 1 << (len(numbers) - 1).bit_length())
    lines: list[str] = []

    def suggest(text: str) -> list[Option]:
        left = [Option(section.name(number), str(number)) for number in numbers if str(number) not in lines]
        return [Option("bye", "-")] if text.strip() == "-" else narrowed([*left, Option("bye", "-")], text)

    dialog = Suggest("", suggest, "A few letters of the name, or - for a bye. Enter alone takes a line back.")
    while len(lines) < size:
        byes = size - len(numbers) - lines.count("-")
        dialog.title = f"{flight_title(flight)}: line {len(lines) + 1} of {size}, byes left {byes}"
        chosen = yield dialog
        if isinstance(chosen, Pasted):
            lines = [line for line in chosen.splitlines() if line.strip()]
            break
        if chosen is None and not lines:
            raise Refusal("No draw was made.")
        lines = lines[:-1] if chosen is None else [*lines, chosen]
        last_pair = lines[(len(lines) - 1) // 2 * 2 :]
        latest = ["bye" if line == "-" else section.name(int(line)) for line in last_pair]
        dialog.again(" v ".join([*latest, "…"][:2]) if lines else "")
    yield from preview(screen, "rounds.draw", names=lines, flight=flight.label)
