"""Making and unmaking a pairing."""

import datetime as dt
from collections.abc import Sequence
from functools import partial

from domain.basics.change import Change, asking, noting
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.formats import evening_of, schedule_of
from domain.hall.calls import waits
from domain.hall.queue import with_tables
from domain.model import tables
from domain.model.bracket import section_matches
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import paired, seeded
from domain.model.facts.people import entrant_changed
from domain.model.match import Match
from domain.model.progress import require_open, unfinished_anywhere
from domain.places import qualifying
from domain.rounds.settle import in_turn, labelled
from domain.schedules.schedule import Offer
from domain.schedules.seating import available

#: Sections that start within this of each other belong to one session.
_STAGGERED_START = dt.timedelta(hours=1)


def absentees(section: Section) -> Change:
    """If check-in was used, those who were expected in round 1 and did not come are left out of the first pairing."""
    people = section.event.people
    entrants = [entrant for entrant in section.entrants.values() if entrant.active]
    is_used = any(people[entrant.number].checked_in for entrant in entrants)
    expected = [
        entrant.number
        for entrant in entrants
        if entrant.flights.get(section.current.key) != "out" and not entrant.is_booked_off(1)
    ]
    missing = [number for number in expected if not people[number].checked_in]
    if section.has_begun or evening_of(section.main) or not is_used or not missing:
        return Change()
    question = f"Not checked in: {listing(map(section.name, missing), most=20)}. Leave out {len(missing)}?"
    is_most = 2 * len(missing) >= len(expected)
    if is_most:
        question = f"Only {len(expected) - len(missing)} of {len(expected)} are checked in. {question}"
    left_out = Change(facts=[entrant_changed(section.current, number, joined=None) for number in missing])
    return left_out + asking("leave out", question, tuple(missing), weighty=is_most)


def _require_two_here(section: Section, left_out: Change) -> None:
    """Refuses if only one player is checked in, so that a full entry list is not said to have too few players."""
    here = available(after(section.main, left_out.facts), 1)
    if left_out.facts and len(here) == 1:
        raise Refusal(
            f"Of {len(left_out.facts) + 1}, only {section.name(here[0].number)} is checked in. "
            "Check in the others; or check that one out, and all play."
        )


def pair(section: Section) -> Change:
    """Pairs the next round, the whole schedule or the next draw."""
    require_open(section)
    if stage := qualifying.next_stage(section):
        sent_on = qualifying.admit(section, stage)
        return in_the_hall(section, sent_on + schedule_of(stage).propose(after(stage, sent_on.facts)))
    if section.current.is_play_off:
        qualifying.require_results(section)
        raise Refusal(f"The play-off is over; close the {section.noun}.")
    left_out = absentees(section)
    _require_two_here(section, left_out)
    return in_the_hall(section, left_out + schedule_of(section.current).propose(after(section.current, left_out.facts)))


def new_matches(before: Section, now: Section) -> list[Match]:
    known = before.event.whereabouts
    return [match for match in section_matches(now) if match.id not in known and match.players]


def in_the_hall(section: Section, change: Change) -> Change:
    """The change with tables given out, and with notes on matches that must wait and on missing tables."""
    change = with_tables(section.event, change)
    if section.setup.tables is None and not section.event.is_divided:
        return change
    trial = after(section, change.facts)
    new, held = new_matches(section, trial), waits(trial.event)
    for match in new:
        if match.id in held and held[match.id].section is not trial:
            change += noting(f"{' v '.join(map(trial.name, match.players))} waits for {held[match.id].told}.")
    seated = {match.board for match in new if match.board and not match.is_bye}
    fixed = {trial.event.people[number].table for number in trial.entrants}
    if extra := sorted(table for table in seated - fixed if table and not tables.exists(trial, table)):
        change += noting(f"The set-up has too few tables, so {listing(map(str, extra), most=3)} must be found.")
    return change


def is_played_out(section: Section) -> bool:
    """Whether the next step is to close."""
    return not section.closing and not section.coming and qualifying.is_over(section.ranked[-1])


def is_optional(section: Section) -> bool:
    """Whether the section could close without its next step."""
    if unfinished_anywhere(section):
        return False
    return bool(qualifying.next_stage(section)) or schedule_of(section.current).is_optional(section.current)


