"""A sample club in mid-play, made by the same operations as a real one. Its players are invented."""

import datetime as dt
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from random import Random

from desk.club.opening import found_club
from desk.entries import lists
from desk.event import EventDesk
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.club import finals, members
from domain.club.club import Club
from domain.entries import absences, players
from domain.entries.entries import Details
from domain.hall.calls import boards_now, matches_now
from domain.hall.queue import with_tables
from domain.model.event import Event, Section
from domain.model.facts.base import apply
from domain.model.facts.setup import stage_changed
from domain.model.match import Match
from domain.model.progress import unfinished
from domain.model.record import stored
from domain.rounds import fixtures, pairing, results
from domain.rounds.settle import in_section, in_turn
from domain.setup import closing, editing, sections
from store.clock import now
from store.journal import folder
from store.journal.kinds import new_id

NAMES = (
    "Ingrid Aas, Timur Sadykov, Mette Bøe, Åke Lind, Nino Beridze, Omar Haddad, Solveig Berg, Łucja Wrona, "
    "Henrik Dale, Leyla Aksoy, Jonas Vik, Дарья Орлова, Emil Strand, Yara Mansour, Pål Tveit, Sanna Koivu, "
    "Arman Petrosyan, Frida Holm, Kasper Juul, Noor Rahimi, Eirik Moen, Zofia Kruk, Mateo Ríos, Tove Nyhus"
).split(", ")
_LATIN_NAMES = [name.split() for name in NAMES if name != "Дарья Орлова"]
_SCHOOLS = (
    "Harbour School, Northgate, Elm Park, Lighthouse A, Riverside, Old Mill, Lighthouse B, Fjordview, Hillcrest"
).split(", ")
_TO_THE_END = 1000
#: Each team's home night and venue.
_LEAGUE = {
    "Harbour 1": ("Tue 19:00", "The Boathouse"),
    "Northside": ("Mon 19:30", "Northside Library"),
    "Old Town": ("Wed 19:00", "Café Gambit"),
    "Riverside": ("Thu 18:30", "Riverside School"),
    "Lighthouse": ("Wed 19:30", "The Seamen's Hall"),
    "Harbour 2": ("Thu 19:00", "The Boathouse"),
}


class _Sample:
    """An event built in memory and written once."""

    def __init__(self, club: Club, preset: str, name: str, days_ago: int, **typed: str) -> None:
        self.club, self.lot, self.event, self.changes = club, Random(name), Event(), list[Change]()
        #: Name -> their place in the order of strength.
        self.order: dict[str, int] = {}
        draft = editing.draft(preset, now().date() - dt.timedelta(days_ago), self.lot.randrange(10**6))
        self.do(lambda _: editing.create(new_id(), draft, {"name": name, **typed}))

    def do(self, operation: Callable[[Event], Change]) -> "_Sample":
        self.changes.append(with_tables(self.event, operation(self.event)))
        for fact in self.changes[-1].facts:
            apply(self.event, fact)
        return self

    def enter(self, rows: list[Details]) -> "_Sample":
        return self.do(lambda event: lists.import_list(event, self.club, rows, now()))

    def of(self, names: list[str]) -> "_Sample":
        """Enters these members of the club."""
        conventions, rows = self.event.first.conventions, []
        for name in names:
            row: dict[str, object] = {"name": name}
            if conventions.colours:
                row["rating"] = 2180 - 37 * NAMES.index(name) + self.lot.randrange(30)
            if conventions.tempos:
                row |= {"tempo": self.lot.choice((1, 1, 2, 3)), "chess960": self.lot.random() < 0.6}
            rows.append(row)
        self.order = {name: at for at, name in enumerate(NAMES)}
        return self.enter(list(rows))

    def result(self, section: Section, match: Match) -> str:
        first, second = (self.order[self.event.people[number].name] for number in match.players)
        won = [self.lot.random() < 0.5 + (second - first) / 70 for _ in range(match.terms.games)]
        if section.conventions.colours:
            return ",".join("½" if self.lot.random() < 0.2 else str(int(game)) for game in won)
        if (length := match.terms.length) > 1:
            losing = self.lot.randrange(length)
            return f"{length}-{losing}" if won[0] else f"{losing}-{length}"
        return ("1-0" if won[0] else "0-1") + ("g" if self.lot.random() < 0.25 else "")

    def play(self, matches: int, number: int = 1) -> "_Sample":
        section = self.event.section(number)
        for _ in range(matches):
            if not unfinished(section.current):
                try:
                    self.do(in_section(number, pairing.pair))
                except Refusal:
                    return self.do(in_section(number, partial(closing.close, now=now())))
            games = boards_now(section) or matches_now(section)
            match = next(match for match in games.values() if match.state == "ready")
            self.do(in_section(number, partial(results.set_result, id=match.id, text=self.result(section, match))))
        return self

    def save(self, place: Path) -> EventDesk:
        return EventDesk.create(folder.path_for(place, self.event.setup), *self.changes)


