"""What an arbiter has laid down for single players: penalties (299), forbidden pairs (260) and acceleration (250)."""

import re
from collections import defaultdict
from collections.abc import Set
from math import ceil
from typing import Any

from domain.basics import limits
from domain.model.people import Adjustment, Bar
from store.trf.records import Records, full_names

#: A comment that carries the reason for a player's penalty or bonus in a round.
REASON = "### reason"


def _numbers(words: list[str]) -> list[int]:
    return [int(word) for word in words if re.fullmatch("[0-9]{1,9}", word)]


def _adjustments(records: Records, rounds: int, width: int, notes: list[str]) -> dict[int, list[Adjustment]]:
    by_player: dict[int, dict[int, float]] = defaultdict(dict)
    for line, text in records.others.get("299", ()):
        points = text[9:13].strip()
        column, *players = _numbers([text[15:18].strip() or "0", *text[18:].split()]) or [0]
        is_readable = re.fullmatch(r"[-+]?[0-9]{0,2}(\.[05])?", points) and re.search("[0-9]", points)
        if text[:1].strip() or not is_readable or not players or not set(players) <= records.players.keys():
            notes.append(
                f"Line {line}: Rondel takes 299 only as players' penalty or bonus in half points, and drops this."
            )
            continue
        round = min(rounds, ceil(column / width))
        if column > rounds * width:
            notes.append(f"Line {line}: these points are for the final standings, and count from round {rounds}.")
        for player in players:
            by_player[player][round] = by_player[player].get(round, 0) + float(points)
    adjusted_rounds = {round for by_round in by_player.values() for round in by_round}
    reasons = {round: full_names(records, f"{REASON} {round}") for round in adjusted_rounds}
    return {
        player: [
            Adjustment(round, max(-100, min(100, points)), reasons[round].get(player, "as the imported file has it"))
            for round, points in sorted(by_round.items())
            if points
        ]
        for player, by_round in by_player.items()
    }


def forbidden(records: Records, entrants: Set[int], rounds: int, width: int) -> list[tuple[int, Bar]]:
    """The forbidden pairs, each once, as a bar on the player with the lower number."""
    spells = [_numbers(words) for words in records.words("260")]
    spells += [[1, rounds * width, *_numbers(words)] for words in records.words("XXP")]
    bars: dict[tuple[int, Bar], None] = {}
    for first, last, *group in (spell for spell in spells if len(spell) > 3):
        first, last = (min(limits.ROUNDS, max(1, ceil(column / width))) for column in (first, last or first))
        players = sorted(entrants & set(group))
        bars |= {(player, Bar(other, first, last)): None for player in players for other in players if player < other}
    return list(bars)


def last_accelerated(records: Records) -> int | None:
    """The last player who gets any virtual points."""
    given = [
        _numbers(text[9:].split())[-1:] for _, text in records.others.get("250", ()) if re.search("[1-9]", text[:9])
    ]
    given += [_numbers(words[:1]) for words in records.words("XXA") if re.search("[1-9]", "".join(words[1:]))]
    return max((number for numbers in given for number in numbers), default=None)


def of_entrants(records: Records, rounds: int, width: int, notes: list[str]) -> dict[int, dict[str, Any]]:
    """By player: the details that these records give. A pair forbidden throughout is `avoid`, and else a bar."""
    details: dict[int, dict[str, Any]] = defaultdict(dict)
    for player, adjustments in _adjustments(records, rounds, width, notes).items():
        details[player]["adjustments"] = tuple(adjustments)
    for player, bar in forbidden(records, records.players.keys(), rounds, width):
        key, value = ("avoid", bar.other) if bar.first == 1 and bar.last >= rounds else ("bars", bar)
        details[player][key] = (*details[player].get(key, ()), value)
    if last := last_accelerated(records):
        details[min(last, max(records.players))]["ends_group_a"] = True
    return details
