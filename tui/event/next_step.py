"""`n`: whatever the event needs next, from the first pairing to the close."""

from typing import TYPE_CHECKING

from domain.bracket import all_matches
from domain.change import Change
from domain.event import Event
from domain.facts import after
from domain.formats import flights, format_of, knockout
from domain.formats.format import NoPairing
from domain.operations import closing, pairing, repairs, setup
from domain.progress import require_results, unfinished
from domain.refusal import Refusal
from domain.text import capital
from reports import pairings
from reports.tree import flight_title
from store.journal_file import now
from tui.dialogs.choices import Confirm, Menu, Option, narrowed
from tui.dialogs.prompts import Pasted, Suggest
from tui.dialogs.viewer import Preview
from tui.flow import Flow, Job

if TYPE_CHECKING:
    from tui.event.screen import EventScreen


def label(event: Event) -> str:
    if event.closing:
        return "reopen"
    if pairing.is_played_out(event):
        return "close"
    format = format_of(event)
    return "draw" if format.knockout else f"pair round {event.paired + 1}" if format.swiss else "pair"


def is_due(event: Event) -> bool:
    """Whether the footer should offer it."""
    return not unfinished(event) or (event.has_bracket and bool(flights.drawable(event)))


def take(screen: "EventScreen") -> Flow:
    screen.file.refresh()
    if screen.event.closing:
        if (
            yield Confirm(
                "The event is closed. Reopen it? Its ratings and series points are withdrawn until it closes again.",
                weighty=True,
            )
        ):
            yield from screen.act(closing.reopen)
            screen.go_to_play()
    elif pairing.is_played_out(screen.event):
        yield from _close(screen)
    else:
        try:
            yield from _pair(screen)
        except NoPairing as dead_end:
            yield from _by_hand(screen, dead_end)


def _close(screen: "EventScreen") -> Flow:
    questions = closing.close(screen.event, now()).questions
    if not (
        yield Confirm(*questions or ["All is played. Close the event and fix its places?"], weighty=bool(questions))
    ):
        return
    # The club is read here, off the screen's thread, so that posting to it is quick.
    yield Job("Reading the club", screen.file.club)
    if (yield from screen.act(lambda event: closing.close(event, now()), questions)):
        screen.go_to_play()
        if screen.event.setup.rated and screen.event.closing and screen.file.club():
            yield from screen.do_changes()


def _proposal(event: Event) -> Flow:
    format = format_of(event)
    if len(event.players) <= max(1, format.quick_up_to):
        return pairing.pair(event)
    if format.swiss:
        require_results(event)
    from tui.worker import Pairer

    pairer = Pairer(event)
    return (yield Job(f"Pairing {len(event.players)} players", pairer.result, pairer.stop))


def _pair(screen: "EventScreen") -> Flow:
    version = screen.file.version
    yield from _preview(screen, version, (yield from _proposal(screen.event)))


def _preview(screen: "EventScreen", version: int, change: Change) -> Flow:
    event = screen.event
    if not event.matches:
        change = (yield Job("Reading the club", screen.file.check_bans)) + change
    trial = after(event, change.facts)
    new = [match for id, match in all_matches(trial).items() if id not in event.matches and match.players]
    if trial.has_bracket:
        shown = [match for match in new if match.flight == new[0].flight and match.round == 1]
    else:
        shown = trial.round(min(match.round for match in new))
    said = change.text.replace("Paired ", "", 1).replace("Drew the ", "", 1)
    title = "Preview of the draw" if trial.has_bracket else f"Preview of round {shown[0].round}"
    warnings = [*change.questions, *change.notes]
    keys = {"enter": "accept"}
    if event.has_bracket and not unfinished(event):
        keys["c"] = "close without it"
    elif change.questions:
        keys["o"] = "set-up"
    key = yield Preview(title, pairings.table(trial, shown), [capital(said)], warnings, keys)
    if key != "enter":
        return (yield from screen.do_setup() if key == "o" else _close(screen))
    if (yield from screen.act(screen.file.unchanged_since(version, change), change.questions)):
        screen.go_to_play()
    return None


def _by_hand(screen: "EventScreen", dead_end: NoPairing) -> Flow:
    event = screen.event
    if not format_of(event).swiss:
        raise dead_end
    round = event.paired + 1
    options = [Option(f"Pair round {round} by hand, starting from the nearest scores", "hand", "h")]
    options += [Option(f"Finish after round {round - 1}", "finish", "f")] * (round > 1)
    if (yield Menu("No legal pairing", options, str(dead_end))) == "hand":
        yield from _preview(screen, screen.file.version, repairs.pair_loose(event, round))
    elif (yield from screen.act(lambda state: setup.change_setup(state, {"rounds": str(round - 1)}))):
        yield from _close(screen)


def type_draw(screen: "EventScreen") -> Flow:
    """Line by line, as the names come out of the hat."""
    event, version = screen.event, screen.file.version
    flight = knockout.next_flight(event)
    numbers = flights.candidates(event, flight)
    size = max(2, 1 << (len(numbers) - 1).bit_length())
    lines: list[str] = []

    def suggest(text: str) -> list[Option]:
        left = [Option(event.name(number), str(number)) for number in numbers if str(number) not in lines]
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
        pair = ["bye" if line == "-" else event.name(int(line)) for line in lines[(len(lines) - 1) // 2 * 2 :]]
        dialog.again(" v ".join([*pair, "…"][:2]) if lines else "")
    yield from _preview(screen, version, pairing.typed_draw(event, lines, flight))
