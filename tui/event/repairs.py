"""The pairing editor."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from domain.change import Change
from domain.event import Event, Match
from domain.operations import repairs, results
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.flow import Flow

if TYPE_CHECKING:
    from tui.event.screen import EventScreen


def pair_loose(screen: "EventScreen", round: int) -> Flow:
    return screen.act(lambda event: repairs.pair_loose(event, round))


def repair(screen: "EventScreen", match: Match) -> Flow:
    event = screen.event

    def at_once(operation: Callable[[Event], Change]) -> Callable[[], Flow]:
        return partial(screen.act, operation)

    options = []
    for number, keys in zip(match.players, ("1bo", "0BO"), strict=False) if not match.flight else ():
        name = event.name(number)
        options += [
            Option(f"Give {name} another opponent", partial(_opponent, screen, match, number), keys[0]),
            *[
                Option(
                    f"Give {name} the bye",
                    at_once(partial(repairs.give_bye, round=match.round, number=number)),
                    keys[1],
                )
            ]
            * (not match.is_bye),
            Option(
                f"Take {name} out of this round",
                at_once(partial(repairs.take_out, round=match.round, number=number)),
                keys[2],
            ),
        ]
    if event.setup.colours and match.second:
        options.insert(
            0,
            Option(
                "Swap colours" + ", and keep the winner" * match.done,
                at_once(partial(repairs.swap_colours, id=match.id)),
                "c",
            ),
        )
    options += [
        Option("Move to another table", partial(_table, screen, match), "t"),
        Option("Unpair it all", screen.do_unpair, "U"),
    ]
    chosen = yield Menu(f"Repair {results.where(event, match).lower()}", options)
    yield from chosen()


def _opponent(screen: "EventScreen", match: Match, number: int) -> Flow:
    event = screen.event

    def now_doing(other: int) -> str:
        own = event.match_of(other, match.round)
        return "not paired" if own is None else "has the bye" if own.is_bye else f"board {own.board}"

    others = [
        Option(event.name(n), n, note=now_doing(n))
        for n, p in event.players.items()
        if n not in match.players and p.left is None
    ]
    others.sort(key=lambda option: option.note.startswith("board"))
    chosen = {"rest": "meet"}
    lead = "Those left behind meet each other, or are absent from the round."
    other = yield Menu(f"Who meets {event.name(number)}?", others, lead, True, {"rest": ("meet", "are absent")}, chosen)
    first, second = (number, other)[:: 1 if number == match.first else -1]
    if (
        yield from screen.act(
            lambda state: repairs.force_pair(state, match.round, first, second, chosen["rest"] != "meet")
        )
    ):
        screen.matches.go_to_match(screen.event.seating[match.round][number])


def _table(screen: "EventScreen", match: Match) -> Flow:
    form = Form("Move to another table", [repairs.TABLE], {"table": str(match.board or "")}, ["table"])
    return screen.edit(
        form, lambda event, typed: repairs.move_table(event, match.id, repairs.TABLE.read(typed["table"]))
    )
