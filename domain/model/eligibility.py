"""Who a section is meant for: limits of rating, age and sex."""

import re
from typing import Any, Literal

from domain.basics.fields import Kind, require
from domain.basics.language import tr
from domain.model.people import Person
from domain.model.record import Record

#: A number below this is an age, and any other a rating: U18, U1900.
_LOWEST_RATING = 100
_SEXES = {"women": "w", "girls": "w", "men": "m", "boys": "m"}


class Limits(Record, frozen=True, kw_only=True):
    rating_from: int | None = None
    rating_under: int | None = None
    age_from: int | None = None
    age_under: int | None = None
    sex: Literal["m", "w"] | None = None

    def surely_admits(self, person: Person, year: int) -> bool:
        age_unknown = person.birth_year is None and (self.age_from, self.age_under) != (None, None)
        sex_unknown = self.sex is not None and not person.sex
        return not (age_unknown or sex_unknown or self.breaches(person, year))

    def breaches(self, person: Person, year: int) -> list[str]:
        """Why a person is outside the limits. Ages are as FIDE counts them; an unknown age or sex breaks nothing."""
        reasons = []
        rating, born = person.rating or 0, person.birth_year
        too_high = self.rating_under is not None and rating >= self.rating_under
        too_low = self.rating_from is not None and rating < self.rating_from
        if too_high or too_low:
            reasons.append(tr("rated {rating}", rating=f"{rating:.0f}") if rating else tr("unrated"))
        if born is not None:
            too_old = self.age_under is not None and year - born > self.age_under
            too_young = self.age_from is not None and year - born < self.age_from
            if too_old or too_young:
                reasons.append(tr("born in {year}", year=born))
        if self.sex and person.sex and person.sex != self.sex:
            reasons.append(tr("a man") if person.sex == "m" else tr("a woman"))
        return reasons


def read_limits(text: str) -> Limits:
    values: dict[str, Any] = {}
    for part in filter(None, (part.strip() for part in text.lower().split(","))):
        new = _read_one(part)
        require(values.keys().isdisjoint(new))
        values |= new
    limits = Limits(**values)
    require((limits.rating_from or 0) < (limits.rating_under or 10**4))
    require((limits.age_from or 0) <= (limits.age_under or _LOWEST_RATING))
    return limits


def limits_in_name(name: str) -> Limits:
    """The limits that a section's name states, such as U1900, Under 12 or Women."""
    try:
        return read_limits(name)
    except ValueError:
        return Limits()


def _read_one(part: str) -> dict[str, Any]:
    def what(number: str) -> str:
        return "age" if int(number) < _LOWEST_RATING else "rating"

    if part in _SEXES:
        return {"sex": _SEXES[part]}
    if under := re.fullmatch("(?:u|under|<)[- ]?([1-9][0-9]{0,3})", part):
        return {f"{what(under[1])}_under": int(under[1])}
    if over := re.fullmatch(r"(?:over|from) ?([0-9]{1,4})|([0-9]{1,4}) ?\+", part):
        return {f"{what(over[1] or over[2])}_from": int(over[1] or over[2])}
    if band := re.fullmatch("([0-9]{1,4}) ?- ?([1-9][0-9]{2,3})", part):
        return {"rating_from": int(band[1]) or None, "rating_under": int(band[2]) + 1}
    raise ValueError(part)


def _show(limits: Limits) -> str:
    parts = []
    for lowest, under in ((limits.rating_from, limits.rating_under), (limits.age_from, limits.age_under)):
        if lowest is not None:
            parts.append(f"{lowest}+")
        if under is not None:
            parts.append(f"under {under}")
    if limits.sex:
        parts.append("women" if limits.sex == "w" else "men")
    return ", ".join(parts)


LIMITS = Kind("limits such as under 1900, 1500+, under 18, 50+ or women", read_limits, _show)
