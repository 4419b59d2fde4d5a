"""A chess event in FIDE's Tournament Report File notation, which is also how the pairing engine is asked."""

from collections.abc import Mapping, Sequence

from anyascii import anyascii

from domain.event import Event, Player
from domain.scorecard import POINT, Encounter, scorecard
from domain.text import fold

TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
BYE_CODES = {"bye": "U", "half": "H", "full": "F"}
NAME_WIDTH = 33


def starting_order(event: Event) -> list[int]:
    """By rating, title and name. Once given, the order stays, and a latecomer is slotted into it."""

    def rank(player: Player) -> tuple[float, int, str]:
        title = TITLES.index(player.title) if player.title in TITLES else len(TITLES)
        return -(player.rating or 0), title, fold(player.name)

    order, seeded = list(event.seeding), set(event.seeding)
    late = sorted((p for p in event.players.values() if p.joined and p.number not in seeded), key=rank)
    if not order:
        return [player.number for player in late]
    for player in late:
        lower = (at for at, number in enumerate(order) if rank(event.players[number]) > rank(player))
        order.insert(next(lower, len(order)), player.number)
    return order


def plain_name(name: str) -> str:
    return anyascii(name)[:NAME_WIDTH].strip() or "?"


def _cell(event: Event, met: Encounter, start: Mapping[int, int]) -> str:
    if not met.opponent:
        rests = met.kind == "bye" and event.setup.system == "round-robin"
        return f"0000 - {'Z' if rests else BYE_CODES.get(met.kind, 'Z')}"
    result = event.matches[met.match].result or ""
    codes = {"open": "   ", "forfeit": "--+"}.get(met.kind, "LDW" if result.endswith("u") else "0=1")
    return f"{start[met.opponent]:4} {'w' if met.first else 'b'} {codes[met.outcome]}"


def player_lines(event: Event, order: Sequence[int], through: int, ranks: Mapping[int, int]) -> list[str]:
    start = {number: at for at, number in enumerate(order, 1)}
    lines = []
    for number in order:
        player, card = event.players[number], scorecard(event, number, through)
        sex, title, federation = (anyascii(text) for text in (player.sex, player.title, player.federation))
        rating = round(player.rating) if player.rating else ""
        cells = [
            _cell(event, met, start) if met.round <= event.paired or met.round in player.booked else " " * 8
            for met in card.encounters
        ]
        lines.append(
            f"001 {start[number]:4} {sex:1.1}{title:>3.3} {plain_name(player.name):{NAME_WIDTH}} {rating:>4} "
            f"{federation:3.3} {player.fide_id:>11.11} {player.born.replace('-', '/'):10.10} "
            f"{card.points / POINT:4.1f} {ranks.get(number, start[number]):4}  {'  '.join(cells)}"
        )
    return lines


def rule_lines(event: Event, order: Sequence[int]) -> list[str]:
    """The records that steer pairing: rounds, first colour, scoring, acceleration and forbidden pairs."""
    setup, start = event.setup, {number: at for at, number in enumerate(order, 1)}
    lines = [f"142 {setup.rounds}", f"XXR {setup.rounds}"]
    if setup.first_colour != "lot":
        lines += [f"152 {setup.first_colour[0].upper()}", f"XXC {setup.first_colour}1"]
    scoring = {"W": setup.win, "D": setup.draw, "L": setup.loss, "P": setup.bye}
    lines.append("162  " + "    ".join(f"{code}{points:4.1f}" for code, points in scoring.items()))
    if setup.baku:
        # The upper half of the first round's field, made even, gets a virtual win and then half of one (C.04.7).
        expected = (n for n, player in event.players.items() if player.active and player.booked.get(1, "bye") == "bye")
        in_round_1 = set(event.seating.get(1) or expected)
        opening = [number for number in order if number in in_round_1]
        last = start[opening[: 2 * -(-len(opening) // 4)][-1]] if opening else 0
        accelerated = -(-setup.rounds // 2)
        full = -(-accelerated // 2)
        for points, first, until in ((setup.win, 1, full), (setup.win / 2, full + 1, accelerated)):
            if first <= until and last:
                lines.append(f"250 {'':4} {points:4.1f} {first:3} {until:3} {1:4} {last:4}")
    barred = sorted(sorted(start[number] for number in two) for two in event.forbidden() if two <= start.keys())
    return lines + [f"260 {1:3} {setup.rounds:3} {a:4} {b:4}" for a, b in barred]
