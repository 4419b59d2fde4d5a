"""Rewriting a journal without one person's name and details.

Entries keep their numbers and ids, so undo and the club's postings work as before. This works on the stored form,
since undone entries must be rewritten too, and they are part of no state.
"""

import copy
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct, field

from desk.club.erasure.wording import Names
from store.journal.rewording import Stored

#: Takes an event's id, a player and the member that they were posted as. Gives the member that a split made of them.
AfterSplits = Callable[[str, int, int], int]

#: What identifies someone, or says something about them. Ratings stay, since other people's ratings rest on them.
DETAILS = (
    *("surname", "born", "sex", "title", "womens_title", "federation", "club", "labels"),
    *("fide_id", "national_id", "national_record", "list_number", "email", "phone", "paid_until"),
)
#: The details that are searched for in text too.
_IDS = ("fide_id", "national_id", "email", "phone", "born")
#: The fields in which people write what they like, and so may use a part of a name.
_PROSE = ("text", "reason", "arbiter", "deputies")


class StoredPerson(Struct, eq=False):
    """One person or member in a journal. A number that is given out again begins another record."""

    number: int
    #: The number of the entry that added the record.
    added_in: int
    #: Each stored value that says something of them: the first record, its changes, and rows of lists.
    parts: list[Stored] = field(default_factory=list)
    #: The numbers of the entries that hold those parts.
    entries: set[int] = field(default_factory=set)

    def values(self, *keys: str) -> set[str]:
        return {str(part[key]) for part in self.parts for key in keys if part.get(key)}

    @property
    def names(self) -> set[str]:
        return self.values("name")

    @property
    def latest_name(self) -> str:
        return next((part["name"] for part in reversed(self.parts) if "name" in part), "")

    @property
    def ids(self) -> set[str]:
        return self.values(*_IDS)


class _Mention(NamedTuple):
    """A stored value that says something of the person with this number."""

    number: int
    part: Stored
    adds_them: bool = False


def _mentions(fact: Stored, after_splits: AfterSplits) -> Iterator[_Mention]:
    match fact["fact"]:
        case "people-added" | "members-added":
            for person in fact.get("people") or fact.get("members") or ():
                yield _Mention(person["number"], person, adds_them=True)
        case "person-changed" | "member-changed":
            yield _Mention(fact.get("person") or fact["member"], fact["changes"])
        case "pardoned":
            yield _Mention(fact["member"], fact)
        case "list-read":
            yield from (_Mention(row.get("person", 0), row["cells"]) for row in fact["rows"].values() if row)
        case "posted":
            event_id = fact["posting"]["event"].partition("/")[0]
            for placing in fact["posting"]["entrants"]:
                yield _Mention(after_splits(event_id, placing["player"], placing["member"]), placing)
                yield _Mention(placing["member"], placing.get("replaced", {}))


