"""How points, rounds and terms read in every report."""

import datetime as dt
from collections.abc import Callable
from typing import Any

from domain.basics.language import marked, plural, tr, tr_as, worded
from domain.basics.text import day_and_time, day_in_figures, figure, mid_sentence, weekday_and_time
from domain.formats import format_of, schedule_of
from domain.model import legs, notation, team_results
from domain.model.bracket import round_name, round_name_stands_alone
from domain.model.event import Section, Stage
from domain.model.match import Match
from domain.model.notation import MARKS
from domain.model.people import shown_number
from domain.model.results import WIN, forfeit
from domain.model.scorecard import POINT, Encounter, encounter, in_figures
from domain.model.setup import CONSOLATION, LAST_CHANCE, Conventions
from domain.model.timetable import appointment_of, break_now, is_early
from domain.places.standings import stage_title
from reports.table import Column, field

_BOOKINGS = {"half": marked("half-point bye"), "full": marked("full-point bye"), "duty": marked("playing for the club")}
#: Words that the model stores and people read. They are listed only so that the catalogues get them.
STORED_WORDS = (
    *(marked("played"), marked("forfeit"), marked("open"), marked("bye"), marked("absent"), marked("annulled")),
    *(marked("not entered"), marked("withdrawn"), marked("MP"), marked("GP"), marked("Last chance")),
    *(marked("unplayed"), marked("waiting"), marked("playing"), marked("ready"), marked("overdue")),
    *(marked("chess"), marked("backgammon"), marked("standard"), marked("rapid"), marked("blitz")),
    *(marked("listed"), marked("provisional"), marked("inactive")),
)
_CODES = {"bye": marked("bye"), "half": "H", "full": "F", "absent": marked("abs"), "not entered": marked("n/e")}
_BRIEF = {CONSOLATION: marked("cons"), LAST_CHANCE: marked("last")}
#: By outcome: a loss, a draw, a win.
SIGNS = "-=+"


def joined(*parts: str | None, between: str = " · ") -> str:
    """The parts that are not empty, joined."""
    return between.join(filter(None, parts))


def booking(kind: str | None) -> str:
    """A booked bye in words. Empty for a plain absence."""
    return worded(_BOOKINGS.get(kind or "", ""))


def colour(is_white: bool) -> str:
    return tr("White") if is_white else tr("Black")


def colour_letter(is_white: bool) -> str:
    return tr_as("the letter for White", "w") if is_white else tr_as("the letter for Black", "b")


def v() -> str:
    """What stands between two names while their match has no result."""
    return tr_as("between two opponents", "v")


def span_of_days(first: dt.date, last: dt.date | None) -> str:
    if last in (None, first):
        return day_in_figures(first)
    return tr("{first_day} to {last_day}", first_day=day_in_figures(first), last_day=day_in_figures(last or first))


def section_name(section: Section) -> str | None:
    """The section's name as scripts get it. None if it is the event's only one and has no name."""
    return section.title if section.event.is_divided else section.setup.name or None


def section_field(section: Section) -> Column:
    name = section_name(section)
    return field("section", lambda _: name)


def entrant_field(section: Section, number: Callable[[Any], int]) -> Column:
    return field("team" if section.has_teams else "player", lambda row: shown_number(number(row)))


def game_points(stage: Stage, met: Encounter) -> int:
    return met.second if stage.setup.scoring.primary == "MP" else met.points


def points(stage: Stage, units: int) -> str:
    """Points written in the game's own way: 3½ in chess, and +1.5 where a loss costs points."""
    if stage.setup.scoring.can_be_negative:
        return figure(units / POINT, signed=True)
    return in_figures(stage, units / POINT)


def rating(value: float | None) -> str:
    return f"{value:.0f}" if value else ""


def rating_in(section: Section, number: int) -> str:
    """A player's, pair's or team's rating, unless it would tell the internet who is behind a label."""
    person = section.person(number)
    has_someone_hidden = section.event.unnamed & {number, *person.made_of}
    return "" if has_someone_hidden else rating(person.rating)


def of_stage(stage: Stage, text: str) -> str:
    """The text after the stage's title, where several stages have begun. Otherwise the text alone."""
    return f"{stage_title(stage)}, {mid_sentence(text[:1])}{text[1:]}" if len(stage.section.begun) > 1 else text


def shared_place(place: int, is_shared: bool) -> str:
    return f"={place}" if is_shared else str(place)


def round_time(stage: Stage, round: int | None) -> str:
    """A round's time from the timetable. A weekly round that is not in one has the day that it was paired on."""
    if round and round <= len(stage.round_times):
        time = stage.round_times[round - 1]
        return day_and_time(time.date(), time.time())
    day = stage.setup.days.get(round or 0)
    return day_and_time(day) if day else ""


