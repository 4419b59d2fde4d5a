"""The players of a team, in board order with the reserves last."""

import datetime as dt
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from domain.basics import limits
from domain.basics.change import Change, asking, noting
from domain.basics.fields import changed, read_fields
from domain.basics.refusal import Refusal
from domain.basics.text import count, first_name_first, fold, listing, read_name
from domain.club.club import Club
from domain.entries import entries, players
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
from domain.rounds.settle import in_turn
from domain.settings.player import DESCRIPTIVE, PLAYER
from domain.teams import team_fees


def with_team(details: Details) -> Details:
    """`Oslo: Ada Lind` names the team too."""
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
    """Matches that have a result keep their players, and line-ups still to come lose whoever has gone."""
    if len(roster) > limits.ROSTER:
        raise Refusal(f"A team has at most {limits.ROSTER} players.")
    facts: list[Fact] = []
    for stage in (stage for stage in section.leads if team.number in stage.entrants):
        own = stage.entrants[team.number].line_ups
        past = [
            line_up_key(match)
            for match in all_matches(stage).values()
            if team.number in match.players and match.result and not match.is_bye
        ]
        kept = {key: line_up(stage, team.number, key) for key in past if team.made_of}
        leaving = set(team.made_of) - set(roster)
        if gone := [player for fielded in kept.values() for player in fielded if player in leaving]:
            raise Refusal(f"{section.name(gone[0])} has played for {team.name}, and stays on its roster.")
        kept |= {key: fielded for key, fielded in own.items() if leaving.isdisjoint(fielded)}
        if kept != own:
            facts.append(entrant_changed(stage, team.number, line_ups=kept))
    changes = changed(team, {"made_of": tuple(roster), "rating": team_rating(section, roster)})
    return [*facts, PersonChanged(team.number, stored(changes))] if changes else facts


def with_new_strengths(section: Section, change: Change) -> Change:
    """After a change to the players' ratings."""
    if not section.has_teams or section.closing:
        return change
    return change + Change(facts=new_ratings(after(section, change.facts)))


def _with_unrated_anew(section: Section, change: Change) -> Change:
    """A new lowest rating changes what the unrated count as, in every team."""
    is_moved = unrated_worth(after(section, change.facts)) != unrated_worth(section)
    return with_new_strengths(section, change) if is_moved else change


def _is_them(person: Person, details: Details) -> bool:
    is_alike = first_name_first(person.name) == first_name_first(details["name"])
    return is_alike and not person.made_of and not person.is_team and not entries.is_somebody_else(person, details)


def _known(section: Section, details: Details) -> Person | None:
    """Somebody in the event whom nothing tells apart from these details."""
    people = section.event.people.values()
    if details.get("member"):
        return next((person for person in people if person.member == details["member"]), None)
    return next((one for one in people if _is_them(one, details) and details.get("rating") in (None, one.rating)), None)


def _sign(section: Section, club: Club | None, team_name: str, rows: Sequence[Details]) -> Change:
    """Those who are new go to the end of the roster, and those who are on it get the list's details."""
    team, facts, notes = team_named(section, team_name), list[Fact](), list[str]()
    assert team
    usable = {field.key for field in players.roster_fields(section)} | {"member", "not_fide", "rapid_k", "blitz_k"}
    roster, unclaimed, trial = list(team.made_of), list(team.made_of), section
    for row in ({key: value for key, value in entries.given(row).items() if key in usable} for row in rows):
        own = next((number for number in unclaimed if _is_them(trial.event.people[number], row)), None)
        if own:
            unclaimed.remove(own)
            changes = changed(trial.event.people[own], {key: value for key, value in row.items() if key != "name"})
            step: list[Fact] = [PersonChanged(own, stored(changes))] if changes else []
        elif person := _known(trial, row):
            if other := team if person.number in roster else section.team_of(person.number):
                told = "is listed twice for" if other is team else "cannot play for two teams, and is with"
                raise Refusal(f"{person.name} {told} {other.name}; a namesake needs another rating or year of birth.")
            roster.append(person.number)
            step = []
        else:
            (person,), outsiders = entries.new_people(trial, club, [row])
            notes += [f"Not a member, so the {section.noun} is not rated until enrolled: {name}." for name in outsiders]
            roster.append(person.number)
            step = [PeopleAdded([person])]
        facts, trial = facts + step, after(trial, step)
    new = roster[len(team.made_of) :]
    return Change(facts=facts + _new_roster(trial, team, roster), notes=notes) + players.outside_limits(trial, new)


def _common(rows: Sequence[Details]) -> dict[str, object]:
    """A team is of the club or the federation that all its players are of, and is away when they all are."""
    return {
        key: rows[0].get(key)
        for key in ("club", "federation", "booked")
        if all(row.get(key) == rows[0].get(key) for row in rows)
    }


def _enter(section: Section, club: Club | None, teams: Mapping[str, Sequence[Details]], now: dt.datetime) -> Change:
    new = [{"name": name, **_common(rows)} for name, rows in teams.items() if not team_named(section, name)]
    steps: list[Callable[[Section], Change]] = [
        partial(_sign, club=club, team_name=name, rows=rows) for name, rows in teams.items()
    ]
    if new:
        steps.insert(0, partial(entries.enter, club=None, new=new, known={}, now=now))
    return _with_unrated_anew(section, in_turn(section, steps))


