"""Through namesakes, renames, merges, splits, reopenings and undos, each person has exactly their own matches."""

from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from desk.club.opening import found_club, open_club
from desk.club.splitting import events_of
from desk.event import EventDesk
from desk.setup import creating
from desk.table import operation
from domain.club.ledger import ledger
from domain.model.who_is_who import WhoIsIt
from domain.setup import editing
from tests.conftest import FULL
from tests.model import NOW


@dataclass(frozen=True)
class Invented:
    spellings: tuple[str, ...]
    born: str
    club: str


PEOPLE = [
    Invented(("Per Hansen", "Hansen, Per", "Per Hanson"), "1960", "Oslo"),
    Invented(("Per Hansen", "P. Hansen"), "1999", "Bergen"),
    Invented(("Per Hansen",), "1975", "Oslo"),
    Invented(("Jon Aas", "John Aas"), "1981", "Alta"),
    Invented(("John Aas",), "1955", "Oslo"),
    Invented(("Ada Lind", "Ada Berg"), "1990", "Alta"),
]
NAMES = sorted({name for person in PEOPLE for name in person.spellings})


class Organiser:
    """Knows who is who, answers truly, and mends each event once, when it is first closed."""

    def __init__(self, folder, seed):
        self.folder, self.lot, self.club = folder, Random(seed), found_club(folder, {})
        #: Event's file -> who its players are, in the order of their numbers.
        self.events = {}
        #: The players, as (file, number), whom a merge or a split has put right.
        self.mended = set()
        self.member_of = {}
        #: (event's id, winner, loser), written down as the results come.
        self.played = []

    def in_the_club(self, id, *numbers, **values):
        self.club.act(operation(id, None, *numbers, **values), True)

    def close(self, desk):
        who = []
        while True:
            try:
                return desk.act(operation("setup.close", numbers=[1], club=desk.club(), who=who), True)
            except WhoIsIt as doubt:
                name = doubt.arrival.partition(" (")[0]
                number = next(number for number in desk.state.people if desk.state.name(number) == name)
                truly = f"{doubt.arrival}=member {self.member_of.get(self.events[desk][number - 1])}"
                who.append(truly if truly in doubt.options else f"{doubt.arrival}=new member")

    def hold_an_event(self):
        lot, path = self.lot, self.folder / f"{len(self.events)}.json"
        creating.create(path, [editing.create(path.stem, editing.draft("backgammon", NOW.date(), 1), {"rounds": "1"})])
        desk, players = EventDesk.open(path), lot.sample(PEOPLE, 4)
        self.events[desk] = players
        rows = [{"name": f"Player {number}"} for number in range(1, 5)]
        desk.act(operation("entries.import", rows=rows, club=None, into=1), True)
        for number, person in enumerate(players, 1):
            details = {key: getattr(person, key) for key in ("born", "club") if lot.random() < 0.4}
            desk.act(
                operation("entries.edit", 1, number, typed={"name": lot.choice(person.spellings), **details}), True
            )
        desk.act(operation("rounds.pair", numbers=[1]), True)
        for match in list(desk.state.first.main.matches.values()):
            desk.act(operation("rounds.result", 1, entered=[(match.id, "1-0")]), True)
            self.played.append((path.stem, *(players[number - 1] for number in match.players)))
        self.close(desk)
        self.mend(desk)

    def posted_as(self, desk, number):
        self.club.refresh()
        (placing,) = (one for one in self.club.state.postings[desk.id].entrants if one.player == number)
        return self.club.state.current(placing.member)

    def split(self, member, ids, merged=None):
        self.in_the_club("club.split", member, chosen=ids, events=events_of(self.club, member), merged=merged)

    def mend(self, desk):
        players = list(enumerate(self.events[desk], 1))
        for number, person in players:
            member = self.posted_as(desk, number)
            if member in self.member_of.values() and member != self.member_of.get(person):
                self.split(member, [desk.id])
                self.mended.add((desk, number))
        for number, person in players:
            member = self.posted_as(desk, number)
            if self.member_of.setdefault(person, member) != member:
                self.in_the_club("club.merge", member, into=self.member_of[person])
                self.mended.add((desk, number))

    def rename_the_event(self, desk):
        desk.act(operation("setup.set", typed={"name": f"Cup {self.lot.random()}"}), True)

    def rename_a_player(self, desk):
        """Another member's name would move a player to that member, unless a merge or a split has placed them."""
        number = self.lot.randint(1, 4)
        name = self.lot.choice(NAMES) if (desk, number) in self.mended else f"Name {self.lot.random()}"
        desk.act(operation("entries.edit", 1, number, typed={"name": name}), True)

    def give_a_mended_player_another_members_name(self, _):
        if self.mended:
            desk, number = self.lot.choice(sorted(self.mended, key=lambda player: (player[0].id, player[1])))
            absent = [member for person, member in self.member_of.items() if person not in self.events[desk]]
            typed = {"name": f"Name {self.lot.random()}"}
            self.in_the_club("club.edit", self.lot.choice(absent or list(self.member_of.values())), typed=typed)
            desk.act(operation("entries.edit", 1, number, typed=typed), True)

    def rename_a_member(self, desk):
        self.in_the_club("club.edit", self.member_of[self.events[desk][0]], typed={"name": self.lot.choice(NAMES)})

    def reopen(self, desk):
        desk.act(operation("setup.reopen", 1), True)
        if self.lot.random() < 0.5:
            self.close(desk)
        else:
            desk.undo(True)

    def undo_the_close(self, desk):
        if desk.journal.entry(desk.journal.to_undo(None)).text.startswith("Closed"):
            desk.undo(True)
            self.close(desk)

    def merge_by_mistake(self, desk):
        gone, kept = (self.member_of[person] for person in self.lot.sample(self.events[desk], 2))
        self.in_the_club("club.merge", gone, into=kept)
        self.lot.choice([self.rename_the_event, self.reopen])(desk)
        if self.lot.random() < 0.5:
            self.club.undo(True)
        else:
            self.split(kept, [], merged=gone)

    def split_by_mistake(self, desk):
        self.split(self.member_of[self.events[desk][0]], [desk.id])
        self.rename_the_event(desk)
        self.club.undo(True)

    def check(self):
        club = open_club(self.folder).state
        person_of = {member: person for person, member in self.member_of.items()}
        lines = ledger(club, "backgammon").lines
        rated = [(line.match.event, person_of.get(line.winner), person_of.get(line.loser)) for line in lines]
        assert Counter(rated) == Counter(self.played)


@pytest.mark.parametrize("seed", range(150 if FULL else 8))
def test_each_person_ends_with_exactly_their_own_matches(tmp_path, monkeypatch, seed):
    monkeypatch.setattr("os.fsync", lambda _: None)
    organiser = Organiser(tmp_path, seed)
    steps = [
        organiser.rename_the_event,
        organiser.give_a_mended_player_another_members_name,
        organiser.rename_a_player,
        organiser.rename_a_member,
        organiser.reopen,
        organiser.undo_the_close,
        organiser.merge_by_mistake,
        organiser.split_by_mistake,
    ]
    for _ in range(6):
        organiser.hold_an_event()
        for step in organiser.lot.choices(steps, k=5):
            step(organiser.lot.choice(list(organiser.events)))
        organiser.check()