def not_before(section: Section, match: Match) -> str:
    """What a match that is not due waits for, in a word or two: `held`, `Sat 14:30` or `break`. Otherwise empty."""
    flight, now = section.stages[match.stage], section.event.now
    if match.of_teams:
        match = flight.matches[match.of_teams.match]
    if match.called_off or not is_early(flight, match):
        return ""
    appointment, pause = appointment_of(flight, match), break_now(section.event)
    if appointment.is_on_hold:
        return tr("held") if appointment.held else tr("postponed")
    start = appointment.start
    if start is None or start <= now or (pause and pause.until and start <= pause.until):
        return tr("break")
    is_this_week = (start.date() - now.date()).days < 7
    if is_this_week and appointment.time:
        return weekday_and_time(start)
    return day_and_time(start.date(), appointment.time)


def _margins(play: Conventions) -> str:
    if not play.gammon:
        return tr("no {gammon}", gammon=play.gammon_word)
    if play.backgammon:
        return tr("{gammon} and backgammon count", gammon=play.gammon_word)
    return tr("{gammon} counts", gammon=play.gammon_word)


def conventions(stage: Stage) -> str:
    """The terms that hold for every match."""
    play = stage.conventions
    if play.tempos:
        return tr("tempo {tempo}", tempo=joined(*(f"{tempo}: {clock}" for tempo, clock in enumerate(play.clocks, 1))))
    if play.colours:
        games = plural("{n} game", "{n} games", play.games) if play.games > 1 else None
        return joined(plural("{n} board", "{n} boards", play.boards) if play.boards else None, games, play.clock)
    length = schedule_of(stage).common_length(stage)
    unit = {None: None, 1: tr("one game")}.get(length, tr("match to {length}", length=length))
    if is_duplicate(stage):
        unit = tr("two legs")
    cube = tr("cube") if length == 1 else tr("cube, Crawford")
    minutes = tr("{minutes} min", minutes=play.minutes) if play.minutes else None
    return joined(unit, minutes, cube if play.cube else tr("no cube"), _margins(play))


def is_duplicate(stage: Stage) -> bool:
    """Whether every match of the stage is a duplicate game."""
    play = stage.conventions
    return format_of(stage).has_duplicate_games and legs.has_legs(play, play.games, play.length)


def place_in_bracket(section: Section, match: Match) -> str:
    """A match's place in its bracket in brief, such as `cons R2`."""
    flight = section.stages[match.stage]
    round = round_name(flight, match.round, brief=True)
    if flight.is_by_sign_up:
        return f"{flight.noun} {round}"
    if flight.is_play_off:
        return flight.noun
    if round_name_stands_alone(flight, match.round):
        return round
    brief = flight.noun.split()[0] if flight.setup.title and flight is not flight.lead else flight.label
    return f"{worded(_BRIEF.get(brief, brief))} {round}"


def place_and_length(section: Section, match: Match) -> str:
    length = None if section.conventions.colours else tr("to {length}", length=match.terms.length)
    return joined(place_in_bracket(section, match), length, between=", ")


def side_headings(stage: Stage) -> tuple[str, str]:
    """What the first and the second side of a match are called."""
    play = stage.conventions
    if play.boards:
        return (tr("Home"), tr("Away")) if schedule_of(stage).pairs_all_rounds_at_once else (tr("Team"), tr("Team"))
    # Where players choose their tempos, the colours alternate within a match.
    return (tr("White"), tr("Black")) if play.colours and not play.tempos else (tr("Player"), tr("Player"))


def terms_vary(stage: Stage) -> bool:
    return stage.conventions.tempos or stage.conventions.chess960


def why_no_rounds(stage: Stage) -> str | None:
    if schedule_of(stage).has_common_rounds:
        return None
    return "A knockout has no common rounds, and lists all its matches together."


def why_no_forms(stage: Stage) -> str | None:
    if schedule_of(stage).pairs_all_rounds_at_once:
        return None
    return "Forms are for events that are paired in advance; this one has result slips."


def margins_count(stage: Stage) -> bool:
    """Whether a gammon is a result of its own, as it is only in single games that score points."""
    play = stage.conventions
    return play.gammon and play.length == 1 and schedule_of(stage).has_common_rounds


def terms(match: Match) -> str:
    if match.second is None:
        return ""
    games = f"{match.terms.games}×" if match.terms.games > 1 else ""
    return joined(games + match.terms.clock, "960" if match.terms.chess960 else None, between=" ")


def all_terms(stage: Stage, match: Match) -> str:
    """The terms of one match, together with those that hold for every match."""
    if stage.conventions.colours:
        games = plural("{n} game", "{n} games", match.terms.games) if match.terms.games > 1 else None
        return joined(games, match.terms.clock, tr("Chess960") if match.terms.chess960 else None)
    lengths_vary = schedule_of(stage).common_length(stage) is None
    return joined(tr("match to {length}", length=match.terms.length) if lengths_vary else None, conventions(stage))


