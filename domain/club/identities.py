"""Which member each player of an event is: by what was settled before, or else by the rule for who is who."""

from collections import Counter
from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.text import first_name_first
from domain.club.club import Club
from domain.club.records import Member, Placing
from domain.model.event import Event
from domain.model.people import Person
from domain.model.who_is_who import Answers, Particulars, Recognition


def recognise_together(
    club: Club, arrivals: Mapping[int, Particulars], taken: Collection[int]
) -> dict[int, Recognition]:
    """Recognises people who arrive together. A member whom two of them fit is in doubt for both."""
    found: dict[int, Recognition] = {}
    claimed = set(taken)
    for number, arrival in arrivals.items():
        same = club.known.recognise(arrival, claimed).same
        if same and arrival.shares_an_id_with(club.members[same].particulars):
            found[number] = Recognition(same)
            claimed.add(same)
    without_an_id = (number for number in arrivals if number not in found)
    by_name = {number: club.known.recognise(arrivals[number], claimed) for number in without_an_id}
    claims = Counter(recognition.same for recognition in by_name.values())
    for number, recognition in by_name.items():
        same = recognition.same
        found[number] = Recognition(perhaps=(same,)) if same and claims[same] > 1 else recognition
    return found


class Identity(Struct, frozen=True):
    """Who a player is in the club. With no number and no doubt, they are new to it."""

    #: The member's number as a posting holds it: before any merge or split, so that undoing those still works.
    posted_as: int | None = None
    #: The members who may be meant, where only the organiser can tell.
    perhaps: tuple[int, ...] = ()


class Identities:
    """The players of one event, as the club knows them."""

    def __init__(self, club: Club, event: Event, posting_key: str = "") -> None:
        """The posting with `posting_key` counts first. That matters where two sections posted a player differently."""
        self.club, self.event = club, event
        postings = [posting for posting in club.as_posted.values() if posting.event_id == event.id]
        #: Player -> how they were last posted. Someone is the same member in all the event's sections.
        self.placings: dict[int, Placing] = {
            placing.player: placing
            for posting in sorted(postings, key=lambda posting: posting.event == posting_key)
            for placing in posting.entrants
        }
        players = [person for person in event.people.values() if not person.made_of and not person.is_team]
        self._of = {person.number: identity for person in players if (identity := self._settled(person))}
        taken = {member.number for number in self._of if (member := self.member(number))}
        arrivals = {person.number: self._arrival(person) for person in players if person.number not in self._of}
        for number, recognition in recognise_together(club, arrivals, taken).items():
            self._of[number] = self._recognised(event.people[number], recognition)

    def of(self, player: int) -> Identity:
        return self._of.get(player, Identity())

    def member(self, player: int) -> Member | None:
        """The member that a player is now, after every merge and split."""
        number = self.of(player).posted_as
        if number is None:
            return None
        return self.club.members[self.club.current(self.club.after_splits(self.event.id, player, number))]

    def was_split_off(self, player: int) -> bool:
        return (self.event.id, player) in self.club.reassigned

    def answer(self, player: int, who: Answers) -> Member | None:
        """The member that the organiser has chosen for a player in doubt. Without an answer it raises `WhoIsIt`."""
        label = replace(self._arrival(self.event.people[player]), name=self.event.name(player)).described
        number = self.club.known.choose(label, self.of(player).perhaps, who)
        return None if number is None else self.club.members[number]

    def _arrival(self, person: Person) -> Particulars:
        return self.club.as_known_here(Particulars.of(person))

    def _is_another_players(self, member: int, person: Person) -> bool:
        others = (placing for player, placing in self.placings.items() if player != person.number)
        return any(self.club.current(placing.member) == member for placing in others)

    def _renamed_to(self, person: Person, entered_as: Member) -> int | None:
        """The member whose name a player now has, if they were linked to `entered_as` by their old name alone."""
        namesakes = self.club.known.namesakes(person.name) if person.member_by_name else []
        if len(namesakes) != 1 or namesakes[0] == entered_as.number or self.was_split_off(person.number):
            return None
        is_entered = any(other.member == self.club.members[namesakes[0]].key for other in self.event.people.values())
        return None if is_entered or self.club.were_split(entered_as.number, namesakes[0]) else namesakes[0]

    def _settled(self, person: Person) -> Identity | None:
        """A player's identity, if their entry, an earlier posting, a merge or a split has settled it."""
        club, placing = self.club, self.placings.get(person.number)
        entered_as = club.by_key(person.member)
        if entered_as and (other := self._renamed_to(person, entered_as)):
            return Identity(other)
        if placing is None:
            is_settled = entered_as or person.new_to_club
            return Identity(club.number_of(person.member)) if is_settled else None
        if entered_as:
            reassigned = club.reassigned.get((self.event.id, person.number), {})
            has_been = map(club.current, (placing.member, *reassigned, *reassigned.values()))
            stays = entered_as.number in has_been or self._is_another_players(entered_as.number, person)
            return Identity(placing.member if stays else club.number_of(person.member))
        if placing.member in club.merged or self.was_split_off(person.number):
            return Identity(placing.member)
        if person.new_to_club:
            return Identity(placing.member if placing.said != "member" else None)
        has_same_name = first_name_first(placing.name) == first_name_first(person.name)
        return Identity(placing.member) if has_same_name and not placing.said else None

    def _recognised(self, person: Person, recognition: Recognition) -> Identity:
        placing = self.placings.get(person.number)
        if placing is None:
            return Identity(recognition.same, recognition.perhaps)
        possible = recognition.perhaps or tuple(filter(None, [recognition.same]))
        if placing.said:
            # The organiser's answer was undone, so the question is open again.
            namesakes = self.club.known.namesakes(person.name)
            return Identity(perhaps=tuple(sorted({*possible, *namesakes, placing.member})))
        # The name was corrected. That moves the player only to a member whom nobody has told apart from them.
        if placing.member in possible or any(self.club.were_split(placing.member, other) for other in possible):
            return Identity(placing.member)
        return Identity(recognition.same or placing.member, recognition.perhaps)
