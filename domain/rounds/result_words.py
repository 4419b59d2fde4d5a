"""A result in words."""

from domain.basics.language import plural, tr, tr_as
from domain.basics.text import figure, with_halves
from domain.formats import schedule_of
from domain.model import notation, results
from domain.model.event import Section
from domain.model.match import Match
from domain.model.results import Result


def told(section: Section, match: Match, result: Result | None) -> str:
    first, second = map(section.name, match.players)
    names = {"first": first, "second": second}
    if result is None:
        return tr("{first} v {second} has no result", **names)
    if len(result.sides[0]) > 1 and result.kind == "played":
        return _of_several_games(section, match, result)
    if result.adjourned and not schedule_of(section.stages[match.stage].lead).put_off.counts_as_a_draw:
        return tr("{first} v {second} is postponed, and earns nothing until it is played", **names)
    if result.adjourned:
        return tr("{first} v {second} is adjourned, and counts as a draw meanwhile", **names)
    if result.winner is not None:
        return _of_a_win(section, result, *((second, first) if result.winner else (first, second)))
    if result.kind == "forfeit":
        return tr("{first} and {second} were both absent", **names)
    if result.legs:
        return tr("{first} and {second} drew {score}", **names, score=_score(result))
    return tr("{first} and {second} both lost", **names) if result.penalty else tr("{first} and {second} drew", **names)


def _of_several_games(section: Section, match: Match, result: Result) -> str:
    first, second = map(section.name, match.players)
    written = with_halves if section.conventions.colours else figure
    points = "-".join(written(sum(result.played(side)) / results.WIN) for side in (0, 1))
    score, played = f"{first} {points} {second}", len(result.played(0))
    if result.goes_on is not None:
        return tr("{score}, and {name} goes on", score=score, name=second if result.winner else first)
    if result.ended or not result.has_gaps:
        return score
    if match.terms.boards:
        return plural("{score} after {n} board", "{score} after {n} boards", played, score=score)
    return plural("{score} after {n} game", "{score} after {n} games", played, score=score)


def _of_a_win(section: Section, result: Result, winner: str, loser: str) -> str:
    names = {"winner": winner, "loser": loser}
    if result.kind == "forfeit":
        return tr("{winner} beat {loser} by forfeit", **names)
    if result.margin:
        margin = section.conventions.gammon_word if result.margin == "gammon" else tr_as("a win", "backgammon")
        return tr("{winner} beat {loser} by {gammon}", **names, gammon=margin)
    if result.score:
        return tr("{winner} beat {loser} {score}", **names, score=_score(result.mirrored if result.winner else result))
    return tr("{winner} beat {loser}", **names)


def _score(result: Result) -> str:
    """A backgammon score from the first side: `5-3`, `3-2 on time` or `2-1, with legs 2-0,0-1`."""
    score = "-".join(map(str, result.score or ()))
    if result.legs:
        return tr("{score}, with legs {legs}", score=score, legs=notation.write(result))
    return tr("{score} on time", score=score) if result.on_time else score
