"""The way into a new event."""

from pathlib import Path

from desk.club.opening import ensure_club
from desk.setup import creating
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from store.journal import folder
from tui.dialogs.choices import Confirm
from tui.event.organiser import OrganiserScreen
from tui.file_screen import until_accepted
from tui.flow import Flow
from tui.screen import Shell
from tui.setup.forms import form_for_all


def create_event(app: Shell, place: Path, plan: creating.Plan, title: str) -> Flow:
    """Asks for the set-up, in which a name is enough."""
    plan = plan.for_the_club_in(place)

    def create(typed: dict[str, str]) -> Flow:
        created, *filled = changes = plan.changes(typed)
        entered = sum(filled, Change())
        questions = created.questions + entered.questions
        if questions and not (yield Confirm(*(question.text for question in questions))):
            raise Refusal("Nothing was created.")
        ensure_club(place)
        plan.allow_typed_page(place, typed)
        return creating.create(folder.path_for(place, created.facts[0].setup), changes), entered

    file, entered = yield from until_accepted(form_for_all(title, plan.draft), create)
    screen = OrganiserScreen(app, file)
    screen.say(entered.text, *entered.notes)
    yield from app.open(screen)
    if not entered.facts and not file.state.is_divided:
        yield from screen.do_add()
