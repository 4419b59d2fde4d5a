"""The players of a team, in board order with the reserves last."""

import datetime as dt
from collections.abc import Mapping, Sequence

from domain.basics import limits
from domain.basics.change import Change, noting
from domain.basics.fields import changed, read_fields
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import fold, listing, read_name
from domain.club.club import Club
from domain.entries import doubles, entries, players
from domain.entries.entries import Details
from domain.model.boards import line_up, line_up_key
from domain.model.bracket import all_matches
from domain.model.event import Section
from domain.model.facts.base import Fact, after
from domain.model.facts.people import PeopleAdded, PersonChanged, entrant_changed
from domain.model.people import Person
from domain.model.progress import require_open
from domain.model.rating_lists import following
from domain.model.record import stored
from domain.model.team_strength import new_ratings, team_rating, unrated_worth
from domain.model.who_is_who import Answers, Particulars, people_of
from domain.settings.player import DESCRIPTIVE, PLAYER


def with_team(details: Details) -> Details:
    """The details, with the team taken out of a name such as `Oslo: Ada Lind`."""
    team, colon, name = details["name"].partition(":")
    if not colon or details.get("team"):
        return details
    return {**details, "team": read_name(team), "name": read_name(name)}


def team_named(section: Section, name: str) -> Person | None:
    teams = (section.event.people[number] for number in section.entrants)
    return next((team for team in teams if fold(team.name) == fold(name)), None)


def team_of(section: Section, player: int) -> Person:
    team = section.team_of(player)
    if team is None:
        raise Refusal(f"{section.event.person(player).name} plays for no team here.")
    return team


def _new_roster(section: Section, team: Person, roster: Sequence[int]) -> list[Fact]:
    """Gives a team this roster. Played matches keep their players, and later line-ups lose whoever has gone."""
    if len(roster) > limits.ROSTER:
        raise Refusal(f"A team has at most {limits.ROSTER} players.")
    facts: list[Fact] = []
    for stage in (stage for stage in section.leads if team.number in stage.entrants):
        line_ups = stage.entrants[team.number].line_ups
        past = [
            line_up_key(match)
            for match in all_matches(stage).values()
            if team.number in match.players and match.result and not match.is_bye
        ]
        kept = {key: line_up(stage, team.number, key) for key in past if team.made_of}
        leaving = set(team.made_of) - set(roster)
        if gone := [player for fielded in kept.values() for player in fielded if player in leaving]:
            raise Refusal(f"{section.name(gone[0])} has played for {team.name}, and stays on its roster.")
        kept |= {key: fielded for key, fielded in line_ups.items() if leaving.isdisjoint(fielded)}
        if kept != line_ups:
            facts.append(entrant_changed(stage, team.number, line_ups=kept))
    changes = changed(team, {"made_of": tuple(roster), "rating": team_rating(section, roster)})
    return [*facts, PersonChanged(team.number, stored(changes))] if changes else facts


def with_new_strengths(section: Section, change: Change) -> Change:
    """A change to players' ratings, with the teams' ratings that follow from it."""
    if not section.has_teams or section.closing:
        return change
    return change + Change(facts=new_ratings(after(section, change.facts)))


def _with_unrated_anew(section: Section, change: Change) -> Change:
    """The change, with new ratings for all teams if it changes what an unrated player counts as."""
    is_moved = unrated_worth(after(section, change.facts)) != unrated_worth(section)
    return with_new_strengths(section, change) if is_moved else change


def sign(section: Section, club: Club | None, team: int, newcomers: Sequence[Details | int], who: Answers) -> Change:
    """Puts players at the end of a roster. Each is the details of someone new, or the number of someone known."""
    usable = {field.key for field in players.roster_fields(section)} | {"member", "not_fide", "rapid_k", "blitz_k"}
    rows = [{key: row[key] for key in row.keys() & usable} for row in newcomers if not isinstance(row, int)]
    people, outsiders = entries.new_people(section, club, rows, who)
    new_numbers = (person.number for person in people)
    numbers = [newcomer if isinstance(newcomer, int) else next(new_numbers) for newcomer in newcomers]
    for number in numbers:
        if other := section.team_of(number):
            clash = "is listed twice for" if other.number == team else "cannot play for two teams, and is with"
            hint = "a namesake needs another rating or year of birth"
            raise Refusal(f"{section.event.people[number].name} {clash} {other.name}; {hint}.")
    facts: list[Fact] = [PeopleAdded(people)] if people else []
    trial, signing = after(section, facts), section.event.people[team]
    notes = [f"Not a member, so the {section.noun} is not rated until enrolled: {name}." for name in outsiders]
    change = Change(facts=facts + _new_roster(trial, signing, [*signing.made_of, *numbers]), notes=notes)
    return _with_unrated_anew(section, change + players.outside_limits(trial, numbers))


