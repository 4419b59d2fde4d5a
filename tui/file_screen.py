"""A screen that works on a file: saving, confirming, undoing, following and printing."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from desk import table
from desk.action import On, Subject
from domain.basics.change import Change, Question, Unconfirmed
from domain.basics.refusal import Refusal
from domain.basics.text import capital, slug
from domain.model.who_is_who import WhoIsIt
from reports.table import Report, Table
from store import disk
from store.journal.file import JournalFile
from store.journal.recovery import is_older_copy, rescue_of_whole
from tui.dialogs.choices import Confirm, Menu, Option, name_options, numbered
from tui.dialogs.form import Form
from tui.dialogs.sorting import sort_menu
from tui.dialogs.viewer import longest_table, report_viewer
from tui.flow import Dialog, Flow, Job
from tui.lines import Line, paragraph
from tui.screen import Screen, Shell
from tui.tab import Tab

if TYPE_CHECKING:
    from tui.site_watch import SiteWatch

S = TypeVar("S")
FormValues = Callable[[dict[str, str]], Mapping[str, Any]]


def confirmed(attempt: Callable[[list[Hashable]], Change], agreed: Sequence[Question] = (), slow: bool = False) -> Flow:
    """Makes an attempt, and asks its questions outside the lock. Gives its change, or None if the answer is no."""
    keys = [question.key for question in agreed]
    while True:
        try:
            return (yield Job("Working", partial(attempt, keys))) if slow else attempt(keys)
        except Unconfirmed as pending:
            questions = pending.questions
        is_weighty = any(question.weighty for question in questions)
        if not (yield Confirm(*(question.text for question in questions), weighty=is_weighty)):
            return None
        keys += [question.key for question in questions]


def who_menu(doubt: WhoIsIt) -> Menu:
    options = numbered(Option(capital(words), answer) for answer, words in doubt.options.items())
    return Menu(f"Who is {doubt.arrival}?", options)


def asking_who(attempt: Callable[[list[str]], Flow]) -> Flow:
    """Makes an attempt again and again, each time with one more answer about someone in doubt."""
    who: list[str] = []
    while True:
        try:
            return (yield from attempt(who))
        except WhoIsIt as doubt:
            menu = who_menu(doubt)
        who.append((yield menu))


def until_accepted(form: Form, use: Callable[[dict[str, str]], Flow]) -> Flow:
    """Shows a form and uses its values. The form stays open, with what was typed, for as long as they are refused."""
    while True:
        typed = yield form
        try:
            return (yield from use(typed))
        except Refusal as refusal:
            form.refuse(refusal)


class FileScreen(Screen, Generic[S]):
    def __init__(self, app: Shell, file: JournalFile[S], tabs: list[Tab]) -> None:
        super().__init__(app, tabs)
        self.file = file
        self._warm = False
        self._last_printout: Path | None = None

    def act(self, operation: Callable[[S], Change], agreed: Sequence[Question] = ()) -> Flow:
        """Runs an operation on the file. Gives its change once that is on disk, or None if the organiser said no."""
        return self.announced(confirmed(partial(self.file.act, operation), agreed, self.is_slow()))

    def is_slow(self) -> bool:
        """Whether an action here could take long enough to be felt."""
        return False

    def is_of_use(self, action: str) -> bool:
        journal = self.file.journal
        if action == "rewrite":
            return bool(self.file.trouble) or is_older_copy(self.file)
        of_use = {"undo": journal.to_undo(None), "redo": journal.to_redo(None), "pass_on": self._last_printout}
        return bool(of_use.get(action, True))

    def would_do(self, id: str, /, *numbers: int, **values: Any) -> bool:
        """Whether an action that takes no time would change anything, and not be refused."""
        with suppress(Refusal):
            return bool(self.operation(id, *numbers, **values)(self.file.state).facts)
        return False

    def lists_for(self, id: str, numbers: Sequence[int]) -> Mapping[str, Callable[[str], Dialog]]:
        """The fields of an action's form that can be chosen from a list."""
        return {}

    def on(self, id: str, numbers: Sequence[int]) -> On:
        """An action's subject, with the section on screen if it needs one."""
        return On(None, numbers)

    def operation(self, id: str, /, *numbers: int, **values: Any) -> Callable[[S], Change]:
        return partial(table.change, id, self.on(id, numbers), values)

    def perform(self, id: str, /, *numbers: int, **values: Any) -> Flow:
        """Does an action of the desk's table. Gives its change, or None if the organiser said no."""
        return self._perform(id, self.on(id, numbers), values)

    def _perform(self, id: str, on: On, values: Mapping[str, Any]) -> Flow:
        def attempt(who: list[str]) -> Flow:
            return self.act(partial(table.change, id, on, {**values, "who": who} if who else values))

        return asking_who(attempt)

    def fill_in(
        self, form: Form, id: str, /, *numbers: int, values: FormValues = lambda typed: {"typed": typed}
    ) -> Flow:
        """Does an action with what is typed into a form. `values` turns that into the action's inputs."""
        on = self.on(id, numbers)
        return until_accepted(form, lambda typed: self._perform(id, on, values(typed)))

    def candidates(self, subject: int) -> Mapping[int, str]:
        """The names, by number, that an action on this player or member may ask the organiser to choose from."""
        raise NotImplementedError

    def ask_and_perform(self, id: str, /, *numbers: int) -> Flow:
        action, values = table.action(id), dict[str, Any]()
        if not numbers and action.subject not in (Subject.EVENT, Subject.SECTION, Subject.CLUB):
            numbers = (self.tab.subject(action.subject),)
        holder = action.holder(self.file.state, self.on(id, numbers))
        for input in action.inputs or ():
            if input.question and isinstance(input.kind, Subject):
                options = name_options(self.candidates(numbers[0]))
                if not options:
                    raise Refusal("There is no other to choose.")
                title = input.question.format(name=holder.name(numbers[0]))
                values[input.name] = yield Menu(title, options, input.help, search=True)
        if action.form is None:
            return (yield from self.perform(id, *numbers, **values))
        prefilled = action.form(holder, *numbers)
        form = Form(prefilled.title, prefilled.fields, prefilled.values, prefilled.required)
        form.lists = self.lists_for(id, numbers)
        return (yield from self.fill_in(form, id, *numbers, values=lambda typed: {"typed": typed, **values}))

    def announced(self, attempt: Flow) -> Flow:
        """Runs an attempt to change the file, and says what came of it."""
        change = yield from attempt
        self.announce(change)
        return change

    def announce(self, change: Change | None, *more: str) -> None:
        outcome = [change.text, *change.notes] if change else ["Nothing was changed."]
        self.say(self.file.take_news(), *outcome, *more)
        self.tab.sync()

    def do_undo(self) -> Flow:
        if (yield from self.announced(confirmed(self.file.undo, slow=self.is_slow()))):
            self.show_undone(self.file.journal.entry(self.file.journal.entries[-1].undoes).facts)

    def do_redo(self) -> Flow:
        if (yield from self.announced(confirmed(partial(self.file.undo, redo=True), slow=self.is_slow()))):
            self.show_undone(self.file.journal.entry(self.file.journal.entries[-1].redoes).facts)

    def show_undone(self, facts: list[Any]) -> None:
        """Brings into view what was just undone or redone."""

    def do_rewrite(self) -> Flow:
        self.file.follow()
        question = f"Write {self.file.path.name} again from this screen? Whatever is there now is kept beside it."
        if not self.file.trouble:
            yield from self._restore_later_actions()
        elif (yield Confirm(question)):
            change = self.file.rewrite()
            self.say(change.text, *change.notes)

    def _restore_later_actions(self) -> Flow:
        rescue = rescue_of_whole(self.file)
        if rescue is None:
            raise Refusal("The file is in order, and everything is saved.")
        if (yield Confirm(rescue.offer, "Restore that? This version is kept beside it.")):
            change = rescue.file.rewrite()
            self.file.follow()
            self.say(change.text, *change.notes)

    def opened(self) -> Flow:
        yield from ()
        if is_older_copy(self.file):
            self.say("This is an older copy: its backup has later actions. W brings them back.", warning=True)

    def tick(self) -> bool:
        if not self._warm:
            # A save needs these modules. They load after the first paint, so that neither has to wait for them.
            import_module("filelock")
            import_module("desk.rounds.actions")
            self._warm = True
            self.warmed()
        return self._follow_the_file() | bool(self._website and self._website.tick(self.say))

    def warmed(self) -> None:
        """Does what need not be done before the first paint."""

    @property
    def _website(self) -> "SiteWatch | None":
        return self.app.websites.get(self.file.path.parent)

    def _follow_the_file(self) -> bool:
        before, had_trouble = self.file.journal.entries[-1], self.file.trouble
        if not self.file.follow():
            return False
        news = self.file.take_news()
        if news or (self.file.journal.entries[-1] != before and not self.file.trouble):
            self.say(news or f"Another desk: {self.file.journal.entries[-1].text}", warning=bool(news))
        elif had_trouble and self.warning:
            self.say()
        return True

    def saved(self) -> Line:
        if self.file.trouble:
            return [("NOT SAVING ", "warn")]
        return [
            *(self._website.badge() if self._website else ()),
            (f"saved {self.file.journal.entries[-1].time:%H:%M} ", "faint"),
        ]

    def status(self) -> tuple[str, bool]:
        return (f"{self.file.trouble} W writes it again.", True) if self.file.trouble else super().status()

    # Reports

    def view(self, report: Report, **keys: str) -> Flow:
        """Shows a report. Gives the key that closed it, which may be one of `keys`."""
        order = None
        while (key := (yield report_viewer(report, keys, order))) == ",":
            order = yield sort_menu(longest_table(report), order)
        if key == "P":
            yield from self.print_one({report.title: lambda: report})
        return key

    def print_one(self, reports: Mapping[str, Callable[[], Report]], first: str = "", of: str = "") -> Flow:
        """Asks which report to print, and writes it. `of` names its sections, to tell their files from others."""
        from reports import output

        settings = {"format": ("pdf", "html", "text", "csv"), "paper": output.PAPERS}
        menu = Menu("Print", [Option(title, title) for title in reports], settings=settings, chosen=self.app.printer)
        menu.at = list(reports).index(first) if first in reports else 0
        title = yield menu
        format, paper = self.app.printer["format"], self.app.printer["paper"]

        report = yield Job("Printing", reports[title])

        def write(path: Path) -> list[str]:
            content, warnings = output.render(report, format, paper)
            disk.write_output(path, output.for_file(content, format))
            return warnings

        yield from self.hand_out("Printing", f"-{slug(f'{of} {report.title}')}{output.FORMATS[format]}", write)

    def hand_out(self, doing: str, ending: str, write: Callable[[Path], list[str]]) -> Flow:
        """Has a file written beside this one, and says where, since the organiser may be on SSH."""
        path = disk.printout(self.file.path, ending)
        self.handed_out(path, (yield Job(doing, partial(write, path))))

    def handed_out(self, path: Path, warnings: list[str], beside: int = 0) -> None:
        """Says where a file was written. `beside` counts further files that were written with it."""
        what = f"{path.name} and {beside} more" if beside else path.name
        self.say(f"Wrote {what} in {disk.from_home(path.parent)}", "·" if warnings else "", *warnings)
        self._last_printout = path

    def pass_on(self) -> Flow:
        """Offers to print or open the last file. Where the system can do neither, as over SSH, nothing is asked."""
        from store import desktop

        path = self._last_printout
        if path is None:
            raise Refusal("Nothing has been printed yet; P prints.")
        options = [Option("Send it to the printer", desktop.send_to_printer, "p")] if desktop.can_print() else []
        options += [Option("Open it", desktop.open_in_viewer, "o")] if desktop.can_open() else []
        if options:
            way = yield Menu(path.name, [*options, Option("Only keep the file", None, "n")])
            if way:
                self.say((yield Job("Handing it over", partial(way, path))))

    def do_pass_on(self) -> Flow:
        from store import desktop

        if not (desktop.can_print() or desktop.can_open()):
            raise Refusal("This system has no printer command and no viewer; the files are in the folder printed.")
        return self.pass_on()


class LogTab(Tab):
    title = "Log"
    report = "log"
    needs_width = holds_the_top = True

    def __init__(self, file: JournalFile[Any]) -> None:
        super().__init__()
        self.file = file

    def version(self) -> object:
        return self.file.version

    def table(self) -> Table:
        from reports.rounds.aftermath import log_table

        log = log_table(self.file.journal, self.file.desk)
        return Table(log.columns, log.rows[::-1])

    def is_faint(self, row: int) -> bool:
        return row not in self.file.journal.standing

    def strip(self, room: int, height: int) -> list[Line]:
        return paragraph(self.file.journal.entry(self.grid.row).text, room - 1, indent=" ")

    def footer(self) -> list[str]:
        return ["undo", "redo", "find"]
