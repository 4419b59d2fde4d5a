"""Pairings by table, and the bracket."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from domain.basics.language import tr, tr_as, worded
from domain.basics.refusal import Refusal
from domain.basics.text import mid_sentence
from domain.formats import schedule_of
from domain.hall.calls import matches_now, stage_matches, waits
from domain.model import notation
from domain.model.bracket import round_name
from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.people import shown_number
from domain.model.progress import in_play
from domain.model.scorecard import scorecard
from domain.places.standings import stage_title
from domain.rounds import chess960
from domain.rounds.results import versus
from domain.schedules.schedule import Sheet
from reports import wording
from reports.rounds import team_pairings, tree
from reports.rounds.appointments import appointment_fields, appointment_notes
from reports.table import ABSENT, Column, Public, Report, Request, Table, field, tabled

_LEAST_FOR_A_SEAT, _LEAST_FOR_A_PAIR = len("winner, table 100"), 30


def stages_meant(section: Section, request: Request) -> list[Stage]:
    """The stages that a request is about. A round without a stage means the latest stage that has that round."""
    stages = in_play(section)
    if request.stage is not None:
        stages = [section.numbered(request.stage)]
    elif request.round == "all":
        stages = section.begun
    elif isinstance(request.round, int):
        stages = [stage for stage in section.begun if stage.paired >= request.round][-1:] or [section.current]
    if isinstance(request.round, int) and not 1 <= request.round <= stages[0].paired:
        raise Refusal(f"Round {request.round} has not been paired.")
    return stages


def sheets(section: Section, request: Request) -> list[Sheet]:
    meant = stages_meant(section, request)
    return [sheet for stage in meant for sheet in schedule_of(stage).sheets(stage, stage_matches(stage), request.round)]


def to_play(section: Section, request: Request) -> list[Sheet]:
    """The sheets of matches that players are sent to, without those that a section's close has called off."""
    return [
        replace(sheet, matches=[match for match in sheet.matches if not match.called_off])
        for stage in stages_meant(section, request)
        for sheet in schedule_of(stage).to_play(stage, stage_matches(stage), request.round)
    ]


def stage_of(section: Section, matches: Sequence[Match]) -> Stage:
    """The stage of a list of matches, which are all of one. For an empty list, the current stage."""
    return section.stages[matches[0].stage].lead if matches else section.current


def place_in_full(section: Section, match: Match) -> str:
    """A match's place in its bracket, such as `Consolation, round 2`. Empty for a match outside a bracket."""
    flight = section.stages[match.stage]
    return f"{tree.flight_title(flight)}, {round_name(flight, match.round)}" if match.seats else ""


def _seat_columns(stage: Stage, side: int) -> dict[str, Column]:
    """The columns for whoever has one seat of a match: their number, name, points and rating."""
    key, section = ("first", "second")[side], stage.section
    people = section.event.people

    def number(match: Match) -> int | None:
        return match.second if side else match.first

    def name(match: Match) -> str:
        is_awaited = number(match) is None and match.seats and not match.done
        return tree.awaited(section, match, side) if is_awaited else section.name(number(match))

    def points(match: Match) -> str:
        player = number(match)
        return wording.points(stage, scorecard(stage, player, match.round - 1).points) if player else ""

    def rating(match: Match) -> str:
        player = number(match)
        return wording.rating_in(stage.section, player) if player else ""

    return {
        "player": Public(
            wording.side_headings(stage)[side],
            name,
            key=key,
            value=lambda match: (player := number(match)) and shown_number(player),
            elastic=True,
            least=_LEAST_FOR_A_PAIR if section.setup.doubles else _LEAST_FOR_A_SEAT,
        ),
        "name": field(f"{key}_name", lambda match: people[player].name if (player := number(match)) else None),
        "points": Public(tr("Pts"), points, ">", 2, key=f"{key}_points", minor=True),
        "rating": Public(tr("Rtg"), rating, ">", 2, key=f"{key}_rating", minor=True),
    }


