"""A season is posted after each result. Only what differs from its last posting is stored."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from domain.club.records import Posting
from domain.model.record import Record

T = TypeVar("T")
#: How many items at the start of a list, and how many at its end, are as before.
Ends = tuple[int, int]


class Kept(Record, frozen=True):
    """What a posting has in common with the one before it, and so leaves out."""

    entrants: Ends
    matches: Ends
    results: Ends
    entered_ratings: bool


def _alike_from_the_start(one: Sequence[T], other: Sequence[T]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _cut(old: tuple[T, ...], new: tuple[T, ...]) -> tuple[Ends, tuple[T, ...]]:
    first = _alike_from_the_start(old, new)
    last = _alike_from_the_start(old[first:][::-1], new[first:][::-1])
    return (first, last), new[first : len(new) - last]


def _joined(old: tuple[T, ...], ends: Ends, middle: tuple[T, ...]) -> tuple[T, ...]:
    return (*old[: ends[0]], *middle, *old[len(old) - ends[1] :])


def _results(posting: Posting) -> tuple[str, ...]:
    return posting.source.results if posting.source else ()


def shortened(before: Posting, posting: Posting) -> tuple[Posting, Kept]:
    """The part of a posting that is new, and what it keeps of the one before."""
    entrant_ends, entrants = _cut(before.entrants, posting.entrants)
    match_ends, matches = _cut(before.matches, posting.matches)
    result_ends, results = _cut(_results(before), _results(posting))
    kept = Kept(entrant_ends, match_ends, result_ends, before.entered_ratings == posting.entered_ratings)
    source = posting.source and replace(posting.source, results=results)
    ratings = {} if kept.entered_ratings else posting.entered_ratings
    return replace(posting, entrants=entrants, matches=matches, source=source, entered_ratings=ratings), kept


def whole(before: Posting, part: Posting, kept: Kept) -> Posting:
    return replace(
        part,
        entrants=_joined(before.entrants, kept.entrants, part.entrants),
        matches=_joined(before.matches, kept.matches, part.matches),
        source=part.source and replace(part.source, results=_joined(_results(before), kept.results, _results(part))),
        entered_ratings=before.entered_ratings if kept.entered_ratings else part.entered_ratings,
    )
