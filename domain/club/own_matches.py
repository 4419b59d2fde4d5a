"""The club's own matches: private ones and corrections."""

import datetime as dt
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.change import Change
from domain.basics.fields import DATE, LENGTH, WORDS, YES_NO, Field, changed, read_fields
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.club.club import Club
from domain.club.facts import ColumnsChosen, MatchCorrected, MatchesAdded
from domain.club.ledger import ledger
from domain.club.records import MatchKind, Rated
from domain.model.who_is_who import Particulars

TOURNAMENT_MATCHES_FIRST = 5

MATCH_FIELDS = [
    Field("winner", "Winner", WORDS, "A few letters of the name are enough"),
    Field("loser", "Loser", WORDS, "A few letters of the name are enough"),
    Field("length", "Match to", LENGTH),
    Field("date", "Date", DATE),
]

CONDITIONS = [
    Field("agreed", "Length agreed first", YES_NO),
    Field("rules", "Cube and Crawford", YES_NO, "Played under tournament rules"),
    Field("signed", "Signed by both", YES_NO, "Reported in writing, with length, date and winner"),
]


class LogRow(Struct, frozen=True, gc=False):
    line: int
    date: dt.date
    winner: str
    loser: str
    length: int
    #: In a draw, `winner` is only the first of the two players.
    drawn: bool = False
    #: What else the log says of the two, where it has such columns.
    winner_is: Particulars | None = None
    loser_is: Particulars | None = None
    kind: MatchKind = "tournament"


def _match(club: Club, typed: Mapping[str, str], was: Rated) -> Rated:
    values = read_fields(MATCH_FIELDS, typed)
    for side in {"winner", "loser"} & values.keys():
        values[side] = club.find(values[side]).number
    match = replace(was, **changed(was, values))
    if club.current(match.winner) == club.current(match.loser):
        raise Refusal("A player cannot beat themselves.")
    return match


def _in_words(club: Club, match: Rated) -> str:
    if match.drawn:
        return f"{club.name(match.winner)} drew with {club.name(match.loser)} on {match.date}"
    return f"{club.name(match.winner)} beat {club.name(match.loser)} to {match.length} on {match.date}"


def _unmet(club: Club, match: Rated) -> list[str]:
    """The conditions that a private match fails, of those that the ledger itself can check."""
    unmet = []
    histories = ledger(club, match.game, match.date).histories
    for number in map(club.current, (match.winner, match.loser)):
        played = histories[number].tournament_matches
        if played < TOURNAMENT_MATCHES_FIRST:
            unmet.append(f"{club.name(number)} has {played} of the five tournament matches needed")
        if (club.setup.members_only or dt.date.max) <= match.date and not club.members[number].belongs(match.date):
            unmet.append(f"{club.name(number)} is not a member")
    if match.length < 5 or match.length % 2 == 0:
        unmet.append("the length is not 5, 7, 9 and so on")
    return unmet


def _require_met(unmet: list[str]) -> None:
    if unmet:
        raise Refusal(f"This match cannot be rated: {listing(unmet, most=99)}.")


def private_match(club: Club, typed: Mapping[str, str], today: dt.date) -> Change:
    keys = {field.key for field in CONDITIONS}
    sworn = read_fields(CONDITIONS, {key: text for key, text in typed.items() if key in keys})
    rest = {key: text for key, text in typed.items() if key not in keys}
    match = _match(club, rest, Rated(club.last_id + 1, today, 0, 0, 0, kind="private"))
    lacking = {
        "agreed": "the length was not agreed beforehand",
        "rules": "it was not played under tournament rules with cube and Crawford",
        "signed": "it was not reported in writing with both signatures",
    }
    unmet = _unmet(club, match) + [text for key, text in lacking.items() if not sworn.get(key)]
    if match.date > today:
        unmet.append("its date is in the future")
    _require_met(unmet)
    return Change(f"{_in_words(club, match)}, in a private match (number {match.id}).", [MatchesAdded([match])])


def own_match(club: Club, id: int) -> Rated:
    if id in club.matches:
        return club.matches[id]
    for posting in club.postings.values():
        if posting.order == id:
            raise Refusal(f"That match belongs to {posting.name}; reopen that event to correct it.")
    raise Refusal(f"The ledger has no match {id}.")


def correct_match(club: Club, id: int, typed: Mapping[str, str]) -> Change:
    was = own_match(club, id)
    match = _match(club, typed, was)
    if match == was:
        return Change("Nothing was changed.")
    if match.kind == "private":
        _require_met(_unmet(club, match))
    return Change(f"Match {id} is now: {_in_words(club, match)}.", [MatchCorrected(was, match)])


def delete_match(club: Club, id: int) -> Change:
    was = own_match(club, id)
    return Change(f"Deleted match {id}: {_in_words(club, was)}.", [MatchCorrected(was, None)])


def remember_columns(headings: str, columns: dict[str, list[int]], file: str) -> Change:
    return Change(f"Remembered the columns of {file} for the same headings.", [ColumnsChosen(headings, columns)])
