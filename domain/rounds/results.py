"""Entering results."""

from domain.basics.change import Change, noting
from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.formats import schedule_of
from domain.hall.calls import boards_now, match_now, matches_now, waits
from domain.model import notation, results, team_results
from domain.model.boards import boards_of, line_up, line_up_key
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact
from domain.model.facts.matches import MatchChanged, result_set
from domain.model.facts.people import entrant_changed
from domain.model.match import Match
from domain.model.progress import require_open
from domain.model.results import Result
from domain.model.timetable import why_early
from domain.places.qualifying import consequences
from domain.rounds.result_words import told


def match_by_id(section: Section, id: int) -> Match:
    """The match with this id. A board's id gives the match between its teams."""
    if id in boards_now(section) and (on := boards_now(section)[id].of_teams):
        id = on.match
    if id not in matches_now(section):
        raise Refusal(f"There is no match {id}.")
    return matches_now(section)[id]


def playable(section: Section, id: int) -> Match:
    require_open(section)
    match = match_by_id(section, id)
    if match.is_bye:
        raise Refusal("That is a bye, which takes no result.")
    if len(match.players) < 2:
        raise Refusal(f"{where(section, match)} is still waiting for its players.")
    return match


def where(section: Section, match: Match) -> str:
    stage = section.stages[match.stage].lead
    if match.of_teams:
        return f"{where(section, matches_now(section)[match.of_teams.match])}, board {match.of_teams.number}"
    return schedule_of(stage).where(stage, match)


def against(first: str, second: str) -> str:
    return tr("{first} v {second}", first=first, second=second)


def versus(section: Section, match: Match) -> str:
    names = list(map(section.name, match.players))
    return against(*names) if len(names) == 2 else "".join(names)


def stored_form(stage: Stage, match: Match, text: str) -> Result | None:
    """What a typed result means for a match. None for a match between teams with no result on any board."""
    terms, needs_winner = match.terms, schedule_of(stage).needs_winner
    if terms.boards:
        return team_results.typed(stage, match, text, needs_winner)
    # Any game can be postponed, while the notation lets only a game that may be drawn be adjourned.
    may_be_postponed = not schedule_of(stage).put_off.counts_as_a_draw and terms.games == 1
    if may_be_postponed and text.strip().lower() in notation.PUT_OFF:
        return results.ADJOURNED
    return notation.typed(text, stage.conventions, terms.games, terms.length, needs_winner)


def followed_up(stage: Stage, change: Change) -> Change:
    change += schedule_of(stage).after_result(stage, change.facts)
    return change + consequences(stage.section, change.facts)


def set_result(section: Section, id: int, text: str | None) -> Change:
    """Enters a result, or clears it if `text` is None. A board's is from the side of its first player, White."""
    if id not in matches_now(section) and section.has_teams:
        return _set_board(section, match_now(section.event, id), text)
    match = playable(section, id)
    stage = section.event.stage_of(id).lead
    return _recorded(section, match, None if text is None else stored_form(stage, match, text))


def _enter(section: Section, id: int, result: Result) -> Change:
    """Enters a result that a key has made, through the same checks as a typed one."""
    return set_result(section, id, notation.write(result))


def _as_it_was(stage: Stage, match: Match) -> str:
    if match.is_adjourned:
        return schedule_of(stage).put_off.participle
    if match.result and match.result.score and match.winner:
        # The new result is told from the winner's side, so a bare score could look the same.
        return f"{team_results.brief(match)} to {stage.name(match.winner)}"
    return team_results.brief(match)


def _is_tied(result: Result, games: int) -> bool:
    """Whether a match of so many games has had them all, and any further ones, and is still undecided."""
    return result.is_level and not result.finished and len(result.played(0)) % games == 0


def _fixed_line_ups(stage: Stage, match: Match) -> list[Fact]:
    """The facts that fix a match's line-ups at its first result, so that later changes to rosters leave them."""
    key = line_up_key(match)
    return [
        entrant_changed(stage, team, line_ups=stage.entrants[team].line_ups | {key: line_up(stage, team, key)})
        for team in match.players
        if key not in stage.entrants[team].line_ups and stage.person(team).made_of
    ]


