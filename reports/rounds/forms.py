"""Paper that players write on: their own form for the whole event, and a slip for each match."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import marked, tr, tr_as, worded
from domain.basics.refusal import Refusal
from domain.basics.text import capital, day_in_figures
from domain.formats import schedule_of
from domain.model import legs
from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.notation import MARKS
from domain.model.scorecard import encounter
from domain.model.setup import Conventions
from reports import wording
from reports.rounds import pairings, team_pairings
from reports.rounds.appointments import appointment
from reports.table import ABSENT, Column, Public, Report, Request, Table, field, tabled

_HOW_TO_FILL_IN = marked(
    "Write 1, ½ or 0 in each box; w and b give your colour. Your share is your points divided by the games played. "
    "Matches may be played in any order."
)
_GAMES_ON_A_SLIP = 17


class _Row(Struct, frozen=True):
    #: None for the total, at the foot.
    round: int | None
    match: Match | None = None


def _colours(match: Match, number: int) -> list[str]:
    return [wording.colour_letter(match.sides(game)[0] == number) for game in range(match.terms.games)]


def _form_columns(section: Section, me: int) -> list[Column]:
    stage, people = section.current, section.event.people

    def played(read: Callable[[Match, int], object], otherwise: object = None) -> Callable[[_Row], object]:
        """A reader of rows that gives `read(match, opponent)`, or `otherwise` in a round without an opponent."""

        def cell(row: _Row) -> object:
            other = row.match and row.match.opponent(me)
            return read(row.match, other) if row.match and other else otherwise

        return cell

    def games(match: Match, _: int) -> str:
        result = match.result
        entered = result.sides[match.players.index(me)] if result and match.was_played else [None] * match.terms.games
        labels = _colours(match, me) if stage.conventions.colours else [""] * match.terms.games
        boxes = zip(labels, entered, strict=False)
        return " ".join(f"{colour}_{'' if game is None else MARKS[game]}" for colour, game in boxes)

    def share(match: Match, _: int) -> str:
        return f"_{wording.points(stage, encounter(stage, match, me).points)}" if match.done else "_"

    def opponent(row: _Row) -> str:
        if row.match is None:
            return tr("not playing") if row.round else ""
        return section.name(row.match.opponent(me)) or tr("you sit out")

    def both(heading: str, key: str, read: Callable[[Match, int], object], **more: str) -> Column:
        return replace(Public(heading, played(read), key=key, value=played(read, ABSENT)), **more)

    return [
        field("player", lambda _: me),
        field("name", lambda _: people[me].name),
        Public(tr("Round"), lambda row: row.round or tr("Total"), ">", key="round", value=lambda row: row.round),
        Public(tr("Opponent"), opponent, key="opponent", value=played(lambda _, other: other), elastic=True),
        field("match", played(lambda match, _: match.id, ABSENT)),
        both(tr("Table"), "board", lambda match, _: match.board, align=">"),
        field("opponent_name", played(lambda _, other: people[other].name, ABSENT)),
        Public(
            tr("Rating"),
            played(lambda _, other: wording.rating(stage.strength(other))),
            ">",
            key="opponent_rating",
            value=played(lambda _, other: stage.person(other).rating, ABSENT),
        ),
        Public(
            tr("Games"),
            played(games),
            key="games",
            value=played(lambda match, _: match.terms.games, ABSENT),
            boxes=True,
        ),
        both(tr("Clock"), "clock", lambda match, _: match.terms.clock),
        Public(
            "960",
            played(lambda match, _: tr("yes") if match.terms.chess960 else ""),
            key="chess960",
            value=played(lambda match, _: match.terms.chess960, ABSENT),
        ),
        field("colours", played(lambda match, _: "".join(_colours(match, me)), ABSENT)),
        wording.section_field(section),
        Public(tr("Tempo"), played(lambda _, other: section.entrants[other].tempo), "^", key="tempo"),
        Public(tr("Share"), lambda row: played(share)(row) if row.round else "_", key="share", boxes=True),
    ]


def _chess960_procedure() -> list[str]:
    return [
        tr(
            "Where it says 960, you build the start position. Take off the rooks and kings, start the clock, "
            "and press it after each placement. Place only your own pieces, and mirror the other's choices."
        ),
        tr("1. White places the queen."),
        tr("2. Black places a bishop."),
        tr("3. White places the other bishop, on the other colour."),
        tr("4. Black places a knight."),
        tr("5. White places the other knight."),
        tr("6. Black, then White, put the king between the rooks on the three free squares. White moves."),
    ]


def _form(section: Section, me: int) -> Table:
    conventions, entrant = section.current.conventions, section.current.entrant(me)
    rows = [_Row(round, section.current.match_of(me, round)) for round in range(1, section.current.paired + 1)]
    rating = wording.rating(section.person(me).rating)
    lead = wording.joined(
        section.title if section.event.is_divided else None,
        tr("Player {number}", number=me),
        tr("rating {rating}", rating=rating) if rating else tr("rating none"),
        tr("tempo {tempo}", tempo=entrant.tempo) if conventions.tempos else None,
        tr("Chess960 willing") if conventions.chess960 and entrant.chess960 else None,
    )
    without_colours = tr("Write 1 for a win and 0 for a loss. Matches may be played in any order.")
    notes = [worded(_HOW_TO_FILL_IN) if conventions.colours else without_colours]
    if any(row.match and row.match.terms.chess960 for row in rows):
        notes += _chess960_procedure()
    applies = {"tempo": conventions.tempos, "chess960": conventions.chess960, "clock": conventions.colours}
    order = ("round", "board", "opponent", "opponent_rating", "tempo", "clock", "chess960", "games", "share")
    shown = [key for key in order if applies.get(key, True)]
    columns, with_total = _form_columns(section, me), [*rows, _Row(None)]
    return tabled(columns, with_total, shown, title=section.name(me), notes=notes, paper="form", lead=lead)


def on_a_phone(section: Section, me: int) -> Table:
    """A player's form, narrow enough for a phone, with the games so far in place of boxes."""
    form = _form(section, me)
    by_key = {column.key: column for column in form.columns}

    def games(row: _Row) -> str:
        return " ".join(mark or "·" for _, mark in by_key["games"].boxed(row))

    def colour(row: _Row) -> str:
        return _colours(row.match, me)[0].upper() if row.match and row.match.second else ""

    columns = [replace(by_key["round"], heading=tr("Rd")), by_key["board"], by_key["opponent"]]
    if section.conventions.colours:
        columns.append(Public("", colour))
    if wording.terms_vary(section.current):
        columns.append(Public(tr("Plays"), lambda row: row.match and wording.terms(row.match)))
    return Table([*columns, Public(tr("Score"), games)], form.rows[:-1])


