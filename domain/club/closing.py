"""What the club must be told before a section closes. The event stores the answers, so posting can be repeated."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from domain.basics.change import Change, asking
from domain.basics.text import first_name_first
from domain.club.club import Club
from domain.club.identities import Identities
from domain.club.posting import players_and_sides
from domain.club.records import Member
from domain.model.event import Event, Section, Stage
from domain.model.facts.base import after
from domain.model.facts.people import PersonChanged, entrant_changed
from domain.model.people import Person
from domain.model.who_is_who import Answers, Particulars


def _found_to_be_others(event: Event, club: Club, players: Sequence[int]) -> Change:
    """Unlinks each player who was taken for a member by name, but has since got another year of birth or id."""
    posted = {
        placing.player
        for posting in club.as_posted.values()
        if posting.event_id == event.id
        for placing in posting.entrants
    }
    change = Change()
    for person in (event.people[number] for number in players if number not in posted):
        member = club.by_key(person.member) if person.member_by_name else None
        if member and replace(Particulars.of(person), member="").is_somebody_else_than(member.particulars):
            text = f"{person.name} is not the club's {member.particulars.described}."
            change += Change(text, [PersonChanged(person.number, {"member": "", "member_by_name": False})])
    return change


def said_who(event: Event, club: Club, players: Sequence[int], who: Answers) -> Change:
    """Records who each of these players is, if they are in doubt. Without an answer it raises `WhoIsIt`."""
    change, waiting = _found_to_be_others(event, club, players), list(players)
    while True:
        # One answer may settle another player, or put them in doubt.
        identities = Identities(club, after(event, change.facts) if change.facts else event)
        player = next((number for number in waiting if identities.of(number).perhaps), None)
        if player is None:
            return change
        waiting.remove(player)
        if member := identities.answer(player, who):
            said = PersonChanged(player, {"member": member.key})
            change += Change(f"{event.name(player)} is member {member.number}.", [said])
        else:
            change += Change(f"{event.name(player)} is another person.", [PersonChanged(player, {"new_to_club": True})])


def _players_in(sections: Sequence[Section]) -> list[int]:
    return list(dict.fromkeys(number for section in sections for number in players_and_sides(section)))


def teams_that_walked_out(section: Section) -> dict[int, Stage]:
    """The teams that walked out, each with the stage that it left."""
    stages = section.begun if section.has_teams else []
    return {team: stage for stage in stages for team, entrant in stage.entrants.items() if entrant.walked_out}


def _said_of_bans(section: Section, club: Club | None, bans: Mapping[int, bool]) -> Change:
    change = Change()
    for team, stage in teams_that_walked_out(section).items():
        if club and team not in bans:
            change += asking("ban", f"{section.name(team)} walked out. Ban each of its players?", team)
        is_banned = bans.get(team, club is not None)
        verdict = "banned" if is_banned else "not banned"
        text = f"The players of {section.name(team)} are {verdict}." if club else ""
        change += Change(text, [entrant_changed(stage, team, is_spared=not is_banned)])
    return change


def with_answers(
    closing: Change, sections: Sequence[Section], club: Club | None, who: Answers, bans: Mapping[int, bool]
) -> Change:
    """A close together with the organiser's answers. `bans` says of each team that walked out if it is banned."""
    answers = sum((_said_of_bans(section, club, bans) for section in sections), Change())
    if club and sections:
        answers += said_who(sections[0].event, club, _players_in(sections), who)
    # The answers come first among the facts, while the sections are still open.
    return Change(facts=answers.facts) + closing + Change(answers.text, questions=answers.questions)


def under_other_names(club: Club, sections: Sequence[Section]) -> list[tuple[Member, Person]]:
    """The members who played in these sections under another name, and whom an id shows to be the same."""
    event = sections[0].event
    identities, found = Identities(club, event), []
    for number in _players_in(sections):
        member, person = identities.member(number), event.people[number]
        if member and member.has_an_id_of(person) and first_name_first(member.name) != first_name_first(person.name):
            found.append((member, person))
    return found
