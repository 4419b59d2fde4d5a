"""The FIDE Swiss (Dutch system). Pairing is gacrux's; this is the only file that knows that engine."""

from msgspec.structs import replace

from domain import trf
from domain.change import Change
from domain.event import Event
from domain.facts import Seeded, SetupChanged, after
from domain.formats.format import Format, NoPairing, Seats, blame_forbidden, lot
from domain.formats.swiss import next_round, update_terms
from domain.refusal import Refusal


def _ask_engine(event: Event, round: int, numbers: list[int]) -> list[Seats] | None:
    from gacrux.gacruxexeptions import GacruxInputError, GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch
    from gacrux.trf2json import trf2json

    order, present = event.seeding, set(numbers)
    lines = ["012 Event", *trf.rule_lines(event, order), *trf.player_lines(event, order, round - 1, {})]
    try:
        reader = trf2json()
        reader.parse_file("\n".join(lines), 0)
        tournament = reader.get_tournament(1)
        for competitor in tournament["competitors"]:
            competitor["present"] = order[competitor["cid"] - 1] in present
        brackets = pairing_dutch(tournament, round, {"experimental": [], "verbose": 0}).compute_pairing(False, 0)
    except GacruxNoLegalPairing:
        return None
    except GacruxInputError as error:
        raise Refusal(f"The pairing engine rejects this event: {error}.") from None
    found = sorted(
        (pair["board"], pair["w"], pair["b"]) for bracket in brackets if bracket for pair in bracket["pairs"]
    )
    pairs = [(order[white - 1], order[black - 1] if black else None) for _, white, black in found]
    return pairs if len(pairs) == (len(numbers) + 1) // 2 else None


def pair(event: Event, round: int, numbers: list[int]) -> list[Seats]:
    if pairs := _ask_engine(event, round, numbers):
        return pairs
    if forbidden := event.forbidden():
        free = event.copy()
        free.players = {number: replace(player, avoid=()) for number, player in event.players.items()}
        if needed := [two for two in _ask_engine(free, round, numbers) or () if frozenset(two) in forbidden]:
            raise blame_forbidden(event, ([a, b or 0] for a, b in needed), f"Round {round}")
    raise NoPairing(f"No legal pairing is left for round {round}; pair it by hand, or finish after round {round - 1}.")


def propose(event: Event) -> Change:
    order = tuple(trf.starting_order(event))
    facts: list[object] = [Seeded(order)] if order != event.seeding else []
    if event.setup.first_colour == "lot":
        facts.append(SetupChanged({"first_colour": lot(event, "colour").choice(("white", "black"))}))
    return Change(facts=facts) + next_round(after(event, facts), pair)


DUTCH = Format(
    propose=propose,
    ranking=("points",),
    settings=(
        *("clock", "minutes", "tiebreaks", "scoring", "bye", "first_colour", "baku", "unrated", "early_byes"),
        *("city", "federation", "arbiter"),
    ),
    player_fields=("booked", "avoid", "title", "sex", "federation", "fide_id"),
    swiss=True,
    refit=update_terms,
    trf=("Individual: Swiss-System", "FIDE_DUTCH_2026"),
    most_players=2000,
)
