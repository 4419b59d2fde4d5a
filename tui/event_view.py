"""What an event's tabs and flows share, and what they may ask of its screen."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from desk import table
from desk.action import Action, On
from desk.event import EventDesk
from domain.formats import schedule_of
from domain.model.event import Event, Section, Stage
from domain.model.people import Person
from domain.model.scorecard import Encounter, scorecard
from domain.model.setup import GAMES, GameName
from domain.money import dues
from domain.rounds.settle import labelled_once
from domain.schedules.schedule import Schedule
from reports import wording
from reports.render.cells import fit, width
from reports.table import Request
from store.clock import now
from tui.dialogs.choices import NamesList
from tui.dialogs.form import Form
from tui.file_screen import FileScreen, asking_who
from tui.flow import Dialog, Flow, Job
from tui.lines import Line, paragraph
from tui.tab import Tab


class EventView(FileScreen[Event]):
    file: EventDesk
    #: A helper sees neither money nor private notes, and is told of no key that is the organiser's.
    is_for_a_helper = False
    #: The list that was last chosen for an import, since a sign-up sheet comes again.
    last_list: Path | None = None

    @property
    def event(self) -> Event:
        return self.file.state

    @property
    def section(self) -> Section:
        """The section on screen, or under the overview's cursor."""
        raise NotImplementedError

    @property
    def games_of_the_event(self) -> list[GameName]:
        played = {section.conventions.game for section in self.event.sections.values()}
        return [game for game in GAMES if game in played]

    def lists_for(self, id: str, numbers: Sequence[int]) -> Mapping[str, Callable[[str], Dialog]]:
        if id != "entries.edit":
            return {}
        names = list(self.candidates(numbers[0]).values())
        return {"avoid": partial(NamesList, "Tick those whom they must not meet.", names)}

    def say(self, *texts: str, warning: bool = False) -> None:
        super().say(*labelled_once(self.event, texts), warning=warning)

    def say_what_is_owed(self, number: int) -> None:
        from domain.money import cash

        if dues.owed(self.event, number) > 0 and not self.is_for_a_helper:
            self.say(self.message, f"{self.event.name(number)} {cash.standing(self.event, number)}.")

    def on(self, id: str, numbers: Sequence[int]) -> On:
        return On(self.section.number if table.action(id).subject.is_in_a_section else None, numbers)

    def why_not(self, action: Action) -> str | None:
        return action.why_not(self.section)

    def candidates(self, subject: int) -> Mapping[int, str]:
        people = self.event.people
        others = (number for number in self.section.entrants if subject not in (number, *people[number].made_of))
        return {number: self.event.name(number) for number in others}

    def enrol(self, people: Sequence[Person]) -> Flow:
        """Makes club members of the people, and gives the change."""

        def attempt(who: list[str]) -> Flow:
            return (yield Job("Enrolling", lambda: self.file.enrol(people, who)))

        return asking_who(attempt)

    def change_setup(self, form: Form, stage: int | None = None) -> Flow:
        """Changes the set-up of the section on screen, or of one of its stages."""
        target = {"numbers": [self.section.number], "stage": stage}
        return self.fill_in(form, "setup.set", values=lambda typed: {"typed": typed, **target})

    def file_label(self, sections: Sequence[Section]) -> str:
        """The sections' titles for a file's name, or an empty text if they are the whole event."""
        return " ".join(section.title for section in sections) if len(sections) < len(self.event.sections) else ""

    def go_to_play(self, section: int | None = None) -> None:
        """Goes to the tab that a section's state calls for: players, matches or standings."""
        raise NotImplementedError

    def go_to_match(self, id: int) -> None:
        raise NotImplementedError

    def mark_player(self, number: int) -> None:
        """Puts the Players tab's cursor on a player."""
        raise NotImplementedError

    @property
    def marked_team(self) -> Person | None:
        """The team that the Teams tab's cursor is in."""
        raise NotImplementedError

    def find_anywhere(self, lead: str) -> Flow:
        raise NotImplementedError

    def do_overview(self) -> None:
        raise NotImplementedError

    def do_setup(self) -> Flow:
        raise NotImplementedError

    def do_changes(self) -> Flow:
        raise NotImplementedError

    def do_unpair(self) -> Flow:
        if (yield from self.perform("rounds.unpair")):
            self.go_to_play()


