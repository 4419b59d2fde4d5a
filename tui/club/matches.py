"""The club's Matches tab: the ledger."""

from collections.abc import Iterator, Sequence

from desk.action import Subject
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.basics.text import count, matches
from domain.club import ledger as rating_ledger
from domain.club import own_matches
from domain.club.records import Received
from reports.club import formula
from reports.club import records as club_reports
from reports.table import Table
from store.clock import now
from tui.club.tab import ClubTab
from tui.dialogs.choices import Menu, name_options
from tui.dialogs.form import Form
from tui.dialogs.picker import LIST_ENDINGS, FilePicker
from tui.flow import Flow
from tui.lines import Line, paragraphs


class LedgerTab(ClubTab):
    title = "Matches"
    scope = "Club matches"
    report = "matches"
    empty = "No rated matches yet. Close a rated event, press i to import a log or an export, or a for a private match."

    #: The ledger's lines as they were when the table was built. A row of the table is an index into them.
    _lines: Sequence[rating_ledger.Step] = ()

    def identify(self, row: int) -> object:
        match = self._lines[row].match
        return (match.sender, match.sent_id) if isinstance(match, Received) else (match.event, match.id)

    def table(self) -> Table:
        self._lines = rating_ledger.ledger(self.club, self.screen.listed).lines
        return club_reports.match_table(self.club, self.screen.request())

    @property
    def line(self) -> rating_ledger.Step:
        at: int = self.grid.chosen("The ledger is empty.")
        return rating_ledger.ledger(self.club, self.screen.listed).lines[at]

    def hits(self, query: str) -> Iterator[int]:
        named = {number for number, name in self.club.names.items() if matches(query, name)}
        shown = enumerate(map(self._lines.__getitem__, self.grid.table.rows))
        return (at for at, line in shown if line.winner in named or line.loser in named)

    def corner(self) -> str:
        return count(len(self.grid.table.rows), "match", "matches")

    def strip(self, room: int, height: int) -> list[Line]:
        if self.grid.row is None:
            return []
        steps = formula.line_worked(self.club, self.line, self.screen.request()).tables[0].rows
        return paragraphs(steps if height > 8 else steps[-2:], room - 1, "", " ")

    def footer(self) -> list[str]:
        return ["private", "worked", "edit_match", "delete_match", "import", "undo"]

    def do_worked(self) -> Flow:
        return self.screen.view(formula.line_worked(self.club, self.line, self.screen.request()))

    def do_private(self) -> Flow:
        names = self.club.names
        if len(names) < 2:
            raise Refusal("A private match is between two of the club's players, and it has not two yet.")
        winner = yield Menu("Private match: who won?", name_options(names), search=True)
        loser = yield Menu(f"Whom did {names[winner]} beat?", name_options(self.screen.candidates(winner)), search=True)
        pair = {"winner": str(winner), "loser": str(loser)}
        fields = [field for field in (*own_matches.MATCH_FIELDS, *own_matches.CONDITIONS) if field.key not in pair]
        title = f"{names[winner]} beat {names[loser]}"
        form = Form(title, fields, {"date": str(now().date())}, [field.key for field in fields])
        if (yield from self.screen.fill_in(form, "club.private", values=lambda typed: {"typed": pair | typed})):
            self.screen.listed, self.grid.at = "backgammon", 0

    def subject(self, kind: Subject) -> int:
        match = self.line.match
        if isinstance(match, Received):
            sender = self.club.latest_export(match).club_name
            raise Refusal(f"That match was sent by {sender}; have them correct it and send a new export.")
        return match.id

    def do_import(self) -> Flow:
        from tui.imports.review import review_log

        chosen = yield FilePicker("Import a match log, or a club's export", LIST_ENDINGS)
        game, file = self.screen.game, self.screen.file
        version, who = file.version, list[str]()
        log, change = yield from review_log(
            chosen,
            game,
            self.club.columns,
            lambda rows: self.screen.operation("club.import", rows=rows, game=game, who=who)(self.club),
            who,
        )
        if (yield from self.screen.act(file.unchanged_since(version, change + Change(notes=log.problems)))):
            self.screen.listed = log.game
            self.screen.say(self.screen.message, log.remember(lambda: file))
