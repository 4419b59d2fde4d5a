"""What a player's request means for the event as it now stands. Nothing here is private, so phones may be told it."""

from functools import partial
from typing import Any

from desk import table
from desk.action import On, Subject
from desk.phones import games, offers
from domain.basics.change import Change, asking
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.club.club import Club
from domain.entries import players
from domain.formats import evening_of
from domain.hall.calls import match_now
from domain.model import notation
from domain.model.event import Event, Section
from domain.model.match import Match
from domain.model.results import Result
from domain.model.who_is_who import Answers, Particulars
from domain.rounds import result_words
from domain.rounds.settle import in_turn, labelled
from domain.schedules import check_ins
from store.clock import now
from store.inbox import PlayerRequest


def match_of(event: Event, request: PlayerRequest) -> Match | None:
    """The match that a request is about. None if it has been unpaired, or is now between other players."""
    if request.match is None or request.has_lost_a_person:
        return None
    try:
        match = match_now(event, request.match)
    except Refusal:
        return None
    return match if match.players == request.sides and len(request.sides) == 2 else None


def round_of(event: Event, request: PlayerRequest) -> int | None:
    match = match_of(event, request)
    return match.round if match else request.round


def sender(event: Event, request: PlayerRequest) -> str:
    """The sender's name as the event now spells it."""
    is_known = request.player in event.people and not request.has_lost_a_person
    return event.name(request.player) if is_known else request.name


def particulars(request: PlayerRequest) -> Particulars:
    """What an entry tells of who is entering."""
    rating = request.details.get("rating", "")
    club = request.details.get("club", "")
    return Particulars(request.name, club=club, rating=int(rating) if rating.isdecimal() else None)


def _entrant(event: Event, request: PlayerRequest) -> tuple[Section, int] | None:
    """The request's section and its sender's number, if they are entered there."""
    section = event.sections.get(request.section)
    if section is None or request.player is None or request.has_lost_a_person:
        return None
    return (section, request.player) if request.player in section.entrants else None


def why_stale(event: Event, request: PlayerRequest) -> str | None:
    """Why the desk can no longer accept a request, or None if it still can."""
    section = event.sections.get(request.section)
    if section is None or (section.closing and request.kind != "complaint"):
        return tr("The event is closed.") if section and not event.is_divided else tr("The section is closed.")
    if request.kind == "result":
        return None if match_of(event, request) else tr("The pairing has changed.")
    if request.kind == "entry":
        return None if section.current is section.main else tr("A later stage has begun.")
    entrant = _entrant(event, request)
    if entrant is None:
        return tr("The entry list has changed.")
    if request.kind == "bye" and request.round not in offers.rounds_for_a_bye(*entrant):
        return tr("Round {round} can no longer be booked.", round=request.round)
    if request.kind != "check-in":
        return None
    if request.round and request.round != evening_of(section.current):
        return tr("It was for round {round}.", round=request.round)
    return None if offers.may_check_in(*entrant) or is_met(event, request) else tr("Checking in is no longer possible.")


def is_met(event: Event, request: PlayerRequest) -> bool:
    """Whether the event already is as the request asks."""
    if request.kind == "result":
        match = match_of(event, request)
        return match is not None and games.covers(match.result, notation.read(request.result))
    entrant = _entrant(event, request)
    if entrant is None:
        return False
    section, number = entrant
    entry = section.latest_entry(number)
    match request.kind:
        case "entry":
            return True
        case "withdrawal":
            return entry.left is not None
        case "bye":
            return entry.booked.get(request.round or 0) == request.details["booking"]
        case "complaint":
            texts = (complaint.text for complaint in event.complaints.values() if complaint.player == number)
            return request.details["text"] in texts
    if request.round:
        return check_ins.is_here(section.latest_stage(number), number, request.round)
    return entry.active and not section.closing and not players.is_awaited(section, number)


def contradicted_by(event: Event, request: PlayerRequest) -> Result | None:
    """The result that the desk has, if the request says otherwise."""
    match = match_of(event, request) if request.kind == "result" else None
    return match.result if match and games.differ(match.result, notation.read(request.result)) else None


def describe(event: Event, request: PlayerRequest) -> str:
    """A request in words. A complaint's text is left out, as it is private."""
    name, round = sender(event, request), round_of(event, request)
    match request.kind:
        case "entry":
            details = ", ".join(filter(None, map(request.details.get, ("club", "rating"))))
            return tr("{name} wants to enter", name=f"{request.name} ({details})" if details else request.name)
        case "check-in" if round:
            return tr("{name} is here for round {round}", name=name, round=round)
        case "check-in":
            return tr("{name} is here", name=name)
        case "withdrawal":
            return tr("{name} withdraws", name=name)
        case "bye":
            if request.details["booking"] == "half":
                return tr("{name} asks for a half-point bye in round {round}", name=name, round=round)
            return tr("{name} asks to be absent in round {round}", name=name, round=round)
        case "complaint" if round:
            return tr("{name} complains about round {round}", name=name, round=round)
        case "complaint":
            return tr("{name} complains", name=name)
    if match := match_of(event, request):
        return result_words.told(event.stage_of(match.id).section, match, notation.read(request.result))
    return tr("A result, {result}", result=request.result)


def _inputs(event: Event, request: PlayerRequest, club: Club | None, who: Answers) -> dict[str, Any]:
    """The inputs of the request's action. An entry or a complaint is judged by when it was sent."""
    match = match_of(event, request)
    match request.kind:
        case "entry":
            typed = {**request.details, "name": sender(event, request)}
            return {"typed": typed, "club": club, "sent": request.time, "who": who}
        case "result":
            result = games.laid_over(match.result if match else None, notation.read(request.result))
            return {"entered": [(request.match, notation.write(result))]}
        case "check-in":
            return {"to": request.section}
        case "bye":
            booked = event.section(request.section).latest_entry(request.player or 0).booked
            wanted = {**booked, request.round or 0: request.details["booking"]}
            return {"typed": {"booked": ", ".join(f"{round} {kind}" for round, kind in wanted.items())}}
        case "complaint":
            received = f"{request.time.astimezone(now().tzinfo):%Y-%m-%d %H:%M}"
            return {"text": request.details["text"], "match": match and match.id, "received": received}
    return {}


def granted(event: Event, request: PlayerRequest, club: Club | None, who: Answers = ()) -> Change:
    """The ordinary action that a request asks for."""
    if why := why_stale(event, request):
        raise Refusal(f"{why} The request is out of date and can only be refused.")
    id, action = next((id, action) for id, action in table.every_action().items() if action.request == request.kind)
    is_for_a_player = action.subject in (Subject.PERSON, Subject.PLAYER, Subject.ANY_PLAYER)
    on = On(request.section, [request.player] if request.player and is_for_a_player else [])
    operation = partial(table.change, id, on, _inputs(event, request, club, who))
    section = event.section(request.section)
    if request.kind == "check-in" and offers.may_return(section, on.numbers[0]):
        return in_turn(event, [partial(table.change, "entries.bring_back", on, {}), operation])
    change = operation(event)
    if entered := contradicted_by(event, request):
        question = f"The desk has {notation.write(entered)}, but the phone says {request.result}. Replace it?"
        change += labelled(section, asking("overwrite", question, (request.match, entered)))
    return change
