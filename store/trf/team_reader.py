"""A team tournament's Report File as a section that can go on from where it stands."""

import datetime as dt
import re
from collections import Counter
from typing import Any

from msgspec.structs import replace

from domain.basics import limits
from domain.basics.refusal import Refusal
from domain.basics.text import clean, count, listing
from domain.formats.trf import plain_name
from domain.matching.berger import most_rounds
from domain.model.event import Section, Stage
from domain.model.facts.base import after
from domain.model.facts.matches import paired, seeded
from domain.model.facts.people import Entered, PeopleAdded
from domain.model.facts.setup import EventChanged, SectionChanged, stage_changed
from domain.model.match import Match, Terms
from domain.model.people import TEAMS_ABOVE, Bar, Booking, Entrant, LineUp, Person
from domain.model.record import stored
from domain.model.results import BYE
from domain.model.scorecard import POINT, scorecard
from domain.setup.editing import draft
from store.trf import carried, heading, rulings, setup
from store.trf.records import BOOKINGS, Records, full_names
from store.trf.table_order import with_tables
from store.trf.team_rounds import Meeting, Round, numbers

#: A comment that carries a team's name in full.
FULL_TEAM_NAME = "### team"
_NOT_HONOURED = {"250": "acceleration (250)", "299": "special points (299)"}
_NUMBER = "-?[0-9]{1,4}(?:[.][0-9]+)?"
_USUAL_SCORING = {("win", 1), ("gammon_win", 1), ("draw", 0.5), ("loss", 0), ("bye", 1), ("bye", 0)}


def is_of_teams(records: Records) -> bool:
    """Whether the file is of a team event. Some programs list the clubs of an individual event as teams."""
    return "TEAM" in records.kind or bool(records.others.keys() & {"013", "310"} and "INDIVIDUAL" not in records.kind)


def _teams(records: Records) -> dict[int, Person]:
    """The teams, by their numbers in the file."""
    teams, has_numbers, taken = dict[int, Person](), "310" in records.others, set[int]()
    names = full_names(records, FULL_TEAM_NAME)
    for at, (line, text) in enumerate(records.others.get("310" if has_numbers else "013", ()), 1):
        stated, name, strength, roster = str(at), text[:32], "", text[32:]
        if has_numbers:
            stated, name, strength, roster = text[:3].strip(), text[4:36], text[43:49].strip(), text[68:]
        if not stated.isdecimal() or not int(stated) or int(stated) in teams or not clean(name):
            raise Refusal(f"Line {line}: a team needs a name and a number of its own.")
        players = tuple(filter(None, numbers(roster.split())))
        if len(players) > limits.ROSTER or len(numbers(roster.split())) != len(roster.split()):
            raise Refusal(f"Line {line}: the team's players cannot be read, or are more than {limits.ROSTER}.")
        for player in players:
            if player not in records.players or player in taken:
                raise Refusal(f"Line {line}: player {player} has no line of their own, or is listed twice.")
            taken.add(player)
        rating = int(strength) if strength.isdecimal() and 0 < int(strength) <= limits.RATING else None
        full = names.get(int(stated), "")
        name = full if full and plain_name(full)[:32].strip() == clean(name) else clean(name)
        teams[int(stated)] = Person(TEAMS_ABOVE + int(stated), name, rating, made_of=players)
    if not 0 < len(teams) <= limits.TEAMS:
        raise Refusal(f"A team event takes 1 to {limits.TEAMS} teams (records 310 or 013), and this has {len(teams)}.")
    return dict(sorted(teams.items()))


def _with_guests(records: Records, teams: dict[int, Person], notes: list[str]) -> dict[int, Person]:
    """The teams with their guests: someone in a line-up (300) and on no roster becomes the last reserve."""
    teams, listed = dict(teams), {player for team in teams.values() for player in team.made_of}
    for _, team, _, *line_up in (record for record in map(numbers, records.words("300")) if len(record) > 3):
        for guest in line_up:
            if team in teams and guest in records.players and guest not in listed:
                listed.add(guest)
                teams[team] = replace(teams[team], made_of=(*teams[team].made_of, guest))
                notes.append(f"{records.players[guest].person.name} is on no roster, and joins {teams[team].name}.")
    return teams


def _colours(records: Records, teams: dict[int, Person]) -> str:
    """The boards' colours as stated. By default they alternate, on as many boards as any team has used in a round."""
    if not re.fullmatch(f"W[WB]{{1,{limits.BOARDS - 1}}}", stated := records.text("352").upper()):
        games = Counter(
            (number, round)
            for number, team in teams.items()
            for player in team.made_of
            for round, cell in enumerate(records.players[player].cells, 1)
            if cell.opponent
        )
        boards = max(games.values(), default=min(len(team.made_of) for team in teams.values()))
        stated = ("WB" * limits.BOARDS)[: max(2, min(boards, limits.BOARDS))]
    return stated


