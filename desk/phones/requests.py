"""What a player's request means for the event as it now stands. Nothing here is private, so phones may be told it."""

import datetime as dt
from typing import Any

from desk import table
from desk.action import On, Subject
from domain.basics.change import Change, asking
from domain.basics.refusal import Refusal
from domain.club.club import Club
from domain.entries import players, registration
from domain.formats import schedule_of
from domain.hall.calls import match_now
from domain.model import notation
from domain.model.event import Event, Section
from domain.model.match import Match
from domain.model.results import Result
from domain.model.who_is_who import Answers, KnownPeople, Particulars, Recognition
from domain.rounds import results
from domain.rounds.settle import labelled
from store.inbox import PlayerRequest


def takes_entries(section: Section, now: dt.datetime) -> bool:
    """Whether a phone may ask to enter: within the registration time, or without one until play begins.

    A weekly season and jackpots take entries during play too.
    """
    if section.closing or section.has_teams or section.current is not section.main:
        return False
    if section.has_begun:
        return schedule_of(section.main).takes_entries_in_play
    times = registration.window(section, now)
    return times is None or times[0] <= now < times[1]


def may_withdraw(section: Section, number: int) -> bool:
    """Whether a phone may ask to withdraw this entrant. A team is not withdrawn by one of its players."""
    if section.closing or section.has_teams or number not in section.current.entrants:
        return False
    stage = section.current
    return stage.entrants[number].left is None and number not in schedule_of(stage).out(stage)


def match_of(event: Event, request: PlayerRequest) -> Match | None:
    """The match that a request is about. None if it has been unpaired, or is now between other players."""
    try:
        match = match_now(event, request.match or 0)
    except Refusal:
        return None
    return match if match.players == request.sides and len(request.sides) == 2 else None


def why_stale(event: Event, request: PlayerRequest) -> str | None:
    """Why the desk can no longer accept a request, or None if it still can."""
    section = event.sections.get(request.section)
    if section is None or section.closing:
        return f"The {section.noun if section else 'section'} is closed."
    if request.kind == "result":
        return None if match_of(event, request) else "The pairing has changed."
    if request.player is None:
        return None
    # The number of someone who was removed may have gone to a newcomer.
    if request.player not in section.entrants or event.name(request.player) != request.name:
        return "The entry list has changed."
    return None


def is_met(event: Event, request: PlayerRequest) -> bool:
    """Whether the event already is as the request asks."""
    if why_stale(event, request):
        return False
    section = event.section(request.section)
    if request.player is None:
        entrants = ((number, Particulars.of(event.people[number])) for number in section.entrants)
        return KnownPeople("player", entrants).recognise(Particulars(request.name)) != Recognition()
    if request.kind == "check-in":
        return not players.is_awaited(section, request.player)
    if request.kind == "withdrawal":
        return section.latest_entry(request.player).left is not None
    entered, sent = match_now(event, request.match or 0).result, notation.read(request.result)
    # The desk may have keyed the winner alone, where the phone gave the score.
    return entered in (sent, sent.but(score=None))


def contradicted_by(event: Event, request: PlayerRequest) -> Result | None:
    """The result that the desk has, unless the request only adds further games to it."""
    match = match_of(event, request)
    if match is None or match.result is None or is_met(event, request):
        return None
    known = zip(match.result.sides[0], notation.read(request.result).sides[0], strict=False)
    goes_on = not match.done and all(entered in (None, sent) for entered, sent in known)
    return None if goes_on else match.result


def describe(event: Event, request: PlayerRequest) -> str:
    if request.kind == "entry":
        rating = request.details.get("rating")
        return f"{request.name}{f' ({rating})' if rating else ''} wants to enter"
    if request.kind != "result":
        return f"{request.name} {'is here' if request.kind == 'check-in' else 'withdraws'}"
    match = match_of(event, request)
    return (
        results.told(event.stage_of(match.id).section, match, notation.read(request.result))
        if match
        else f"A result, {request.result}"
    )


def granted(event: Event, request: PlayerRequest, club: Club | None, who: Answers = ()) -> Change:
    """The ordinary action that a request asks for."""
    if why := why_stale(event, request):
        raise Refusal(f"{why} The request is out of date and can only be refused.")
    id, action = next((id, action) for id, action in table.every_action().items() if action.request == request.kind)
    typed = {**request.details, "name": request.name}
    inputs: dict[str, dict[str, Any]] = {
        # An entry is judged by when it was sent, however long it has waited since.
        "entry": {"typed": typed, "club": club, "sent": request.time, "who": who},
        "result": {"entered": [(request.match, request.result)]},
    }
    is_for_a_player = action.subject in (Subject.PERSON, Subject.PLAYER)
    on = On(request.section, [request.player] if request.player and is_for_a_player else [])
    change = table.change(id, on, inputs.get(request.kind, {}), event)
    if entered := contradicted_by(event, request):
        question = f"The desk has {notation.write(entered)}, but the phone says {request.result}. Replace it?"
        change += labelled(event.section(request.section), asking("overwrite", question, (request.match, entered)))
    return change
