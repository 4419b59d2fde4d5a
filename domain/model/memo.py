"""Values that are worked out from an event, and kept until it next changes."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from domain.basics.language import reader
from domain.model.event import Event, Section, Stage

T = TypeVar("T")
Part = TypeVar("Part", Event, Section, Stage)


def remembered(derive: Callable[[Part], T]) -> Callable[[Part], T]:
    """Keeps a derived value until the event next changes."""

    @wraps(derive)
    def lookup(part: Part) -> T:
        memo, key = part.event.memo, (derive, part)
        if key not in memo:
            memo[key] = derive(part)
        value: T = memo[key]
        return value

    return lookup


def remembered_in_words(derive: Callable[[Part], T]) -> Callable[[Part], T]:
    """Like `remembered`, for a value that has words in it. Each language keeps its own."""

    @wraps(derive)
    def lookup(part: Part) -> T:
        memo, key = part.event.memo, (derive, part, reader())
        if key not in memo:
            memo[key] = derive(part)
        value: T = memo[key]
        return value

    return lookup