def forms(section: Section, request: Request) -> Report:
    if why := wording.why_no_forms(section.current):
        raise Refusal(why)
    if section.has_teams:
        raise Refusal("Teams have match cards, among the result slips, and no forms.")
    if not section.has_begun:
        raise Refusal("Nothing is paired yet.")
    named = [section.find(subject).number for subject in request.subjects]
    active = [number for number, entrant in section.current.entrants.items() if entrant.active]
    tables = [_form(section, number) for number in named or active]
    without_totals = [replace(table, rows=table.rows[:-1]) for table in tables]
    return Report(section.full_name, tr("Forms"), request.now, tables, data=without_totals)


def _score_grid(length: int) -> list[Column]:
    """A box for each game that the match can last, as far as a slip has room."""
    games = " ".join(f"{game}_" for game in range(1, min(2 * length - 1, _GAMES_ON_A_SLIP) + 1))
    return [Public(tr("Score after each game"), lambda _: games, boxes=True)] if length > 1 else []


def _how_legs_are_played(conventions: Conventions) -> list[str]:
    return [
        tr("Two boards share the dice: one of you plays each roll on the first, and the other on the second."),
        tr("Each board is a leg, worth {points}. The higher sum wins.", points=legs.worth(conventions)),
    ]


def _when(section: Section, match: Match) -> str:
    """When a match is played. In an event of several days without a timetable, it is the event's span of days."""
    stage, setup = section.stages[match.stage].lead, section.event.setup
    planned = appointment(section, match)
    if planned.day:
        return day_in_figures(planned.day, planned.time)
    days = section.setup.round_dates if stage.is_first else ()
    day = schedule_of(stage).own_day(stage, match.round) or next(iter(days[match.round - 1 :]), None)
    return day_in_figures(day) if day else wording.span_of_days(setup.date, setup.end_date)


def _result_boxes(stage: Stage, match: Match, has_legs: bool) -> list[Column]:
    conventions, scoring = stage.conventions, stage.setup.scoring

    def boxes(number: int) -> str:
        return " ".join(f"{colour}_" if conventions.colours else "_" for colour in _colours(match, number))

    if has_legs:
        headings = [tr("Leg {number}", number=1), tr("Leg {number}", number=2), tr("Sum")]
    else:
        headings = [tr_as("the final score", "Final") if match.terms.length > 1 else tr("Result")]
    columns: list[Column] = [Public(heading, boxes, boxes=True) for heading in headings]
    # In a duplicate game a gammon is in its leg's points, unless the set-up also scores it apart.
    is_in_the_legs = has_legs and scoring.gammon_win == scoring.win
    if wording.margins_count(stage) and match.terms.length == 1 and not is_in_the_legs:
        columns.append(Public(capital(conventions.gammon_word), lambda _: "_", boxes=True))
    return columns


def _slip(section: Section, match: Match, round: int | None) -> Table:
    stage = section.stages[match.stage].lead
    where = pairings.place_in_full(section, match)
    if round:
        where = wording.of_stage(stage, tr("round {round}", round=round))
    if section.has_teams:
        return team_pairings.card(section, match, where, _when(section, match))
    has_legs = wording.is_duplicate(stage) and match.terms.length == 1
    columns = [
        Public("", section.name, elastic=True),
        *_score_grid(match.terms.length),
        *_result_boxes(stage, match, has_legs),
        Public(tr("Signature"), lambda _: ""),
    ]
    title = tr("Table {table}", table=match.board or "......")
    lead = wording.joined(section.full_name, where, _when(section, match), wording.all_terms(stage, match))
    notes = _how_legs_are_played(stage.conventions) if has_legs else []
    return Table(columns, match.players, title=title, notes=notes, paper="slip", lead=lead)


def _in_table_order(round: int | None, match: Match) -> tuple[int, bool, int]:
    """A sort key: by round and then by table, with matches that have no table last."""
    return round or 0, not match.board, match.board or 0


def slips(section: Section, request: Request, only_open: bool = False) -> Report:
    listed = pairings.to_play(section, request)
    called = [(sheet.round, match) for sheet in listed for match in sheet.matches]
    matches = [(round, match) for round, match in called if match.second and not (only_open and match.done)]
    matches.sort(key=lambda slip: _in_table_order(*slip))
    title = tr("Match cards") if section.has_teams else tr("Result slips")
    if len(listed) == 1 and listed[0].round:
        title = wording.joined(title, tr("round {round}", round=listed[0].round), between=", ")
    tables = [_slip(section, match, round) for round, match in matches]
    data = pairings.for_scripts(section, [match for _, match in matches])
    return Report(section.full_name, title, request.now, tables, data=[data])