def _recorded(section: Section, match: Match, result: Result | None, sentence: str = "") -> Change:
    stage = section.stages[match.stage].lead
    if not sentence:
        sentence = f"{where(section, match)}: {told(section, match, result)}"
        is_cleared = match.result and result is None
        if result != match.result and (match.done or is_cleared):
            sentence += f" (was {_as_it_was(stage, match)})"
    if result == match.result:
        return Change(f"{sentence}, as already entered." if result else f"{sentence}.")
    change = Change(f"{sentence}.", [result_set(match, result)])
    if result and match.terms.boards:
        change += Change(facts=_fixed_line_ups(stage, match)) + _if_level(section, match.with_result(result))
    elif result and schedule_of(stage).needs_winner and _is_tied(result, match.terms.games):
        change += noting("Play on, or name who goes on.")
    return followed_up(stage, change)


def _set_board(section: Section, board: Match, text: str | None) -> Change:
    match = playable(section, board.id)
    stage = section.stages[match.stage].lead
    if len(board.players) < 2:
        raise Refusal(f"{where(section, board)} is empty, so it is forfeited; a line-up can give it a player.")
    result = team_results.with_board(stage, match, board, text, schedule_of(stage).needs_winner)
    new_board = next(updated for updated in boards_of(stage, match.with_result(result)) if updated.id == board.id)
    sentence = f"{where(section, board)}: {told(section, board, new_board.result)}"
    if board.result not in (None, new_board.result):
        sentence += f" (was {_as_it_was(stage, board)})"
    if result not in (None, match.result):
        home, away = map(section.name, match.players)
        sentence += f". {home} {team_results.score(match.with_result(result))} {away}"
    return _recorded(section, match, result, sentence)


def _if_level(section: Section, match: Match) -> Change:
    """A note to name who goes on from a level team match. Board count is only a hint: each cup has its own rule."""
    if match.result is None or match.done or match.result.has_gaps:
        return Change()
    first, second = (team_results.board_count(match, side) for side in (0, 1))
    if first is None or second is None or first == second:
        return noting("The match is level; name who goes on.")
    ahead = section.name(match.first if first < second else match.second)
    return noting(f"The match is level; name who goes on. The board count favours {ahead}.")


def next_game(section: Section, id: int, outcome: int) -> Change:
    """Enters one more game of a mini-match. On a finished match it starts again from the first game."""
    match = playable(section, id)
    if match.terms.boards:
        if id == match.id:
            raise Refusal("Enter the boards one by one, or type the score.")
        return _enter(section, id, results.SINGLE[outcome])
    begun = match.result
    games: list[int | None] = list(begun.sides[0]) if begun and not begun.finished else [None] * match.terms.games
    games[games.index(None)] = outcome
    return _enter(section, id, results.of_games(games))


def end_early(section: Section, id: int) -> Change:
    begun = playable(section, id).result
    if begun is None or begun.finished or section.has_teams:
        raise Refusal("Only a match that has begun and has games left can end early.")
    return _enter(section, id, begun.but(ended=True))


def name_winner(section: Section, id: int, number: int) -> Change:
    """Names who goes on from a level match that needs a winner. The games stay as they were played."""
    match = playable(section, id)
    if not schedule_of(section.event.stage_of(id).lead).needs_winner:
        raise Refusal("Nobody is named to go on from this match.")
    if number not in match.players:
        raise Refusal(f"{section.event.person(number).name} does not play in {versus(section, match)}.")
    if match.result is None or not match.result.is_level:
        raise Refusal("Only from a level match is somebody named to go on; enter its games first.")
    side = match.players.index(number)
    if not match.result.of_teams:
        return _enter(section, id, results.of_games(match.result.sides[0], goes_on=side))
    if match.result.has_gaps:
        raise Refusal("Some boards have no result yet.")
    return _recorded(section, match, match.result.but(needs_winner=True, goes_on=side))


def start(section: Section, id: int) -> Change:
    """Marks a match as being played, or no longer."""
    match = playable(section, id)
    if match.done:
        raise Refusal(f"{versus(section, match)} is finished.")
    if why := why_early(section.stages[match.stage], match):
        raise Refusal(f"{versus(section, match)} {why}, so it cannot start yet.")
    if match.waiting and not match.started:
        raise Refusal(f"{versus(section, match)} waits for {waits(section.event)[match.id].told}.")
    if not match.board:
        raise Refusal("No table is free.")
    pair = versus(section, match)
    text = f"{pair} has not started after all." if match.started else f"{pair} started at table {match.board}."
    return Change(text, [MatchChanged(match.id, {"started": not match.started})])
