"""An event's file together with the club beside it."""

import datetime as dt
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from desk import table
from desk.hall.languages import require_chosen_language
from desk.hall.publishing import allow_chosen_pages
from desk.identity import Lineage
from domain.basics.change import Agreed, Change, noting
from domain.basics.journal import Entry
from domain.basics.refusal import Refusal, need
from domain.basics.text import listing
from domain.club import members
from domain.club.closing import said_who
from domain.club.club import Club
from domain.club.facts import MembersAdded, Unposted
from domain.club.facts import after as club_after
from domain.club.identities import Identities
from domain.club.ledger import outsiders
from domain.club.posting import post, posting_bases, posting_key, wants_details, with_details
from domain.club.records import Provenance
from domain.club.unrating import about_unrating
from domain.hall.passing_time import bring_up_to
from domain.hall.queue import with_tables
from domain.model.event import Event
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import Paired, ResultSet
from domain.model.facts.officials import Closed, Reopened
from domain.model.facts.people import PersonChanged
from domain.model.facts.setup import Copied, EventChanged
from domain.model.people import Person
from domain.model.timetable import moments
from domain.model.who_is_who import Answers
from domain.money.safeguards import with_safeguards
from domain.rounds.fixtures import with_date_notes
from store.clock import now
from store.inbox import left_behind, path_for
from store.journal.file import DESK
from store.journal.kinds import CLUB_FILE, ClubFile, EventFile, new_id, of_closed_sections
from store.journal.recovery import is_older_copy

if TYPE_CHECKING:
    from desk.phones.inbox import Inbox
    from desk.phones.items import Item


