"""The state that a journal's facts add up to: an event has sections, and a section has stages."""

import copy
import datetime as dt
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, TypeVar

from domain.basics.language import tr, tr_as, worded
from domain.basics.refusal import Refusal
from domain.basics.text import clean, listing, mid_sentence
from domain.model.cash import Payment
from domain.model.entry_lists import ListedRow
from domain.model.match import Match, ResultEntry
from domain.model.naming import full_names, in_the_readers_language, number_meant, short_names
from domain.model.officials import Break, Clock, Closing, Complaint
from domain.model.people import TEAMS_ABOVE, Entrant, LineUp, Person, shown_number
from domain.model.rating_lists import rated_by
from domain.model.setup import MAIN, Conventions, EventSetup, Losers, Rules, SectionSetup, SignUp, StageSetup, Tied, Top

R = TypeVar("R", bound=Rules)


def section_key(name: str) -> str:
    """The form in which sections' names compare: `U 1900`, `u-1900` and `U1900.` are one."""
    return re.sub(r"\s|\.$|(?<=\D)-", "", unicodedata.normalize("NFKC", name).casefold().strip())


def stage_key(number: int, label: str = MAIN) -> str:
    return label if number == 1 else f"{number}/{label}"


class Event:
    def __init__(self) -> None:
        self.id = ""
        self.setup = EventSetup(name="", date=dt.date(2000, 1, 1))
        self.people: dict[int, Person] = {}
        self.sections: dict[int, Section] = {}
        self.complaints: dict[int, Complaint] = {}
        self.payments: tuple[Payment, ...] = ()
        #: The rows of the entry lists, by ids of their own. It is replaced and never changed, so copies share it.
        self.listed: Mapping[int, ListedRow] = {}
        self.imports, self.lists_unknown = 0, False
        #: A name that was changed -> its person, or None if they were removed. Copies share it, as they do `listed`.
        self.former_names: Mapping[str, int | None] = {}
        self.clock: Clock | None = None
        self.announcement = ""
        self.hall_break: Break | None = None
        #: The time in the hall. It is never stored: whoever reads the file sets it. Until then, every time has come.
        self.now = dt.datetime.max
        #: The time of the journal entry that was applied last.
        self.changed_at: dt.datetime | None = None
        #: Match id -> the next free match id when it fell due, if it had to wait for that. Copies share it.
        self.due_since: Mapping[int, int] = {}
        #: Match id -> its section's number and its stage's name, in the order that the matches were made.
        self.whereabouts: dict[int, tuple[int, str]] = {}
        #: For a match between teams, the ids of its boards.
        self.board_ids: dict[int, range] = {}
        self.next_id = 1
        self.memo: dict[Any, Any] = {}
        #: In a copy for the internet: what stands for those who are not named there.
        self.masks: Mapping[int, str] = {}
        #: The masked people who are shown by a label, and not by a child's short name.
        self.unnamed: frozenset[int] = frozenset()
        self._names: dict[int, str] | None = None
        self._short: dict[int, str] | None = None

    @property
    def event(self) -> "Event":
        return self

    def within(self, event: "Event") -> "Event":
        return event

    def copy(self) -> "Event":
        other = copy.copy(self)
        other.people, other.complaints = dict(self.people), dict(self.complaints)
        other.whereabouts, other.memo = dict(self.whereabouts), {}
        other.board_ids = dict(self.board_ids)
        other.sections = {number: section.copy(other) for number, section in self.sections.items()}
        return other

    def set_time(self, now: dt.datetime) -> None:
        self.now = now
        self.memo.clear()

    def forget_call(self, match: int) -> None:
        """Forgets that a match was called. It has been unpaired, and a later match may get its id."""
        if match in self.due_since:
            self.due_since = {id: since for id, since in self.due_since.items() if id != match}
        if self.hall_break and match in self.hall_break.playing_on:
            others = tuple(id for id in self.hall_break.playing_on if id != match)
            self.hall_break = Break(self.hall_break.until, others)

    # People

    def forget_names(self) -> None:
        self._names = self._short = None

    def mask(self, masks: Mapping[int, str], unnamed: frozenset[int]) -> None:
        self.masks, self.unnamed = masks, unnamed
        self.forget_names()

    @property
    def names(self) -> dict[int, str]:
        if self._names is None:
            self._names = full_names(self.people, self.masks)
        return self._names

    def name(self, number: int | None) -> str:
        return "" if number is None else in_the_readers_language(self.names[number])

    def short_name(self, number: int) -> str:
        if self._short is None:
            self._short = short_names(self.people, self.masks, self.names)
        return self._short[number]

    def find(self, query: str) -> Person:
        """The person, pair or team that a typed name or number means.

        The name of someone who plays only doubles means their pair. A number means a team before its players.
        """
        names = {number: person.name for number, person in self.people.items()}
        partners = {number for side in self.people.values() if side.is_pair for number in side.made_of}
        on_rosters = {number for team in self.teams for number in team.made_of}
        team_numbers = (shown_number(team.number) for team in self.teams)
        typed_team_numbers = {number for number in team_numbers if query.strip() == str(number)}
        for number in (partners - on_rosters) | typed_team_numbers:
            if not self.sections_of(number):
                names.pop(number, None)
        what = "player or team" if self.teams else "player"
        return self.people[number_meant(query, names, what)]

    @property
    def teams(self) -> list[Person]:
        return [person for person in self.people.values() if person.is_team]

    @property
    def head_count(self) -> int:
        return sum(not person.is_side for person in self.people.values())

    def next_number(self) -> int:
        return max((number for number in self.people if number < TEAMS_ABOVE), default=0) + 1

    def next_team_number(self) -> int:
        return max([TEAMS_ABOVE, *self.people]) + 1

    def person(self, number: int) -> Person:
        if number not in self.people:
            raise Refusal(f"There is no player {number}.")
        return self.people[number]

    # Sections

    @property
    def is_divided(self) -> bool:
        """Whether the event has several sections. If it has one, no message mentions sections."""
        return len(self.sections) > 1

    @property
    def first(self) -> "Section":
        return next(iter(self.sections.values()))

    @property
    def is_closed(self) -> bool:
        return all(section.closing for section in self.sections.values())

    def section(self, number: int) -> "Section":
        if number not in self.sections:
            raise Refusal("That section has been removed.")
        return self.sections[number]

    def named_section(self, name: str) -> "Section | None":
        wanted = section_key(name)
        return next((section for section in self.sections.values() if section_key(section.title) == wanted), None)

    def find_section(self, query: str) -> "Section":
        """The section with this name, or the only one whose name begins so."""
        start = clean(query).casefold()
        near = [section for section in self.sections.values() if start and section.title.casefold().startswith(start)]
        chosen = self.named_section(query) or (near[0] if len(near) == 1 else None)
        if chosen is None:
            choices = listing((section.title for section in self.sections.values()), "or", 30)
            raise Refusal(f"There is no section '{clean(query)[:40]}'; choose {choices}.")
        return chosen

    def sections_of(self, person: int) -> list["Section"]:
        return [section for section in self.sections.values() if person in section.entrants]

    def sides_of(self, person: int) -> list[Person]:
        """The pairs and teams that someone is a part of."""
        return [side for side in self.people.values() if person in side.made_of]

    def stage_of(self, match: int) -> "Stage":
        if match not in self.whereabouts:
            raise Refusal(f"There is no match {match}.")
        section, stage = self.whereabouts[match]
        return self.sections[section].stages[stage]


