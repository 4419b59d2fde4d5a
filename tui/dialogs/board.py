"""The Chess960 set-up: the players' own placement procedure on a drawn board."""

from collections.abc import Callable

from domain.rounds import chess960
from tui.flow import Answer, Dialog
from tui.lines import Line, paragraphs


class Board(Dialog):
    """A board on which the players place the pieces. The answer is the position's number."""

    width = 74

    def __init__(self, title: str, players: dict[str, str], number: int | None, by_lot: Callable[[int], int]) -> None:
        self.title, self.players, self.by_lot = title, players, by_lot
        self.ranks = [chess960.EMPTY, *([] if number is None else [chess960.position(number)])]
        self.at = self.draws = 0

    def press(self, key: str) -> Answer | None:
        rank = self.ranks[-1]
        legal = chess960.legal_files(rank)
        if key == "enter" and not legal:
            return Answer(chess960.number(rank))
        if key in ("left", "right") and legal:
            self.at += 1 if key == "right" else -1
        elif key == "l":
            self.ranks[1:], self.draws = [chess960.position(self.by_lot(self.draws))], self.draws + 1
        elif key in ("backspace", "z"):
            self.ranks, self.at = self.ranks[:-1] or self.ranks, 0
        elif key in ("enter", " ", *chess960.FILES) and legal:
            file = chess960.FILES.index(key) if key in tuple(chess960.FILES) else legal[self.at % len(legal)]
            self.ranks, self.at = [*self.ranks, chess960.place(rank, file)], 0
        return None

    def draw(self, room: int, height: int) -> list[Line]:
        rank = self.ranks[-1]
        legal, step = chess960.legal_files(rank), chess960.next_step(rank)
        side, placing = step or ("", "")
        cursor = legal[self.at % len(legal)] if legal else -1
        rows = {8: rank.lower(), 7: "p" * 8, 2: "P" * 8, 1: rank}
        steps = [
            f"{who} places {'the' if piece == 'Q' else 'a'} {chess960.PIECES[piece]}" for who, piece in chess960.STEPS
        ]
        steps.append("Rooks and king fill the rest")
        done = len(steps) if step is None else 8 - rank.count(".")
        lines: list[Line] = []
        for number in range(8, 0, -1):
            line: Line = [(f" {number} ", "faint")]
            is_choosing = step is not None and number == (1 if side == "White" else 8)
            for file, piece in enumerate(rows.get(number, "." * 8)):
                text = f" {piece.strip('.') or ' '} "
                if is_choosing and file in legal:
                    text = f"[{placing}]" if file == cursor else " · "
                line.append((text, "cursor" if (file + number) % 2 == 0 else "key"))
            at = 7 - number
            if step and at == done:
                line.append((f"    ▸ {steps[at]}", "bold"))
            elif 0 <= at < len(steps):
                line.append((f"    {'✓' if at < done else ' '} {steps[at]}", "faint"))
            lines.append(line)
        letters = [(f" {letter} ", "key" if file in legal else "faint") for file, letter in enumerate(chess960.FILES)]
        if step:
            chooses = f"{self.players[side]} ({side}) chooses a square for the {chess960.PIECES[placing]}."
            said = [chooses, "The other player mirrors it."]
        else:
            said = [f"Position {chess960.number(rank)}: {rank}", chess960.fen(chess960.number(rank))]
        return [*lines, [("   ", ""), *letters], [], *paragraphs(said, room)]

    def hints(self) -> list[tuple[str, str]]:
        first = ("a-h", "place") if "." in self.ranks[-1] else ("enter", "record it")
        return [first, ("l", "draw by lot"), ("backspace", "take back"), ("esc", "cancel")]
