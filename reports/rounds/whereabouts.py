"""Where each player is just now: at a table, waiting for a match, absent or out."""

from domain.basics.language import tr
from domain.formats import evening_of, schedule_of
from domain.hall.calls import matches_now, waits
from domain.model.bracket import drawn_flights, round_name, round_name_stands_alone
from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.memo import remembered, remembered_in_words
from domain.model.progress import unfinished
from domain.schedules import check_ins
from reports import wording


@remembered
def _checking_in_for(stage: Stage) -> int | None:
    """The weekly round for which someone has checked in, if there is one."""
    round = evening_of(stage)
    return round if round and check_ins.who_is_here(stage, round) else None


def attendance(stage: Stage, number: int, round: int) -> str:
    """Whether a player attends a weekly round, in words. Empty for someone who had not joined or had left."""
    entrant = stage.entrants[number]
    if check_ins.is_here(stage, number, round):
        return tr("here")
    if entrant.left is not None and entrant.left < round:
        return ""
    if entrant.is_booked_off(round):
        return wording.booking(entrant.booked[round]) or tr("excused")
    has_begun = round <= stage.paired or round == _checking_in_for(stage)
    return tr("no notice") if has_begun and entrant.has_joined_by(round) else ""


def _next(stage: Stage, match: Match) -> str:
    if not match.seats:
        return tr("next: {round}", round=tr("round {round}", round=match.round))
    flight = stage.section.stages[match.stage]
    round = round_name(flight, match.round, brief=True)
    is_plain = len(drawn_flights(stage)) == 1 or round_name_stands_alone(flight, match.round)
    return tr("next: {round}", round=round if is_plain else f"{flight.noun} {round}")


def _in_stage(stage: Stage) -> dict[int, str | None]:
    """By player: where they are in one stage, or None if they are out. Each step below overrules those before it."""
    schedule, held = schedule_of(stage), waits(stage.event)
    places: dict[int, str | None] = {}
    if evening := schedule.evening(stage):
        places = {number: attendance(stage, number, evening) for number in stage.entrants}
    places |= dict.fromkeys(schedule.out(stage), None)
    places |= {number: None for number, entrant in stage.entrants.items() if entrant.left is not None}
    for match in sorted(unfinished(stage), key=lambda match: -match.round):
        if coming := [number for number in match.players if stage.entrants[number].active]:
            when = wording.not_before(stage.section, match)
            places |= dict.fromkeys(coming, wording.joined(_next(stage, match), when, between=", "))
    if stage.seating and stage.pending:
        places |= {match.players[0]: tr("bye") for match in stage.round(schedule.desk_round(stage)) if match.is_bye}
    for match in sorted((due.match for due in schedule.due(stage)), key=lambda match: match.started):
        if match.id not in held and not matches_now(stage.section)[match.id].waiting:
            table = tr("table {table}", table=match.board) if match.board else tr("waits for a table")
            places |= dict.fromkeys(match.players, table)
    return places


@remembered_in_words
def _in_section(section: Section) -> dict[int, str | None]:
    if section.closing or not (section.has_begun or evening_of(section.main)):
        return {}
    places: dict[int, str | None] = {}
    for stage in section.begun:
        # Being left out of a play-off does not put anyone out.
        if not stage.is_play_off:
            places = {number: None for number in section.entrants if number not in stage.entrants}
        if stage is section.current or unfinished(stage):
            places |= _in_stage(stage)
    return places


@remembered_in_words
def whereabouts(section: Section) -> dict[int, str]:
    """By player: where they are. Empty before play and after the close, and for someone between rounds."""
    return {number: tr("out") if place is None else place for number, place in _in_section(section).items()}


def is_out(section: Section, number: int) -> bool:
    return _in_section(section).get(number, "") is None
