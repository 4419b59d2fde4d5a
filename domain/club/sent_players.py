"""Who the players in another club's export are here.

A sender's member becomes a member here under the same key. If they are somebody whom this club has already, they
are merged into that member at once. So who they are lasts as any merge does, and a split takes it back.
"""

import datetime as dt
from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.change import Change, Difference
from domain.basics.text import name_and_number
from domain.club.arrivals import Arrivals
from domain.club.club import Club
from domain.club.facts import Merged
from domain.club.identities import recognise_together
from domain.club.members import MEMBER_FIELDS
from domain.model.naming import is_erased
from domain.model.who_is_who import Answers, Particulars, Recognition

_CALLED = {field.key: field.in_a_sentence for field in MEMBER_FIELDS}


class SentPlayer(Struct, frozen=True, gc=False):
    key: str
    #: The keys of those who are merged with the player at the sender.
    other_keys: tuple[str, ...]
    #: With the name as the sender shows it, which may end in a number.
    particulars: Particulars
    #: They have asked their club not to be named on the internet.
    has_opted_out: bool = False

    @property
    def arrival(self) -> Particulars:
        return replace(self.particulars, name=name_and_number(self.particulars.name)[0])


class SentPlayers:
    """The players of one sender as members, and what the club must record of them."""

    def __init__(self, club: Club, sender: str, now: dt.datetime) -> None:
        self.club, self.sender, self.arrivals = club, sender, Arrivals(club, now)
        #: Key -> the number that was given with it, before any merge.
        self.numbers = {member.key: member.number for member in club.members.values()}
        self.numbers |= {merger.gone.key: number for number, merger in club.mergers.items()}
        self.newcomers = 0
        self._mergers: dict[int, int] = {}
        self._differences: list[Difference] = []
        self._notes: list[str] = []

    def current(self, number: int) -> int:
        return self._mergers.get(number) or self.club.current(number)

    def _number_by_keys(self, player: SentPlayer) -> int | None:
        return next((self.numbers[key] for key in (player.key, *player.other_keys) if key in self.numbers), None)

    def _sought(self, player: SentPlayer) -> Particulars:
        """An old log from the sender may have left a member whose very name is `Ann Lee #2`."""
        return player.particulars if self.club.known.namesakes(player.particulars.name) else player.arrival

    def identify(self, players: Iterable[SentPlayer], sent_before: Collection[int], who: Answers) -> None:
        """Gives each player's key a number. In doubt it raises `WhoIsIt`.

        Two members of one sender are two people, so a new one is none of those who were `sent_before`.
        """
        taken, waiting = set(map(self.current, sent_before)), []
        for player in players:
            if number := self._number_by_keys(player):
                self.numbers[player.key] = number
                taken.add(self.current(number))
            else:
                waiting.append(player)
        named = {at: self._sought(player) for at, player in enumerate(waiting) if not is_erased(player.arrival.name)}
        recognitions = recognise_together(self.club, named, taken)
        for at, player in enumerate(waiting):
            if number := self._number_by_keys(player):
                self.numbers[player.key] = number
                continue
            recognition = recognitions.get(at, Recognition())
            same = recognition.same
            if perhaps := [number for number in recognition.perhaps if number not in taken]:
                same = self.club.known.choose(f"{player.particulars.described} from {self.sender}", perhaps, who)
            self.numbers[player.key] = self._join(player, same) if same else self._add(player)
            taken.add(self.current(self.numbers[player.key]))

    def _add(self, player: SentPlayer) -> int:
        guest = self.arrivals.add_newcomer(player.arrival, player.key)
        self.newcomers += 1
        self._differences.append(Difference(guest.particulars.described, "new player"))
        return guest.number

    def _join(self, player: SentPlayer, member: int) -> int:
        name = self.club.members[member].name
        twin = self.arrivals.add(Particulars(name) if is_erased(name) else player.arrival, player.key)
        self._mergers[twin.number] = member
        self._differences.append(Difference(f"{twin.name} #{twin.number}", "same as", new=f"{name} #{member}"))
        return twin.number

    def learn(self, players: Iterable[SentPlayer]) -> None:
        """Fills in the details that members lack, and notes those whom only the sender has merged."""
        for player in players:
            member = self.arrivals.members[self.current(self.numbers[player.key])]
            news = self.arrivals.learn(member.number, player.arrival)
            self._differences += (Difference(member.name, _CALLED[key], new=value) for key, value in news.items())
            is_erased_only_there = is_erased(player.arrival.name) and not is_erased(member.name)
            if is_erased_only_there and not member.public:
                self._notes.append(f"{self.sender} has erased {member.name}, who may want to be erased here too.")
            if (player.has_opted_out or is_erased_only_there) and not member.public:
                self.arrivals.hide(member.number)
                self._differences.append(Difference(member.name, _CALLED["public"], new="no"))
            others = {self.current(self.numbers[key]) for key in player.other_keys if key in self.numbers}
            for other in sorted(others - {member.number}):
                both = f"{self.arrivals.members[other].name} #{other} and {member.name} #{member.number}"
                self._notes.append(f"{both} are one member at {self.sender}; merge them here if that is right.")

    @property
    def change(self) -> Change:
        mergers = (Merged(number, into) for number, into in self._mergers.items())
        return Change(facts=[*self.arrivals.facts, *mergers], notes=self._notes, differences=self._differences)
