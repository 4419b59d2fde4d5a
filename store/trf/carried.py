"""What decides a table but has no record in a TRF. Rondel carries it in comments, which other programs pass over.

### table {"rules":{"leavers":"annul"}}
### entrant 4 {"joined":1,"left":2}
### player 7 {"rating":1712}
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.refusal import Conflict, Refusal, need
from domain.fide import games
from domain.formats import format_of, schedule_of
from domain.formats.format import TrfNotation
from domain.matching.berger import most_rounds
from domain.model.boards import line_up, line_up_key
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact, after, apply
from domain.model.facts.matches import paired
from domain.model.facts.people import PersonChanged, entrant_changed
from domain.model.facts.setup import SectionChanged, stage_changed
from domain.model.match import Match
from domain.model.people import Booking, Entrant, shown_number
from domain.model.rating_lists import DETAIL_OF
from domain.model.record import Record, stored
from domain.model.results import BYE, forfeit
from domain.model.scorecard import scorecard
from domain.model.setup import Ordering, RoundNumber, SectionSetup
from store.trf.records import Records

COMMENT = re.compile(r"(?P<subject>table|entrant|player) (?P<at>[0-9]{0,5}) ?(?P<json>\{.*)")
_Round = Annotated[int, Meta(ge=0, le=limits.ROUNDS + 1)]
_Rating = Annotated[float, Meta(ge=0, le=limits.RATING)]
#: The tie-breaks that look at the opponents' ratings, without their modifiers.
_BY_OPPONENTS = {"performance", "ARO", "TPR", "PTP", "APRO", "APPO"}


class _Table(Record, frozen=True, kw_only=True):
    """The `table` comment. Entrants are given by their starting numbers."""

    rules: dict[str, Any] = {}
    rounds: RoundNumber | None = None
    unrated: _Rating | None = None
    by_hand: tuple[Ordering, ...] = ()
    #: Who had the bye, in the rounds whose cells do not tell.
    byes: dict[RoundNumber, list[int]] = {}
    #: The teams that won a round's match by forfeit, and so every board, though they had no player on one.
    walkovers: dict[RoundNumber, list[int]] = {}


class _Entrant(Record, frozen=True, kw_only=True):
    joined: _Round | None
    left: _Round | None = None
    booked: dict[RoundNumber, Booking] = {}


class _Player(Record, frozen=True, kw_only=True):
    #: The rating that the table counts with, where the rating column has another. 0 is unrated.
    rating: _Rating | None = None
    womens_title: Annotated[str, Meta(pattern="^(W[GIFC]M)?$")] = ""


def _uses_own_ratings(stage: Stage) -> bool:
    """Whether a player's own rating counts in the table: by a tie-break, or a score such as Keizer's."""
    return format_of(stage).total != "points" or any(code.startswith("RTNG") for code in stage.setup.tiebreaks)


def _uses_ratings(stage: Stage) -> bool:
    return _uses_own_ratings(stage) or any(code.partition("/")[0] in _BY_OPPONENTS for code in stage.setup.tiebreaks)


def _unrated(stage: Stage) -> float | None:
    """What the unrated count as, if that is unusual and has a say in the table."""
    value = stage.section.setup.unrated
    if value == SectionSetup().unrated or not _uses_ratings(stage):
        return None
    unrated = (number for number in stage.entrants if not stage.person(number).rating)
    return value if _uses_own_ratings(stage) or any(scorecard(stage, number).played for number in unrated) else None


def _unclear_byes(stage: Stage, start: Mapping[int, int]) -> dict[int, list[int]]:
    """By round: who had the bye, where a reader could not tell.

    A reader finds one bye in a round that has games. In a round robin it goes to the only one without a game.
    """
    unclear = {}
    for round in sorted(stage.seating):
        byes = [start[match.players[0]] for match in stage.round(round) if match.is_bye]
        playing = len(stage.seating[round]) - len(byes)
        is_misread = schedule_of(stage).predetermined and (len(start) - playing == 1) != bool(byes)
        if len(byes) > 1 or not playing or is_misread:
            unclear[round] = sorted(byes)
    return unclear


def _unclear_walkovers(stage: Stage, start: Mapping[int, int]) -> dict[int, list[int]]:
    """By round: the teams that won by forfeit with an empty board, which has no player's line for its point."""
    unclear: dict[int, list[int]] = {}
    for round in sorted(stage.seating):
        for match in stage.round(round):
            winner = match.winner if match.terms.boards and match.is_forfeit else None
            if winner and None in line_up(stage, winner, line_up_key(match)):
                unclear.setdefault(round, []).append(start[winner])
    return {round: sorted(teams) for round, teams in unclear.items()}


