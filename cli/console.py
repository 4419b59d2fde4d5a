"""What every command shares: --yes, confirmation and messages."""

import datetime as dt
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from cli.progress import Progress
from desk.action import WHO
from desk.event import EventDesk
from desk.hall import publishing
from domain.basics.change import Change, Unconfirmed, require_answers
from domain.basics.fields import DATE, Field
from domain.basics.refusal import Refusal
from domain.model.event import Event
from reports.render.cells import plain
from store.journal.file import JournalFile
from store.journal.kinds import ClubFile
from store.streams import is_terminal

S = TypeVar("S")

PATH = click.Path(path_type=Path, readable=False)


class Command(click.Command):
    """A command that also takes --yes."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

        def remember(context: click.Context, _: click.Parameter, value: bool) -> None:
            context.meta["yes"] = value

        hint = "Answer yes to any confirmation."
        self.params.append(
            click.Option(["--yes", "-y"], is_flag=True, expose_value=False, callback=remember, help=hint)
        )


class CommandGroup(click.Group):
    command_class = Command
    group_class = type

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


event_argument = click.argument("event", type=PATH)
folder_argument = click.argument("place", type=PATH, metavar="DIR")
changes_argument = click.argument("changes", nargs=-1, metavar="[KEY=VALUE]...")
preview_option = click.option("--preview", is_flag=True, help="Show what it would do, and change nothing.")
who_option = click.option("--who", multiple=True, metavar="ANSWER", help=WHO.help)


def assignments(values: Iterable[str]) -> dict[str, str]:
    pairs = [value.partition("=") for value in values]
    for key, equals, _ in pairs:
        if not equals:
            raise click.UsageError(f"'{plain(key)}' is not of the form KEY=VALUE.")
    return {key: value for key, _, value in pairs}


def given(**values: str | None) -> dict[str, str]:
    return {key: value for key, value in values.items() if value is not None}


def day(text: str | None) -> dt.date | None:
    return Field("date", "The date", DATE).read(text) if text else None


def say(*lines: str) -> None:
    for line in filter(None, lines):
        click.echo(plain(line), err=True)


def confirmed(attempt: Callable[[Any], Change]) -> Change:
    """Makes an attempt. If it has questions, asks them outside any lock and tries again with the answers."""
    agreed: list[Hashable] = []
    while True:
        try:
            with Progress("Working"):
                return attempt(agreed)
        except Unconfirmed as pending:
            if click.get_current_context().meta["yes"]:
                say(*(f"{question.text} Yes." for question in pending.questions))
            elif not is_terminal(sys.stdin):
                raise Refusal(f"{pending} Confirm with --yes.") from None
            elif not click.confirm(plain(str(pending)), err=True):
                raise Refusal("Nothing was changed.") from None
            agreed += [question.key for question in pending.questions]


def agree(change: Change) -> None:
    """Confirms a change that is about to become part of a new file."""

    def attempt(agreed: list[Hashable]) -> Change:
        require_answers(change.questions, agreed)
        return change

    confirmed(attempt)


def list_values(values: Mapping[str, str]) -> None:
    click.echo("\n".join(f"{key}={text}" for key, text in values.items()))


def finish(file: JournalFile[Any], change: Change) -> None:
    say(file.take_news(), change.text, *change.notes)
    if isinstance(file, EventDesk):
        say(*publishing.publish(file.path, file.state))


def create(path: Path, changes: list[Change]) -> None:
    from desk.setup import creating

    whole = sum(changes, Change())
    agree(whole)
    finish(creating.create(path, changes), whole)


def act(file: JournalFile[S], operation: Callable[[S], Change]) -> None:
    finish(file, confirmed(lambda agreed: file.act(operation, agreed)))


def act_or_preview(file: JournalFile[S], operation: Callable[[S], Change], preview: bool) -> None:
    if preview:
        show_preview(operation(file.state))
    else:
        act(file, operation)


def show_preview(change: Change) -> None:
    lines = [*change.notes, *(f"It would ask: {question.text}" for question in change.questions)]
    click.echo("\n".join(map(plain, [f"Preview, not saved: {change.text}", *lines])))


def act_on_pairing(desk: EventDesk, operation: Callable[[Event], Change]) -> None:
    """The pairing is worked out with the file unlocked, and again if another desk takes its tables meanwhile."""
    from desk.rounds import proposals

    while True:
        with suppress(proposals.Overtaken):
            try:
                with Progress("Pairing"):
                    proposal = proposals.propose(desk, operation)
                offer = proposals.requests_first(desk, proposal)
            except Refusal:
                if (offer := proposals.entries_first(desk)) is None:
                    raise
            if offer:
                finish(desk, confirmed(offer))
                continue
            return act(desk, proposal.if_it_still_fits)


def opened_club(place: Path) -> ClubFile:
    from desk.club.opening import open_club

    file = open_club(place)
    say(file.take_news())
    return file


@contextmanager
def telling_who_moved(file: ClubFile) -> Iterator[None]:
    """Says afterwards whose ratings were moved."""
    from domain.club.ledger import ratings
    from reports.club.ratings import who_moved

    before = ratings(file.state)
    yield
    say(*who_moved(file.state, before, ratings(file.state)))
