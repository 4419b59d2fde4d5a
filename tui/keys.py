"""Every key, declared once. The footer, the help, the menu, the command palette and the manual all read this table."""

from enum import StrEnum

from msgspec import Struct

from desk import table
from desk.action import Action
from domain.model.setup import GameName


class Part(StrEnum):
    """The parts of the menu, in their order."""

    ROW = "What is under the cursor"
    USUAL = "Often"
    ROUND = "The whole round"
    LIST = "This list"
    HALL = "Paper, hall and phones"
    MONEY = "Money"
    EVENT = "The event"
    OTHER = "More"
    GO = "Go to"
    #: Keys that are in no menu, since they open one.
    NONE = ""


_OF_ONE_GAME: dict[str, GameName] = {
    **dict.fromkeys(("gammon", "backgammon", "club.private"), "backgammon"),
    **dict.fromkeys(("import", "register", "export", "fide", "check", "wish", "rounds.chess960"), "chess"),
    **dict.fromkeys(("tempo_1", "tempo_2", "tempo_3"), "chess"),
}


class Key(Struct, frozen=True):
    #: The keys that do it. The first is the one that is shown.
    keys: tuple[str, ...]
    #: The id of an action in the desk's table, or a name without a dot for what only the screens do.
    does: str
    label: str
    #: The help text, if the action's title will not do, as for a key that gives it a value or opens a menu.
    explanation: str = ""
    #: What the footer shows where this key stands for its neighbours too.
    group: str = ""
    #: The part of the menu that has it. The keys of each part are in the order of how often they are used.
    part: Part = Part.ROW

    @property
    def game(self) -> GameName | None:
        """The game that the key is for, if it is for only one. Where that is not played, the key is out of sight."""
        return _OF_ONE_GAME.get(self.does)

    @property
    def name(self) -> str:
        """The id without its folder. A tab or a screen with a method `do_<name>` gathers the input itself."""
        return self.does.rpartition(".")[2]

    @property
    def action(self) -> Action | None:
        return table.action(self.does) if self.is_an_action else None

    @property
    def is_an_action(self) -> bool:
        return "." in self.does

    @property
    def help(self) -> str:
        return self.explanation or table.action(self.does).title

    @property
    def shown(self) -> str:
        return {"escape": "esc", " ": "space", "left": "←", "right": "→"}.get(self.keys[0], self.keys[0])


def _keys(part: Part, *rows: tuple[str, ...]) -> list[Key]:
    def key(keys: str, does: str, label: str, explanation: str = "", group: str = "") -> Key:
        return Key(tuple(key.replace("space", " ") for key in keys.split()), does, label, explanation, group, part)

    return [key(*row) for row in rows]


