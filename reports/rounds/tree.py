"""A flight laid out as a tree on a grid, for screen and paper alike."""

from itertools import count, product
from string import ascii_uppercase

from domain.basics.language import marked, tr, worded
from domain.basics.text import capital
from domain.hall.calls import match_now
from domain.model import team_results
from domain.model.bracket import Seating, drawn_flights, flight_matches, round_name, section_matches
from domain.model.event import Section, Stage
from domain.model.match import Feed, Match, Seat
from domain.model.memo import remembered
from domain.model.results import SINGLE
from domain.model.setup import LAST_CHANCE
from domain.rounds.results import against
from reports import wording
from reports.table import Branch, Tree

#: A tree of 48 lines has 95 rows.
_ROWS_ON_A_PAGE, _ROUNDS_ON_A_PAGE = 95, 7
#: For each kind of seat: how it reads with a match, with a place, and in brief.
_AWAITED = {
    "winner": (marked("winner of {match}"), marked("winner, {match}"), marked("W {match}")),
    "loser": (marked("loser of {match}"), marked("loser, {match}"), marked("L {match}")),
    "re-entry": (marked("re-entry of {match}"), marked("re-entry, {match}"), marked("L {match}")),
}


def flight_title(flight: Stage) -> str:
    if flight.setup.title or flight is flight.lead:
        return flight.title or tr("Main draw")
    return tr("Last chance") if flight.label == LAST_CHANCE else capital(flight.noun)


def shown_flights(section: Section) -> list[Stage]:
    """The drawn flights of every stage that has begun."""
    return [flight for stage in section.begun for flight in drawn_flights(stage)]


def earlier(flight: Stage, seat: Seat) -> Match | None:
    """The match of the same flight whose winner takes a seat. Anyone else comes into the tree on a new line."""
    return flight.matches.get(seat.match) if isinstance(seat, Feed) and seat.take == "winner" else None


@remembered
def _letters(section: Section) -> dict[int, str]:
    """By id: the letters that stand for the bracket's matches on paper. A number would be taken for a table's."""
    letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
    return {match.id: next(letters) for match in section_matches(section) if match.seats and not match.is_bye}


def awaited(
    section: Section,
    match: Match,
    side: int,
    seating: Seating | None = None,
    lasting: bool = False,
    brief: bool = False,
) -> str:
    """The name of whoever has a seat, or whom it waits for. A `lasting` text names no table, as tables change."""
    seat = match.seats[side]
    holder = (seating or Seating(section.stages[match.stage])).holder(seat, match.stage)
    if holder != "open":
        return section.name(holder) if isinstance(holder, int) else tr("bye")
    if not isinstance(seat, Feed):
        return tr("to be decided")
    source = match_now(section.event, seat.match)
    of_a_match, at_a_place, in_brief = map(worded, _AWAITED[seat.take])
    if lasting:
        return of_a_match.format(match=_letters(section)[source.id])
    is_at_a_table = source.board and not source.called_off
    place = tr("table {table}", table=source.board) if is_at_a_table else wording.place_in_bracket(section, source)
    return (in_brief if brief else at_a_place).format(match=place)


def awaited_by_name(section: Section, match: Match, side: int, brief: bool = False) -> str:
    """Whom a seat waits for, as players are told: `winner of Aas v Lind`, as soon as those two are known."""
    seat = match.seats[side]
    source = match_now(section.event, seat.match) if isinstance(seat, Feed) else None
    if source is None or not isinstance(seat, Feed) or source.done or len(source.players) < 2:
        return tr("not known") if brief else awaited(section, match, side)
    if brief:
        return tr("from table {table}", table=source.board) if source.board else tr("not known")
    return worded(_AWAITED[seat.take][0]).format(match=against(*map(section.event.short_name, source.players)))


def _score(match: Match) -> str:
    if match.result is None or match.is_bye or match.result in SINGLE:
        return ""
    if not match.was_played:
        return tr("w/o")
    return team_results.brief(match.swapped() if match.result.winner else match)