class EventTab(Tab):
    def __init__(self, screen: EventView) -> None:
        super().__init__()
        self.screen = screen

    @property
    def event(self) -> Event:
        return self.screen.event

    def version(self) -> object:
        return self.screen.file.version

    def find(self, lead: str = "") -> Flow:
        return self.screen.find_anywhere(lead) if self.event.is_divided else super().find(lead)


class SectionTab(EventTab):
    def __init__(self, screen: EventView, number: int) -> None:
        super().__init__(screen)
        self.number = number

    @property
    def section(self) -> Section:
        """The tab's section. The first stands in if an undo has removed it, a moment before the screen leaves it."""
        return self.event.sections.get(self.number) or self.event.first

    @property
    def schedule(self) -> Schedule:
        return schedule_of(self.section.current)

    def shown_part(self) -> Request:
        """The round and the stage on screen, for printing."""
        return Request(now())

    def longest_name(self) -> int:
        return max((width(self.section.name(number)) for number in self.section.entrants), default=0)

    def remoteness(self, query: str, at: int) -> tuple[bool, ...]:
        """The sort key of a search's hit; the least comes first. It begins with whether the name fits only loosely."""
        return (False,)

    def histories(
        self, numbers: tuple[int, ...], room: int, height: int, skip: int | None = None, stage: Stage | None = None
    ) -> list[Line]:
        """Each player's rounds, latest last: on a line each, or one below the other where there is height.

        Without `stage`, the rounds are those of the latest stage that the player reached.
        """
        section = self.section

        def is_past(met: Encounter, in_play: int) -> bool:
            """Whether a round has come. A schedule that is paired in advance knows its byes and walkovers early."""
            has_taken_place = met.round <= in_play or bool(met.match and met.match.begun)
            return met.kind != "open" and has_taken_place and not (met.match and met.match.id == skip)

        def rounds_of(number: int) -> list[str]:
            played = stage or section.latest_stage(number)
            in_play = schedule_of(played).desk_round(played)
            return [
                wording.round_told(played, met) for met in scorecard(played, number).encounters if is_past(met, in_play)
            ]

        by_name = {section.name(number): rounds_of(number) for number in numbers}
        return _stacked(by_name, room, height) if height > 8 else _on_a_line_each(by_name, room)


def _stacked(rounds_by_name: Mapping[str, list[str]], room: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for name, rounds in rounds_by_name.items():
        latest = rounds[-(height // 2 - 2) :]
        lines += [*paragraph(name, room, "bold", " "), *([(f"   {text}", "")] for text in latest), []]
    return lines


def _on_a_line_each(rounds_by_name: Mapping[str, list[str]], room: int) -> list[Line]:
    """Each name with as many of its latest rounds as fit, in cells of one width."""
    name_width = min(20, max(map(width, rounds_by_name), default=0))
    for_rounds = room - name_width - 2
    longest = max((width(text) for rounds in rounds_by_name.values() for text in rounds), default=1)
    even_share = for_rounds // max([1, *map(len, rounds_by_name.values())]) - 2
    cell = min(longest, max(17, even_share))
    most = max(1, for_rounds // (cell + 2))
    lines: list[Line] = []
    for name, rounds in rounds_by_name.items():
        shown = "  ".join(fit(text, cell) for text in rounds[-most:]).rstrip()
        more = "…" if len(rounds) > most else " "
        lines.append([(f" {fit(name, name_width)} ", "bold"), (more, "faint"), (shown, "")])
    return lines