class StoredJournal:
    """The entries of an event or a club in their stored form, by their numbers, and the people in them."""

    def __init__(self, entries: dict[int, Stored], after_splits: AfterSplits) -> None:
        self.entries = entries
        self.records: list[StoredPerson] = []
        #: Number -> the record that has it at the journal's end.
        self.present: dict[int, StoredPerson] = {}
        undone, by_number = set[int](), dict[int, list[StoredPerson]]()

        def holder(number: int) -> StoredPerson | None:
            standing = [record for record in by_number.get(number, ()) if record.added_in not in undone]
            return standing[-1] if standing else None

        for at, entry in entries.items():
            undone.add(entry.get("undoes", 0))
            undone.discard(entry.get("redoes", 0))
            mentions = (mention for fact in entry.get("facts", ()) for mention in _mentions(fact, after_splits))
            for number, part, is_added in mentions:
                record = None if is_added else holder(number)
                if record is None:
                    self.records.append(record := StoredPerson(number, at))
                if is_added:
                    by_number.setdefault(number, []).append(record)
                record.parts.append(part)
                record.entries.add(at)
        self.present = {number: record for number in by_number if (record := holder(number))}

    def without(self, theirs: Collection[StoredPerson], names: Names, kept: Collection[str] = ()) -> dict[int, Stored]:
        """A copy of the entries in which these records have the label for a name, and only the `kept` details."""
        namesakes = [record for record in self.records if record not in theirs and names.has(record.latest_name)]
        # One call copies both, so that stripping a copied part changes the copied entry that holds it.
        entries, parts = copy.deepcopy((self.entries, [record.parts for record in theirs]))
        spared = {id(part) for record in namesakes for part in record.parts}
        about_them = {at for record in theirs for at in record.entries}
        first_namesake = min((record.added_in for record in namesakes), default=len(entries) + 1)
        first_of_theirs = min(about_them, default=len(entries) + 1)
        with_details = {at for record in theirs for at in record.entries if _changes_details(entries[at], record)}
        for part in (part for of_record in parts for part in of_record):
            _strip(part, names.label, kept)
        numbers = [record.number for record in theirs] if namesakes else None
        # A first name alone means the person only among people who were there with them.
        is_unmistakable = bool(theirs) and not namesakes
        for at, entry in entries.items():
            is_only_one = not namesakes or first_of_theirs <= at < first_namesake
            had_prose = False
            if "facts" in entry:
                take_out = partial(names.taken_out, numbers=numbers, is_only_one=is_only_one)
                facts = _rewritten(entry["facts"], self.entries[at]["facts"], spared, names, take_out)
                entry["facts"] = facts if namesakes else _without_prose(facts, names, is_unmistakable)
                had_prose = entry["facts"] != facts
            if target := entries.get(entry.get("undoes") or entry.get("redoes") or 0):
                entry["text"] = f"{'Undid' if entry.get('undoes') else 'Redid'}: {target['text']}"
            elif at in with_details:
                entry["text"] = f"{names.label}: details changed."
            else:
                entry["text"] = names.taken_out(entry["text"], numbers, is_only_one or at in about_them)
                if is_unmistakable or had_prose:
                    entry["text"] = names.parts_taken_out(entry["text"], is_unmistakable and had_prose)
        return entries


def _changes_details(entry: Stored, record: StoredPerson) -> bool:
    """Whether an entry is a pardon or an edit of this one person's details, whose sentence repeats them."""
    if entry["facts"][0]["fact"] == "pardoned":
        return True
    changes = [fact for fact in entry["facts"] if fact["fact"] in ("person-changed", "member-changed")]
    does_more = any(fact["fact"] in ("list-read", "posted", "closed") for fact in entry["facts"])
    is_an_edit = len(changes) == 1 and not does_more
    is_theirs = is_an_edit and record.number in (changes[0].get("person"), changes[0].get("member"))
    return is_theirs and not changes[0]["changes"].keys().isdisjoint(DETAILS)


def _strip(part: Stored, label: str, kept: Collection[str]) -> None:
    for key in part.keys() & set(DETAILS) - set(kept):
        del part[key]
    if part.get("born"):
        part["born"] = part["born"][:4]
    if "name" in part:
        part["name"] = label
    # The reason for a pardon is often as private as an illness.
    if "reason" in part:
        part["reason"] = "erased"


def _rewritten(value: Any, original: Any, spared: set[int], names: Names, take_out: Callable[[str], str]) -> Any:
    """A stored value with the label in place of whole names. A namesake's own records are `spared`."""
    if isinstance(value, dict) and id(original) not in spared:
        worded = {key: _rewritten(value[key], original.get(key), spared, names, take_out) for key in _worded(value)}
        return value | worded
    if isinstance(value, list):
        return [_rewritten(part, was, spared, names, take_out) for part, was in zip(value, original, strict=True)]
    if not isinstance(value, str):
        return value
    # A name of one word may also be a word of the file format, or of an event's name, as Open or Magnus is.
    has_several_words = any(" " in name for name in names.names)
    is_text = not value.isascii() or " " in value or "," in value
    is_meant = names.has(value) or "&" in value or (is_text and (has_several_words or not value.isascii()))
    return take_out(value) if is_meant else value


def _without_prose(value: Any, names: Names, also_first_names: bool) -> Any:
    """A stored value whose complaints, announcements and reasons no longer call the person by any part of a name."""
    if isinstance(value, list):
        return [_without_prose(part, names, also_first_names) for part in value]
    if not isinstance(value, dict):
        return value
    prose = {
        key: names.parts_taken_out(names.taken_out(value[key]), also_first_names)
        for key in _PROSE
        if isinstance(value.get(key), str)
    }
    return value | {key: _without_prose(value[key], names, also_first_names) for key in _worded(value)} | prose


def _worded(value: Stored) -> list[str]:
    """The keys of the parts that may hold words. A club may have a hundred thousand matches, and those hold none."""
    return [key for key in value if key not in ("matches", "log")]