def result(stage: Stage, match: Match) -> str:
    """A match's result as it stands in the column between the two names."""
    entered = match.result
    if entered is None:
        return " ".join("·" * match.terms.games)
    if entered.of_teams and match.was_played:
        return team_results.score(match)
    if entered.of_teams:
        return notation.write(forfeit(*(team == match.winner for team in match.players)))
    if entered.has_several_games:
        unplayed = "-" if entered.finished else "·"
        # With a space between them, two wins would read as a score of 1 to 1.
        return ",".join(unplayed if game is None else MARKS[game] for game in entered.sides[0])
    if match.is_bye:
        return tr("bye")
    if entered.adjourned:
        return tr("adj") if schedule_of(stage).put_off.counts_as_a_draw else tr("postponed")
    if stage.setup.scoring.can_be_negative and not (entered.legs or entered.on_time):
        first, second = (points(stage, encounter(stage, match, number).points) for number in match.players)
        return f"{first:>4} {'f' if entered.kind == 'forfeit' else ' '} {second:<4}"
    return notation.write(entered)


def _colour(stage: Stage, met: Encounter) -> str:
    return colour_letter(met.first) if stage.conventions.colours else ""


def is_postponed(stage: Stage, met: Encounter) -> bool:
    return met.match is not None and met.match.is_adjourned and not schedule_of(stage).put_off.counts_as_a_draw


def round_told(stage: Stage, met: Encounter) -> str:
    """One round of a player's history, in a few characters."""
    score = points(stage, met.points)
    if met.kind in ("absent", "not entered", "withdrawn"):
        return f"{score} {met.kind}" if met.points else met.kind
    if met.opponent is None:
        return f"{score} bye" if met.points else "bye"
    name = stage.event.short_name(met.opponent)
    if met.match and met.match.terms.boards:
        return f"{_halves(game_points(stage, met))}{'f' if met.kind == 'forfeit' else ''} v {name}"
    if is_postponed(stage, met):
        return tr("to play {name}", name=name)
    if not schedule_of(stage).has_common_rounds:
        return f"{('lost to', 'drew', 'beat')[met.outcome]} {name}"
    if met.kind == "forfeit":
        return f"{score}f {name}"
    return joined(_colour(stage, met).upper(), score, name, between=" ")


def _halves(units: int) -> str:
    return team_results.halves(units * WIN // POINT)


def made_in(stage: Stage, met: Encounter) -> str:
    """What an encounter gave, for a crosstable's grid: a team's game points, or a player's outcome."""
    if is_postponed(stage, met):
        return "·"
    if met.kind == "forfeit":
        return SIGNS[met.outcome]
    return _halves(game_points(stage, met)) if stage.section.has_teams else MARKS[met.outcome]


def _share(stage: Stage, units: int) -> str:
    """Points written as briefly as a crosstable needs them: ½ and 1, or .5 and .75."""
    return in_figures(stage, round(units / POINT, 2)).removeprefix("0") or "0"


def round_coded(stage: Stage, met: Encounter, row: dict[int, int]) -> str:
    """A crosstable's cell: the opponent's row, the colour and the result."""
    opponent, kind = row.get(met.opponent or 0, 0), "open" if is_postponed(stage, met) else met.kind
    if stage.section.has_teams and met.opponent:
        return f"{opponent}{_colour(stage, met) or ':'}{'·' if met.kind == 'open' else made_in(stage, met)}"
    if stage.conventions.colours:
        if met.opponent is None:
            return worded(_CODES.get(met.kind, ""))
        result = {"open": "·", "forfeit": SIGNS[met.outcome]}.get(kind) or _share(stage, met.points)
        return f"{opponent}{_colour(stage, met)}{result}"
    # The last place is kept for the mark of a gammon or a forfeit, so that the rest lines up.
    entered = met.match.result if met.match else None
    if met.opponent is None:
        return worded(_CODES.get(met.kind, "")) + " "
    if kind == "open" or entered is None:
        return f"{opponent}· "
    margin = SIGNS[met.outcome] if entered.margin else " "
    return f"{opponent}{SIGNS[met.outcome]}{'f' if met.kind == 'forfeit' else margin}"


def crosstable_key(stage: Stage) -> str:
    play, not_entered = stage.conventions, worded(_CODES["not entered"])
    if not play.colours and not play.boards:
        margin = f"++ -- {play.gammon_word}" if margins_count(stage) else None
        drew, rest = tr("= drew") if play.draws else None, tr("f forfeit, {sign} not entered", sign=not_entered)
        return tr("Opponent's row. {signs}.", signs=joined(tr("+ won, - lost"), margin, drew, rest, between=", "))
    cell = tr("Opponent's row, colour, score.")
    if play.boards:
        cell = tr("Opponent's row, colour, game points.") if play.colours else tr("Opponent's row, game points.")
    return " ".join((cell, tr("+ - forfeit, H F booked bye, {sign} not entered.", sign=not_entered)))
