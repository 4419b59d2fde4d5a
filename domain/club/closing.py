"""What the club must be told before a section closes. The event stores the answers, so posting can be repeated."""

from collections.abc import Mapping, Sequence

from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import first_name_first
from domain.club.club import Club, Member
from domain.club.identities import Identities
from domain.club.posting import players_and_sides
from domain.model.event import Event, Section
from domain.model.facts.base import after
from domain.model.facts.people import PersonChanged, entrant_changed
from domain.model.people import Person
from domain.model.who_is_who import Answers


class BanUndecided(Refusal):
    """A team walked out, and only the organiser can tell whether its players are to blame."""

    def __init__(self, team: int, name: str) -> None:
        self.team, self.name = team, name
        super().__init__(f"{name} walked out; say whether its players are banned.")


def said_who(event: Event, club: Club, players: Sequence[int], who: Answers) -> Change:
    """Records who each of these players is, if they are in doubt. Without an answer it raises `WhoIsIt`."""
    change, waiting = Change(), list(players)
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


def _said_of_bans(section: Section, club: Club | None, bans: Mapping[int, bool]) -> Change:
    change = Change()
    for stage in section.begun if section.has_teams else ():
        for team in (number for number, entrant in stage.entrants.items() if entrant.walked_out):
            if club and team not in bans:
                raise BanUndecided(team, section.name(team))
            is_banned = bans.get(team, False)
            text = f"The players of {section.name(team)} are {'banned' if is_banned else 'not banned'}." if club else ""
            change += Change(text, [entrant_changed(stage, team, is_spared=not is_banned)])
    return change


def with_answers(
    closing: Change, sections: Sequence[Section], club: Club | None, who: Answers, bans: Mapping[int, bool]
) -> Change:
    """A close together with the organiser's answers. `bans` says of each team that walked out if it is banned."""
    answers = sum((_said_of_bans(section, club, bans) for section in sections), Change())
    if club and sections:
        players = dict.fromkeys(number for section in sections for number in players_and_sides(section))
        answers += said_who(sections[0].event, club, list(players), who)
    # The answers come first among the facts, while the sections are still open.
    return Change(facts=answers.facts) + closing + Change(answers.text)


def under_other_names(club: Club, sections: Sequence[Section]) -> list[tuple[Member, Person]]:
    """The members who played in these sections under another name, and whom an id shows to be the same."""
    event = sections[0].event
    identities, found = Identities(club, event), []
    for number in dict.fromkeys(number for section in sections for number in players_and_sides(section)):
        member, person = identities.member(number), event.people[number]
        if member and member.has_an_id_of(person) and first_name_first(member.name) != first_name_first(person.name):
            found.append((member, person))
    return found
