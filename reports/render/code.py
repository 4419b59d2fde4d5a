"""A QR code in characters."""

from collections.abc import Sequence


def in_blocks(code: Sequence[str], margin: int = 2, scale: int = 1) -> list[str]:
    """The code's lines, two rows to each. They are for a dark background: the blocks are the light parts."""
    blank = "0" * (len(code) + 2 * margin)
    framed = [blank] * margin + ["0" * margin + row + "0" * margin for row in code] + [blank] * margin
    rows = ["".join(dot * scale for dot in row) for row in framed for _ in range(scale)]
    pairs = zip(rows[::2], [*rows[1::2], blank * scale], strict=False)
    return ["".join("█▀▄ "[int(up + down, 2)] for up, down in zip(*pair, strict=True)) for pair in pairs]
