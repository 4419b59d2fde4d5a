"""Setting up and reading knockouts, for their tests."""

from domain.formats import schedule_of
from domain.model.match import Feed
from domain.model.notation import write
from domain.rounds import pairing
from tests.model import Model


def drawn(preset, lines, **typed):
    model = Model(preset, max(int(line) for line in lines.split() if line != "-"), **typed)
    model.do(pairing.typed_draw, lines.split())
    return model


def holds(model, flight):
    return {number for match in model.matches if match.stage == flight for number in match.players}


def between(model, *two, flight="main"):
    (match,) = (match for match in model.matches if set(match.players) == set(two) and match.stage == flight)
    return match


def reverse(model, *two):
    match = between(model, *two)
    return model.result(match, write(match.result.mirrored))


def re_enter(section, number):
    return schedule_of(section.main).re_enter(section.main, number)


def play_out(model):
    while model.ready():
        model.result(model.ready()[0], "1-0")


def lengths(model):
    return {match.id: match.terms.length for match in model.matches}


def matches_to_win(fed, seat):
    """`fed` gives the match that each seat of a flight is in."""
    return 1 + matches_to_win(fed, Feed("winner", fed[seat])) if seat in fed else 0


def ways_to_the_title(model):
    """For each first-round match, how many matches its loser must win in a progressive consolation."""
    fed = {seat: match.id for match in model.matches if match.stage == "consolation" for seat in match.seats}
    first_round = (Feed("loser", id) for id, match in model.stage.matches.items() if match.round == 1)
    return {loser.match: matches_to_win(fed, loser) for loser in first_round if loser in fed}
