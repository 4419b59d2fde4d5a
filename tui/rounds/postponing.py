"""Postponing a match, and offering a postponed game to two who are both there."""

from domain.rounds import appointments, fixtures, results
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.event_view import EventView
from tui.flow import Flow


def postpone(screen: EventView, id: int) -> Flow:
    title = f"Postpone {appointments.named(screen.section, appointments.still_to_play(screen.section, id))}"
    form = Form(title, [fixtures.NEW_DATE, appointments.VENUE], {})
    return screen.fill_in(form, "rounds.schedule", id, values=lambda typed: {"typed": typed, "postpone": True})


def offer_postponed_games(screen: EventView) -> Flow:
    asked = set[int]()
    while offers := [match for match in fixtures.postponed_and_here(screen.section.current) if match.id not in asked]:
        match = offers[0]
        ways = [Option("They play that game tonight", True, "y"), Option("Pair them as usual", False, "n")]
        lead = f"Both are here, and their game of round {match.round} is postponed."
        if (yield Menu(results.versus(screen.section, match), ways, lead)):
            yield from screen.perform("rounds.play_tonight", match.id)
        asked.add(match.id)