def _unclear_rounds(stage: Stage, notation: TrfNotation, size: int) -> int | None:
    """The planned rounds of an open season, or of a round robin that does not come to whole cycles."""
    stated = notation.rounds(stage, size)
    if schedule_of(stage).predetermined:
        is_whole = stated % (most_rounds(size) or 1) == 0 and stated <= most_rounds(size) * limits.CYCLES
        return None if is_whole else stated
    return stage.setup.rounds if stage.setup.rounds != stated else None


def _table(stage: Stage, notation: TrfNotation, start: Mapping[int, int]) -> _Table:
    setup = stage.setup
    # A record leaves out the values that are its defaults.
    rules = msgspec.to_builtins(setup.rules)
    orders = (ruling for ruling in setup.by_hand if start.keys() >= set(ruling.order))
    return _Table(
        rules={key: rules[key] for key in notation.table_rules if key in rules},
        rounds=_unclear_rounds(stage, notation, len(start)),
        unrated=_unrated(stage),
        by_hand=tuple(replace(ruling, order=tuple(start[number] for number in ruling.order)) for ruling in orders),
        byes=_unclear_byes(stage, start),
        walkovers=_unclear_walkovers(stage, start),
    )


def _entrant(stage: Stage, entrant: Entrant) -> _Entrant | None:
    """An entrant's comment. None if they have been in from round 1, with no booking but byes that have letters."""
    lettered = ("half", "full") if entrant.active else ()
    booked = {round: kind for round, kind in entrant.booked.items() if kind not in lettered}
    shows_in_round_1 = not stage.matches or stage.match_of(entrant.number, 1) or 1 in entrant.booked
    if entrant.active and entrant.joined == 1 and shows_in_round_1 and not booked:
        return None
    return _Entrant(joined=entrant.joined, left=entrant.left, booked=booked)


def _player(section: Section, number: int, with_rating: bool) -> _Player:
    person = section.person(number)
    is_unclear = person.rating != games.fide_rating(section, number) or person.national_rating
    rating = (person.rating or 0) if with_rating and is_unclear else None
    return _Player(rating=rating, womens_title=person.womens_title)


def _line(subject: str, comment: Record) -> str:
    return f"### {subject} {json.dumps(msgspec.to_builtins(comment), separators=(',', ':'))}"


def lines(
    section: Section, notation: TrfNotation, entrants: Mapping[int, int], players: Mapping[int, int]
) -> Iterator[str]:
    """The comments for a section. `entrants` and `players` give starting numbers."""
    stage = section.main
    if (table := _table(stage, notation, entrants)) != _Table():
        yield _line("table", table)
    for number, at in entrants.items():
        if entrant := _entrant(stage, stage.entrants[number]):
            yield _line(f"entrant {at}", entrant)
    with_ratings = _uses_ratings(stage) and not section.has_teams
    for number, at in players.items():
        if (player := _player(section, number, with_ratings)) != _Player():
            yield _line(f"player {at}", player)


def _stated_table(records: Records) -> _Table:
    """The file's `table` comment, unchecked, for use before there is a section to check it against."""
    for _, text in records.others.get("###", ()):
        with suppress(msgspec.DecodeError):
            if (comment := COMMENT.match(text)) and comment["subject"] == "table":
                return msgspec.json.decode(comment["json"], type=_Table)
    return _Table()


def gives_rounds(records: Records) -> bool:
    return _stated_table(records).rounds is not None


def last_round(records: Records) -> int:
    """The last round that is paired, even if it has only a bye."""
    return max([records.last_round, *_stated_table(records).byes])


