"""The pairing editor."""

from collections.abc import Callable
from functools import partial

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.formats import schedule_of
from domain.model import notation
from domain.model.event import Event
from domain.model.facts.base import after
from domain.model.match import Match
from domain.model.scorecard import units
from domain.rounds import latecomers, results
from domain.schedules.schedule import CLEARS_LATER_RESULTS, Offer
from reports import wording
from tui.dialogs.choices import Menu, Option
from tui.event_view import EventView
from tui.flow import Flow

#: For each side of a match, the keys for another opponent, for the bye, and for leaving the round.
_KEYS_OF_SIDES = ("1", "b", "o"), ("0", "B", "O")
_MEET, _ARE_ABSENT = "meet", "are absent"


def pair_loose(screen: EventView, round: int) -> Flow:
    screen.file.refresh()
    section, award = screen.section, None
    if alone := latecomers.left_over(section, round):
        scoring = section.current.setup.scoring
        ways = (
            ("0", "0", "Misses the round", scoring.loss if scoring.missed == "loss" else 0),
            ("5", "0.5", "Half-point bye", scoring.draw),
            ("1", "1", "Full-point bye", scoring.win),
        )
        options = [
            Option(text, kind, key, f"scores {wording.points(section.current, units(points))}")
            for key, kind, text, points in ways
        ]
        award = yield Menu(f"No opponent for {section.name(alone)} in round {round}", options)
    yield from screen.perform("rounds.loose", round=round, points=award)


def repair(screen: EventView, match: Match) -> Flow:
    section, options = screen.section, []
    schedule = schedule_of(section.current)
    if section.conventions.colours and match.second and schedule.offers(Offer.SWAP_SIDES):
        text = "Swap colours, and keep the winner" if match.done else "Swap colours"
        options.append(Option(text, partial(screen.perform, "rounds.colours", match.id), "c"))
    if schedule.offers(Offer.REPAIR):
        for number, (other_key, bye_key, out_key) in zip(match.players, _KEYS_OF_SIDES, strict=False):
            name, re_pair = section.name(number), partial(_opponent, screen, match, number)
            bye = partial(screen.perform, "rounds.give_bye", number, round=match.round)
            out = partial(screen.perform, "rounds.take_out", number, round=match.round)
            options.append(Option(f"Give {name} another opponent", re_pair, other_key))
            if not match.is_bye:
                options.append(Option(f"Give {name} the bye", bye, bye_key))
            options.append(Option(f"Take {name} out of this round", out, out_key))
    if match.seats and match.winner:
        text = f"{section.name(match.losers[0])} won, and played on: exchange the names"
        options.append(Option(text, partial(screen.perform, "rounds.exchange", match.id), "w"))
    elif not (match.seats and match.waiting):
        options.append(Option("Move to another table", partial(screen.ask_and_perform, "rounds.table", match.id), "t"))
    if not options:
        raise Refusal(f"{results.where(section, match)} has no table yet, and a bracket decides who plays in it.")
    chosen = yield Menu(f"Repair {results.where(section, match).lower()}", options)
    yield from chosen()


def correct_the_winner(screen: EventView, match: Match, correction: Callable[[Event], Change]) -> Flow:
    """Corrects a bracket's result. Where later matches were played, the organiser says who really played them."""
    screen.file.refresh()
    change = correction(screen.event)
    clearing = [question for question in change.questions if question.kind == CLEARS_LATER_RESULTS]
    corrected = after(screen.section, change.facts).stages[match.stage].matches[match.id] if clearing else match
    right, wrong = (screen.section.name(number) for number in (corrected.winner, match.winner))
    exchange = {"result": notation.write(corrected.result)}
    if corrected.winner in (None, match.winner) or not screen.would_do("rounds.exchange", match.id, **exchange):
        return (yield from screen.act(correction))
    ways = [
        Option("Change nothing", None, "n"),
        Option("Only the entry was wrong", "exchange", "e", "exchange the names, keep the results"),
        Option("They went on as entered", "clear", "c", "clear those results"),
    ]
    way = yield Menu(f"{right} beat {wrong}?", ways, clearing[0].text)
    if way == "exchange":
        return (yield from screen.perform("rounds.exchange", match.id, **exchange))
    if way == "clear":
        return (yield from screen.act(correction, change.questions))
    return screen.announce(None)


def _opponent(screen: EventView, match: Match, number: int) -> Flow:
    section = screen.section
    others = {
        other: section.current.match_of(other, match.round)
        for other, entrant in section.entrants.items()
        if other not in match.players and entrant.left is None
    }
    free, seated = [], []
    for other, their_match in others.items():
        if their_match and not their_match.is_bye:
            seated.append(Option(section.name(other), other, note=f"table {their_match.board}"))
        else:
            free.append(Option(section.name(other), other, note="has the bye" if their_match else "not paired"))
    settings, chosen = {"rest": (_MEET, _ARE_ABSENT)}, {"rest": _MEET}
    lead = "Those left behind meet each other, or are absent from the round."
    title = f"Who meets {section.name(number)}?"
    other = yield Menu(title, free + seated, lead, search=True, settings=settings, chosen=chosen)
    first, second = (number, other) if number == match.first else (other, number)
    inputs = {"second": second, "round": match.round, "opponents_absent": chosen["rest"] == _ARE_ABSENT}
    if (yield from screen.perform("rounds.force_pair", first, **inputs)):
        screen.go_to_match(screen.section.current.seating[match.round][number])