def add(
    section: Section,
    club: Club | None,
    typed: Mapping[str, str],
    now: dt.datetime,
    member: str = "",
    listed: Details | None = None,
    who: Answers = (),
) -> Change:
    """Enters a player, with the team that they play for. A team that is not there yet is entered too."""
    require_open(section)
    if not section.has_teams:
        raise Refusal(f"This {section.noun} is for individuals, so nobody plays for a team.")
    typed = dict(with_team(typed))
    name = read_name(typed.pop("team", ""))
    if name.isdecimal() and not team_named(section, name):
        name = section.event.people[section.find(name).number].name
    details = {**(listed or {}), **read_fields(players.roster_fields(section), typed), "member": member or None}
    details = following(Person(0, details["name"]), details)
    known, arrival = people_of(section.event), Particulars.of(details)
    # The desk types a rating with a name to enter someone new, and the name alone for someone who is here.
    same = known.surely(arrival) if arrival.rating else known.identify(arrival, who)
    team, change = team_named(section, name), Change()
    if team and same in team.made_of:
        raise Refusal(f"{details['name']} plays for {team.name} already.")
    if team is None:
        change = entries.enter(section, None, [{"name": name, **in_common([details])}], {}, now)
        team = team_named(after(section, change.facts), name)
    assert team
    change += sign(after(section, change.facts), club, team.number, [same or details], who)
    return change + Change(f"{details['name']} is {place_told(section, len(team.made_of) + 1)} of {team.name}.")


def in_common(rows: Sequence[Details]) -> dict[str, object]:
    """The details that a team takes from its players: a club, a federation or booked rounds that they all share."""
    keys = [key for key in ("club", "federation", "booked") if key in rows[0]]
    return {key: rows[0][key] if all(row.get(key) == rows[0][key] for row in rows) else None for key in keys}


def place_told(section: Section, place: int) -> str:
    boards = section.conventions.boards or 0
    return tr("board {board}", board=place) if place <= boards else tr("reserve {number}", number=place - boards)


def short_handed(section: Section) -> Change:
    boards, teams = section.conventions.boards or 0, (section.event.people[team] for team in section.entrants)
    short = [f"{team.name} ({len(team.made_of)})" for team in teams if len(team.made_of) < boards]
    return noting(f"Fewer than {boards} players: {listing(short)}.") if short else Change()


def edit(section: Section, player: int, typed: Mapping[str, str]) -> Change:
    person, team = section.event.person(player), team_of(section, player)
    values = read_fields(players.roster_fields(section), typed)
    changes = changed(person, values if section.closing else following(person, values))
    if not changes:
        return Change("Nothing was changed.")
    if not changes.keys() <= set(DESCRIPTIVE):
        require_open(section)
    facts: list[Fact] = [PersonChanged(player, stored(changes))]
    if "name" in changes:
        facts += doubles.renamed(section.event, player, changes["name"])
    edited = after(section, facts)
    updated = edited.event.people[player]
    new_values = [f"{PLAYER[key].label.lower()} {PLAYER[key].show(updated) or 'none'}" for key in changes]
    if not section.closing and edited.person(player).rating != section.person(player).rating:
        facts += _new_roster(edited, team, team.made_of)
    return _with_unrated_anew(section, Change(f"{person.name}: {listing(new_values)}.", facts))


def place(section: Section, player: int, wanted: int) -> Change:
    """Gives a player another place in their roster, counted from 1."""
    require_open(section)
    team = team_of(section, player)
    if not 1 <= wanted <= len(team.made_of):
        raise Refusal(f"{team.name} has places 1 to {len(team.made_of)}.")
    roster = [other for other in team.made_of if other != player]
    roster.insert(wanted - 1, player)
    text = f"{section.name(player)} is {place_told(section, wanted)} of {team.name}."
    return Change(text, _new_roster(section, team, roster))


def transfer(section: Section, player: int, to: int) -> Change:
    """Moves a player to the end of another team's roster."""
    require_open(section)
    old, new = team_of(section, player), section.event.people[section.entrant(to).number]
    if old is new:
        raise Refusal(f"{section.name(player)} plays for {new.name} already.")
    facts = _new_roster(section, old, [other for other in old.made_of if other != player])
    facts += _new_roster(section, new, [*new.made_of, player])
    return Change(f"{section.name(player)} is {place_told(section, len(new.made_of) + 1)} of {new.name}.", facts)


def release(section: Section, player: int) -> Change:
    require_open(section)
    team = team_of(section, player)
    facts = _new_roster(section, team, [other for other in team.made_of if other != player])
    if any(player in fielded for fielded in after(section, facts).line_ups):
        raise Refusal(f"{section.name(player)} has played for another team as a guest, and stays on the roster.")
    facts += players.if_idle_removed(after(section.event, facts), player)
    return _with_unrated_anew(section, Change(f"Removed {section.name(player)} from {team.name}.", facts))
