"""The pairing editor."""

from collections.abc import Callable
from functools import partial

from domain.basics.change import Change
from domain.formats import schedule_of
from domain.model.event import Section
from domain.model.match import Match
from domain.model.scorecard import units
from domain.rounds import latecomers, repairs, results
from domain.schedules.schedule import Action
from reports import wording
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.event_view import EventView
from tui.flow import Flow


def pair_loose(screen: EventView, round: int) -> Flow:
    screen.file.refresh()
    section, award = screen.section, None
    if alone := latecomers.left_over(section, round):
        scoring = section.current.setup.scoring
        ways = (
            ("0", "absent", "Misses the round", scoring.loss if scoring.missed == "loss" else 0),
            ("5", "half", "Half-point bye", scoring.draw),
            ("1", "full", "Full-point bye", scoring.win),
        )
        options = [
            Option(text, kind, key, f"scores {wording.points(section.current, units(points))}")
            for key, kind, text, points in ways
        ]
        award = yield Menu(f"No opponent for {section.name(alone)} in round {round}", options)
    yield from screen.act_here(partial(latecomers.pair_loose, round=round, award=award))


def repair(screen: EventView, match: Match) -> Flow:
    section, options = screen.section, []
    schedule = schedule_of(section.current)

    def at_once(operation: Callable[..., Change], **arguments: int) -> Callable[[], Flow]:
        return partial(screen.act_here, partial(operation, **arguments))

    if section.conventions.colours and match.second and schedule.offers(Action.SWAP_SIDES):
        text = "Swap colours, and keep the winner" if match.done else "Swap colours"
        options.append(Option(text, at_once(repairs.swap_colours, id=match.id), "c"))
    if schedule.offers(Action.REPAIR):
        for number, (other_key, bye_key, out_key) in zip(
            match.players, (("1", "b", "o"), ("0", "B", "O")), strict=False
        ):
            name, place = section.name(number), {"round": match.round, "number": number}
            options.append(
                Option(f"Give {name} another opponent", partial(_opponent, screen, match, number), other_key)
            )
            if not match.is_bye:
                options.append(Option(f"Give {name} the bye", at_once(repairs.give_bye, **place), bye_key))
            options.append(Option(f"Take {name} out of this round", at_once(repairs.take_out, **place), out_key))
    options += [
        Option("Move to another table", partial(_table, screen, match), "t"),
        Option("Unpair it all", screen.do_unpair, "U"),
    ]
    chosen = yield Menu(f"Repair {results.where(section, match).lower()}", options)
    yield from chosen()


def _opponent(screen: EventView, match: Match, number: int) -> Flow:
    section = screen.section
    others = {
        other: section.current.match_of(other, match.round)
        for other, entrant in section.entrants.items()
        if other not in match.players and entrant.left is None
    }
    free, seated = [], []
    for other, own in others.items():
        if own and not own.is_bye:
            seated.append(Option(section.name(other), other, note=f"board {own.board}"))
        else:
            free.append(Option(section.name(other), other, note="has the bye" if own else "not paired"))
    chosen = {"rest": "meet"}
    lead = "Those left behind meet each other, or are absent from the round."
    other = yield Menu(
        f"Who meets {section.name(number)}?", free + seated, lead, True, {"rest": ("meet", "are absent")}, chosen
    )
    first, second = (number, other) if number == match.first else (other, number)
    forced = partial(
        repairs.force_pair, round=match.round, first=first, second=second, opponents_absent=chosen["rest"] != "meet"
    )
    if (yield from screen.act_here(forced)):
        screen.go_to_match(screen.section.current.seating[match.round][number])


def _table(screen: EventView, match: Match) -> Flow:
    def move(section: Section, typed: dict[str, str]) -> Change:
        return repairs.move_table(section, match.id, repairs.TABLE.read(typed["table"]))

    return screen.edit_here(
        Form("Move to another table", [repairs.TABLE], {"table": str(match.board or "")}, ["table"]), move
    )
