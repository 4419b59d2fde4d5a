"""From a form on a phone to a request for the desk. What could not be accepted is refused here, at once."""

from functools import partial

from starlette.datastructures import QueryParams
from starlette.exceptions import HTTPException

from desk.phones import requests
from domain.basics.refusal import Refusal
from domain.basics.text import clean
from domain.entries import players
from domain.formats import schedule_of
from domain.model import notation
from domain.model.event import Event, Section
from domain.model.match import Match
from store.clock import now
from store.inbox import PlayerRequest
from web.guards import NOT_UNDERSTOOD, number_in

_ENTRY_DETAILS = ("rating", "tempo", "chess960")


def _stale(why: str) -> HTTPException:
    return HTTPException(409, why)


def _typed(fields: QueryParams) -> str:
    """The result in a form, from the sender's side. It comes game by game, as a score, or from a button."""
    if games := fields.getlist("game"):
        if set(games) == {notation.UNPLAYED}:
            raise Refusal("Give the result of at least one game.")
        return ",".join(games)
    return fields.get("result") or f"{number_in(fields, 'mine')}-{number_in(fields, 'theirs')}"


def _reported(section: Section, match: Match, side: int, fields: QueryParams) -> str:
    stage, terms = section.stages[match.stage].lead, match.terms
    own = notation.typed(_typed(fields), stage.conventions, terms.games, terms.length, schedule_of(stage).needs_winner)
    if not own.is_rated or own.ended:
        raise Refusal("Only the desk can give such a result.")
    return notation.write(own if side == match.first else own.mirrored)


def _entry(section: Section, phone: str, fields: QueryParams) -> PlayerRequest:
    if not requests.takes_entries(section, now()):
        raise _stale("Registration is not open. Please go to the desk.")
    known = {field.key for field in players.player_fields(section)}
    details = {key: clean(fields[key]) for key in _ENTRY_DETAILS if key in known and key in fields}
    name = players.read_player(section, {**details, "name": fields.get("name", "")})["name"]
    return PlayerRequest(kind="entry", phone=phone, time=now(), section=section.number, name=name, details=details)


def _of_an_entrant(section: Section, phone: str, person: int | None, fields: QueryParams) -> PlayerRequest:
    event, side, kind = section.event, number_in(fields, "side"), fields.get("kind")
    if person is None or side not in event.people or person not in (side, *event.people[side].made_of):
        raise _stale("Find your name first.")
    made = partial(PlayerRequest, phone=phone, time=now(), section=section.number, name=event.name(side), player=side)
    if kind == "check-in":
        return made(kind="check-in")
    if kind == "withdrawal":
        if not requests.may_withdraw(section, side):
            raise _stale("You have nothing left to withdraw from.")
        return made(kind="withdrawal")
    if kind != "result":
        raise HTTPException(400, NOT_UNDERSTOOD)
    id, sides = number_in(fields, "match"), (number_in(fields, "first"), number_in(fields, "second"))
    match = requests.match_of(event, made(kind="result", match=id, sides=sides))
    if match is None or match.terms.boards or side not in sides or event.stage_of(id).section is not section:
        raise _stale("The pairing has changed.")
    if match.done:
        raise _stale("The desk has this result already. If it is wrong, please go to the desk.")
    return made(kind="result", match=id, sides=sides, result=_reported(section, match, side, fields))


def read(event: Event, phone: str, person: int | None, fields: QueryParams) -> PlayerRequest:
    section = event.sections.get(number_in(fields, "section"))
    if section is None:
        raise _stale("That section has been removed.")
    try:
        is_entry = fields.get("kind") == "entry"
        request = _entry(section, phone, fields) if is_entry else _of_an_entrant(section, phone, person, fields)
    except Refusal as refusal:
        raise HTTPException(422, str(refusal)) from None
    if why := requests.why_stale(event, request):
        raise _stale(why)
    if requests.is_met(event, request):
        raise _stale(f"{request.name} is entered already." if is_entry else "The desk has that already.")
    return request
