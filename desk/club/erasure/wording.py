"""Taking one person's names out of text."""

import re
from collections.abc import Collection, Iterable
from typing import Any

from domain.basics.text import first_name_first, fold

#: A shorter id could as well be a score or a rating.
_SHORTEST_ID = 5
#: A letter or digit of a script that puts spaces between words, as Thai, Chinese and Japanese do not.
_LETTER = "[^\\W\u0e00-\u0eff\u2e80-\u9fff]"


def _whole(patterns: Iterable[str]) -> str:
    """A pattern for any of these, the longest first, and not as a part of a longer word."""
    return rf"(?<!{_LETTER})(?:{'|'.join(sorted(set(patterns), key=len, reverse=True)) or '(?!)'})(?!{_LETTER})"


def _compared(name: str) -> str:
    return fold(first_name_first(name))


def _words(name: str) -> list[str]:
    """A name's words with the surname last, leaving out initials and numbers."""
    return [word for word in re.findall(r"\w+", first_name_first(name)) if word.isalpha() and len(word) > 1]


def _in_any_order(name: str) -> set[str]:
    """Patterns for `Ada Lind`, `Lind, Ada` and `Lind Ada`, also without accents and as in a file's name."""
    patterns = {re.escape(name)}
    for spelling in (name, fold(name)):
        words = [re.escape(word) for word in first_name_first(spelling).split()]
        patterns |= {"[-,_ ]+".join(words[at:] + words[:at]) for at in range(len(words))}
    return patterns


def _any_spelling(words: Iterable[str]) -> str:
    return _whole(re.escape(spelling) for word in words for spelling in (word, fold(word)))


class Names:
    """The names and the ids that a person has gone by, and the label that takes their place."""

    def __init__(self, label: str, names: Iterable[str], ids: Iterable[str], others: Iterable[str] = ()) -> None:
        """`others` are the names of other people, which stay whole even where they contain one of `names`."""
        self.label, self.names = label, set(names) - {label}
        self.ids = {id for id in ids if len(id) >= _SHORTEST_ID}
        self._compared = set(map(_compared, self.names))
        words = {word for name in self.names for word in _words(name)}
        folded = set(map(fold, words))
        near = [name for name in others if not self.has(name) and folded & set(map(fold, _words(name)))]
        shared = {fold(word) for name in near for word in _words(name)}
        surnames = {word for name in self.names for word in _words(name)[1:] if fold(word) not in shared}
        of_others = _whole(re.escape(form) for name in near for form in (name, first_name_first(name)))
        in_full = _whole(pattern for name in self.names for pattern in _in_any_order(name))
        self._in_full = re.compile(rf"(?P<other>{of_others})|{in_full}(?P<number> #[0-9]+)?", re.IGNORECASE)
        self._any_word = re.compile(rf"(?P<other>{of_others})|{_any_spelling(words)}", re.IGNORECASE)
        # In Rondel's own sentences, a word before a number is a round or a board and no surname.
        self._surname = re.compile(rf"(?P<other>{of_others})|{_any_spelling(surnames)}(?! [0-9])", re.IGNORECASE)
        self._ids = re.compile(_whole(map(re.escape, self.ids)), re.IGNORECASE)

    def has(self, name: object) -> bool:
        return isinstance(name, str) and _compared(name) in self._compared

    def are_in(self, text: str) -> bool:
        return any(not found["other"] for found in self._in_full.finditer(text)) or bool(self._ids.search(text))

    def may_be_in(self, text: str) -> bool:
        """Whether a text has a whole name, an id, or a surname that nobody else has."""
        return self.are_in(text) or any(not found["other"] for found in self._surname.finditer(text))

    def taken_out(self, value: Any, numbers: Collection[int] | None = None, is_only_one: bool = True) -> Any:
        """A stored value without the ids, and with the label in place of each whole name.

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

        return self._ids.sub("…", self._in_full.sub(instead, value)) if isinstance(value, str) else value

    def parts_taken_out(self, text: str, also_first_names: bool) -> str:
        """A sentence with the label in place of a surname that stands alone, or of any word of the names."""
        pattern = self._any_word if also_first_names else self._surname
        return pattern.sub(lambda found: found[0] if found["other"] else self.label, text)
