"""The actions on who takes part."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from desk.action import Action, Input, Prefilled, Subject, Typed
from domain.basics import limits
from domain.basics.change import Change
from domain.basics.fields import Field
from domain.club.club import Club
from domain.entries import absences, entries, new_lines, players
from domain.formats import schedule_of
from domain.model.event import Event, Section
from domain.model.people import shown_number
from domain.model.setup import FLIGHTS
from domain.model.who_is_who import Answers
from domain.rounds.settle import in_section
from domain.schedules.schedule import Offer
from domain.settings.player import OF_CHESS
from domain.teams import rosters
from store.clock import now


def _add(
    section: Section,
    typed: Mapping[str, str],
    club: Club | None,
    member: str = "",
    listed: Mapping[str, Any] | None = None,
    here: bool = False,
    sent: dt.datetime | None = None,
    who: Answers = (),
) -> Change:
    """Enters someone. `member` is their club key, `listed` their register details, `sent` when their phone asked."""
    if "team" in typed or (section.has_teams and ":" in typed["name"]):
        return rosters.add(section, club, typed, now(), member, listed, who)
    return entries.add(section, club, typed, sent or now(), member, here, listed, who)


def _import(
    event: Event, rows: Sequence[Mapping[str, Any]], club: Club | None, into: int | None, **decided: Any
) -> Change:
    from desk.entries import lists

    return lists.import_list(event, club, rows, now(), into, lists.Decisions(**decided))


def _is_on_a_roster(section: Section, number: int) -> bool:
    return number not in section.entrants and section.team_of(number) is not None


def _edit(section: Section, number: int, typed: Mapping[str, str]) -> Change:
    return (rosters.edit if _is_on_a_roster(section, number) else players.edit)(section, number, typed)


def _of_the_game(section: Section, fields: Sequence[Field]) -> list[Field]:
    return [field for field in fields if section.conventions.colours or field.key not in OF_CHESS]


def _details(section: Section, number: int) -> Prefilled:
    person = section.event.people[number]
    if _is_on_a_roster(section, number):
        team = rosters.team_of(section, number)
        return Prefilled.of(f"Player of {team.name}", _of_the_game(section, players.roster_fields(section)), person)
    fields = _of_the_game(section, players.player_fields(section, number))
    values = {field.key: players.shown(section, number, field.key) for field in fields}
    return Prefilled(f"{'Team' if person.is_team else 'Player'} {shown_number(number)}", fields, values)


def _check_in(event: Event, number: int, out: bool = False, to: int | None = None, flight: str | None = None) -> Change:
    """Checks someone in to the section `to`, or else to all their sections at once."""
    if to is None:
        return players.arrive(event, number, not out)
    return in_section(to, partial(players.check_in, number=number, here=not out, flight=flight))(event)


def _absent(section: Section, number: int, reason: str = "excused", round: int | None = None) -> Change:
    if reason == "next":
        return absences.next_reason(section, number, round or 0)
    return absences.absent(section, number, next(known for known in absences.REASONS if known == reason), round)


def _withdraw(section: Section, number: int, walked_out: bool = False, flight: str | None = None) -> Change:
    return players.leave_flight(section, number, flight) if flight else players.withdraw(section, number, walked_out)


def _remove(section: Section, number: int) -> Change:
    return (rosters.release if _is_on_a_roster(section, number) else players.remove)(section, number)


ACTIONS = [
    Action("add", "Enter a player, a pair or a team", Subject.SECTION, _add, "add", None, request="entry"),
    Action("import", "Import an entry list", Subject.EVENT, _import, "import", None),
    Action(
        "edit",
        "Edit: name, rating, fixed table, forbidden pairs, labels",
        Subject.ANY_PLAYER,
        _edit,
        "edit",
        None,
        form=_details,
        request="bye",
    ),
    Action(
        "check_in",
        "Check in, or check in to a second flight",
        Subject.PERSON,
        _check_in,
        "check-in",
        None,
        request="check-in",
        for_helpers=True,
    ),
    Action(
        "absent",
        "Why they are absent: no notice, excused, playing for the club",
        Subject.PLAYER,
        _absent,
        "absent",
        [
            Input("reason", help="Default: excused.", choices=list(absences.REASONS)),
            Input("round", Typed.NUMBER, "Default: the one being played, or else the next.", most=limits.ROUNDS),
        ],
        why_not=lambda section: absences.why_no_evenings(section.current),
        takes_many=True,
    ),
    Action(
        "re_enter",
        "Enter a knocked-out player again, on a new line",
        Subject.PLAYER,
        lambda section, number: new_lines.re_enter(section, number, now()),
        "re-enter",
        why_not=lambda section: schedule_of(section.current).refusal(Offer.RE_ENTER),
        has_preview=True,
    ),
    Action(
        "withdraw",
        "Withdraw a player",
        Subject.PLAYER,
        _withdraw,
        "withdraw",
        [
            Input("walked_out", Typed.FLAG, "They left without saying so; the club records a violation."),
            Input("flight", help="Leave this flight only.", choices=FLIGHTS),
        ],
        request="withdrawal",
    ),
    Action(
        "bring_back",
        "Bring a withdrawn player back",
        Subject.PLAYER,
        players.bring_back,
        "return",
        fits=lambda section, number: players.has_left(section.latest_entry(number)),
    ),
    Action("remove", "Remove a player or a team that has not played", Subject.ANY_PLAYER, _remove, "remove"),
]
