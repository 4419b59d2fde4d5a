"""Articles 3 and 4 by exact matching: of a bracket's best candidates, the one that the rules generate first.

The rules list candidates by the set of MDPs, then by the MDPs' opponents, then by the remainder's exchange, and last
by its transposition (3.6, 3.7). Here the best candidates are narrowed down in the same order.
"""

from collections.abc import Sequence

from domain.formats.dutch.pairer.choices import Chooser, require_few
from domain.formats.dutch.pairer.criteria import Bracket, Candidate, Cost, may_meet
from domain.formats.dutch.pairer.outlook import Outlook, WholeField
from domain.formats.dutch.pairer.players import Pair, Player
from domain.formats.dutch.pairer.unproven import Incomplete


def _best_candidates(bracket: Bracket, outlook: Outlook) -> Chooser:
    players = [*bracket.players, *outlook.in_view]
    require_few(len(players))
    costs: dict[Pair, Cost] = dict(outlook.costs_in_view)
    for player in bracket.players:
        for resident in bracket.residents:
            if player.place < resident.place and may_meet(player, resident):
                costs[player, resident] = bracket.pair_cost(player, resident)
        downfloat = bracket.downfloat_cost(player)
        for other, cost in outlook.ways_on(player).items():
            costs[player, other] = downfloat + cost
    choices = Chooser(players, costs)
    if not choices.is_possible:
        raise Incomplete("no legal pairing was found")
    return choices


def first_transposition(choices: Chooser, s1: Sequence[Player]) -> list[Pair]:
    """4.2: each player of S1 in turn has the highest opponent that is possible."""
    choices.in_turn(s1, lambda _, opponent: opponent.place)
    return [(player, choices.matching[player]) for player in s1]


def _first_exchange(choices: Chooser, remainder: Sequence[Player]) -> list[Player]:
    """4.3: S1 as it is after the first exchange that holds a best candidate, which mostly is no exchange.

    Of all the exchanges that give some set of pairs, the first has the higher-ranked player of each pair in S1.
    """
    bsn = {player: at for at, player in enumerate(remainder, 1)}

    def is_in_s1(player: Player, opponent: Player) -> bool:
        return opponent in bsn and player.place < opponent.place

    def s1_now() -> list[Player]:
        return [player for player in remainder if is_in_s1(player, choices.matching[player])]

    pairs = len(s1_now())
    original_s1, original_s2 = remainder[:pairs], remainder[pairs:]
    # The fewest players change sides.
    choices.make_least(original_s2, is_in_s1)
    if s1_now() != original_s1:
        # The least difference between the sums of those who change sides, which is the least sum of the new S1.
        choices.make_least(remainder, lambda player, opponent: bsn[player] if is_in_s1(player, opponent) else 0)
        # The highest BSN leaves S1, and the lowest leaves S2.
        choices.in_turn(original_s1[::-1], is_in_s1)
        choices.in_turn(original_s2, lambda player, opponent: not is_in_s1(player, opponent))
    s1 = s1_now()
    # From here on, S1 meets S2 only.
    choices.in_turn(s1, lambda player, opponent: not is_in_s1(player, opponent))
    return s1


def by_matching(bracket: Bracket, outlook: Outlook) -> Candidate:
    choices, residents = _best_candidates(bracket, outlook), set(bracket.residents)
    in_bracket = set(bracket.players)

    def floats_down(player: Player, opponent: Player) -> bool:
        return opponent is player or opponent not in in_bracket

    def downfloaters() -> list[Player]:
        return [player for player in bracket.players if floats_down(player, choices.matching[player])]

    if isinstance(outlook, WholeField) and outlook.has_bye and len(downfloaters()) > 1:
        outlook.counts_unplayed_games = False
        choices = _best_candidates(bracket, outlook)
    # 4.4.2: the first set of MDPs. The others are in the Limbo.
    choices.in_turn(bracket.mdps, floats_down)
    mdp_pairing = first_transposition(choices, [mdp for mdp in bracket.mdps if choices.matching[mdp] in residents])
    taken = {opponent for _, opponent in mdp_pairing}
    remainder = [resident for resident in bracket.residents if resident not in taken]
    pairs = first_transposition(choices, _first_exchange(choices, remainder))
    return Candidate(mdp_pairing + pairs, downfloaters())