def _terms_columns(stage: Stage) -> list[Column]:
    def unless_a_bye(value: Any) -> Any:
        return lambda match: ABSENT if match.is_bye else value(match)

    def positions(match: Match) -> Any:
        listed = [{"game": game, "number": n, "fen": chess960.fen(n)} for game, n in sorted(match.positions.items())]
        return listed or ABSENT

    if not stage.conventions.colours:
        return [
            Public(
                tr_as("the length of a match", "To"),
                lambda match: match.terms.length,
                ">",
                # Where there are many flights, their names take its room.
                drop=4 if stage.is_by_sign_up else 0,
                key="length",
                value=unless_a_bye(lambda match: match.terms.length),
            )
        ]
    columns = [
        field("games", unless_a_bye(lambda match: match.terms.games)),
        field("clock", unless_a_bye(lambda match: match.terms.clock or None)),
        field("chess960", unless_a_bye(lambda match: match.terms.chess960)),
        field("so_far", lambda match: notation.write(match.result) if match.result and not match.done else ABSENT),
        field("positions", positions),
    ]
    return [*columns, Public(tr("Plays"), wording.terms, drop=1, key="plays")] if wording.terms_vary(stage) else columns


def _columns(stage: Stage) -> list[Column]:
    section, first, second = stage.section, _seat_columns(stage, 0), _seat_columns(stage, 1)

    def group(match: Match) -> str | None:
        entrants = section.stages[match.stage].entrants
        sides = match.of_teams.teams if match.of_teams else match.players
        return next((entrants[number].group for number in sides), None) or None

    def board(match: Match) -> int | None:
        return None if match.is_bye or match.called_off else match.board

    def result(match: Match) -> str:
        if match.called_off and not match.result:
            return tr("unplayed")
        if match.waiting and not match.result:
            return wording.not_before(section, match) or tr("waits")
        return wording.result(stage, match)

    def state(match: Match) -> str:
        if match.done:
            return wording.result(stage, match)
        if match.state == "ready" and not match.board:
            return tr("no table")
        return wording.not_before(section, match) or worded(match.state)

    def date(match: Match) -> Any:
        day = schedule_of(stage).own_day(stage, match.round)
        return str(day) if day else ABSENT

    def waits_for(match: Match) -> Any:
        wait = waits(section.event).get(match.id)
        return wait.person if wait and wait.person else ABSENT

    return [
        Public(tr("Match"), None, ">", 3, key="match", value=lambda match: match.id, minor=True),
        Public(
            tr("Round"),
            lambda match: wording.place_in_bracket(section, match),
            drop=1,
            key="round",
            value=lambda match: match.round,
            minor=True,
        ),
        Public(tr("Table"), board, ">", key="board", value=lambda match: match.board),
        Public(tr("Table"), board, ">", key="table"),
        first["player"],
        second["player"],
        Public(
            tr("Result"),
            result,
            "^",
            key="result",
            value=lambda match: notation.write(match.result) if match.done else None,
        ),
        Public(tr("Result"), state, "^", key="state", value=lambda match: match.state),
        *(seat[part] for part in ("name", "points", "rating") for seat in (first, second)),
        field("flight", lambda match: section.stages[match.stage].label if match.seats else ABSENT),
        *_terms_columns(stage),
        wording.section_field(section),
        field("stage", lambda match: section.stages[match.stage].number),
        Public(tr("Group"), None, "^", key="group", value=group),
        field("waits_for", waits_for),
        field("date", date),
        *appointment_fields(section),
    ]


def _shown_columns(stage: Stage) -> list[str]:
    """The keys of the columns that people see. Beside each name stands the figure that the pairing went by."""
    schedule = schedule_of(stage)
    if not schedule.has_common_rounds:
        return ["table", "round", "length", "first", "state", "second", "plays"]
    group = ["group"] if any(entrant.group for entrant in stage.entrants.values()) else []
    first, second = (
        [seat, f"{seat}_{schedule.pairs_by}"] if schedule.pairs_by else [seat] for seat in ("first", "second")
    )
    return ["board", *group, *first, "result", *second, "plays"]


def for_scripts(section: Section, matches: Sequence[Match]) -> Table:
    """The matches as scripts get them. In a team event a row is a board."""
    if not section.has_teams:
        return table(section, matches)
    by_key = {
        column.key: column
        for column in (*_columns(stage_of(section, matches)), *team_pairings.board_fields(section))
        if column.value
    }
    return tabled(list(by_key.values()), [board for match in matches for board in team_pairings.boards(section, match)])


def table(section: Section, matches: Sequence[Match], title: str = "", ids: bool = False) -> Table:
    if section.has_teams:
        return team_pairings.table(section, matches, title, ids)
    stage = stage_of(section, matches)
    shown = _shown_columns(stage)
    return tabled(_columns(stage), matches, dict.fromkeys(("match", *shown)) if ids else shown, title=title)