def _scoring(records: Records) -> dict[str, Any]:
    kind = records.text("192").upper()
    values: dict[str, Any] = {"primary": next(iter(re.findall("_(MP|GP)", kind)), setup.stated_score(records) or "MP")}
    for code, points in re.findall(f"T([WDL]) *({_NUMBER})", records.text("362").upper()):
        values[{"W": "win", "D": "draw", "L": "loss"}[code]] = float(points)
    if not setup.is_round_robin(records):
        values["bye"] = values.get("draw", 1)
        if stated := re.match(f"({_NUMBER}) ({_NUMBER})", records.text("320")):
            values |= {"bye": float(stated[1]), "bye_games": float(stated[2])}
    if any(points % 0.25 or abs(points) > 100 for points in values.values() if not isinstance(points, str)):
        raise Refusal("The file's scoring is not in quarter points.")
    return {f"scoring.{key}": value for key, value in values.items()}


def _of_swiss(records: Records, notes: list[str]) -> dict[str, Any]:
    kind, colour = records.text("192").upper(), records.text("152").upper()[:1]
    if not (stated := setup.stated_rounds(records)):
        notes.append(f"The file does not say how many rounds are planned; Rondel took {records.last_round or 5}.")
    preferences = "A" if "TYPEA" in kind or "FIDE" not in kind else "none"
    return {
        "rounds": max([records.last_round, *stated[:1]]) or 5,
        "rules.preferences": "B" if "TYPEB" in kind else preferences,
        "rules.second_score": len(re.findall("_(MP|GP)", kind)) != 1,
        "rules.first_colour": {"W": "white", "B": "black"}.get(colour, "lot"),
    }


def _set_up(
    records: Records, name: str, teams: int, colours: str, today: dt.date, seed: int, notes: list[str]
) -> Section:
    if setup.is_round_robin(records):
        section, cycles = draft("team-round-robin", today, seed).first, setup.cycles(records, teams)
        of_stage = {"rounds": max(records.last_round, most_rounds(teams) * cycles), "rules.cycles": cycles}
    else:
        section, of_stage = draft("team-swiss", today, seed).first, _of_swiss(records, notes)
    if not 0 < of_stage["rounds"] <= limits.ROUNDS:
        raise Refusal(f"The file plans {of_stage['rounds']} rounds, and Rondel takes 1 to {limits.ROUNDS}.")
    of_event = heading.of_event(records, name, notes)
    of_play = {
        **heading.of_section(records, of_event, 1, notes),
        "conventions.boards": len(colours),
        "conventions.board_colours": "WB" if ("WB" * limits.BOARDS).startswith(colours) else colours,
    }
    of_stage |= _scoring(records) | setup.stated_tiebreaks(records, notes)
    changes = [EventChanged(stored(of_event)), SectionChanged(section.number, stored(of_play))]
    return after(section, [*changes, stage_changed(section.main, of_stage)])


def _pairing_byes(records: Records) -> dict[int, int]:
    """By round, the team that record 320 gives the bye. A round without one is blank or 000."""
    text = records.others["320"][0][1][10:] if "320" in records.others else ""
    cells = (text[at : at + 3].strip() for at in range(0, len(text), 4))
    return {round: int(cell) for round, cell in enumerate(cells, 1) if cell.isdecimal()}


def _booked(records: Records) -> dict[int, dict[int, Booking]]:
    """By team and round: the byes and absences that the 240 records book."""
    booked: dict[int, dict[int, Booking]] = {}
    for words in (words for words in records.words("240") if numbers(words)):
        round, *teams = numbers(words)
        for team in teams if 0 < round <= limits.ROUNDS else ():
            booked.setdefault(team, {})[round] = BOOKINGS.get(words[0], "absent") if words[0].isalpha() else "absent"
    return booked


def _matches(
    records: Records, teams: dict[int, Person], rounds: list[list[Meeting]], terms: Terms, colours: str
) -> list[Match]:
    matches, byes = [], _pairing_byes(records)
    for round, meetings in enumerate(rounds, 1):
        for meeting in meetings:
            first, second = (teams[team].number for team in meeting.teams)
            own_colours = "" if meeting.colours == colours else meeting.colours
            match = Match(0, round, None, first, second, terms, board_colours=own_colours)
            matches.append(match.with_result(meeting.result))
        idle = teams.keys() - {team for meeting in meetings for team in meeting.teams}
        for team in idle:
            has_its_bye = any(records.players[player].cell(round).result == "U" for player in teams[team].made_of)
            if byes.get(round) == team or has_its_bye or (setup.is_round_robin(records) and len(idle) == 1):
                matches.append(Match(0, round, None, teams[team].number, result=BYE))
    return [replace(match, id=id) for id, match in enumerate(matches, 1)]


