"""The actions that FIDE's lists and rules call for."""

from desk.action import Action, Subject
from domain.fide import handling

ACTIONS = [
    Action(
        "renumber",
        "Sort a Swiss's starting order again, until round 4 is paired",
        Subject.SECTION,
        handling.renumber,
        "renumber",
        why_not=lambda section: handling.why_not_renumbered(section.current),
    ),
    Action(
        "fill",
        "Fill in the players from the register",
        Subject.EVENT,
        lambda event, looked_up, basis: looked_up.filled(basis, event),
        "register fill",
        None,
    ),
]
