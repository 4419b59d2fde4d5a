"""The arbiter's paperwork: the register, rating changes, norms and PGN."""

from collections.abc import Callable, Sequence
from functools import partial

from desk.fide import filling
from desk.fide.register import LookUp, look_up
from domain.basics.text import slug
from domain.fide import handling
from domain.formats import schedule_of
from domain.model.event import Event, Section
from reports.fide import rating_report as reports
from reports.fide.register import changes, in_brief, in_sum
from reports.hall.combined import OfSection, each_section
from reports.table import Request
from store import pgn
from store.clock import now
from store.register.searching import Register
from tui.dialogs.choices import Menu, Option
from tui.dialogs.viewer import Preview
from tui.event_view import EventView, SectionTab
from tui.fide import rating_report, register
from tui.flow import Flow, Job


def choose(screen: EventView, meant: Sequence[Section]) -> Flow:
    """Shows the FIDE menu for the section on screen, or for the overview's sections."""
    sections = [section for section in meant if section.conventions.colours]
    begun = [section for section in sections if section.has_begun]
    round = max((_round_on_screen(screen, section) for section in begun), default=0)
    with Register(if_sound=True) as lists:
        loaded = " ".join(f"{held.players:,} players from {held.source}." for held in lists.lists)
    is_entered, reported = any(section.entrants for section in sections), rating_report.reported(sections)
    can_renumber = screen.section in sections and not handling.why_not_renumbered(screen.section.current)
    whose = f"{screen.section.title}'s" if len(sections) > 1 else "the"
    offered: list[tuple[object, str, str, Callable[[EventView], Flow]]] = [
        (loaded and is_entered, "f", "Fill in the players from the register", _fill),
        (True, "l", "Load a rating list into the register", register.load),
        (reported, "c", "Check the rating report", partial(rating_report.check_report, sections=reported)),
        (reported and begun, "e", "Write the rating report", partial(rating_report.export, sections=reported)),
        (begun, "r", "Rating changes and performances", partial(_view, "Rating changes", reports.changes, begun)),
        (begun, "n", "Title norms", partial(_view, "Title norms", reports.title_norms, begun)),
        (round, "g", f"PGN headers for round {round}", partial(_pgn, sections=begun, round=round)),
        (begun, "a", "PGN headers for all rounds", partial(_pgn, sections=begun, round=None)),
        (can_renumber, "s", f"Sort {whose} starting order again", _renumber),
    ]
    lead = lists.trouble or (f"The register has {loaded}" if loaded else "The register is empty.")
    action = yield Menu("FIDE", [Option(text, flow, key) for applies, key, text, flow in offered if applies], lead)
    yield from action(screen)


def _round_on_screen(screen: EventView, section: Section) -> int:
    stage = section.main if section.current.is_play_off else section.current
    shown = screen.tab.shown_part().round if isinstance(screen.tab, SectionTab) else None
    if isinstance(shown, int):
        return shown
    return schedule_of(stage).current_round(stage) if stage.matches else 0


def _view(title: str, build: OfSection, sections: Sequence[Section], screen: EventView) -> Flow:
    yield from screen.view((yield Job("Working", partial(each_section(title, build), sections, Request(now())))))


def _renumber(screen: EventView) -> Flow:
    return screen.perform("fide.renumber")


def _pgn(screen: EventView, sections: Sequence[Section], round: int | None) -> Flow:
    which = screen.file_label(sections)
    parts = [which and slug(which), f"round-{round}" if round else ""]
    ending = "".join(f"-{part}" for part in parts if part) + ".pgn"
    return screen.hand_out("Exporting", ending, lambda path: pgn.export(sections, path, round))


def _choose_namesakes(event: Event, looked_up: LookUp) -> Flow:
    """Asks which listed namesake each player is. Enter alone chooses nobody."""
    in_doubt = dict(looked_up.namesakes)
    for at, (number, hits) in enumerate(in_doubt.items(), 1):
        taken = set(looked_up.identified.values())
        options = [Option(hit.name, hit, note=in_brief(hit)) for hit in hits if hit not in taken]
        title = f"Which is {event.name(number)}? ({at} of {len(in_doubt)})"
        if chosen := (yield Menu(title, [Option("None of these", None), *options])):
            looked_up.identified[number] = chosen
            del looked_up.namesakes[number]


def _fill(screen: EventView) -> Flow:
    event = screen.event.copy()
    looked_up = yield Job("Looking up", partial(look_up, event))
    yield from _choose_namesakes(event, looked_up)
    new = looked_up.new_details(event)
    change, table = filling.fill(event, looked_up.identified), changes(event, looked_up.identified, new)
    notes = looked_up.notes(event)
    if not table.rows:
        return screen.say(change.text, *notes)
    said, warnings = [in_sum(new), *notes], [question.text for question in change.questions]
    yield Preview("Fill in from the register", table, said, warnings, {"enter": "fill in"})
    return (yield from screen.act(screen.operation("fide.fill", looked_up=looked_up, basis=event), change.questions))