def _entrant(
    team: Person, booked: dict[int, Booking], line_ups: dict[str, LineUp], seated: set[int], last: int, rounds: int
) -> Entrant:
    booked = {round: kind for round, kind in booked.items() if round not in seated}
    # Away for all of several rounds to come is how a file says "withdrawn".
    if rounds - last > 1 and all(booked.get(round) == "absent" for round in range(last + 1, rounds + 1)):
        scored: dict[int, Booking] = {round: kind for round, kind in booked.items() if kind != "absent"}
        return Entrant(team.number, left=max([0, *seated, *scored]), booked=scored, line_ups=line_ups)
    return Entrant(team.number, booked=booked, line_ups=line_ups)


def _with_forbidden(
    records: Records, teams: dict[int, Person], entrants: list[Entrant], rounds: int
) -> tuple[list[Person], list[Entrant]]:
    """The teams and entrants with forbidden pairs: on the team if forbidden throughout, or else on its entry."""
    always: dict[int, list[int]] = {number: [] for number in teams}
    for_a_time: dict[int, list[Bar]] = {team.number: [] for team in teams.values()}
    for number, bar in rulings.forbidden(records, teams.keys(), rounds, 1):
        if bar.first == 1 and bar.last >= rounds:
            always[number].append(teams[bar.other].number)
        else:
            for_a_time[teams[number].number].append(replace(bar, other=teams[bar.other].number))
    sides = [replace(team, avoid=tuple(always[number])) for number, team in teams.items()]
    return sides, [replace(entrant, bars=tuple(for_a_time[entrant.number])) for entrant in entrants]


def _other_totals(records: Records, stage: Stage) -> list[str]:
    """The teams whose stated points are not those of their results."""
    differing = []
    for _, text in records.others.get("310", ()):
        card, stated = scorecard(stage, TEAMS_ABOVE + int(text[:3])), re.findall(_NUMBER, text[50:63])
        totals = [card.points / POINT, card.by_other_score().points / POINT]
        if stage.setup.scoring.primary != "MP":
            totals.reverse()
        if len(stated) == 2 and [*map(float, stated)] != totals:
            differing.append(stage.name(card.number))
    return differing


def _line_ups(teams: dict[int, Person], rounds: list[list[Meeting]]) -> dict[int, dict[str, LineUp]]:
    """By team and round: the line-ups that have any player."""
    line_ups: dict[int, dict[str, LineUp]] = {number: {} for number in teams}
    for round, meetings in enumerate(rounds, 1):
        for meeting in meetings:
            for number, players in zip(meeting.teams, meeting.line_ups, strict=True):
                if any(players):
                    line_ups[number][str(round)] = players
    return line_ups


def _not_kept(records: Records, stage: Stage, on_rosters: int) -> list[str]:
    """Notes on where the stage differs from the file. `on_rosters` counts the players who have a team."""
    notes = []
    if unread := [what for code, what in _NOT_HONOURED.items() if code in records.others]:
        notes.append(f"For teams Rondel does not apply {listing(unread, 'or')}.")
    if setup.declared_scoring(records).items() - _USUAL_SCORING:
        notes.append("The file scores games in its own way (162); Rondel counts 1, ½ and 0.")
    if on_rosters < len(records.players):
        notes.append(f"Left out: {count(len(records.players) - on_rosters, 'player')} of no team.")
    if differing := _other_totals(records, stage):
        notes.append(f"The file's totals are not what the results add up to for {listing(differing, most=3)}.")
    return notes


def read(records: Records, name: str, today: dt.date, seed: int, notes: list[str]) -> Section:
    """The section that a team file describes. What is worth saying is added to `notes`."""
    teams = _with_guests(records, _teams(records), notes)
    colours, rosters = _colours(records, teams), {number: team.made_of for number, team in teams.items()}
    section = _set_up(records, name, len(teams), colours, today, seed, notes)
    rounds = [Round(records, rosters, colours, round).meetings() for round in range(1, carried.last_round(records) + 1)]
    matches = _matches(records, teams, rounds, Terms(clock=section.conventions.clock, boards=len(colours)), colours)
    line_ups, booked, planned, entrants = _line_ups(teams, rounds), _booked(records), section.main.setup.rounds, []
    for number, team in teams.items():
        seated = {match.round for match in matches if team.number in match.players}
        entrants.append(_entrant(team, booked.get(number, {}), line_ups[number], seated, len(rounds), planned))
    on_rosters = sorted(player for roster in rosters.values() for player in roster)
    people = [records.players[player].person for player in on_rosters]
    sides, entrants = _with_forbidden(records, teams, entrants, planned)
    entered = [PeopleAdded(people + sides), Entered(section.number, entrants)]
    seeding = seeded(section.main, (team.number for team in teams.values()))
    stage = after(section.main, [*entered, seeding, paired(section.main, matches)])
    stage = carried.read(records, stage.section, ["table", "entrant"], notes).main
    cycles = setup.cycles(records, len(teams)) if setup.is_round_robin(records) else None
    stage = after(stage, [paired(stage, with_tables(stage, cycles), stage.matches.values())])
    notes += _not_kept(records, stage, len(people))
    return stage.section
