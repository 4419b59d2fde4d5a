"""Every key, declared once. The footer, the help, the command palette and the manual all read this table."""

from msgspec import Struct

from desk import table
from desk.action import Action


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


def _keys(*rows: tuple[str, ...]) -> list[Key]:
    return [Key(tuple(key.replace("space", " ") for key in keys.split()), *rest) for keys, *rest in rows]


# `=` is never bound: on Nordic keyboards it is shift+0, and a missed shift would record a loss.
# fmt: off
KEYS: dict[str, list[Key]] = {
    "Everywhere": _keys(
        ("? f1",     "help",              "help",      "Show these keys"),
        (": ctrl+p", "palette",           "commands",  "Find any action by name"),
        ("/",        "find",              "find",      "Find a name or a board"),
        (",",        "sort",              "sort",      "Sort the table by a column"),
        ("z",        "undo",              "undo",      "Undo"),
        ("Z",        "redo",              "redo",      "Redo"),
        ("tab",      "next_tab",          "next tab",  "Go to the next tab"),
        ("P",        "print",             "print",     "Print: PDF, HTML, text or CSV"),
        ("@",        "pass_on",           "send",      "Send the last printout to the printer, or open it"),
        ("!",        "message",           "message",   "Show the last message in full"),
        ("W", "rewrite", "write", "Write the file again after it was deleted, damaged or put back"),
        ("escape",   "back",              "back",      "Go back"),
        ("q",        "quit",              "quit",      "Quit; everything is already saved"),
    ),
    "Home": _keys(
        ("enter",    "open",              "open",      "Open the event"),
        ("n",        "new",               "new event", "Create an event"),
        ("l",        "like",              "like this", "Create an event like this one, with or without its players"),
        ("c",        "club",              "club",      "Open the club: members, ratings, series"),
        ("i",        "import",            "import TRF", "Import a TRF file as a new event"),
        ("F",        "register",          "rating list", "Load FIDE's or a national rating list into the register"),
        ("r",        "restore",           "restore",   "Bring back an event whose file was deleted"),
        ("o",        "browse",            "other file", "Open an event in another folder"),
    ),
    "Event": _keys(
        ("n",        "next",              "next",      "The next step: pair, draw or close"),
        ("a",        "entries.add",       "add",       "Add players or club members; stays open for the next"),
        ("p",        "players",           "players",   "Players tab"),
        ("m",        "matches",           "matches",   "Matches tab"),
        ("s",        "standings",         "standings", "Standings tab"),
        ("c",        "cross",             "crosstable", "Crosstable or bracket tab"),
        ("l",        "log",               "log",       "Log tab"),
        ("o",        "setup",             "set-up",    "Change the set-up: rounds, scoring, prizes, web page"),
        ("H",        "hall",              "hall",      "Show the hall display"),
        ("V",        "paper",             "paper",     "Print the round's wall sheets and slips, for all sections"),
        ("L", "phones", "phones", "Serve the event to the players' phones, show its address, or stop"),
        ("I",        "inbox",             "inbox",     "Open the inbox of requests from phones"),
        ("T",        "hall.clock",        "clock"),
        ("A",        "hall.announce",     "announce"),
        ("$",        "prizes",            "prizes",    "Show the prize list; change prizes and side pools"),
        ("B",        "cash",              "cash-up",   "The cash book: who owes what, payouts and totals"),
        ("C",        "complaints",        "complaints", "Record a complaint, or the judge's decision"),
        ("R",        "changes",           "ratings",   "Show the rating changes of a closed event"),
        ("D",        "rounds.draw",       "type draw"),
        ("U",        "rounds.unpair",     "unpair"),
        ("E",        "export",            "export",    "Export a TRF file"),
        ("F",        "fide",              "FIDE",      "FIDE: the register, rating changes, norms, report check, PGN"),
        ("K",        "check",             "check",     "Check the pairings: pair every round again with gacrux"),
        ("X",        "setup.stop",        "stop"),
        ("S",        "divide",            "divide",    "Split the field, or add a side event"),
        ("G",        "go_on",             "play-off",  "Settle a tie, or let the best go on to a knockout or a final"),
        ("O",        "overview",          "overview",  "Overview of the sections"),
        ("> ]",      "next_section",      "section",   "The next section"),
        ("< [",      "previous_section",  "section",   "The section before"),
        ("N",        "pair_all",          "pair all",  "Pair every section that is ready"),
    ),
    "Overview": _keys(
        ("enter",    "open",              "open",      "Go to the section"),
        ("space",    "tick",              "tick",      "Tick sections to pair, print or display; none means all"),
        ("i",        "entries.import",    "import",    "Import an entry list; or just paste one"),
        ("h",        "arrivals",          "who is here", "Check in by a few letters; stays open for the next"),
        ("e",        "edit",              "set-up",    "Change this section's set-up; o changes that of all"),
        ("d",        "setup.remove_section", "remove"),
    ),
    "Players": _keys(
        ("i",        "entries.import",    "import",    "Import an entry list; or just paste one"),
        ("space",    "entries.check_in",  "check in"),
        ("h",        "arrivals",          "who is here", "Check in by a few letters; stays open for the next"),
        ("y",        "money.pay",         "pays",      "Take all that they owe in cash; on the day, check them in"),
        ("Y",        "other_payment",     "payment",   "A part payment, another method, or a refund"),
        ("u",        "money.side_pool",   "side pool"),
        ("e",        "entries.edit",      "edit"),
        ("d",        "leave",             "withdraw",  "Remove, withdraw, mark a walk-out, or bring back"),
        ("b",        "book",              "book bye",  "Book a bye or an absence"),
        ("x",        "entries.absent",    "absent"),
        ("left",     "earlier",           "round",     "Who was there in the round before", "← →"),
        ("right",    "later",             "round",     "Who is there in the round after"),
        ("g",        "entries.re_enter",  "re-enter"),
        ("1",        "tempo_1",           "tempo",     "Tempo 1: four fast games", "1 2 3"),
        ("2",        "tempo_2",           "tempo",     "Tempo 2: two games"),
        ("3",        "tempo_3",           "tempo",     "Tempo 3: one long game"),
        ("9",        "wish",              "Chess960",  "Willing to play Chess960, or not"),
        ("r",        "rounds.form",       "form"),
        ("v",        "move",              "move",      "Move the player to another section, or enter them in one more"),
        ("+",        "higher",            "board",     "Move the player up the team's roster", "+ -"),
        ("-",        "lower",             "board",     "Move the player down the team's roster"),
        ("t",        "teams.transfer",    "team"),
        ("J",        "places.adjust",     "penalty"),
        ("M",        "club.enrol",        "enrol"),
        ("w",        "addresses",         "addresses", "Write the addresses that the club has for them to a file"),
        ("enter",    "card",              "card",      "Show the player's card"),
    ),
    "Matches": _keys(
        ("1",        "left_won",          "left won",  "The player on the left won"),
        ("0",        "right_won",         "right won", "The player on the right won"),
        ("5 ½",      "drawn",             "draw",      "A draw"),
        ("g",        "gammon",            "gammon",    "Won by gammon; then 1 or 0"),
        ("b",        "backgammon",        "backgammon", "Won by backgammon; then 1 or 0"),
        ("f",        "forfeit",           "forfeit",   "Won by forfeit; then 1, 0, or 5 if neither came"),
        ("x",        "no_show",           "withdraw",  "Withdraw whoever just forfeited"),
        ("enter",    "editor",            "edit",      "Type the result: a score, or all the games"),
        ("d",        "clear",             "clear",     "Clear the result"),
        ("J",        "adjourn",           "adjourn",   "Adjourn the game as a draw for now; in a season, postpone it"),
        (".",        "end_early",         "end early", "End the match with the games played"),
        ("t",        "rounds.through",    "goes on",   "Name who goes on from a level match; then 1 or 0"),
        ("u",        "line_up",           "line-up",   "Rest a player of this board, or type both teams' line-ups"),
        ("space",    "rounds.start",      "start"),
        ("9",        "rounds.chess960",   "Chess960"),
        ("v",        "missing",           "missing",   "Show only the missing results, or all"),
        ("e",        "repair",            "repair",    "Repair the pairing: opponents, colours, bye, table"),
        ("w",        "rounds.loose",      "latecomers"),
        ("left",     "earlier",           "round",     "The round before", "← →"),
        ("right",    "later",             "round",     "The round after"),
    ),
    "Standings and crosstable": _keys(
        ("enter",    "card",              "explain",   "Explain the place in full, with the player's card"),
        ("f",        "list",              "list",      "The next list: each stage and each flight has its own"),
        ("b", "teams", "teams", "The best on each board; or, for individuals, their clubs as teams"),
        ("left",     "earlier",           "round",     "As of the round before", "← →"),
        ("right",    "later",             "round",     "As of the round after"),
    ),
    "Bracket": _keys(
        ("left",     "earlier",           "round",     "Towards the first round", "← →"),
        ("right",    "later",             "round",     "Towards the final"),
        ("f",        "flight",            "flight",    "The next flight"),
        ("enter",    "match",             "result",    "Go to this match, to enter its result"),
    ),
    "Cash-up": _keys(
        ("y",        "money.pay",         "pays",      "Take all that they owe in cash"),
        ("Y",        "other_payment",     "payment",   "A part payment, another method, or a refund"),
        ("space",    "money.pay_out",     "paid out"),
        ("t",        "totals",            "totals",    "Totals by section and by method"),
        ("v",        "missing",           "unsettled", "Show only those who are not settled, or all"),
    ),
    "Inbox": _keys(
        ("enter",    "accept",            "accept",    "Accept the request"),
        ("a",        "accept_agreed",     "accept all agreed", "Accept every result that both sides report alike"),
        ("d",        "refuse",            "refuse",    "Refuse the request; its phone says so"),
        ("I",        "leave",             "back",      "Back to the event"),
    ),
    "Club": _keys(
        ("p",        "members",           "members",   "Members tab"),
        ("r",        "ratings",           "ratings",   "Ratings tab"),
        ("m",        "matches",           "matches",   "Matches tab"),
        ("s",        "series",            "series",    "Series tab"),
        ("l",        "log",               "log",       "Log tab"),
        ("g",        "game",              "game",      "Switch between the backgammon and the chess list"),
        ("o",        "club.setup",        "settings"),
        ("c",        "calculator",        "calculator", "Work out a match by the formula"),
        ("w",        "addresses",         "addresses", "Write the addresses of the people in this list to a file"),
        ("T",        "lookup",            "table",     "Show the look-up table"),
    ),
    "Members": _keys(
        ("a",        "club.add",          "add"),
        ("e",        "club.edit",         "edit"),
        ("M",        "club.merge",        "merge"),
        ("S",        "club.split",        "split"),
        ("X",        "club.erase",        "erase"),
        ("y",        "club.pay",          "pays"),
        ("v",        "missing",           "unpaid",    "Show only those who have not paid their dues, or all"),
        ("i",        "club.import_members", "import"),
        ("b",        "club.pardon",       "pardon"),
        ("enter",    "card",              "card",      "Show the player's card"),
    ),
    "Ratings": _keys(
        ("enter",    "card",              "card",      "Show the player's card"),
        ("d",        "dates",             "dates",     "The list as of a date, with changes since another"),
    ),
    "Club matches": _keys(
        ("a",        "club.private",      "private match"),
        ("enter",    "worked",            "working",   "Show the calculation step by step"),
        ("e",        "club.edit_match",   "edit"),
        ("d",        "club.delete_match", "delete"),
        ("i",        "club.import",       "import log"),
    ),
    "Series": _keys(
        ("a",        "club.add_series",   "new series"),
        ("v",        "events",            "events",    "Choose its events"),
        ("e",        "club.edit_series",  "points"),
        ("n",        "final",             "make final", "Create the final from the qualifiers"),
        ("d",        "club.delete_series", "delete"),
        ("left",     "earlier",           "series",    "The series before", "← →"),
        ("right",    "later",             "series",    "The series after"),
    ),
    "Hall display": _keys(
        ("right space", "later",             "page",      "The next page"),
        ("left",     "earlier",           "page",      "The page before"),
    ),
}
# fmt: on

MOVES = "↑ ↓ or k j move; PgUp, PgDn, Home and End jump."


def manual() -> str:
    """The page docs/keys.md."""
    lines = ["# Keys", "", f"{MOVES} `?` lists the keys that apply just now, and `:` finds any of them by name."]
    for scope, keys in KEYS.items():
        lines += ["", f"## {scope}", "", "| Key | Action |", "|---|---|"]
        lines += [f"| `{key.shown}` | {key.help} |" for key in keys]
    return "\n".join([*lines, "", "Made by `python -m tui.keys > docs/keys.md`."])


if __name__ == "__main__":
    print(manual())