def next_step(section: Section) -> str:
    """The section's next step in words, such as `pair round 4`."""
    if stage := qualifying.next_stage(section):
        return tr("start the {stage}", stage=stage.noun)
    return schedule_of(section.current).next_step(section.current)


def why_not_ready(section: Section) -> str | None:
    """Why a section has nothing to pair just now, as far as that is quick to tell."""
    if section.closing:
        return "It is closed."
    if is_played_out(section):
        return "Nothing is left to pair."
    try:
        if qualifying.next_stage(section):
            qualifying.require_results(section)
        else:
            schedule_of(section.current).require_ready(section.current)
    except Refusal as refusal:
        return str(refusal)
    return None


def due_to_pair(sections: Sequence[Section]) -> list[Section]:
    """The sections to pair now. One that has not begun waits if it starts over an hour after another's next round."""
    next_times = {section: section.current.round_times[section.current.paired :][:1] for section in sections}
    earliest = min((times[0] for section, times in next_times.items() if times and not section.closing), default=None)

    def is_for_later(section: Section) -> bool:
        times = next_times[section]
        return bool(earliest and times and not section.has_begun and times[0] - earliest > _STAGGERED_START)

    return [section for section in sections if not is_for_later(section)]


def pair_sections(event: Event, numbers: Sequence[int]) -> Change:
    """Pairs the sections that are ready, and notes why the others are not."""
    if len(numbers) == 1:
        return labelled(event.section(numbers[0]), pair(event.section(numbers[0])))

    def if_ready(number: int, state: Event) -> Change:
        section = state.section(number)
        try:
            why = why_not_ready(section)
            return labelled(section, noting(why) if why else pair(section))
        except Refusal as refusal:
            return labelled(section, noting(str(refusal)))

    change = in_turn(event, [partial(if_ready, number) for number in numbers])
    if not change.facts:
        raise Refusal(" ".join(["No section is ready to pair.", *change.notes]))
    return change


def to_be_drawn(section: Section) -> tuple[Change, Stage]:
    """The change that sends players on to the stage that a draw is for, and that stage with them in it."""
    if stage := qualifying.next_stage(section):
        sent_on = qualifying.admit(section, stage)
        return sent_on, after(stage, sent_on.facts)
    return Change(), section.current


def typed_draw(section: Section, names: Sequence[str], flight: str | None = None) -> Change:
    """A draw made in public: every line from the top, with - for a bye."""
    require_open(section)
    sent_on, stage = to_be_drawn(section)
    schedule = schedule_of(stage)
    schedule.require(Offer.TYPE_DRAW)
    lines = [None if name.strip().lower() in ("-", "bye") else section.find(name).number for name in names]
    for number in filter(None, lines):
        stage.entrant(number)
    return in_the_hall(section, sent_on + schedule.typed_draw(stage, lines, flight))


def unpair(section: Section) -> Change:
    """Takes back the latest round, the whole schedule or the latest draw."""
    require_open(section)
    stage = section.current
    if not section.has_begun:
        raise Refusal("Nothing is paired.")
    gone = schedule_of(stage).unpairing(stage)
    facts: list[Fact] = [paired(stage, removed=gone.matches), *gone.facts]
    if gone.last_round is not None:
        facts += _back_to_round(stage, gone.last_round)
    if gone.last_round == 0 and stage.seeding:
        facts.append(seeded(stage, ()))
    if not stage.is_first and not after(stage, facts).matches:
        facts += qualifying.forget_entries(stage)
    change = Change(f"Unpaired {gone.what}.", facts)
    if results := sum(match.begun and bool(match.result) for match in gone.matches):
        question = f"Unpair {gone.what} and drop its {count(results, 'result')}?"
        change += asking("drop results", question, (gone.what, results))
    return change


def _back_to_round(stage: Stage, last: int) -> list[Fact]:
    """Moves later joinings and leavings back to just after round `last`. At 0, those left out are let in again."""
    facts: list[Fact] = []
    for number, entrant in stage.entrants.items():
        joined_later = entrant.joined and entrant.joined > last + 1
        is_let_in_again = not entrant.joined and last == 0
        if joined_later or is_let_in_again:
            facts.append(entrant_changed(stage, number, joined=last + 1))
        if entrant.left is not None and entrant.left > last:
            facts.append(entrant_changed(stage, number, left=last))
    return facts
