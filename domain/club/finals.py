"""Series, and the final that they lead to."""

import datetime as dt
from collections.abc import Collection, Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.basics.change import Change, asking
from domain.basics.fields import (
    NAME,
    NOTE,
    YES_NO,
    Field,
    changed,
    choice,
    decimal,
    optional,
    read_fields,
    several,
    whole,
)
from domain.basics.refusal import Refusal
from domain.basics.text import count, figure, listing
from domain.club import series as tables
from domain.club.bans import banned_until
from domain.club.club import Club
from domain.club.facts import SeriesAdded, SeriesChanged
from domain.club.ledger import ledger
from domain.club.records import Series
from domain.club.series import Total
from domain.formats import schedule_of
from domain.model.event import Section
from domain.model.facts.base import Fact
from domain.model.facts.people import Entered, PeopleAdded
from domain.model.people import Entrant, Person
from domain.schedules.schedule import Offer

_POINTS = decimal(0, 10_000, 0.25)

SERIES_FIELDS = [
    Field("name", "Name", NAME),
    Field(
        "cut",
        "The final takes",
        choice("best", "points", "none"),
        "The best players, all who reach the points, or no final",
    ),
    Field("cut_at", "Players, or points", _POINTS),
    Field(
        "scheme", "Points for", choice("wins", "places", "master"), "Master: more for longer matches and larger fields"
    ),
    Field("entering", "Entering", _POINTS, "By places: for those below the table"),
    Field("main_win", "A main win", _POINTS),
    Field("consolation_win", "A consolation win", _POINTS),
    Field("bye_wins", "A bye is a win", YES_NO, "Once its holder wins the next match"),
    Field("places", "By place", several(_POINTS, "10, 7, 5, 5", least=1)),
    Field("best", "Best evenings only", optional(whole(0, 999), 0), "Empty if all count"),
    Field("categories", "Categories", NOTE, "Each has places of its own: U18; women; U1600; a club"),
]


def add_series(club: Club, typed: Mapping[str, str], events: Mapping[str, str]) -> Change:
    values = read_fields(SERIES_FIELDS, {"name": "", **typed})
    if values.get("scheme") == "master":
        values.setdefault("cut", "none")
    series = replace(Series(max(club.series, default=0) + 1, "", dict(events)), **values)
    text = f"Created {series.name} with {count(len(events), 'event')}."
    return Change(text, [SeriesAdded(series)], notes=tables.uncounted_byes(club, series))


def edit_series(
    club: Club, series: Series, typed: Mapping[str, str], events: Mapping[str, str] | None = None
) -> Change:
    values = read_fields(SERIES_FIELDS, typed) | ({} if events is None else {"events": dict(events)})
    changes = changed(club.series.get(series.number, series), values)
    if not changes:
        return Change("Nothing was changed.")
    edited = replace(series, **changes)
    parts = [f"{field.label.lower()} {field.show(edited) or 'none'}" for field in SERIES_FIELDS if field.key in changes]
    if "events" in changes:
        parts.append(count(len(edited.events), "event"))
    facts = [SeriesChanged(series.number, msgspec.to_builtins(changes))]
    return Change(f"{series.name}: {listing(parts)}.", facts, notes=tables.uncounted_byes(club, edited))


def delete_series(series: Series) -> Change:
    return Change(f"Deleted {series.name}; its events stay.", [SeriesChanged(series.number, None)])


class Qualifying(Struct, frozen=True):
    certain: list[Total]
    #: The players who are tied across the cut, and the number of places that are left for them.
    tied: list[Total]
    room: int


def qualifying(club: Club, series: Series, replaced: Collection[int] = ()) -> Qualifying:
    """Who is in the final, with the next in line for those who are replaced."""
    if series.cut == "none":
        raise Refusal(f"{series.name} has no final; its settings can give it one.")
    totals = tables.table(club, series)
    places = tables.places(series, totals)
    certain, tied = tables.cut([total for total in totals if total.member not in replaced], places)
    return Qualifying(certain, tied, places - len(certain) if tied else 0)


def with_banned_reserves(club: Club, series: Series, absent: Collection[int], day: dt.date) -> list[int]:
    """The absentees, and those next in line for their places who are banned on the day."""
    out = list(absent)
    while True:
        found = qualifying(club, series, out)
        banned = [total.member for total in found.certain + found.tied if banned_until(club, total.member, day)]
        if not banned:
            return out
        out += banned


def finalists(
    club: Club, series: Series, final: Section, absent: Collection[int], next_in_line: bool, chosen: Collection[int]
) -> Change:
    """Enters the qualifiers in a new final. An absentee has no line in the main draw, but may play the consolation."""
    found = qualifying(club, series, absent if next_in_line else ())
    taken = [total for total in found.tied if total.member in chosen]
    if len(taken) != found.room:
        names = listing((club.name(total.member) for total in found.tied), most=20)
        level = figure(found.tied[0].points)
        raise Refusal(f"{names} are level on {level} with {count(found.room, 'place')} left; choose who goes in.")
    for absentee in absent:
        in_line = qualifying(club, series, set(absent) - {absentee} if next_in_line else ())
        if all(total.member != absentee for total in in_line.certain + in_line.tied):
            raise Refusal(f"{club.name(absentee)} did not qualify.")
    # An absentee is kept on only where a later flight could take them.
    kept_on = absent if schedule_of(final.main).offers(Offer.CHOOSE_FLIGHT) else ()
    away = [total for total in tables.table(club, series) if total.member in kept_on]
    present = [total for total in found.certain + taken if total.member not in absent]
    totals = sorted(present + away, key=lambda total: total.rank)
    if len(present) < 2:
        raise Refusal(f"{series.name} has fewer than two qualifiers so far.")
    text = f"Entered {count(len(present), 'qualifier')} of {series.name}."
    change = Change(text, _entries(club, final, totals, absent))
    if waiting := [series.events[id] for id in tables.unposted(club, series)]:
        question = f"{listing(waiting)} is not closed and gives no points yet. Create the final anyway?"
        change += asking("not all closed", question)
    return change


def _entries(club: Club, final: Section, totals: list[Total], absent: Collection[int]) -> list[Fact]:
    """The facts that enter these members in the final. Refuses if one who is present is banned."""
    histories, people, entrants = ledger(club, final.conventions.game).histories, [], []
    for number, total in enumerate(totals, 1):
        member, history = club.members[total.member], histories[total.member]
        rating = round(history.rating) if history.has_rating else None
        people.append(Person(number, member.name, rating, member=member.key))
        entrant = Entrant(number, series_points=total.points)
        entrants.append(replace(entrant, flights={final.main.key: "out"}) if total.member in absent else entrant)
        if total.member not in absent and (until := banned_until(club, total.member, final.event.setup.date)):
            raise Refusal(f"{member.name} is banned until {until}; pardon them or mark them absent.")
    return [PeopleAdded(people), Entered(final.number, entrants)]