def lay_out(section: Section, last: Match, first_round: int = 1, title: str = "", on_paper: bool = False) -> Tree:
    """The tree of everything that leads to the match `last`, from `first_round` on.

    With `on_paper`, whoever has a bye starts a round further on, and nothing is said that goes out of date.
    """
    flight = section.stages[last.stage]
    matches, seating = {match.id: match for match in flight_matches(flight)}, Seating(flight)
    lines: list[Branch] = []

    def grow(match: Match, plays_in: int | None) -> int:
        """Adds a match's lines from the top down, and returns its winner's row."""
        top = entry(match, 0)
        row = len(lines)
        lines.append(Branch(0, row, "", False))
        bottom, won = entry(match, 1), match.winner
        if won:
            text, brief = section.name(won), section.event.short_name(won)
        elif match.board and not (match.done or on_paper or section.closing):
            text, brief = tr("(at table {table})", table=match.board), tr("(table {table})", table=match.board)
        else:
            text, brief = tr("bye") if match.is_bye else "", ""
        lines[row] = Branch(
            column=match.round - first_round + 1,
            row=row,
            text=text,
            known=bool(won),
            note=_score(match),
            match=plays_in,
            joins=(top, bottom),
            reference=_letters(section)[match.id] if on_paper and not match.done else "",
            brief=brief,
        )
        return row

    def entry(match: Match, side: int) -> int:
        seat = match.seats[side]
        if (source := earlier(flight, seat)) and source.round >= first_round:
            is_a_first_bye = matches[source.id].is_bye and not any(earlier(flight, feed) for feed in source.seats)
            if not (on_paper and is_a_first_bye):
                return grow(matches[source.id], match.id)
        known = isinstance(seating.holder(seat, match.stage), int)
        text = awaited(section, match, side, seating, on_paper)
        brief = "" if known or on_paper else awaited(section, match, side, seating, brief=True)
        lines.append(Branch(match.round - first_round, len(lines), text, known, match=match.id, brief=brief))
        return len(lines) - 1

    grow(last, None)
    lengths = {match.round: match.terms.length for match in flight_matches(flight)}
    rounds = range(first_round, last.round + 1)
    headings = names = [capital(round_name(flight, round)) for round in rounds]
    if not flight.conventions.colours:
        headings = [
            tr("{round}, to {length}", round=name, length=lengths.get(round, 1))
            for round, name in zip(rounds, names, strict=True)
        ]
    return Tree(title or flight_title(flight), [*headings, tr("Winner")], [*names, tr("Winner")], lines)


def _fits_a_page(tree: Tree) -> bool:
    return len(tree.lines) <= _ROWS_ON_A_PAGE and len(tree.headings) <= _ROUNDS_ON_A_PAGE + 1


def _in_pages(flight: Stage) -> list[Tree]:
    """A flight's trees for paper. Early rounds are cut off in parts of a page each, until the rest fits one."""
    section, matches, title = flight.section, flight_matches(flight), flight_title(flight)
    parts, first_round = list[Tree](), 1
    while True:
        heading = tr("{flight}, last rounds", flight=title) if parts else title
        rest = lay_out(section, matches[-1], first_round, heading, on_paper=True)
        if _fits_a_page(rest):
            return [*parts, rest]
        for last_round in reversed(range(first_round, min(matches[-1].round, first_round + _ROUNDS_ON_A_PAGE))):
            ends = enumerate((match for match in matches if match.round == last_round), len(parts) + 1)
            cut_off = [
                lay_out(
                    section, end, first_round, tr("{flight}, part {number}", flight=title, number=at), on_paper=True
                )
                for at, end in ends
            ]
            if all(map(_fits_a_page, cut_off)):
                break
        parts, first_round = parts + cut_off, last_round + 1


def trees(section: Section) -> list[Tree]:
    """Every flight, with a large one in parts that each fit a page."""
    return [page for flight in shown_flights(section) for page in _in_pages(flight)]
