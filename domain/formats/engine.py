"""The one way to gacrux, FIDE's pairing engine, for players and for teams."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from domain.basics.refusal import Refusal
from domain.schedules.seating import Seats


def pairs_from(
    pairer: Callable[..., Any],
    trf: str,
    round: int,
    order: Sequence[int],
    present: Collection[int],
    amend: Callable[[dict[str, Any]], None] = lambda _: None,
    reader_class: type | None = None,
) -> list[Seats] | None:
    """A round in board order, or None if it has no legal pairing. `amend` adds what a TRF cannot say."""
    from gacrux.gacruxexeptions import GacruxError, GacruxInputError, GacruxNoLegalPairing
    from gacrux.trf2json import trf2json

    try:
        reader = (reader_class or trf2json)()
        reader.parse_file(trf, 0)
        tournament = reader.get_tournament(1)
        for competitor in tournament["competitors"]:
            competitor["present"] = order[competitor["cid"] - 1] in present
        amend(tournament)
        brackets = pairer(tournament, round, {"experimental": [], "verbose": 0}).compute_pairing(False, 0)
    except GacruxNoLegalPairing:
        return None
    except GacruxInputError as error:
        raise Refusal(f"The pairing engine rejects this event: {error}.") from None
    except GacruxError as error:
        why = " ".join(str(error).split())[:80]
        raise Refusal(
            f"The pairing engine has a fault of its own in round {round} ({why}); pair or check that round by hand."
        ) from None
    boards = sorted(
        (pair["board"], pair["w"], pair["b"]) for bracket in brackets if bracket for pair in bracket["pairs"]
    )
    pairs = [(order[white - 1], order[black - 1] if black else None) for _, white, black in boards]
    return pairs if len(pairs) == (len(present) + 1) // 2 else None
