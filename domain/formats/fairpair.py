"""FairPair and FairFlex: every round is paired before the first move, by rating alone."""

from domain.change import Change
from domain.event import Event, Match
from domain.facts import Paired, after
from domain.formats.colours import balanced
from domain.formats.format import Format, blame_forbidden, lot, most_rounds, require_two, seat
from domain.formats.replan import replan
from domain.formats.schedule import schedule
from domain.ranking.performance import strength
from domain.refusal import Refusal
from domain.text import count


def propose(event: Event) -> Change:
    setup = event.setup
    if event.paired >= setup.rounds:
        raise Refusal("All the rounds are paired already.")
    players = sorted((p for p in event.players.values() if p.active), key=lambda p: (-strength(setup, p), p.number))
    require_two(players)
    most = most_rounds(len(players))
    if setup.rounds > most:
        raise Refusal(
            f"{len(players)} players can play at most {count(most, 'round')} without a rematch, not {setup.rounds}."
        )
    order = [player.number for player in players]
    at = {number: index for index, number in enumerate(order)}
    # Rounds that are added later must avoid the pairs and byes of those before.
    avoided = event.forbidden() | {frozenset(match.players) for match in event.matches.values()}
    barred = {
        (min(at[n] for n in two), max(at[n] for n in two) if len(two) == 2 else len(order))
        for two in avoided
        if two <= at.keys()
    }
    ratings = [strength(setup, player) for player in players]
    rounds = schedule(ratings, setup.rounds - event.paired, barred, lot(event, "schedule"))
    if broken := [(order[a], order[b]) for pairs in rounds for a, b in pairs if (a, b) in barred and b < len(order)]:
        if named := [two for two in broken if frozenset(two) in event.forbidden()]:
            raise blame_forbidden(event, named, "The schedule")
        raise Refusal(f"No way was found to reach {setup.rounds} rounds without a rematch; try fewer.")
    matches: list[Match] = []
    for round, pairs in enumerate(rounds, event.paired + 1):
        seats = [(order[a], order[b] if b < len(order) else None) for a, b in pairs]
        matches += seat(event, round, seats, event.next_id + len(matches))
    gaps = [ratings[a] - ratings[b] for pairs in rounds for a, b in pairs if b < len(order)]
    text = (
        f"Paired {count(len(rounds), 'round')} for {len(order)} players; mean rating gap {sum(gaps) / len(gaps):.1f}."
    )
    facts = [Paired(balanced(matches))]
    # Booked absences are mended like withdrawals.
    return Change(text, [*facts, *replan(after(event, facts), [match.id for match in matches]).facts])


FAIRPAIR = Format(
    propose=propose,
    ranking=("half-played", "performance"),
    settings=("tempos", "round_length", "clocks", "games", "clock", "minutes", "chess960", "unrated"),
    player_fields=("booked", "avoid"),
    refit=replan,
    most_players=2000,
    quick_up_to=12,
)
