"""The entry list."""

import re
from operator import attrgetter

from msgspec.structs import replace

from domain.basics.amounts import money
from domain.basics.language import marked, tr, tr_as, worded
from domain.basics.refusal import Refusal
from domain.basics.text import mid_sentence
from domain.entries.doubles import sections_with
from domain.entries.players import avoided_by, breaches, player_fields, roster_fields, shown
from domain.formats import evening_of, schedule_of
from domain.model.event import Section
from domain.model.people import Person, shown_number
from domain.money import dues
from domain.rounds.status import status as section_status
from domain.schedules import check_ins
from domain.schedules.seating import counted
from domain.settings.player import LISTED
from reports import wording
from reports.rounds.whereabouts import attendance, whereabouts
from reports.table import Column, Public, Report, Request, Table, exact, field, tabled
from reports.teams import rosters

_BOOKED = {
    "absent": marked("absent"),
    "duty": marked("duty"),
    "half": marked("half"),
    "full": marked("full"),
    "bye": marked("bye"),
}


def is_here(section: Section, person: Person) -> bool:
    entrant = section.entrants[person.number]
    return (
        person.checked_in
        and entrant.active
        and not section.has_begun
        and entrant.flights.get(section.main.key) != "out"
    )


def status(section: Section, person: Person) -> str:
    stage = section.latest_stage(person.number)
    entrant = stage.entrants[person.number]
    if entrant.left is not None:
        if not (entrant.left and schedule_of(stage).has_common_rounds):
            return tr("walked out") if entrant.walked_out else tr("withdrew")
        if entrant.walked_out:
            return tr("walked out after {round}", round=entrant.left)
        return tr("withdrew after {round}", round=entrant.left)
    if not entrant.joined:
        return tr("left out")
    if not section.has_begun and entrant.flights.get(section.main.key) != "out":
        return tr("here") if person.checked_in else ""

    def signed_up(key: str, is_in: bool) -> str:
        flight = section.stages[key].noun if key in section.stages else key.replace("-", " ")
        if jackpot := re.fullmatch("jackpot-([0-9]+)", key):
            flight = mid_sentence(tr("Jackpot {number}", number=jackpot[1]))
        return tr("in {flight}", flight=flight) if is_in else tr("not in {flight}", flight=flight)

    flights = [signed_up(key, state == "in") for key, state in entrant.flights.items()]
    return ", ".join(flights) or (tr("from round {round}", round=entrant.joined) if entrant.joined > 1 else "")


def remarks(section: Section, person: Person) -> str:
    stage = section.latest_stage(person.number)
    # Past absences would soon fill the line in a season, and this evening's is in the Now column.
    past = evening_of(stage) or (stage.paired if section.conventions.colours else 0)
    booked = sorted(stage.entrants[person.number].booked.items())
    parts = [
        tr("round {round} {booking}", round=round, booking=worded(_BOOKED[kind]))
        for round, kind in booked
        if round > past
    ]
    if outside := breaches(section, person.number):
        parts.insert(0, tr("outside the limits ({reasons})", reasons=", ".join(outside)))
    if person.table:
        parts.append(tr("table {table}", table=person.table))
    if person.avoid:
        parts.append(tr("not {names}", names=shown(section, person.number, "avoid")))
    if section.event.is_divided:
        others = {other.title: None for other in _sections_of(section, person) if other is not section}
        parts += [tr("also {section}", section=title) for title in others]
    return wording.joined(*parts, person.labels, between=", ")


def _sections_of(section: Section, person: Person) -> list[Section]:
    event = section.event
    if person.is_team or not any(other.setup.doubles or other.has_teams for other in event.sections.values()):
        return event.sections_of(person.number)
    return [other for body in person.bodies for other in sections_with(event, body)]


def _now_column(section: Section, round: int | None) -> Column:
    stage = section.current

    def now(person: Person) -> str:
        if round and person.number in stage.entrants:
            return attendance(stage, person.number, round)
        return whereabouts(section).get(person.number, "")

    def ticked(person: Person) -> str:
        evening, where = round or evening_of(stage), now(person)
        if not (evening and person.number in stage.entrants and check_ins.is_here(stage, person.number, evening)):
            return where
        is_waiting = where == attendance(stage, person.number, evening)
        return f"✓ {where}" if is_waiting else where

    return Public(tr("Round {round}", round=round) if round else tr("Now"), ticked, key="now", value=now)


def _money_columns(section: Section) -> list[Column]:
    event, pools = section.event, section.setup.side_pools
    if not dues.takes_money(event):
        return []

    def owes(person: Person) -> str:
        if owed := dues.owed(event, person.number):
            return money(owed)
        return tr("paid") if dues.due(event, person.number) else ""

    def staked(person: Person) -> list[str]:
        return [pool.name for pool in pools if dues.is_in(section, pool, person.number)]

    def in_pools(person: Person) -> str:
        return tr("yes") if len(pools) == 1 and staked(person) else ", ".join(staked(person))

    owing = Column(tr("Owes"), owes, ">", key="owed", value=lambda person: exact(dues.owed(event, person.number) / 100))
    return [owing, Column(tr("Side"), in_pools, drop=2, key="side_pools", value=staked)] if pools else [owing]


