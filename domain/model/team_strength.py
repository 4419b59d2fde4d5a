"""A team's rating, by which it is seeded."""

from collections.abc import Sequence

from domain.model.event import Section
from domain.model.facts.base import Fact
from domain.model.facts.people import PersonChanged
from domain.model.memo import remembered


@remembered
def unrated_worth(section: Section) -> float:
    """What an unrated player counts as in a team: never more than any rated player of the section."""
    players = (player for team in section.entrants for player in section.event.people[team].made_of)
    return min([section.setup.unrated, *filter(None, (section.person(player).rating for player in players))])


def team_rating(section: Section, roster: Sequence[int]) -> int | None:
    """The mean rating of the best players, as many as there are boards. None if no player is rated."""
    ratings = [section.person(player).rating for player in roster]
    if not any(ratings):
        return None
    worth = [rating or unrated_worth(section) for rating in ratings]
    best = sorted(worth, reverse=True)[: section.conventions.boards]
    return round(sum(best) / len(best))


def new_ratings(section: Section) -> list[Fact]:
    """The facts that give every team with a roster the rating of its players."""
    teams = (section.event.people[number] for number in section.entrants)
    rated = ((team, team_rating(section, team.made_of)) for team in teams if team.made_of)
    return [PersonChanged(team.number, {"rating": rating}) for team, rating in rated if rating != team.rating]
