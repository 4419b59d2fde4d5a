"""A sample club in mid-play, made by the same operations as a real one. Its players are invented."""

import datetime as dt
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

from domain.bracket import all_matches
from domain.change import Change
from domain.club.club import Club
from domain.event import Event, Match
from domain.facts import after
from domain.operations import closing, entries, members, pairing, results, series, setup
from domain.progress import unfinished
from domain.refusal import Refusal
from store import folder
from store.files import EventFile, new_id
from store.journal_file import now

NAMES = (
    "Ingrid Aas, Timur Sadykov, Mette Bøe, Åke Lind, Nino Beridze, Omar Haddad, Solveig Berg, Łucja Wrona, "
    "Henrik Dale, Leyla Aksoy, Jonas Vik, Дарья Орлова, Emil Strand, Yara Mansour, Pål Tveit, Sanna Koivu, "
    "Arman Petrosyan, Frida Holm, Kasper Juul, Noor Rahimi, Eirik Moen, Zofia Kruk, Mateo Ríos, Tove Nyhus"
).split(", ")
_TO_THE_END = 1000


class _Sample:
    """An event built in memory and written once."""

    def __init__(self, club: Club, preset: str, name: str, days_ago: int, players: list[str], **typed: str) -> None:
        self.lot, self.event, self.changes = Random(name), Event(), list[Change]()
        values = setup.preset_setup(preset, now().date() - dt.timedelta(days_ago), self.lot.randrange(10**6))
        self.do(lambda _: setup.create(new_id(), values, {"name": name, **typed}))
        rows: list[dict[str, object]] = [{"name": player} for player in players]
        for row in rows if values.colours else ():
            row["rating"] = 2180 - 37 * NAMES.index(str(row["name"])) + self.lot.randrange(30)
            if values.tempos:
                row |= {"tempo": self.lot.choice((1, 1, 2, 3)), "chess960": self.lot.random() < 0.6}
        self.do(lambda event: entries.import_list(event, club, rows, now()))

    def do(self, operation: Callable[[Event], Change]) -> None:
        self.changes.append(operation(self.event))
        self.event = after(self.event, self.changes[-1].facts)

    def _result(self, match: Match) -> str:
        first, second = (NAMES.index(self.event.players[number].name) for number in match.players)
        won = [self.lot.random() < 0.5 + (second - first) / 70 for _ in range(match.games)]
        if self.event.setup.colours:
            return ",".join("½" if self.lot.random() < 0.2 else str(int(game)) for game in won)
        if match.length > 1:
            return "-".join(map(str, (match.length, self.lot.randrange(match.length))[:: 1 if won[0] else -1]))
        return ("1-0" if won[0] else "0-1") + "g" * (self.lot.random() < 0.25)

    def play(self, matches: int) -> "_Sample":
        for _ in range(matches):
            if not unfinished(self.event):
                try:
                    self.do(pairing.pair)
                except Refusal:
                    self.do(lambda event: closing.close(event, now()))
                    break
            match = next(match for match in all_matches(self.event).values() if match.state == "ready")
            self.changes.append(results.set_result(self.event, match.id, self._result(match)))
            after(self.event, self.changes[-1].facts, in_place=True)
        return self

    def save(self, place: Path) -> EventFile:
        return EventFile.create(folder.path_for(place, self.event.setup), *self.changes)


def build(place: Path) -> None:
    club = folder.found_club(place, {"name": "Harbour Games Club", "listed_total": "5"})
    since = str(now().date() - dt.timedelta(400))
    for name in NAMES:
        club.act(partial(members.add_member, typed={"name": name, "since": since}, now=now()))
    evenings = {}
    for number, size in enumerate((14, 19, 22, 20), 1):
        players = Random(number).sample(NAMES, size)
        evening = _Sample(club.state, "cup-evening", f"Winter Cup, evening {number}", 28 - 7 * number, players)
        evening.play(_TO_THE_END if number < 4 else 9).save(place).post(club)
        evenings[evening.event.id] = evening.event.setup.name
    club.act(lambda state: series.add_series(state, {"name": "Winter Cup", "cut_at": "16"}, evenings))
    chess = {"clock": "15+10", "rounds": "5", "minutes": "50"}
    _Sample(club.state, "round-robin", "Club Championship", 2, NAMES[:6]).play(7).save(place)
    _Sample(club.state, "chess-swiss", "Harbour Rapid", 0, NAMES[:21], **chess).play(26).save(place)
    _Sample(club.state, "fairflex", "Sunday FairFlex", 0, NAMES[:14]).play(17).save(place)
    _Sample(club.state, "narde", "Friday Narde", 0, NAMES[:23], pool="2400", currency="kr").play(39).save(place)