def _other_details(section: Section, given: set[str | None]) -> list[Column]:
    """Private fields for scripts: the details of `rondel edit` that are not among the `given` fields."""

    def fee(person: Person) -> float | None:
        amount = section.entrants[person.number].fee
        return None if amount is None else exact(amount / 100)

    def booked(person: Person) -> dict[str, str]:
        return {str(round): kind for round, kind in sorted(section.latest_entry(person.number).booked.items())}

    def avoid(person: Person) -> list[int]:
        return [shown_number(number) for number in avoided_by(section.event, person.number)]

    values = {"fee": fee, "booked": booked, "avoid": avoid}
    details = (*player_fields(section), *roster_fields(section))
    keys = dict.fromkeys(detail.key for detail in details if detail.key not in given)
    return [field(key, values.get(key) or attrgetter(key)) for key in keys]


def table(section: Section, round: int | None = None) -> Table:
    """The entry list. Given a weekly `round`, it shows who attended in place of where everyone is now."""
    entrants = entrants_table(section, round)
    return rosters.table(section, entrants) if section.has_teams else entrants


def _needless_columns(section: Section, people: list[Person], round: int | None) -> set[str]:
    """The keys of the entry list's columns that would tell nothing."""
    needless = {key for key in ("title", "federation", "club") if not any(map(attrgetter(key), people))}
    if section.has_teams and all(team.club in ("", team.name) for team in people):
        needless.add("club")
    if section.has_begun and not any(person.rating for person in people):
        needless.add("rating")
    if not round and not whereabouts(section):
        needless.add("now")
    return needless


def entrants_table(section: Section, round: int | None = None) -> Table:
    conventions, entrants = section.conventions, section.entrants
    rows = [section.person(number) for number in sorted(entrants)]
    number_key = "team" if section.has_teams else "player"

    def tempo(person: Person) -> str:
        chosen = entrants[person.number].tempo
        return f"{chosen}  {conventions.clocks[chosen - 1]}"

    def wishes_960(person: Person) -> bool:
        return entrants[person.number].chess960

    def marked_status(person: Person) -> str:
        if not is_here(section, person):
            return status(section, person)
        # On a weekly evening the tick is in the Now column.
        return "" if evening_of(section.main) else f"✓ {status(section, person)}"

    declared: list[Column] = [
        Public(tr_as("a number", "No"), None, ">", key=number_key, value=lambda person: shown_number(person.number)),
        Public(
            tr("Name"), lambda person: section.name(person.number), key="name", value=attrgetter("name"), elastic=True
        ),
        Public(
            tr("Rating"),
            lambda person: wording.rating(person.rating),
            ">",
            key="rating",
            value=lambda person: exact(person.rating),
        ),
    ]
    if conventions.tempos:
        declared.append(Public(tr("Tempo"), tempo, key="tempo", value=lambda person: entrants[person.number].tempo))
    if conventions.chess960:
        declared.append(
            Public("960", lambda person: tr("yes") if wishes_960(person) else "", key="chess960", value=wishes_960)
        )
    declared += [
        field("checked_in", attrgetter("checked_in")),
        field("withdrawn", lambda person: section.latest_entry(person.number).left is not None),
        Public(tr("Status"), marked_status, drop=1, key="status", value=lambda person: status(section, person)),
        field("labels", attrgetter("labels")),
        field("born", attrgetter("born")),
        Public("", drop=3, key="title", value=attrgetter("title")),
        field("sex", attrgetter("sex")),
        Public(tr("Fed"), drop=4, key="federation", value=attrgetter("federation")),
        field("fide_id", attrgetter("fide_id")),
        *(field(key, attrgetter(key)) for key in LISTED if any(map(attrgetter(key), rows))),
        wording.section_field(section),
        Public(tr("Club"), drop=5, key="club", value=attrgetter("club"), elastic=True, minor=True),
        # Who must not meet whom, and why someone needs a table, is the desk's business.
        Column(tr("Notes"), lambda person: remarks(section, person), drop=2, key="notes", elastic=True),
        _now_column(section, round),
        *_money_columns(section),
    ]
    declared += _other_details(section, {column.key for column in declared})
    order = [number_key, *"title name rating federation club tempo chess960 side_pools owed now status notes".split()]
    needless = _needless_columns(section, rows, round)
    return tabled(declared, rows, [key for key in order if key not in needless])


def tally(section: Section) -> str:
    stage, entered = section.current, counted(section, len(section.entrants))
    if not section.has_begun and not evening_of(stage):
        here = sum(section.event.people[number].checked_in for number in section.entrants)
        return tr("{here} of {all} here", here=here, all=len(section.entrants)) if here else entered
    if section.closing or not section.entrants:
        return entered
    return schedule_of(stage).sign_ups(stage) or entered


def report(section: Section, request: Request) -> Report:
    title = tr("Entry list, {tally}, {state}", tally=tally(section), state=section_status(section))
    listed = table(section)
    people = replace(listed, rows=[person for person in listed.rows if not person.is_team])
    return Report(section.full_name, title, request.now, [listed], data=[people])


def of_teams(section: Section, request: Request) -> Report:
    if not section.has_teams:
        raise Refusal(f"This {section.noun} is for individuals.")
    teams = entrants_table(section)
    teams = replace(teams, fields=[*teams.fields, field("players", lambda team: list(team.made_of))])
    return Report(section.full_name, tr("Teams, {tally}", tally=tally(section)), request.now, [teams])
