"""The places within a series' categories."""

import datetime as dt
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.club import series as tables
from domain.club.club import Club
from domain.club.ledger import ledger
from domain.club.records import Posting, Series
from domain.club.series import Total
from domain.model.people import Person
from domain.money.categories import Candidates, Category, category_among


class CategoryPlaces(Struct, frozen=True):
    category: Category
    #: By member, for those who belong to the category.
    places: dict[int, int]


def _as_they_began(club: Club, postings: Sequence[Posting], totals: Sequence[Total]) -> list[Person]:
    """The players, with the ratings that they brought to the series, so that nobody leaves a category by winning."""
    first = postings[0]
    histories = ledger(club, first.game, first.date - dt.timedelta(days=1)).histories
    entered = {
        club.current(number): rating
        for posting in reversed(postings)
        for number, rating in posting.entered_ratings.items()
    }
    people = []
    for member in (club.members[total.member] for total in totals):
        history = histories[member.number]
        rating = round(history.rating) if history.has_rating else entered.get(member.number)
        person = Person(member.number, member.name, rating, born=member.born, sex=member.sex, club=member.club)
        people.append(replace(person, federation=member.federation, belongs=member.belongs(first.date)))
    return people


def by_category(club: Club, series: Series, totals: Sequence[Total]) -> dict[str, CategoryPlaces]:
    """The places in each of a series' categories, by its name as it was typed."""
    names = [name.strip() for name in series.categories.split(";") if name.strip()]
    if not names or not totals:
        return {}
    postings = [club.postings[key] for key in tables.evenings(club, series) if key in club.postings]
    postings = [posting for posting in postings if not posting.is_open]
    people, found = _as_they_began(club, postings, totals), {}
    for name in names:
        category = category_among(Candidates(people, postings[0].date.year), name)
        within = [total for total, person in zip(totals, people, strict=True) if category.admits(person)]
        points = [total.points for total in within]
        found[name] = CategoryPlaces(category, {total.member: points.index(total.points) + 1 for total in within})
    return found