def sheet_title(section: Section, sheet: Sheet) -> str:
    """The title that tells a sheet from the others of its report."""
    stage = stage_of(section, sheet.matches)
    if sheet.round is None:
        return stage_title(stage)
    round = wording.of_stage(stage, tr("Round {round}", round=sheet.round))
    return wording.joined(round, wording.round_time(stage, sheet.round), between=", ")


def title_of(section: Section, what: str, listed: list[Sheet]) -> str:
    if len(listed) != 1:
        return what
    stage, round = stage_of(section, listed[0].matches), listed[0].round
    which = None if len(section.begun) == 1 else mid_sentence(stage_title(stage))
    round_text = schedule_of(stage).round_told(stage, round) if round else None
    return wording.joined(what, which, round_text, wording.round_time(stage, round), between=", ")


def _not_playing(section: Section, sheet: Sheet) -> list[str]:
    stage, round = stage_of(section, sheet.matches), sheet.round
    absent = [
        f"{section.name(number)} ({wording.booking(entrant.booked[round]) or tr('absent')})"
        for number, entrant in stage.entrants.items()
        if entrant.active and round in entrant.booked and not stage.match_of(number, round)
    ]
    return [tr("Not playing: {names}.", names=", ".join(absent))] if absent else []


def terms_note(section: Section, listed: list[Sheet]) -> list[str]:
    stage = stage_of(section, listed[-1].matches if listed else ())
    return [*filter(None, [wording.conventions(stage)])]


def held_up(section: Section) -> list[Match]:
    """The matches that would be played now, but for one in another section."""
    matches = matches_now(section)
    return [matches[id] for id, wait in waits(section.event).items() if id in matches and wait.section is not section]


def coming(stage: Stage) -> list[Match]:
    """The matches of a bracket that have a player, and wait for the other or for someone who is busy."""
    waiting = [match for match in stage_matches(stage).values() if match.state == "waiting" and match.players]
    return sorted(waiting, key=lambda match: (-len(match.players), match.round))


def waiting(section: Section, matches: Sequence[Match]) -> list[str]:
    """A note for each of the matches that is held up by another section."""
    held = waits(section.event)
    return [
        tr("{match} waits for {what}.", match=versus(section, match), what=held[match.id].told)
        for match in matches
        if match.id in held and held[match.id].section is not section
    ]


def report(section: Section, request: Request) -> Report:
    listed = sheets(section, request)
    tables = [
        table(section, sheet.matches, sheet_title(section, sheet) if len(listed) > 1 else "", ids=True)
        for sheet in listed
    ]
    notes = _not_playing(section, listed[0]) if len(listed) == 1 else []
    notes += [note for sheet in listed for note in waiting(section, sheet.matches)]
    notes += [note for sheet in listed for note in appointment_notes(section, sheet.matches)]
    notes += terms_note(section, listed)
    data = [for_scripts(section, sheet.matches) for sheet in listed]
    return Report(
        section.full_name, title_of(section, tr("Pairings"), listed), request.now, tables, notes=notes, data=data
    )


def of_teams(section: Section, request: Request) -> Report:
    if not section.has_teams:
        raise Refusal(f"This {section.noun} is for individuals.")
    listed = sheets(section, request)
    tables = [
        team_pairings.of_matches(section, sheet.matches, sheet_title(section, sheet) if len(listed) > 1 else "")
        for sheet in listed
    ]
    notes = _not_playing(section, listed[0]) if len(listed) == 1 else []
    return Report(section.full_name, title_of(section, tr("Team pairings"), listed), request.now, tables, notes=notes)


def has_a_bracket(section: Section) -> bool:
    return any(not schedule_of(stage).has_common_rounds for stage in section.begun)


def bracket(section: Section, request: Request) -> Report:
    if not has_a_bracket(section) and schedule_of(section.current).has_common_rounds:
        raise Refusal("Only a knockout has a bracket; this event has a crosstable.")
    drawn = [sheet for sheet in sheets(section, Request(request.now, "all")) if sheet.round is None]
    data = [for_scripts(section, sheet.matches) for sheet in drawn]
    return Report(section.full_name, tr("Bracket"), request.now, trees=tree.trees(section), data=data)
