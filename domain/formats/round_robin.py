"""Round robins, single or double, by FIDE's Berger tables (C.05, annex 1)."""

from domain import limits
from domain.change import Change
from domain.event import Event, Match
from domain.facts import Paired, PlayerChanged, Seeded, SetupChanged, after
from domain.formats.format import Format, Seats, in_draw_order, require_two, seat, terms, walkovers
from domain.formats.replan import end_abandoned
from domain.refusal import Refusal
from domain.text import count


def berger(size: int, cycles: int = 1) -> list[list[tuple[int, int]]]:
    """(White, Black) by round, for an even number of places counted from 0."""
    last, rounds = size - 1, []
    for round in range(last):
        pivot = round * size // 2 % last
        top = (last, pivot) if round % 2 else (pivot, last)
        rounds.append([top, *(((pivot + step) % last, (pivot - step) % last) for step in range(1, size // 2))])
    if cycles == 1:
        return rounds
    # FIDE advises swapping the first cycle's last two rounds, or someone gets one colour three times running.
    return [*rounds[:-2], *reversed(rounds[-2:]), *([(b, a) for a, b in pairs] for pairs in rounds)]


def _seats(order: list[int], pairs: list[tuple[int, int]]) -> list[Seats]:
    return [(order[a], order[b]) if max(a, b) < len(order) else (order[min(a, b)], None) for a, b in pairs]


def propose(event: Event) -> Change:
    entered = [player for _, player in sorted(event.players.items()) if player.active]
    players = [event.players[number] for number in event.seeding] if event.matches else entered
    require_two(players)
    table = berger(len(players) + len(players) % 2, event.setup.cycles)
    if len(table) > limits.ROUNDS:
        raise Refusal(f"This round robin would take {len(table)} rounds, and the limit is {limits.ROUNDS}.")
    if event.paired >= len(table) or (event.paired >= event.setup.rounds and event.matches):
        raise Refusal("All the rounds are paired already.")
    order = list(event.seeding) if event.matches else in_draw_order(event, players, "draw")
    rounds = [_seats(order, pairs) for pairs in table]
    # An imported event may hold only its first rounds. It can go on if they follow the table.
    met = {(match.round, match.first, match.second) for match in event.matches.values() if match.second}
    if not met <= {(round, *pair) for round, pairs in enumerate(rounds, 1) for pair in pairs}:
        raise Refusal("The rounds so far do not follow the Berger table, so pair the rest by hand.")
    matches: list[Match] = []
    for round, pairs in enumerate(rounds[event.paired :], event.paired + 1):
        matches += seat(event, round, pairs, event.next_id + len(matches))
    notes = [
        f"{' and '.join(event.name(number) for number in sorted(two))} must meet in a round robin."
        for two in event.forbidden()
    ]
    text = f"Paired a round robin of {count(len(table), 'round')} for {len(order)} players."
    facts = [SetupChanged({"rounds": len(table)}), Seeded(tuple(order)), Paired(matches)]
    return Change(text, list(facts), notes=notes) + refit(after(event, facts))


def refit(event: Event) -> Change:
    """A leaver forfeits the games that remain. A latecomer takes the place of the bye, if there is one."""
    if not event.matches or event.closing:
        return Change()
    facts = end_abandoned(event)
    facts += walkovers(event.matches.values(), lambda number: event.players[number].active)
    seated = {number for seats in event.seating.values() for number in seats}.union(event.seeding)
    late = [player.number for player in event.players.values() if player.active and player.number not in seated]
    byes = [match for match in event.matches.values() if match.is_bye]
    if len(late) > (bool(byes) and len(event.seeding) % 2):
        raise Refusal("This round robin has no free place; unpair it to enter another player.")
    for number in late:
        matches = []
        for bye in byes:
            has_white = berger(len(event.seeding) + 1, event.setup.cycles)[bye.round - 1][0][0] == len(event.seeding)
            white, black = (number, bye.players[0]) if has_white else (bye.players[0], number)
            matches.append(Match(bye.id, bye.round, bye.board, white, black, **terms(event, white, black)))
        facts += [PlayerChanged(number, {"joined": 1}), Paired(matches, {bye.id: bye.result for bye in byes})]
        facts.append(Seeded((*event.seeding, number)))
    return Change(facts=facts)


ROUND_ROBIN = Format(
    propose=propose,
    ranking=("points",),
    settings=(
        "cycles",
        "seeding",
        "clock",
        "minutes",
        "scoring",
        "tiebreaks",
        "unrated",
        "city",
        "federation",
        "arbiter",
    ),
    player_fields=("title", "sex", "federation", "fide_id"),
    refit=refit,
    trf=("Individual: Round Robin", "FIDE_ROUNDROBIN"),
    most_players=limits.ROUNDS,
    quick_up_to=limits.ROUNDS,
)
