"""Who a prize or a price is for, as organisers write it: `women`, `U18`, `U1900`, `50+`, a club or a label."""

import re
from collections.abc import Callable, Container
from contextlib import suppress

from msgspec import Struct

from domain.basics.language import marked, tr, worded
from domain.basics.text import fold, listing
from domain.model.eligibility import Limits, read_limits
from domain.model.event import Section
from domain.model.people import Person

_OTHER_WORDS = {
    r"(ladies|lady|woman|female|females|girl|damer|kvinner)": "women",
    r"(man|male|males|boy)": "men",
    r"s ?([5-9][0-9])": r"\1+",
    r"rat(?:ing|ed) ?(.+)": r"\1",
    r"over ?([0-9]{1,4})s": r"over \1",
    r"(?:below|u/) ?([0-9]{1,4})": r"under \1",
}
#: FIDE's ages. Where players have such a word as a label, the label decides instead.
_AGE_GROUPS = {"junior": "under 20", "senior": "50+", "veteran": "65+"}


class Category(Struct, frozen=True):
    #: How the organiser's words were understood, such as `born 2009 or later`.
    meaning: str
    admits: Callable[[Person], bool]
    #: False for a word that is nobody's label, club or federation so far.
    is_understood: bool = True


class Candidates(Struct, frozen=True):
    """The people whom a category picks from, and the year that their ages are counted in."""

    people: list[Person]
    year: int
    #: The numbers of those who entered at the desk on the day.
    late: Container[int] = ()


def _labels(person: Person) -> list[str]:
    return [label.strip() for label in fold(person.labels).split(",")]


def _in_words(limits: Limits, year: int) -> str:
    parts = [{"w": tr("women"), "m": tr("men")}[limits.sex]] if limits.sex else []
    if limits.age_under is not None:
        parts.append(tr("born {year} or later", year=year - limits.age_under))
    if limits.age_from is not None:
        parts.append(tr("born {year} or earlier", year=year - limits.age_from))
    if limits.rating_from and limits.rating_under:
        parts.append(tr("rated {lowest} to {highest}", lowest=limits.rating_from, highest=limits.rating_under - 1))
    elif limits.rating_under:
        parts.append(tr("rated under {rating}, or unrated", rating=limits.rating_under))
    elif limits.rating_from:
        parts.append(tr("rated {rating} or more", rating=limits.rating_from))
    return ", ".join(parts)


def _by_limits(words: str, year: int) -> Category | None:
    words = _AGE_GROUPS.get(words.removesuffix("s"), words)
    for written, usual in _OTHER_WORDS.items():
        if synonym := re.fullmatch(written, words):
            words = synonym.expand(usual)
    with suppress(ValueError):
        limits = read_limits(words)
        if "," not in words:
            return Category(_in_words(limits, year), lambda person: limits.surely_admits(person, year))
    return None


def _by_detail(words: str, people: list[Person]) -> Category | None:
    """The category of a label, club or federation. If the detail is named, as in `club Oslo`, nobody need have it."""
    details: dict[str, Callable[[Person], list[str]]] = {
        marked("label"): _labels,
        marked("club"): lambda person: [fold(person.club)],
        marked("federation"): lambda person: [fold(person.federation)],
    }
    named, _, rest = words.partition(" ")
    having = [detail for detail, of in details.items() if any(words in of(person) for person in people)]
    if not having and named in details and rest:
        words, having = rest, [named]
    if not having:
        return None
    return Category(
        f"{listing(map(worded, having), 'or')} {words}",
        lambda person: any(words in details[detail](person) for detail in having),
    )


def _simple(words: str, field: Candidates) -> Category | None:
    by_detail = _by_detail(words, field.people)
    if by_detail and words.removesuffix("s") in _AGE_GROUPS:
        return by_detail
    known = {
        "unrated": Category(tr("without a rating"), lambda person: not person.rating),
        "member": Category(tr("members of the club"), lambda person: person.belongs),
        "late": Category(tr("entered at the desk on the day"), lambda person: person.number in field.late),
    }.get(words.removesuffix("s")) or _by_limits(words, field.year)
    if known and by_detail:
        return Category(known.meaning, lambda person: known.admits(person) or by_detail.admits(person))
    return known or by_detail


def _both(first: Category, second: Category) -> Category:
    return Category(f"{first.meaning}, {second.meaning}", lambda person: first.admits(person) and second.admits(person))


def _together(words: list[str], field: Candidates) -> Category | None:
    """The category of several parts that must all hold, such as `girls under 12`."""
    if whole := _simple(" ".join(words), field):
        return whole
    for cut in range(len(words) - 1, 0, -1):
        first = _simple(" ".join(words[:cut]), field)
        if first and (rest := _together(words[cut:], field)):
            return _both(first, rest)
    return None


def category(section: Section, text: str) -> Category:
    people = [section.event.people[number] for number in section.entrants]
    late = {number for number, entrant in section.entrants.items() if entrant.late}
    return category_among(Candidates(people, section.event.setup.date.year, late), text)


def category_among(field: Candidates, text: str) -> Category:
    words = " ".join(fold(text).split())
    bare = re.sub(r"^(best|top) | (prize|players?)$", "", words.replace(",", " ")).split()
    understood = _simple(words, field)
    if not understood and len(bare) < 9:
        understood = _together(bare, field)
    return understood or Category(f"{worded('label')} {words}", lambda _: False, is_understood=False)