class EventDesk(EventFile):
    def __init__(self, path: Path, desk: str = DESK) -> None:
        super().__init__(path, desk)
        self._club: ClubFile | None = None
        self._was_closed = self._was_rated_as_played = False
        #: Whether a season's results are left for the caller to post, with `bring_the_club_up_to_date`.
        self.posts_seasons_later = False
        self._posted: dict[str, str] | None = None
        #: The marks of the closed sections, as they were after this desk's last write.
        self._closed_marks: dict[str, object] | None = None
        #: The postings that the write in hand replaces. It is only made if the organiser agrees to that.
        self._may_replace: list[Hashable] = []
        #: What the clock has done to the state since the last action. It is saved with the next one.
        self._unsaved_calls: list[Fact] = []
        #: When the state next changes by the clock alone.
        self._good_until = dt.datetime.min

    def _keep_time(self) -> None:
        """Brings the state up to the present."""
        event, time = self.state, now().replace(tzinfo=None)
        if event.now <= time < self._good_until:
            event.now = time
            return
        last_action = self.journal.entry(next(reversed(self.journal.standing))).time.replace(tzinfo=None)
        has_kept_time = self._good_until > dt.datetime.min
        since = max(last_action, event.now) if has_kept_time else last_action
        self._unsaved_calls += bring_up_to(event, since, time)
        tomorrow = dt.datetime.combine(time.date() + dt.timedelta(days=1), dt.time.min)
        self._good_until = min([tomorrow, *(moment for moment in moments(event) if moment > time)])
        self.version += 1

    def _take(self, entries: list[Entry[Any]], known: int) -> None:
        calls, self._unsaved_calls, self._good_until = self._unsaved_calls, [], dt.datetime.min
        # Another desk may have acted just before these calls were due, and the state must then be built without them.
        are_saved = not calls or any(entry.facts[: len(calls)] == calls for entry in entries[known : known + 1])
        super()._take(entries, known if are_saved else 0)
        if entries:
            self._keep_time()

    def refresh(self) -> None:
        super().refresh()
        self._keep_time()

    def follow(self) -> bool:
        version, has_changed = self.version, super().follow()
        self._keep_time()
        return has_changed or self.version != version

    def check(self, state: Event) -> None:
        super().check(state)
        self._was_closed = self._was_closed or any(section.closing for section in state.sections.values())

    def act(self, operation: Callable[[Event], Change], yes: Agreed = (), fixed: bool = False) -> Change:
        taken_first: list[Item] = []

        def guarded(event: Event) -> Change:
            if self.has_inbox:
                from desk.phones.overtaking import minding_requests

                change, taken_first[:] = minding_requests(self.inbox, operation, event)
            else:
                change = operation(event)
            require_chosen_language(self.path.parent, change)
            change = with_date_notes(event, with_safeguards(event, with_tables(event, change)))
            return replace(change, facts=self._unsaved_calls + change.facts) if change.facts else change

        change = super().act(guarded, yes, fixed)
        allow_chosen_pages(self.path.parent, change)
        return self.inbox.tell_accepted(taken_first, change) if taken_first else change

    @cached_property
    def _may_have_left_an_inbox(self) -> bool:
        return bool(left_behind(self.path.parent))

    @property
    def has_inbox(self) -> bool:
        """Whether phones may have sent anything, to this file or under its former name."""
        return path_for(self.path).exists() or self._may_have_left_an_inbox

    @cached_property
    def inbox(self) -> "Inbox":
        """The requests from phones. An event that has none never loads their code."""
        from desk.phones.inbox import Inbox

        return Inbox(self)

    def club_file(self) -> ClubFile | None:
        """The club in this event's folder. It is read only when needed, so its size never slows a result."""
        path = self.path.with_name(CLUB_FILE)
        if not path.exists() or path == self.path:
            return None
        self._club = self._club or ClubFile(path, self.desk)
        self._club.refresh()
        return self._club

    def club(self) -> Club | None:
        """The club beside the event. None if there is none or it cannot be read: the event goes on without it."""
        try:
            file = self.club_file()
        except Refusal as refusal:
            self.news = f"Members and bans were not checked. {refusal}"
            return None
        return file.state if file else None

    def required_club(self) -> ClubFile:
        if file := self.club_file():
            return file
        raise Refusal("This event is not in a club's folder.")

    def outsiders(self) -> list[Person]:
        """The players who are not members, and so keep a section from being rated."""
        club = self.club()
        if club is None:
            return []
        found = (person for section in self.state.sections.values() for person in members.non_members(club, section))
        return list({person.number: person for person in found}.values())

    def enrol(self, people: Sequence[Person], who: Answers = ()) -> Change:
        """Makes members of players. Who someone in doubt is gets stored in the event, so closing asks no more."""
        club, players = self.required_club(), list(dict.fromkeys(person.number for person in people))
        answers = said_who(self.state, club.state, players, who)
        event = after(self.state, answers.facts)
        were_known = Identities(club.state, event)
        newcomers = [number for number in players if were_known.member(number) is None]
        change = club.act(table.operation("club.enrol", event=event, players=players))
        added = [member for fact in change.facts if isinstance(fact, MembersAdded) for member in fact.members]
        # A new member whom the rule would not find again is tied to their player too.
        are_known = Identities(club.state, event)
        for number, member in zip(newcomers, added, strict=False):
            if member.name == event.people[number].name and are_known.member(number) != member:
                tie = PersonChanged(number, {"member": member.key})
                answers += Change(f"{event.name(number)} is member {member.number}.", [tie])
        return change + self.act(lambda _: answers) if answers.facts else change

    def preface(self, entry: Entry[Any]) -> Change:
        """A copy becomes an event of its own when it is first written, and no close takes another file's place."""
        self._may_replace = []
        is_undo = bool(entry.undoes or entry.redoes)
        if entry.undoes:
            self._require_no_later_close(entry.undoes)
        concerns_the_club = any(isinstance(fact, Closed | Reopened | EventChanged) for fact in entry.facts)
        corrects_a_player = self._was_closed and any(isinstance(fact, PersonChanged) for fact in entry.facts)
        if corrects_a_player and not self.has_moved and not concerns_the_club:
            return self._about_unrating(after(self.state, entry.facts))
        if not self.has_moved and not concerns_the_club and not (is_undo and self._was_closed):
            return Change()
        changed = after(self.state, entry.facts)
        lineage, preface = Lineage(self, self._club_if_readable(), changed), Change()
        if lineage.is_a_copy():
            preface = Change(f"{self.path.name} is a copy, and is now an event of its own.", [Copied(new_id())])
            changed = after(self.state, preface.facts + entry.facts)
        closed = [changed.section(fact.section) for fact in entry.facts if isinstance(fact, Closed)]
        doubts = sum(map(lineage.before_closing, closed), Change())
        self._may_replace = [question.about for question in doubts.questions]
        return preface + doubts + self._about_unrating(changed)

    def _require_no_later_close(self, number: int) -> None:
        """A desk may not take its pairing or its result out from under the places that another desk has frozen."""
        facts = self.journal.entry(number).facts
        played_in = {fact.section for fact in facts if isinstance(fact, Paired)}
        matches = (fact.match for fact in facts if isinstance(fact, ResultSet))
        played_in |= {self.state.whereabouts[id][0] for id in matches if id in self.state.whereabouts}
        played_in -= {fact.section for fact in facts if isinstance(fact, Closed)}
        for section in self.state.sections.values():
            need(section.number not in played_in or not section.closing, f"the {section.noun} is closed")

    def _about_unrating(self, changed: Event) -> Change:
        """Asks if a new date or a corrected name would make a posted section one with a non-member."""
        before, later = posting_bases(self.state), posting_bases(changed)
        differing = {key for key in before.keys() & later.keys() if before[key] != later[key]}
        club = self._club_if_readable() if differing else None
        if club is None:
            return Change()
        trial = club
        for section in changed.sections.values():
            if posting_key(section) in differing:
                trial = club_after(trial, post(trial, section, new_id(), Provenance("", "", ()), now()).facts)
        return about_unrating(club, trial)

    def _club_if_readable(self) -> Club | None:
        with suppress(Refusal):
            return self.required_club().state
        return None

    def saved(self, header: dict[str, Any]) -> None:
        super().saved(header)
        if self._closed_marks is None:
            self._closed_marks = of_closed_sections(header.get("marks"))
        self._was_rated_as_played |= header.get("marks", {}) != of_closed_sections(header.get("marks"))

    @property
    def has_a_season_to_post(self) -> bool:
        """Whether the club may hold a season of this event that is still open, or ought to."""
        return self._was_rated_as_played

    def written(self) -> list[str]:
        before, self._closed_marks = self._closed_marks, of_closed_sections(self.marks)
        can_wait = self.posts_seasons_later and self._was_rated_as_played and self._closed_marks == before
        return [] if can_wait else self.bring_the_club_up_to_date()

    def bring_the_club_up_to_date(self) -> list[str]:
        """Posts whatever has changed since the last posting, and gives notes."""
        marks = self.marks
        if not (self._was_closed or self._was_rated_as_played) or marks == self._posted:
            return []
        try:
            club = self.club_file()
            notes = self.post(club) if club else []
        except Refusal as refusal:
            return [f"The club will be brought up to date when it next opens. {refusal}"]
        self._posted = marks
        return notes

    def post(self, club: ClubFile) -> list[str]:
        if is_older_copy(club):
            raise Refusal(f"{CLUB_FILE} is an older copy: its backup has later actions.")
        return [note for number in list(self.state.sections) for note in self._post(club, number)]

    def _posting(self, club: Club, number: int) -> Change:
        # Read again under the club's lock, so that of two racing desks the later truth wins.
        self.refresh()
        section, lineage = self.state.section(number), Lineage(self, club, self.state)
        key = posting_key(section)
        mark, posted = self.marks.get(key, ""), club.postings.get(key)
        if posted and mark == posted.closed and wants_details(club, posted):
            return with_details(club, section, lineage.provenance(section), now())
        # A season that an earlier release saved enters the list with its next change, and not by being read.
        is_from_an_old_file = not section.closing and not self._was_rated_as_played and not posted
        is_up_to_date = mark == (posted.closed if posted else "")
        if is_up_to_date or is_from_an_old_file:
            return Change()
        rivals = [rival for rival in lineage.rivals(section) if mark or rival.event == key]
        for rival in rivals:
            if rival.event not in self._may_replace:
                return noting(f"The club keeps {rival.name} as it came from another version of {self.path.name}.")
        replaced = [Unposted(rival.event) for rival in rivals if rival.event != key]
        return Change(facts=replaced) + post(club, section, mark, lineage.provenance(section), now())

    def _post(self, club: ClubFile, number: int) -> list[str]:
        change = club.act(partial(self._posting, number=number), fixed=True)
        posting = club.state.postings.get(posting_key(self.state.section(number)))
        is_a_running_season = posting and posting.is_open
        notes = [change.text] if change.text and not is_a_running_season else []
        notes += change.notes
        if change.facts and posting and posting.matches and (guests := outsiders(club.state, posting)):
            notes.append(f"It is not rated until these are members: {listing(map(club.state.name, guests))}.")
        return notes
