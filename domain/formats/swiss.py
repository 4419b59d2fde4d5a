"""What happens around the pairing of any Swiss round."""

from collections.abc import Callable

from domain.change import Change
from domain.event import Event
from domain.facts import MatchChanged, Paired, SetupChanged, after
from domain.formats.format import Seats, available, most_rounds, require_two, seat, terms
from domain.progress import require_results, unfinished
from domain.refusal import Refusal
from domain.scorecard import scorecard
from domain.text import count, listing


def next_round(event: Event, pair: Callable[[Event, int, list[int]], list[Seats]]) -> Change:
    require_results(event)
    round, planned = event.paired + 1, event.setup.rounds
    if round > planned:
        raise Refusal(f"The last round, {planned}, is played; close the event or add a round.")
    players = available(event, round)
    require_two(players)
    change = Change()
    most = most_rounds(sum(player.active for player in event.players.values()))
    if round == 1 and planned > most:
        question = f"{len(players)} players are too few for {planned} rounds. Play a round robin of {most}?"
        change = Change(f"The event now has {count(most, 'round')}.", [SetupChanged({"rounds": most})], [question])
        event = after(event, change.facts)
    numbers, notes = [player.number for player in players], []
    byes: list[Seats] = []
    for player in players:
        if player.booked.get(round) == "bye" and len(numbers) % 2:
            numbers.remove(player.number)
            byes.append((player.number, None))
        elif player.booked.get(round) == "bye":
            notes.append(f"{event.name(player.number)} offered to take the bye, but the field is even.")
    away = [p.number for p in event.players.values() if p.active and p.booked.get(round, "bye") != "bye"]
    notes += [f"Not playing: {listing(map(event.name, away))}."] if away else []
    pairs = pair(event, round, numbers) + byes
    for first, second in pairs:
        card = scorecard(event, first)
        if second in card.met:
            notes.append(f"{event.name(first)} and {event.name(second)} meet again; no pairing avoids a rematch.")
        if second is None and card.byes:
            notes.append(f"{event.name(first)} has had a bye before.")
    bye = "".join(f"; {event.name(first)} has the bye" for first, second in pairs if second is None)
    text = f"Paired round {round}: {count(len(numbers) // 2, 'board')}{bye}."
    return Change(text, [Paired(seat(event, round, pairs, event.next_id))], notes=notes) + change


def update_terms(event: Event) -> Change:
    """Matches that have not begun follow the set-up and the players' wishes."""
    facts = []
    for match in unfinished(event):
        wanted = terms(event, *match.players)
        if not match.begun and any(getattr(match, key) != value for key, value in wanted.items()):
            facts.append(MatchChanged(match.id, wanted))
    return Change(facts=facts)