def _with_byes(stage: Stage, byes: Mapping[int, list[int]]) -> Fact:
    old = [match for round in byes for match in stage.round(round) if match.is_bye]
    seats = ((round, number) for round, numbers in byes.items() for number in numbers)
    new = [Match(id, round, None, number, result=BYE) for id, (round, number) in enumerate(seats, stage.event.next_id)]
    return paired(stage, new, old)


def _won_whole(stage: Stage, round: int, team: int) -> Fact:
    match = stage.match_of(team, round)
    if match is None or match.is_bye or match.was_played:
        raise Conflict("the match is not forfeited")
    return paired(stage, [match.with_result(forfeit(team == match.first, team == match.second))], [match])


def _table_facts(stage: Stage, table: _Table, entrants: Mapping[int, int]) -> list[Fact]:
    notation = format_of(stage).trf
    need(notation and table.rules.keys() <= set(notation.table_rules), "a rule is not known")
    need(max([stage.paired, *table.byes]) <= (table.rounds or stage.setup.rounds), "the rounds are too few")
    need(all(len(set(ruling.order)) == len(ruling.order) for ruling in table.by_hand), "a player is placed twice")
    changes = {f"rules.{key}": value for key, value in table.rules.items()} | {
        "rounds": table.rounds or stage.setup.rounds,
        "by_hand": [replace(ruling, order=tuple(entrants[at] for at in ruling.order)) for ruling in table.by_hand],
    }
    byes = {round: [entrants[at] for at in numbers] for round, numbers in table.byes.items()}
    walkovers = [_won_whole(stage, round, entrants[at]) for round, numbers in table.walkovers.items() for at in numbers]
    unrated = [] if table.unrated is None else [SectionChanged(stage.section.number, {"unrated": table.unrated})]
    return [stage_changed(stage, stored(changes)), _with_byes(stage, byes), *walkovers, *unrated]


def _entrant_facts(stage: Stage, comment: _Entrant, number: int) -> list[Fact]:
    need(comment.joined or not stage.has_seated(number), "they have played")
    scoring = {round: kind for round, kind in stage.entrants[number].booked.items() if kind in ("half", "full")}
    return [entrant_changed(stage, number, joined=comment.joined, left=comment.left, booked=comment.booked | scoring)]


def _player_facts(section: Section, comment: _Player, number: int) -> list[Fact]:
    details: dict[str, Any] = {"womens_title": section.event.people[number].womens_title or comment.womens_title}
    if comment.rating is None:
        return [PersonChanged(number, details)]
    details[DETAIL_OF[games.fide_list(section)]] = games.fide_rating(section, number)
    details |= {"rating": comment.rating or None, "not_fide": True}
    return [PersonChanged(number, details), SectionChanged(section.number, {"ratings": []})]


def _facts(section: Section, subject: str, at: int, text: str, entrants: Mapping[int, int]) -> list[Fact]:
    stage = section.main
    if subject == "table":
        return _table_facts(stage, msgspec.json.decode(text, type=_Table), entrants)
    if subject == "entrant":
        return _entrant_facts(stage, msgspec.json.decode(text, type=_Entrant), entrants[at])
    return _player_facts(section, msgspec.json.decode(text, type=_Player), at)


def read(records: Records, section: Section, subjects: Collection[str], notes: list[str]) -> Section:
    """The section with the comments on these subjects applied. A comment that does not fit is noted and dropped."""
    section, entrants = after(section, []), {shown_number(number): number for number in section.entrants}
    for line, text in records.others.get("###", ()):
        comment = COMMENT.match(text)
        if not comment or comment["subject"] not in subjects:
            continue
        try:
            facts = _facts(section, comment["subject"], int(comment["at"] or 0), comment["json"], entrants)
            if comment["subject"] == "table":
                # The table's facts may be refused halfway, so they are tried on a copy.
                after(section, facts)
        except (msgspec.DecodeError, KeyError, Refusal):
            notes.append(f"Line {line}: this comment of Rondel's does not fit the file, and is dropped.")
            continue
        for fact in facts:
            apply(section.event, fact)
    return section
