"""A chess player may have a rating on each of FIDE's three lists and on a national one."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from domain.model.people import Person

FideList = Literal["standard", "rapid", "blitz"]
RatingList = Literal["standard", "rapid", "blitz", "national"]

#: The list -> the detail of a person that holds their rating on it.
DETAIL_OF: dict[RatingList, str] = {
    "standard": "fide_rating",
    "rapid": "rapid_rating",
    "blitz": "blitz_rating",
    "national": "national_rating",
}
#: The lists that give a newcomer from the register their plain rating, in order.
USUAL_ORDER: tuple[RatingList, ...] = ("standard", "national")


def rating_on(person: Person, which: RatingList) -> int | None:
    rating: int | None = getattr(person, DETAIL_OF[which])
    return rating


def first_rating(person: Person, order: Sequence[RatingList]) -> int | None:
    return next(filter(None, (rating_on(person, which) for which in order)), None)


def own_rating(person: Person) -> float | None:
    """The plain rating, unless it is only a copy of one from a list."""
    return None if person.rating in [rating_on(person, which) for which in DETAIL_OF] else person.rating


def rated_by(person: Person, order: Sequence[RatingList]) -> Person:
    """The person with the first rating that they have on these lists, or else one that was typed for them."""
    return replace(person, rating=first_rating(person, order) or own_rating(person)) if order else person


def following(person: Person, details: Mapping[str, Any]) -> dict[str, Any]:
    """New details, with a plain rating that follows the lists' unless it is the person's own."""
    listed = {key: details[key] for key in DETAIL_OF.values() if key in details}
    if not listed or details.get("rating") or own_rating(person):
        return dict(details)
    return {**details, "rating": first_rating(replace(person, **listed), USUAL_ORDER)}
