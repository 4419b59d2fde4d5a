"""The first help screen of an event: how to run a round."""

from domain.basics.text import count
from domain.formats import evening_of, schedule_of
from domain.model.event import Section
from domain.model.progress import unfinished_anywhere
from reports.setup import overview
from tui.help import FirstSteps, Step
from tui.rounds import next_step

MENU = Step("*", "The menu: all else that can be done, each with its key.")
FIND = Step("/", "Find a player or a table: type a few letters or the number, and Enter.")
CHECK_IN = Step("h", "On Players: check in by a few letters of the name, and Enter.")
TABS = Step("tab", "The next tab: Players, Matches, Standings and so on.")


def results(section: Section) -> Step:
    draws = section.current.conventions.draws
    keys = "1 if the player on the left won, 0 if the one on the right did" + (", 5 for a draw" if draws else "")
    correction = "To correct one, go back to that match with the arrows and press the right key."
    return Step("1 0 5" if draws else "1 0", f"On Matches, a result: {keys}. {correction}")


def _now(section: Section) -> str:
    if section.closing:
        return f"Now: the {section.noun} is closed. n reopens it."
    if len(section.entrants) < 2:
        return "Now: add the players."
    if unfinished_anywhere(section):
        return f"Now: {count(len(overview.missing(section)), 'result is', 'results are')} missing."
    return f"Now: press n to {next_step.label(section)}."


def of_a_round(section: Section) -> FirstSteps:
    schedule = schedule_of(section.current)
    who = "a team as Oslo: and then its players" if section.has_teams else "the name"
    steps = [Step("a", f"Add a player, a latecomer too: type {who}, and Enter. Esc ends.")]
    if evening_of(section.current):
        steps.append(CHECK_IN)
    pairing = "pair a round" if schedule.has_common_rounds else "make a draw"
    steps += [
        Step("n", f"The next step: {pairing}, or at the end close. Enter accepts the preview."),
        Step("V", "Print the pairings for the wall, and the result slips."),
        FIND,
        results(section),
    ]
    if schedule.has_common_rounds:
        steps.append(Step("←", "An earlier round, to correct a result there."))
    if schedule.has_common_rounds and not schedule.predetermined and not evening_of(section.current):
        steps.append(Step("w", "On Matches: pair a latecomer in the round that is being played."))
    steps += [Step("z", "Undo, as many steps as you like."), TABS, MENU]
    return FirstSteps("Running a round", steps, _now(section))