def _mixed_name(at: int, step: int, start: int) -> str:
    """One member's first name with another's surname. The surnames go in steps of `step`, from `start`."""
    lap, first = divmod(at, len(_LATIN_NAMES))
    last = (start + at * step + lap) % len(_LATIN_NAMES)
    return f"{_LATIN_NAMES[first][0]} {_LATIN_NAMES[last][1]}"


def _congress(club: Club) -> _Sample:
    """Three rating sections in round 2, and a blitz for the evening that some of them have entered too."""
    today = now().date()
    times = f"{today} 10:00, 14:00, 18:00, {today + dt.timedelta(1)} 10:00, 14:00"
    typed = {"rounds": "5", "clock": "60+30", "end_date": str(today + dt.timedelta(1)), "round_times": times}
    sample = _Sample(club, "chess-swiss", "Harbour Congress", 0, **typed)
    names = [_mixed_name(at, 7, 3) for at in range(48)]
    sample.order = {name: at for at, name in enumerate(names)}
    sample.enter([{"name": name, "rating": 2290 - 25 * at + sample.lot.randrange(20)} for at, name in enumerate(names)])
    sample.do(lambda event: sections.split(event.first, sections.at_ratings(event.first, (1900, 1500))))
    for number, tables in enumerate(("1-20", "21-40", "41-60"), 1):
        sample.do(in_section(number, partial(editing.change_setup, typed={"tables": tables})))
    blitz: Mapping[str, str] = {"clock": "3+2", "cycles": "2", "round_times": f"{today} 21:00"}
    sample.do(lambda event: sections.add(event, "Blitz", "round-robin", blitz))
    sample.enter([{"name": name, "section": "Blitz"} for name in names[::6]])
    for number, missing in ((1, 2), (2, 0), (3, 6)):
        sample.play(len(sample.event.section(number).entrants) // 2 * 2 - missing, number)
    return sample


def _open(club: Club) -> _Sample:
    """A double elimination half played, with jackpots and doubles beside it."""
    sample = _Sample(club, "double-elimination", "Harbour Backgammon Open", 0, section="Masters", pool="8000")
    sample.of(NAMES[:16]).play(17)
    sample.do(lambda event: sections.add(event, "Jackpots", "jackpot", {"size": "4", "pool": "400", "prizes": "100%"}))
    sample.do(lambda event: sections.add(event, "Doubles", "knockout", {"doubles": "yes", "main_lengths": "5"}))
    sample.enter([{"name": name, "section": "Jackpots"} for name in NAMES[17:23]]).play(1, 2)
    return sample.enter([{"name": f"{NAMES[at]} & {NAMES[at + 8]}", "section": "Doubles"} for at in range(6)])


def _schools(club: Club) -> _Sample:
    """Nine teams of four with some reserves, in round 3."""
    sample = _Sample(club, "team-swiss", "Schools Championship", 0, clock="15+5", board_prizes="A book")
    rows: list[Details] = []
    for number, school in enumerate(_SCHOOLS):
        for board in range(5 if number % 2 else 4):
            rating = 1750 - 30 * number - 90 * board + sample.lot.randrange(40)
            rows.append({"name": _mixed_name(len(rows), 5, 9), "team": school, "rating": rating})
    by_rating = sorted(rows, key=lambda row: -row["rating"])
    sample.order = {row["name"]: at for at, row in enumerate(by_rating)}
    return sample.enter(rows).play(38)


def _league(club: Club) -> _Sample:
    """Six teams, home and away on their own nights, in the fifth of ten weeks. One match is postponed."""
    monday = now().date() - dt.timedelta(now().weekday() + 28)
    days = ", ".join(str(monday + dt.timedelta(weeks=week)) for week in range(10))
    typed = {"cycles": "2", "boards": "3", "clock": "90+30", "rated": "yes", "round_dates": days}
    sample = _Sample(club, "team-round-robin", "Harbour League", (now().date() - monday).days, **typed)
    sample.order = {name: at for at, name in enumerate(NAMES)}
    teams = list(_LEAGUE)
    sample.enter(
        [{"name": name, "team": teams[at % 6], "rating": 2050 - 31 * at} for at, name in enumerate(NAMES[:18])]
    )
    for team in sample.event.teams:
        night, venue = _LEAGUE[team.name]
        sample.do(in_section(1, partial(players.edit, number=team.number, typed={"night": night, "venue": venue})))
    sample.do(in_section(1, pairing.pair))
    section = sample.event.first
    postponed, *others = (match for round in range(1, 5) for match in section.main.round(round))
    sample.do(in_section(1, partial(fixtures.postpone, id=postponed.id, typed={})))
    for id in (id for match in others for id in sample.event.board_ids[match.id]):
        result = sample.result(section, boards_now(section)[id])
        sample.do(in_section(1, partial(results.set_result, id=id, text=result)))
    return sample


def _paired_a_week_on(event: Event) -> Change:
    stage = event.first.main
    days = stage.setup.days | {stage.paired + 1: event.setup.date + dt.timedelta(weeks=stage.paired)}
    return pairing.pair(event.first) + Change(facts=[stage_changed(stage, stored({"days": days}))])


def _season(club: Club) -> _Sample:
    """Five weeks of Keizer, and the sixth evening's check-in begun."""
    sample = _Sample(club, "keizer", "Tuesday Keizer", 35, top="50", clock="60+30").of(NAMES[:18])
    for week in range(6):
        here = sample.lot.sample(range(1, 19), 9 if week == 5 else sample.lot.randint(12, 16))
        away = [number for number in range(1, 19) if number not in here][:2]
        steps: list[Callable[[Section], Change]] = [partial(players.check_in, number=number) for number in here]
        steps += [partial(absences.absent, number=number, reason="excused") for number in away]
        sample.do(in_section(1, partial(in_turn, operations=steps)))
        if week < 5:
            sample.do(_paired_a_week_on).play(len(here) // 2)
    return sample


def build(place: Path) -> None:
    club = found_club(place, {"name": "Harbour Games Club", "listed_total": "5"})
    since = str(now().date() - dt.timedelta(400))
    for name in NAMES:
        club.act(partial(members.add_member, typed={"name": name, "since": since}, now=now()))
    evenings = {}
    for number, size in enumerate((14, 19, 22, 20), 1):
        evening = _Sample(club.state, "cup-evening", f"Winter Cup, evening {number}", 28 - 7 * number)
        evening.of(Random(number).sample(NAMES, size)).play(_TO_THE_END if number < 4 else 9).save(place).post(club)
        evenings[evening.event.id] = evening.event.setup.name
    club.act(lambda state: finals.add_series(state, {"name": "Winter Cup", "cut_at": "16"}, evenings))
    chess = {"clock": "15+10", "rounds": "5", "minutes": "50"}
    _Sample(club.state, "round-robin", "Club Championship", 2).of(NAMES[:6]).play(7).save(place)
    _Sample(club.state, "chess-swiss", "Harbour Rapid", 0, **chess).of(NAMES[:21]).play(26).save(place)
    _season(club.state).save(place)
    _league(club.state).save(place).post(club)
    _open(club.state).save(place)
    _schools(club.state).save(place)
    _congress(club.state).save(place)
    _Sample(club.state, "fairflex", "Sunday FairFlex", 0).of(NAMES[:14]).play(17).save(place)
    _Sample(club.state, "narde", "Friday Narde", 0, pool="2400", currency="kr").of(NAMES[:23]).play(39).save(place)