class Section:
    def __init__(self, event: Event, number: int, setup: SectionSetup) -> None:
        self.event, self.number, self.setup = event, number, setup
        #: All the section's entrants, as they stand in the first stage.
        self.entrants: dict[int, Entrant] = {}
        self.stages: dict[str, Stage] = {}
        self.closing: Closing | None = None
        #: Match id -> the next free match id when the match first got a result, which dates the result against
        #: later pairings. The keys are in the order that the results came, which is the order of rating.
        self.finished: dict[int, int] = {}
        self.entered_on: dict[int, ResultEntry] = {}

    def within(self, event: Event) -> "Section":
        return event.section(self.number)

    def copy(self, event: Event) -> "Section":
        other = copy.copy(self)
        other.event, other.entrants, other.finished = event, dict(self.entrants), dict(self.finished)
        other.entered_on = dict(self.entered_on)
        other.stages = {name: stage.copy(other) for name, stage in self.stages.items()}
        return other

    @property
    def title(self) -> str:
        return self.setup.name or tr_as("the first section", "Main")

    @property
    def full_name(self) -> str:
        """The section's name on printouts and in the club's file."""
        return f"{self.event.setup.name}, {self.title}" if self.event.is_divided else self.event.setup.name

    @property
    def noun(self) -> str:
        """The word for the section in a message: `event` if it is the only one."""
        return "section" if self.event.is_divided else "event"

    @property
    def main(self) -> "Stage":
        """The first stage."""
        return self.stages[MAIN]

    @property
    def leads(self) -> list["Stage"]:
        """The stages in order of play, without their later flights. A play-off follows the stage that it settles."""
        in_order: list[Stage] = []
        stage: Stage | None = self.main
        while stage:
            in_order += [stage, *stage.play_offs]
            stage = stage.successor
        return in_order

    @property
    def begun(self) -> list["Stage"]:
        """The first stage, and the later ones that have been paired."""
        return [stage for stage in self.leads if stage.matches or stage is self.main]

    @property
    def current(self) -> "Stage":
        return self.main if len(self.stages) == 1 else self.begun[-1]

    @property
    def ranked(self) -> list["Stage"]:
        """The stages that give places. A play-off only settles some of them."""
        return [stage for stage in self.begun if not stage.is_play_off]

    @property
    def coming(self) -> "Stage | None":
        """The next stage that is still to be paired."""
        return next((stage for stage in self.leads[1:] if not stage.matches), None)

    def numbered(self, number: int) -> "Stage":
        stage = next((stage for stage in self.leads if stage.number == number), None)
        if stage is None:
            raise Refusal(f"The {self.noun} has no stage {number}.")
        return stage

    def latest_stage(self, number: int) -> "Stage":
        """The last stage that a player has reached."""
        self.entrant(number)
        return next(stage for stage in reversed(self.begun) if number in stage.entrants)

    def latest_entry(self, number: int) -> Entrant:
        return self.latest_stage(number).entrants[number]

    @property
    def conventions(self) -> Conventions:
        return self.setup.conventions

    @property
    def has_teams(self) -> bool:
        return self.conventions.boards is not None

    @property
    def line_ups(self) -> list[LineUp]:
        entrants = (entrant for stage in self.leads for entrant in stage.entrants.values()) if self.has_teams else ()
        return [line_up for entrant in entrants for line_up in entrant.line_ups.values()]

    def team_of(self, player: int) -> Person | None:
        teams = (self.event.people[number] for number in self.entrants if self.has_teams)
        return next((team for team in teams if player in team.made_of), None)

    @property
    def has_begun(self) -> bool:
        return bool(self.main.matches)

    @property
    def first_day(self) -> dt.date:
        return self.setup.round_times[0].date() if self.setup.round_times else self.event.setup.date

    def name(self, number: int | None) -> str:
        return self.event.name(number)

    def find(self, query: str) -> Entrant:
        names = {number: self.event.people[number].name for number in self.entrants}
        what = "team" if self.has_teams else "player"
        where = f" in {self.title}" if self.event.is_divided else ""
        return self.entrants[number_meant(query, names, what + where)]

    def person(self, number: int) -> Person:
        """The person, with the rating that this section uses."""
        return rated_by(self.event.people[number], self.setup.ratings)

    def entrant(self, number: int) -> Entrant:
        if number not in self.entrants:
            raise Refusal(f"{self.event.person(number).name} is not in {self.title}.")
        return self.entrants[number]

    def has_seated(self, number: int) -> bool:
        return any(stage.has_seated(number) for stage in self.stages.values())