# `=` is never bound: on Nordic keyboards it is shift+0, and a missed shift would record a loss.
# The menu is on `*`, which is beside the result keys on a keypad and is part of no written result.
# fmt: off
KEYS: dict[str, list[Key]] = {
    "Everywhere": _keys(
        Part.NONE,
        ("* f2",     "menu",              "menu",      "The menu: all that can be done here, each with its key"),
        ("? f1",     "help",              "help",      "What to do now; a second ? lists all the keys"),
        (": ctrl+p", "palette",           "commands",  "Find any action by name"),
        ("tab",      "next_tab",          "next tab",  "Go to the next tab"),
    ) + _keys(
        Part.USUAL,
        ("/",        "find",              "find",      "Find a name or a table"),
        ("z",        "undo",              "undo",      "Undo"),
        ("Z",        "redo",              "redo",      "Redo"),
        ("!",        "message",           "message",   "Show the last message in full"),
        ("W", "rewrite", "write", "Write the file again after it was deleted, damaged or put back"),
    ) + _keys(
        Part.LIST,
        (",",        "sort",              "sort",      "Sort the list by a column"),
    ) + _keys(
        Part.HALL,
        ("P",        "print",             "print",     "Print: PDF, HTML, text or CSV"),
        ("@",        "pass_on",           "send",      "Send the last printout to the printer, or open it"),
    ) + _keys(
        Part.GO,
        ("escape",   "back",              "back",      "Go back"),
        ("q",        "quit",              "quit",      "Quit; everything is already saved"),
    ),
    "Home": _keys(
        Part.ROW,
        ("enter",    "open",              "open",      "Open the event"),
        ("l",        "like",              "like this", "Create an event like this one, with or without its players"),
    ) + _keys(
        Part.USUAL,
        ("n",        "new",               "new event", "Create an event"),
        ("c",        "club",              "club",      "Open the club: members, ratings, series"),
    ) + _keys(
        Part.OTHER,
        ("i",        "import",            "import TRF", "Import a TRF file as a new event"),
        ("F",        "register",          "FIDE list", "Load FIDE's or a national rating list into the register"),
        ("r",        "restore",           "restore",   "Bring back an event whose file was deleted"),
        ("o",        "browse",            "other file", "Open an event in another folder"),
    ),
    "Event": _keys(
        Part.USUAL,
        ("n",        "next",              "next",      "The next step: pair, draw or close"),
        ("a",        "entries.add",       "add",       "Add players or club members; stays open for the next"),
    ) + _keys(
        Part.ROUND,
        ("N",        "pair_all",          "pair all",  "Pair every section that is ready"),
        ("T",        "hall.clock",        "clock"),
        ("_",        "hall.break",        "break"),
        ("%",        "rounds.deadline",   "deadline"),
        ("U",        "rounds.unpair",     "unpair"),
        ("D",        "rounds.draw",       "type draw"),
        ("K",        "check",             "check",     "Check the pairings: pair every round again with gacrux"),
    ) + _keys(
        Part.HALL,
        ("V",        "paper",             "paper",     "Print the round's wall sheets and slips, for all sections"),
        ("H",        "hall",              "hall",      "Show the hall display"),
        ("ctrl+u",   "website",           "website",   "Publish the club's website, or set its upload"),
        ("L", "phones", "phones", "Serve the event to the players' phones, show its address, or stop"),
        ("I",        "inbox",             "inbox",     "Open the inbox of requests from phones"),
        ("A",        "hall.announce",     "announce"),
    ) + _keys(
        Part.MONEY,
        ("$",        "prizes",            "prizes",    "Show the prize list; change prizes and side pools"),
        ("B",        "cash",              "cash-up",   "The cash book: who owes what, payouts and totals"),
    ) + _keys(
        Part.EVENT,
        ("o",        "setup",             "set-up",    "Change the set-up: rounds, times, scoring, prizes"),
        ("S",        "divide",            "divide",    "Split the field, or add a side event"),
        ("G",        "go_on",             "play-off",  "Settle a tie, or let the best go on to a knockout or a final"),
        ("&",        "helper",            "helper",    "Hand the desk to a helper, or take it back"),
        ("C",        "complaints",        "complaints", "Record a complaint, or the judge's decision"),
        ("R",        "changes",           "ratings",   "Show what the event has done to the club's ratings"),
        ("F",        "fide",              "FIDE",      "FIDE: the register, rating changes, norms, report check, PGN"),
        ("E",        "export",            "export",    "Export a TRF file"),
        ("X",        "setup.stop",        "stop"),
    ) + _keys(
        Part.GO,
        ("p",        "players",           "players",   "Players tab"),
        ("m",        "matches",           "matches",   "Matches tab"),
        ("s",        "standings",         "standings", "Standings tab"),
        ("c",        "cross",             "crosstable", "Crosstable or bracket tab"),
        ("#",        "fixtures",          "fixtures",  "Fixtures tab"),
        ("l",        "log",               "log",       "Log tab"),
        ("O",        "overview",          "overview",  "Overview of the sections"),
        ("> ]",      "next_section",      "section",   "The next section"),
        ("< [",      "previous_section",  "section",   "The section before"),
    ),
    "Overview": _keys(
        Part.ROW,
        ("enter",    "open",              "open",      "Go to the section"),
        ("space",    "tick",              "tick",      "Tick sections to pair, print or display; none means all"),
        ("e",        "edit",              "set-up",    "Change this section's set-up; o changes that of all"),
        ("d",        "setup.remove_section", "remove"),
    ) + _keys(
        Part.USUAL,
        ("h",        "arrivals",          "who is here", "Check in by a few letters; stays open for the next"),
        ("i",        "entries.import",    "import",    "Import an entry list or a fixture list; or just paste one"),
    ),
    "Players": _keys(
        Part.ROW,
        ("space",    "entries.check_in",  "check in"),
        ("y",        "money.pay",         "pays",      "Take all that they owe in cash; on the day, check them in"),
        ("e",        "entries.edit",      "edit"),
        ("b",        "book",              "book bye",  "Book a bye or an absence"),
        ("d",        "leave",             "withdraw",  "Remove, withdraw, mark a walk-out, or bring back"),
        ("enter",    "card",              "card",      "Show the player's card"),
        ("1",        "tempo_1",           "tempo",     "Tempo 1: four fast games", "1 2 3"),
        ("2",        "tempo_2",           "tempo",     "Tempo 2: two games"),
        ("3",        "tempo_3",           "tempo",     "Tempo 3: one long game"),
        ("9",        "wish",              "Chess960",  "Willing to play Chess960, or not"),
        ("r",        "rounds.form",       "form"),
        ("x",        "entries.absent",    "absent"),
        ("g",        "entries.re_enter",  "re-enter"),
        ("Y",        "other_payment",     "payment",   "A part payment, another method, or a refund"),
        ("u",        "money.side_pool",   "side pool"),
        ("v",        "move",              "move",      "Move the player to another section, or enter them in one more"),
        ("+",        "higher",            "board",     "Move the player up the team's roster", "+ -"),
        ("-",        "lower",             "board",     "Move the player down the team's roster"),
        ("t",        "teams.transfer",    "team"),
        ("J",        "places.adjust",     "penalty"),
        ("M",        "club.enrol",        "enrol"),
    ) + _keys(
        Part.LIST,
        ("h",        "arrivals",          "who is here", "Check in by a few letters; stays open for the next"),
        ("i",        "entries.import",    "import",    "Import an entry list or a fixture list; or just paste one"),
        ("left",     "earlier",           "round",     "Who was there in the round before", "← →"),
        ("right",    "later",             "round",     "Who is there in the round after"),
        ("w",        "addresses",         "addresses", "Write the addresses that the club has for them to a file"),
    ),
    "Matches": _keys(
        Part.ROW,
        ("1",        "left_won",          "left won",  "The player on the left won"),
        ("0",        "right_won",         "right won", "The player on the right won"),
        ("5 ½",      "drawn",             "draw",      "A draw"),
        ("g",        "gammon",            "gammon",    "Won by gammon; then 1 or 0"),
        ("b",        "backgammon",        "backgammon", "Won by backgammon; then 1 or 0"),
        ("f",        "forfeit",           "forfeit",   "Won by forfeit; then 1, 0, or 5 if neither came"),
        ("enter",    "editor",            "edit",      "Type the result: a score, or all the games"),
        ("d",        "clear",             "clear",     "Clear the result"),
        ("t",        "rounds.through",    "goes on",   "Name who goes on from a level match; then 1 or 0"),
        (".",        "end_early",         "end early", "End the match with the games played"),
        ("u",        "line_up",           "line-up",   "Rest a player of this board, or type both teams' line-ups"),
        ("space",    "rounds.start",      "start"),
        ("9",        "rounds.chess960",   "Chess960"),
        ("e",        "repair",            "repair",    "Repair the pairing: opponents, sides, bye, table"),
        ("r",        "rounds.schedule",   "time"),
        ("h",        "rounds.hold",       "hold",      "Hold the match, so that it is not called; or release it"),
        ("J",        "adjourn",           "adjourn",   "Put the game off: as a draw for now, or until another day"),
    ) + _keys(
        Part.USUAL,
        ("x",        "no_show",           "withdraw",  "Withdraw whoever just forfeited"),
    ) + _keys(
        Part.ROUND,
        ("w",        "rounds.loose",      "latecomers"),
    ) + _keys(
        Part.LIST,
        ("v",        "missing",           "missing",   "Show only the missing results, or all"),
        ("left",     "earlier",           "round",     "The round before", "← →"),
        ("right",    "later",             "round",     "The round after"),
    ),
    "Fixtures": _keys(
        Part.ROW,
        ("enter",    "match",             "result",    "Go to this match, to enter its result"),
        ("r",        "rounds.schedule",   "date",      "Give the match a date and a venue, or say when it was played"),
        ("J",        "postpone",          "postpone",  "Postpone the match, with or without a new date"),
    ) + _keys(
        Part.LIST,
        ("w",        "calendar",          "calendar",  "Write a calendar file: for everyone, or for one side"),
        ("i",        "rounds.import_fixtures", "import"),
    ),
    "Standings and crosstable": _keys(
        Part.ROW,
        ("enter",    "card",              "explain",   "Explain the place in full, with the player's card"),
    ) + _keys(
        Part.LIST,
        ("f",        "list",              "list",      "The next list: each stage and each flight has its own"),
        ("b", "teams", "teams", "The best on each board; or, for individuals, their clubs as teams"),
        ("left",     "earlier",           "round",     "As of the round before", "← →"),
        ("right",    "later",             "round",     "As of the round after"),
    ),
    "Bracket": _keys(
        Part.ROW,
        ("enter",    "match",             "result",    "Go to this match, to enter its result"),
    ) + _keys(
        Part.LIST,
        ("left",     "earlier",           "round",     "Towards the first round", "← →"),
        ("right",    "later",             "round",     "Towards the final"),
        ("f",        "flight",            "flight",    "The next flight"),
    ),
    "Cash-up": _keys(
        Part.ROW,
        ("y",        "money.pay",         "pays",      "Take all that they owe in cash"),
        ("Y",        "other_payment",     "payment",   "A part payment, another method, or a refund"),
        ("space",    "money.pay_out",     "paid out"),
    ) + _keys(
        Part.LIST,
        ("t",        "totals",            "totals",    "Totals by section and by method"),
        ("v",        "missing",           "unsettled", "Show only those who are not settled, or all"),
    ),
    "Inbox": _keys(
        Part.ROW,
        ("enter",    "accept",            "accept",    "Accept the request"),
        ("d",        "refuse",            "refuse",    "Refuse the request; its phone says so"),
    ) + _keys(
        Part.USUAL,
        ("a",        "accept_agreed",     "accept all agreed", "Accept every result that both sides report alike"),
        ("I",        "leave",             "back",      "Back to the event"),
    ),
    "Club": _keys(
        Part.OTHER,
        ("o",        "club.setup",        "settings"),
        ("g",        "game",              "game",      "Switch to the next rating list"),
        ("ctrl+u",   "website",           "website",   "Publish the club's website, or set its upload"),
        ("c",        "calculator",        "calculator", "Work out a match by the formula"),
        ("T",        "lookup",            "table",     "Show the look-up table"),
    ) + _keys(
        Part.LIST,
        ("w",        "addresses",         "addresses", "Write the addresses of the people in this list to a file"),
    ) + _keys(
        Part.GO,
        ("p",        "members",           "members",   "Members tab"),
        ("r",        "ratings",           "ratings",   "Ratings tab"),
        ("m",        "matches",           "matches",   "Matches tab"),
        ("s",        "series",            "series",    "Series tab"),
        ("l",        "log",               "log",       "Log tab"),
    ),
    "Members": _keys(
        Part.ROW,
        ("enter",    "card",              "card",      "Show the player's card"),
        ("e",        "club.edit",         "edit"),
        ("y",        "club.pay",          "pays"),
        ("M",        "club.merge",        "merge"),
        ("S",        "club.split",        "split"),
        ("b",        "club.pardon",       "pardon"),
        ("X",        "club.erase",        "erase"),
    ) + _keys(
        Part.USUAL,
        ("a",        "club.add",          "add"),
    ) + _keys(
        Part.LIST,
        ("i",        "club.import_members", "import"),
        ("v",        "missing",           "unpaid",    "Show only those who have not paid their dues, or all"),
    ),
    "Ratings": _keys(
        Part.ROW,
        ("enter",    "card",              "card",      "Show the player's card"),
    ) + _keys(
        Part.LIST,
        ("d",        "dates",             "dates",     "The list as of a date, with changes since another"),
    ),
    "Club matches": _keys(
        Part.ROW,
        ("enter",    "worked",            "working",   "Show the calculation step by step"),
        ("e",        "club.edit_match",   "edit"),
        ("d",        "club.delete_match", "delete"),
    ) + _keys(
        Part.USUAL,
        ("a",        "club.private",      "private match"),
        ("i",        "club.import",       "import log"),
    ),
    "Series": _keys(
        Part.USUAL,
        ("a",        "club.add_series",   "new series"),
        ("v",        "events",            "events",    "Choose its events"),
        ("e",        "club.edit_series",  "points"),
        ("n",        "final",             "make final", "Create the final from the qualifiers"),
        ("d",        "club.delete_series", "delete"),
        ("left",     "earlier",           "series",    "The series before", "← →"),
        ("right",    "later",             "series",    "The series after"),
    ),
    "Hall display": _keys(
        Part.USUAL,
        ("right space", "later",             "page",      "The next page"),
        ("left",     "earlier",           "page",      "The page before"),
    ),
}
# fmt: on

MOVES = "↑ ↓ or k j move; PgUp, PgDn, Home and End jump."


def manual() -> str:
    """The page docs/reference/keys.md."""
    lines = ["# Keys", "", f"{MOVES} You need none of the keys below: `*` opens a menu of all that applies."]
    for scope, keys in KEYS.items():
        lines += ["", f"## {scope}", "", "| Key | Action |", "|---|---|"]
        lines += [f"| `{key.shown}` | {key.help} |" for key in keys]
    return "\n".join([*lines, "", "Made by `python -m tui.keys > docs/reference/keys.md`."])


if __name__ == "__main__":
    print(manual())
