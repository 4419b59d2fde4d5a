"""A Tournament Report File as a section that can go on from where it stands."""

import datetime as dt
import re
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.refusal import Refusal
from domain.basics.text import count, figure
from domain.formats import format_of, trf
from domain.model.event import Section, Stage
from domain.model.facts.base import after
from domain.model.facts.matches import paired, seeded
from domain.model.facts.people import Entered, PeopleAdded
from domain.model.match import Match, Terms
from domain.model.people import Booking, Entrant
from domain.model.results import ADJOURNED, BYE
from domain.model.scorecard import POINT, games_in_a_round, scorecard
from domain.model.setup import StageSetup
from domain.schedules.seating import counted
from store.imports.sheets import Source
from store.trf import carried, losses, national, rulings, team_reader, two_games, writer
from store.trf.records import BOOKINGS, PlayerRecord, Records, read_records, result_of
from store.trf.setup import cycles, declared_scoring, is_round_robin, read_setup
from store.trf.table_order import with_tables


class Imported(Struct, frozen=True):
    #: The only section of a draft event. Its players have their starting numbers, and its tables count from 1.
    section: Section
    text: str
    notes: list[str]


def section_of(records: Records, name: str, today: dt.date, seed: int, notes: list[str]) -> Section:
    """The section that the records describe. What is worth saying is added to `notes`."""
    if not records.players:
        raise Refusal(f"{name} has no player lines (001).")
    read = team_reader.read if team_reader.is_of_teams(records) else _read
    section = read(records, name, today, seed, notes)
    return carried.read(records, after(section, national.read(records, section, notes)), ["player"], notes)


def read_trf(source: Source, today: dt.date, seed: int) -> Imported:
    records, notes = read_records(source), source.notes
    section = section_of(records, source.name, today, seed, notes)
    # A section that cannot be exported at all is refused when an export is tried, not here.
    with suppress(Refusal):
        notes += losses.named(records, read_records(Source(source.name, writer.trf_text(section))), section)
    entrants, rounds = counted(section, len(section.entrants)), count(section.main.paired, "round")
    return Imported(section, f"Imported {entrants} and {rounds} from {source.name}.", notes)


def _read(records: Records, name: str, today: dt.date, seed: int, notes: list[str]) -> Section:
    in_columns, games = records, two_games.games_a_round(records)
    if games > 1:
        records = two_games.by_rounds(records)
    last = carried.last_round(records)
    stated, size = re.match("[0-9]{1,5}", records.text("062")), len(records.players)
    if stated and int(stated[0]) not in (0, size):
        notes.append(f"{records.where('062')}: the file should have {stated[0]} players, but it has {size}.")
    section = read_setup(records, name, today, seed, games, notes)
    if size > (most := format_of(section.main).most_players):
        raise Refusal(f"This kind of event takes at most {most} players.")
    terms = Terms(games, section.conventions.clock)
    matches = [match for column in range(1, last * games + 1) for match in _round(in_columns, column, terms)]
    matches = _with_unfinished(in_columns, matches, section, notes)
    if games > 1:
        matches = two_games.as_matches(records, matches)
    matches = [replace(match, id=id) for id, match in enumerate(matches, 1)]
    seated = {(match.round, number) for match in matches for number in match.players}
    in_order = [record for _, record in sorted(records.players.items())]
    rounds = section.main.setup.rounds
    ruled = rulings.of_entrants(records, rounds, games, notes)
    people = [replace(record.person, avoid=ruled[record.person.number].pop("avoid", ())) for record in in_order]
    entrants = [
        replace(_entrant(records, record, seated, last, rounds), **ruled[record.person.number]) for record in in_order
    ]
    filled = [PeopleAdded(people), Entered(section.number, entrants), seeded(section.main, sorted(records.players))]
    stage = after(section.main, [*filled, paired(section.main, matches)])
    stage = carried.read(records, stage.section, ["table", "entrant"], notes).main
    _fit_totals(stage, records, notes)
    seated_in_order = with_tables(stage, cycles(records) if is_round_robin(records) else None)
    return after(stage.section, [paired(stage, seated_in_order, stage.matches.values())])


def _with_unfinished(records: Records, matches: list[Match], section: Section, notes: list[str]) -> list[Match]:
    """The matches with unfinished games marked. Z on both sides may be a game in play; an unknown is adjourned."""
    marked, in_play, last = [], list[int](), records.last_round
    may_adjourn = section.conventions.games == 1
    for match in matches:
        codes = {records.players[number].cell(match.round).result for number in match.players}
        if codes == {"Z"} and match.second:
            in_play.append(match.round)
            match = match.with_result(None) if match.round == last else match
        elif may_adjourn and match.second and codes <= set("?X"):
            match = match.with_result(ADJOURNED)
            notes.append(f"Line {records.players[match.players[0]].line}: round {match.round} is taken as adjourned.")
        marked.append(match)
    for round in sorted(set(in_play)):
        taken = "still being played" if round == last else "forfeited by both"
        notes.append(f"Round {round} has {count(in_play.count(round), 'game')} marked Z, taken as {taken}.")
    return marked


