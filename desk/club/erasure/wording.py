"""Taking one person's names out of text."""

import re
from collections.abc import Iterable
from typing import Any

from domain.basics.text import first_name_first, fold

#: A shorter id could as well be a score or a rating.
_SHORTEST_ID = 5
_SHORTEST_WORD = 2


def _whole(patterns: Iterable[str]) -> str:
    """A pattern for any of these, the longest first, and not as a part of a longer word."""
    return rf"(?<!\w)(?:{'|'.join(sorted(set(patterns), key=len, reverse=True)) or '(?!)'})(?!\w)"


def _in_any_order(name: str) -> set[str]:
    """Patterns for `Ada Lind`, `Lind, Ada` and `Lind Ada`, also without accents and as in a file's name."""
    patterns = set()
    for spelling in (name, fold(name)):
        words = [re.escape(word) for word in first_name_first(spelling).split()]
        patterns |= {"[-,_ ]+".join(words[at:] + words[:at]) for at in range(len(words))}
    return patterns | {re.escape(name)}


class Names:
    """The names and the ids that a person has gone by, and the label that takes their place."""

    def __init__(self, label: str, names: Iterable[str], ids: Iterable[str], others: Iterable[str] = ()) -> None:
        """`others` are the names of other people, which stay whole even where they contain one of `names`."""
        self.label, self.names = label, set(names) - {label}
        self.ids = {id for id in ids if len(id) >= _SHORTEST_ID}
        self._compared = set(map(first_name_first, self.names))
        words = {word for name in self.names for word in re.findall(r"\w+", name) if len(word) >= _SHORTEST_WORD}
        words = {word for word in words if word.isalpha()}
        folded = set(map(fold, words))
        near = [name for name in others if not self.has(name) and folded & set(re.findall(r"\w+", fold(name)))]
        theirs = _whole(pattern for name in near for pattern in _in_any_order(name))
        in_full = _whole(pattern for name in self.names for pattern in _in_any_order(name))
        self._in_full = re.compile(rf"(?P<other>{theirs})|{in_full}(?P<number> #[0-9]+)?", re.IGNORECASE)
        self._in_part = re.compile(rf"(?P<other>(?i:{theirs}))|{_whole(map(re.escape, words))}")
        self._ids = re.compile(_whole(map(re.escape, self.ids)), re.IGNORECASE)

    def has(self, name: object) -> bool:
        return isinstance(name, str) and first_name_first(name) in self._compared

    def are_in(self, text: str) -> bool:
        return any(not found["other"] for found in self._in_full.finditer(text)) or bool(self._ids.search(text))

    def taken_out(self, value: Any, numbers: Iterable[int] | None = None, is_only_one: bool = True) -> Any:
        """A stored value with the label in place of each whole name.

        Where the person has a namesake, `numbers` are those by which `Ann Lee #3` means the person, and `is_only_one`
        tells whether the name alone does.
        """
        if isinstance(value, list):
            return [self.taken_out(part, numbers, is_only_one) for part in value]
        if isinstance(value, dict):
            return {key: self.taken_out(part, numbers, is_only_one) for key, part in value.items()}

        def instead(found: re.Match[str]) -> str:
            is_meant = is_only_one
            if found["number"] and numbers is not None:
                is_meant = int(found["number"][2:]) in numbers
            return self.label if is_meant and not found["other"] else found[0]

        return self._in_full.sub(instead, value) if isinstance(value, str) else value

    def taken_out_of_prose(self, text: str) -> str:
        """A sentence without the ids, and with the label in place of a surname or a first name alone."""
        text = self._in_part.sub(lambda found: found[0] if found["other"] else self.label, text)
        return self._ids.sub("…", text)
