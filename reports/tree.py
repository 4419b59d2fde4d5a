"""A flight laid out as a tree on a grid, for screen and paper alike."""

from msgspec import Struct

from domain.bracket import Bracket, all_matches, drawn_flights, flight_matches, round_name, winner
from domain.event import MAIN, Event, Feed, Match
from domain.results import mirror
from domain.text import capital

_LINES_ON_A_PAGE = 6  # rounds, so 64 lines


class Line(Struct, frozen=True):
    """A name on a horizontal line. Every line has a row of its own."""

    column: int
    row: int
    text: str
    known: bool
    #: How the match that sent them here ended.
    note: str = ""
    #: The match that this line plays in.
    match: int = 0
    #: The rows of the two lines that it joins.
    joins: tuple[int, int] | None = None


class Tree(Struct, frozen=True):
    title: str
    headings: list[str]
    lines: list[Line]


def flight_title(flight: str) -> str:
    return "Main draw" if flight == MAIN else capital(flight.replace("-", " "))


def awaited(event: Event, match: Match, side: int, bracket: Bracket | None = None) -> str:
    """Whoever has a seat, or whom it waits for."""
    seat = match.seats[side]
    holder = (bracket or Bracket(event)).holder(seat, match.flight)
    if holder != "open":
        return event.name(holder) if isinstance(holder, int) else "bye"
    if not isinstance(seat, Feed):
        return "to be decided"
    source = all_matches(event)[seat.match]
    if source.board:
        return f"{seat.take}, table {source.board}"
    return f"{seat.take}, match {source.id}"


def _score(match: Match) -> str:
    outcome = match.outcome
    if outcome is None or match.result is None or match.is_bye or match.result in ("1-0", "0-1"):
        return ""
    return "w/o" if outcome.kind == "forfeit" else mirror(match.result) if outcome.winner else match.result


def lay_out(event: Event, last: Match, first_round: int = 1, title: str = "") -> Tree:
    """Everything that leads to the match `last`, from `first_round` on."""
    matches, bracket = all_matches(event), Bracket(event)
    lines: list[Line] = []

    def grow(match: Match, plays_in: int) -> int:
        """Adds a match's lines from the top down, and returns its winner's row."""
        top = entry(match, 0)
        row = len(lines)
        lines.append(Line(0, row, "", False))
        bottom, won = entry(match, 1), winner(match)
        where = "" if match.done else f"(at table {match.board})" if match.board else f"(match {match.id})"
        text = event.name(won) if won else where
        lines[row] = Line(match.round - first_round + 1, row, text, bool(won), _score(match), plays_in, (top, bottom))
        return row

    def entry(match: Match, side: int) -> int:
        seat = match.seats[side]
        if isinstance(seat, Feed) and seat.take == "winner" and matches[seat.match].round >= first_round:
            return grow(matches[seat.match], match.id)
        known = isinstance(bracket.holder(seat, match.flight), int)
        text = awaited(event, match, side, bracket)
        lines.append(Line(match.round - first_round, len(lines), text, known, match=match.id))
        return len(lines) - 1

    grow(last, 0)
    lengths = {match.round: match.length for match in flight_matches(event, last.flight)}
    rounds = range(first_round, last.round + 1)
    headings = [f"{capital(round_name(event, last.flight, round))}, to {lengths.get(round, 1)}" for round in rounds]
    return Tree(title or flight_title(last.flight), [*headings, "Winner"], lines)


def trees(event: Event) -> list[Tree]:
    """Every flight, with a large one in sections that each fit a page."""
    found = []
    for flight in drawn_flights(event):
        matches = flight_matches(event, flight)
        whole = lay_out(event, matches[-1])
        if len(whole.lines) < 2 ** (_LINES_ON_A_PAGE + 1):
            found.append(whole)
            continue
        sections = [match for match in matches if match.round == _LINES_ON_A_PAGE - 1]
        for number, match in enumerate(sections, 1):
            found.append(lay_out(event, match, title=f"{flight_title(flight)}, section {number}"))
        found.append(lay_out(event, matches[-1], _LINES_ON_A_PAGE, f"{flight_title(flight)}, last rounds"))
    return found