def _round(records: Records, round: int, terms: Terms) -> list[Match]:
    matches = []
    for number, record in records.players.items():
        cell = record.cell(round)
        if not cell.opponent:
            continue
        other = records.players.get(cell.opponent)
        if other is None or other is record or other.cell(round).opponent != number:
            raise Refusal(
                f"Line {record.line}: round {round} names opponent {cell.opponent}, who does not name {number} back."
            )
        theirs = other.cell(round)
        if cell.colour == theirs.colour and cell.colour in "wb":
            raise Refusal(f"Line {record.line}: both players have the same colour in round {round}.")
        without_colours = {cell.colour, theirs.colour} <= set("- ")
        has_white = cell.colour == "w" or theirs.colour == "b"
        sits_first = number < cell.opponent if without_colours else has_white
        if sits_first:
            codes = cell.result + theirs.result
            result = result_of(codes)
            if result is None and not set(codes) <= set(" *?X"):
                raise Refusal(
                    f"Line {record.line}: round {round}'s result does not fit the opponent's on line {other.line}."
                )
            matches.append(Match(0, round, None, number, cell.opponent, terms, result))
    return matches + [Match(0, round, None, number, result=BYE) for number in _byes(records, round)]


def _byes(records: Records, round: int) -> list[int]:
    """The players who had a round's allocated bye."""
    cells = ((number, record.cell(round)) for number, record in records.players.items())
    alone = {number: cell.result for number, cell in cells if not cell.opponent}
    if byes := [number for number, code in alone.items() if code == "U"]:
        return byes
    # Older programs write the allocated bye as a win without an opponent.
    old_style = [number for number, code in alone.items() if code in "+1"]
    if len(old_style) == 1:
        return old_style
    return list(alone) if is_round_robin(records) and len(alone) == 1 else []


def _entrant(records: Records, record: PlayerRecord, seated: set[tuple[int, int]], paired: int, rounds: int) -> Entrant:
    number = record.person.number
    booked = {
        round: BOOKINGS[cell.result]
        for round, cell in enumerate(record.cells, 1)
        if (round, number) not in seated and cell.result in BOOKINGS
    }
    for words in records.words("240"):
        kind, rest = (words[0], words[1:]) if words and words[0] in BOOKINGS else ("Z", words)
        round, *numbers = rest or [""]
        is_named = str(number) in (word.lstrip("0") for word in numbers)
        if round.isdecimal() and is_named and (int(round), number) not in seated:
            booked[int(round)] = BOOKINGS[kind]
    if any(str(number) in words for words in records.words("XXZ")):
        booked.setdefault(paired + 1, "absent")
    with_a_bye = {round for round, kind in booked.items() if kind != "absent"}
    present = [round for round in range(1, paired + 1) if (round, number) in seated or round in with_a_bye]
    # Away for all of several rounds to come is how a file says "withdrawn".
    gone = rounds - paired > 1 and all(booked.get(round) == "absent" for round in range(paired + 1, rounds + 1))
    booked = {round: kind for round, kind in booked.items() if kind != "absent" or (round > paired and not gone)}
    left = max(present, default=0) if gone else None
    return Entrant(number, joined=min(present, default=1), left=left, booked=booked)


def _shortfalls(stage: Stage, records: Records) -> dict[int, float]:
    """By player: how far the file's total exceeds the results. A bye of an unfinished round may be in it or not."""
    shortfalls, unfinished = {}, any(not match.done for match in stage.round(stage.paired))
    for number, record in records.players.items():
        card = scorecard(stage, number)
        pending = [met.points for met in card.encounters[-1:] if unfinished and not met.opponent]
        pending += [met.points for met in card.encounters if met.match and met.match.is_adjourned]
        total = trf.total(stage, card)
        if record.points is not None and record.points not in (total, total - sum(pending) / POINT):
            shortfalls[number] = record.points - total
    return shortfalls


def _possible_setups(stage: Stage, records: Records) -> list[StageSetup]:
    """The stage's set-up with each usual scoring that the file does not rule out, the likeliest first."""
    base, declared = stage.setup.scoring, declared_scoring(records)
    tables = [(base.win, base.draw)] if "win" in declared else [(base.win, base.draw), (3, 1), (2, 1)]
    return [
        replace(stage.setup, scoring=replace(base, win=win, gammon_win=win, draw=draw, bye=bye, early_byes=early))
        for win, draw in tables
        for bye in ([base.bye] if "bye" in declared else dict.fromkeys([base.bye and win, win, draw, 0]))
        for early in (False, True)
    ]


def _fit_totals(stage: Stage, records: Records, notes: list[str]) -> None:
    """Finds the scoring that explains the totals, and the byes that show nowhere else."""
    if not any(record.points for record in records.players.values()):
        return
    options = _possible_setups(stage, records)
    misfits = []
    for option in options:
        stage.setup = option
        misfits.append(len(_shortfalls(stage, records)))
        if not misfits[-1]:
            return
    stage.setup = options[misfits.index(min(misfits))]
    for number, short in _shortfalls(stage, records).items():
        record = records.players[number]
        if byes := _hidden_byes(stage, number, short):
            entrant = stage.entrants[number]
            joined = min(entrant.joined or 1, *byes)
            stage.entrants[number] = replace(entrant, booked=entrant.booked | byes, joined=joined)
            notes.append(f"Line {record.line}: {figure(short)} of the total is in no round, and was taken for byes.")
        else:
            total = record.points or 0
            notes.append(
                f"Line {record.line}: the total is {figure(total)}, but the results add up to {figure(total - short)}."
            )


def _hidden_byes(stage: Stage, number: int, points: float) -> dict[int, Booking]:
    """Byes in a player's empty rounds that come to so many points, if any do."""
    blank = [met.round for met in scorecard(stage, number).encounters if met.kind in ("absent", "not entered")]
    draw = stage.setup.scoring.draw * games_in_a_round(stage)
    halves = points / draw if draw else 0
    if halves % 1 or not 0 < halves <= 2 * len(blank):
        return {}
    full = max(0, int(halves) - len(blank))
    return {round: "full" if index < full else "half" for index, round in enumerate(blank[: int(halves) - full])}