def add(
    section: Section,
    club: Club | None,
    typed: Mapping[str, str],
    now: dt.datetime,
    member: str = "",
    listed: Details | None = None,
) -> Change:
    """A player, with the team that they play for. A team that is not there yet is entered too."""
    require_open(section)
    if not section.has_teams:
        raise Refusal(f"This {section.noun} is for individuals, so nobody plays for a team.")
    typed = dict(with_team(typed))
    name = read_name(typed.pop("team", ""))
    if name.isdecimal() and not team_named(section, name):
        name = section.event.people[section.find(name).number].name
    details = {**(listed or {}), **read_fields(players.roster_fields(section), typed), "member": member or None}
    details = following(Person(0, details["name"]), details)
    if (team := team_named(section, name)) and any(
        _is_them(section.event.people[one], details) for one in team.made_of
    ):
        raise Refusal(f"{details['name']} plays for {team.name} already.")
    change = _enter(section, club, {name: [details]}, now)
    signed = team_named(after(section, change.facts), name)
    assert signed
    return change + Change(f"{details['name']} is {place_told(section, len(signed.made_of))} of {signed.name}.")


def place_told(section: Section, place: int) -> str:
    boards = section.conventions.boards or 0
    return f"board {place}" if place <= boards else f"reserve {place - boards}"


def _with_money(
    section: Section, change: Change, teams: Mapping[str, Sequence[Details]], paid: dict[int, list[int | bool]]
) -> Change:
    trial = after(section, change.facts)
    numbered = {team.number: rows for name, rows in teams.items() if (team := team_named(trial, name))}
    return change + team_fees.from_list(trial, numbered, paid)


def take_list(
    section: Section, club: Club | None, rows: Sequence[Details], now: dt.datetime, paid: dict[int, list[int | bool]]
) -> Change:
    """Without a column of teams, the clubs are the teams. Players keep the list's order, unless it gives boards.

    What each team has paid is added to `paid`.
    """
    rows = [with_team(row) for row in rows]
    column = "team" if any(row.get("team") for row in rows) else "club"
    if not any(row.get(column) for row in rows):
        return _with_money(section, _only_teams(section, rows, now), {row["name"]: [row] for row in rows}, paid)
    if not rows[0].get(column):
        raise Refusal(f"The list gives no team for {rows[0]['name']}.")
    teams: dict[str, list[Details]] = {}
    spelled, name, change = dict[str, str](), "", Change()
    for row in rows:
        name = spelled.setdefault(fold(row[column]), row[column]) if row.get(column) else name
        teams.setdefault(name, []).append(row)
    if unnamed := [row["name"] for row in rows if not row.get(column)]:
        change = asking(
            "team above", f"The list gives no team for {listing(unnamed, most=3)}. Is it the one above them?"
        )
    for own in teams.values():
        own.sort(key=lambda row: row.get("board") or limits.ROSTER + 1)
    entered = _with_money(section, change + _enter(section, club, teams, now), teams, paid)
    trial = after(section, entered.facts)
    grown = [len(_everyone(own)) for own in (section, trial)]
    text = f"{entered.text} {count(grown[1] - grown[0], 'player joins', 'players join')} the rosters.".strip()
    return Change(text, entered.facts, entered.questions, entered.notes) + _short_handed(trial)


def _everyone(section: Section) -> list[int]:
    return [player for team in section.entrants for player in section.event.people[team].made_of]


def _short_handed(section: Section) -> Change:
    boards, teams = section.conventions.boards or 0, (section.event.people[team] for team in section.entrants)
    short = [f"{team.name} ({len(team.made_of)})" for team in teams if len(team.made_of) < boards]
    return noting(f"Fewer than {boards} players: {listing(short)}.") if short else Change()


def _only_teams(section: Section, rows: Sequence[Details], now: dt.datetime) -> Change:
    usable = {field.key for field in players.player_fields(section)}
    new = [{key: row[key] for key in row.keys() & usable} for row in rows if not team_named(section, row["name"])]
    if not new:
        return Change("Nobody new to enter.")
    question = asking("teams alone", "The list has no column of teams. Is each line a team, without players?")
    return question + entries.enter(section, None, new, {}, now)


def edit(section: Section, player: int, typed: Mapping[str, str]) -> Change:
    person, team = section.event.person(player), team_of(section, player)
    values = read_fields(players.roster_fields(section), typed)
    changes = changed(person, values if section.closing else following(person, values))
    if not changes:
        return Change("Nothing was changed.")
    if not changes.keys() <= set(DESCRIPTIVE):
        require_open(section)
    facts: list[Fact] = [PersonChanged(player, stored(changes))]
    edited = after(section, facts)
    told = [f"{PLAYER[key].label.lower()} {PLAYER[key].show(edited.event.people[player]) or 'none'}" for key in changes]
    if not section.closing and edited.person(player).rating != section.person(player).rating:
        facts += _new_roster(edited, team, team.made_of)
    return _with_unrated_anew(section, Change(f"{person.name}: {listing(told)}.", facts))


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
    """To the end of another team's roster."""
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