class Stage:
    """A part of a section that is played under one format, or one flight of such a part."""

    def __init__(self, section: Section, setup: StageSetup) -> None:
        self.section, self.setup = section, setup
        self.matches: dict[int, Match] = {}
        #: The ids of the matches that have no final result stored.
        self.pending: set[int] = set()
        #: The ids of the matches that have been given a date of their own.
        self.dated: frozenset[int] = frozenset()
        #: Outside brackets: round -> entrant -> match id. It keeps result entry independent of the field's size.
        self.seating: dict[int, dict[int, int]] = {}
        #: The starting order, by entrant number.
        self.seeding: tuple[int, ...] = ()
        #: In a later stage: the entrants who went on to it, the best first.
        self.admitted: dict[int, Entrant] = {}

    @property
    def event(self) -> Event:
        return self.section.event

    def within(self, event: Event) -> "Stage":
        return self.section.within(event).stages[self.key]

    def copy(self, section: Section) -> "Stage":
        other = copy.copy(self)
        other.section, other.matches, other.pending = section, dict(self.matches), set(self.pending)
        other.admitted = dict(self.admitted)
        other.seating = {round: dict(seats) for round, seats in self.seating.items()}
        return other

    @property
    def key(self) -> str:
        """The stage's name within its section, such as `main`, `consolation` or `2/main`."""
        return self.setup.name

    @property
    def number(self) -> int:
        """The stage's number, from 1. Its flights share it."""
        return int(self.key.rpartition("/")[0] or 1)

    @property
    def label(self) -> str:
        """The flight's name without the stage's number, such as `main` or `consolation`."""
        return self.key.rpartition("/")[2]

    @property
    def noun(self) -> str:
        """The stage's name in a message."""
        return mid_sentence(self.title) if self.setup.title else worded(self.label)

    @property
    def title(self) -> str:
        """The title that the stage was given, in the reader's language if it is one of Rondel's."""
        if self.is_by_sign_up and (numbered := re.fullmatch("Jackpot ([0-9]+)", self.setup.title)):
            return tr("Jackpot {number}", number=numbered[1])
        if self.is_play_off and (in_a_group := re.fullmatch("Play-off in group (.+)", self.setup.title)):
            return tr("Play-off in group {group}", group=in_a_group[1])
        return worded(self.setup.title)

    def flight(self, label: str) -> "Stage | None":
        return self.section.stages.get(stage_key(self.number, label))

    @property
    def is_first(self) -> bool:
        return "/" not in self.key

    @property
    def successor(self) -> "Stage | None":
        """The stage that the best of this one go on to."""
        return next(iter(self._fed_by_this(Top)), None)

    @property
    def play_offs(self) -> list["Stage"]:
        return self._fed_by_this(Tied)

    def _fed_by_this(self, kind: type[Top] | type[Tied]) -> list["Stage"]:
        stages = self.section.stages.values()
        return [fed for fed in stages if isinstance(fed.setup.intake, kind) and fed.setup.intake.stage == self.key]

    @property
    def is_play_off(self) -> bool:
        return isinstance(self.setup.intake, Tied)

    @property
    def take(self) -> int | None:
        """How many go on from this stage, or from each of its groups."""
        intake = self.successor and self.successor.setup.intake
        return intake.take if isinstance(intake, Top) else None

    def rules(self, kind: type[R]) -> R:
        assert isinstance(self.setup.rules, kind)
        return self.setup.rules

    @property
    def loser_rule(self) -> str | None:
        """The rule by which losers fill this flight. None if it is not a losers' flight, or is not played."""
        return self.setup.intake.rule if isinstance(self.setup.intake, Losers) else None

    @property
    def is_by_sign_up(self) -> bool:
        return isinstance(self.setup.intake, SignUp)

    @property
    def lead(self) -> "Stage":
        """The stage that this flight belongs to. A main flight is its own lead."""
        intake = self.setup.intake
        return self.section.stages[intake.stage] if isinstance(intake, Losers | SignUp) else self

    @property
    def flights(self) -> list["Stage"]:
        """This stage, followed by its other flights."""
        others = (stage for stage in self.section.stages.values() if stage is not self and stage.lead is self)
        return [self, *(stage for stage in others if stage.loser_rule or stage.is_by_sign_up or stage.matches)]

    @property
    def entrants(self) -> dict[int, Entrant]:
        return self.section.entrants if self.is_first else self.lead.admitted

    def entrant(self, number: int) -> Entrant:
        if self.section.entrant(number).number not in self.entrants:
            raise Refusal(f"{self.name(number)} is not in the {self.lead.noun}.")
        return self.entrants[number]

    @property
    def conventions(self) -> Conventions:
        return self.lead.setup.conventions or self.section.setup.conventions

    @property
    def round_times(self) -> tuple[dt.datetime, ...]:
        """The times of the stage's rounds. A later stage has those that the stages before it left over."""
        times = self.section.setup.round_times
        if self.is_first or not times:
            return times
        earlier = (stage for stage in self.section.leads if stage.number < self.number and not stage.is_play_off)
        return () if self.is_play_off else times[sum(stage.paired for stage in earlier) :]

    def person(self, number: int) -> Person:
        return self.section.person(number)

    def name(self, number: int | None) -> str:
        return self.section.event.name(number)

    def strength(self, number: int) -> float:
        return self.person(number).rating or self.section.setup.unrated

    @property
    def paired(self) -> int:
        """The last round that has matches, in this stage or its flights."""
        if self.seating:
            return max(self.seating)
        return max((match.round for flight in self.flights for match in flight.matches.values()), default=0)

    def has_seated(self, number: int) -> bool:
        return any(number in (match.first, match.second, *match.seats) for match in self.matches.values())

    def match_of(self, number: int, round: int) -> Match | None:
        id = self.seating.get(round, {}).get(number)
        return None if id is None else self.matches[id]

    def round(self, round: int) -> list[Match]:
        """A round's matches by table, byes last."""
        matches = [self.matches[id] for id in set(self.seating.get(round, {}).values())]
        return sorted(matches, key=lambda match: (match.second is None, match.board or 0, match.id))
