"""What a rating officer would send a report back for."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec import Struct

from domain.basics.text import capital, count, listing
from domain.fide import games, rating, time_control, unrated
from domain.fide.register import Registered
from domain.formats import schedule_of
from domain.model.boards import has_bare_score
from domain.model.event import Section
from domain.model.people import Person
from domain.model.rating_lists import DETAIL_OF

_DETAILS = {"fide_id": "FIDE id", "federation": "federation", "born": "date of birth", "sex": "sex"}


class Objection(Struct, frozen=True):
    text: str
    #: Where the fault is mended: in a setting, in a detail of a player, or in a match.
    key: str = ""
    player: int | None = None
    match: int | None = None


def _of_the_set_up(section: Section) -> Iterator[Objection]:
    setup, stage = section.event.setup, section.main
    for key, what in (("city", "city"), ("federation", "federation"), ("arbiter", "chief arbiter")):
        if not getattr(setup, key):
            yield Objection(f"The set-up has no {what}.", key)
    if setup.federation and len(setup.federation) != 3:
        yield Objection(f"'{setup.federation}' is not a federation's three letters.", "federation")
    dates, last = games.round_dates(section), games.last_day(section)
    if undated := [str(round) for round in range(1, stage.paired + 1) if not any(dates[round - 1 : round])]:
        yield Objection(f"No date for round {listing(undated, 'or', 9)}.", "round_dates")
    if not all(setup.date <= day <= last for day in dates if day):
        yield Objection(f"A round is dated outside the event, which is from {setup.date} to {last}.", "round_dates")
    are_dated = section.setup.round_dates or section.setup.round_times or schedule_of(stage).own_day(stage, 1)
    is_assumed = not (setup.end_date or are_dated)
    if is_assumed and stage.paired > 1 and last == setup.date and games.fide_list(section) == "standard":
        yield Objection(f"The set-up has no last day, so all rounds are reported as on {last}.", "end_date")


def _of_the_time_control(section: Section) -> Iterator[Objection]:
    periods, clock = games.periods(section), section.conventions.clock
    if not periods:
        unread = Objection(f"The time control '{clock}' cannot be coded; give its code too.", "coded_clock")
        yield unread if clock else Objection("The set-up has no time control.", "clock")
        return
    minutes = time_control.minutes(periods)
    highest = max((games.fide_rating(section, person.number) or 0 for person in games.players(section)), default=0)
    key = "coded_clock" if section.setup.coded_clock else "clock"
    if fault := unrated.fault_of_the_clock(section):
        yield Objection(f"No game is rated, since {fault}.", key)
    elif games.fide_list(section) == "standard" and minutes < (least := time_control.least_minutes(highest)):
        yield Objection(f"{capital(unrated.time_told(minutes))}, and a player rated {highest} needs {least}.", key)


def _of_a_player(section: Section, person: Person, ids: Counter[str], listed: Registered | None) -> Iterator[Objection]:
    def about(text: str, key: str) -> Objection:
        return Objection(f"{section.name(person.number)}: {text}.", key, person.number)

    rated, detail = games.fide_rating(section, person.number), DETAIL_OF[games.fide_list(section)]
    if lacking := [key for key in _DETAILS if not getattr(person, key)]:
        yield about(f"no {listing(map(_DETAILS.__getitem__, lacking), 'or')}", lacking[0])
    if person.fide_id and ids[person.fide_id] > 1:
        yield about(f"another player has the id {person.fide_id} too", "fide_id")
    if person.surname_is_guessed:
        yield about(f"no surname is marked, so the report has '{person.surname_first}'", "surname")
    if listed and not listed.could_be(Person(0, person.name)):
        yield about(f"the id {person.fide_id} is that of {listed.name}", "fide_id")
    elif listed and detail in listed.settles and rated != (theirs := getattr(listed, detail) or listed.fide_rating):
        yield about(f"rated {rated or 'nothing'} here, but {theirs or 'nothing'} in the register", detail)
    elif rated and rated < rating.FLOOR:
        yield about(f"{rated} is too low for a FIDE rating; it may be a national one", "national_rating")


def _of_the_games(section: Section) -> Iterator[Objection]:
    stage = section.main
    if fault := unrated.fault_of_a_match(section):
        newcomer = next(player for player in games.players(section) if not games.fide_rating(section, player.number))
        yield Objection(f"No game is rated, since {fault}.", DETAIL_OF[games.fide_list(section)], newcomer.number)
    for match in stage.matches.values():
        if has_bare_score(match):
            teams = " v ".join(map(section.name, match.players))
            yield Objection(f"Round {match.round}: {teams} has a score, but no boards.", match=match.id)
    for match in games.between_people(stage):
        if not match.done or match.is_adjourned:
            state = f"is {schedule_of(stage).put_off.participle}" if match.done else "has no result"
            names = " v ".join(map(section.name, match.players))
            yield Objection(f"Round {match.round}: {names} {state}.", match=match.id)
    if not section.closing and (left := schedule_of(stage).planned_rounds(stage) - stage.paired) > 0:
        yield Objection(f"{count(left, 'round is', 'rounds are')} not yet paired.", "rounds")


def objections(section: Section, listed: Mapping[str, Registered] | None = None) -> list[Objection]:
    """Every objection to a section's rating report. `listed` is what the register has under the players' ids."""
    outings = games.outings(section)
    people = [person for person in games.players(section) if outings[person.number] or not section.has_begun]
    ids = Counter(person.fide_id for person in people)
    raised = [*_of_the_set_up(section), *_of_the_time_control(section)]
    for person in people:
        raised += _of_a_player(section, person, ids, (listed or {}).get(person.fide_id))
    return [*raised, *_of_the_games(section)]
