"""Chess960 start positions: the players' own placement procedure, and the standard numbers."""

from itertools import combinations

from domain.basics.refusal import Refusal

FILES = "abcdefgh"
EMPTY = "." * 8
PIECES = {"Q": "queen", "B": "bishop", "N": "knight", "R": "rook", "K": "king"}

#: Who chooses, and which piece. The other player mirrors each choice.
STEPS = (("White", "Q"), ("Black", "B"), ("White", "B"), ("Black", "N"), ("White", "N"))

_KNIGHTS = list(combinations(range(5), 2))


def next_step(rank: str) -> tuple[str, str] | None:
    return STEPS[8 - rank.count(".")] if "." in rank else None


def legal_files(rank: str) -> list[int]:
    free = [file for file, piece in enumerate(rank) if piece == "."]
    if rank.count("B") == 1:
        return [file for file in free if (file - rank.index("B")) % 2]
    return free


def place(rank: str, file: int) -> str:
    """The back rank after the next placement. The second knight leaves one way to finish."""
    step = next_step(rank)
    if step is None:
        raise Refusal("All the pieces are placed.")
    if file not in legal_files(rank):
        why = "is taken" if rank[file] != "." else "has the first bishop's colour"
        raise Refusal(f"The square on the {FILES[file]}-file {why}.")
    rank = rank[:file] + step[1] + rank[file + 1 :]
    if rank.count(".") == 3:
        for piece in "RKR":
            rank = rank.replace(".", piece, 1)
    return rank


def number(rank: str) -> int:
    dark, light = sorted((file for file, piece in enumerate(rank) if piece == "B"), key=lambda file: file % 2)
    rest = rank.replace("B", "")
    five = rest.replace("Q", "")
    knights = _KNIGHTS.index((five.index("N"), five.rindex("N")))
    return light // 2 + 4 * (dark // 2) + 16 * rest.index("Q") + 96 * knights


def position(number: int) -> str:
    pieces = list("RKR")
    for at in _KNIGHTS[number // 96]:
        pieces.insert(at, "N")
    pieces.insert(number // 16 % 6, "Q")
    for file in sorted((number % 4 * 2 + 1, number // 4 % 4 * 2)):
        pieces.insert(file, "B")
    return "".join(pieces)


def fen(number: int) -> str:
    rank = position(number)
    return f"{rank.lower()}/pppppppp/8/8/8/8/PPPPPPPP/{rank} w KQkq - 0 1"


def read_position(text: str) -> int:
    """The number of a position typed as its number, a back rank such as RNBQKBNR, or five files such as dcfbg."""
    if text.isascii() and text.isdigit() and len(text) < 4 and int(text) < 960:
        return int(text)
    if len(text) == len(STEPS) and set(text) <= set(FILES):
        rank = EMPTY
        for file in text:
            rank = place(rank, FILES.index(file))
        return number(rank)
    for candidate in range(960):
        if position(candidate) == text.upper():
            return candidate
    raise Refusal("A position is a number from 0 to 959, a rank such as RNBQKBNR, or five files such as dcfbg.")
