"""Groups: round robins side by side, filled snake-wise by seeding."""

from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.change import Change
from domain.basics.fields import optional, whole
from domain.basics.refusal import Refusal
from domain.basics.text import capital, count
from domain.formats.round_robin import ROUND_ROBIN, RoundRobinRules, for_leavers, in_place_of_the_bye, seats
from domain.formats.round_robin.rest import players
from domain.matching.berger import berger
from domain.model.event import Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import paired, seeded
from domain.model.facts.people import entrant_changed
from domain.model.facts.setup import stage_changed
from domain.model.kept_apart import forbidden_pairs
from domain.model.match import Match
from domain.schedules.in_advance import InAdvance
from domain.schedules.schedule import Offer, Unpairing
from domain.schedules.seating import Seats, Seeding, both, in_draw_order, require_two, seat
from domain.settings.setting import Group, of_stage, once_paired

_MOST = len(ascii_uppercase)
_USUAL_SIZE = 4
_FIXED = "In groups everyone meets everyone, so there is nothing to repair; enter a forfeit, or unpair."


class GroupsRules(RoundRobinRules, frozen=True, kw_only=True, tag="groups"):
    #: The number of groups. None gives groups of about four.
    groups: Annotated[int, Meta(ge=1, le=_MOST)] | None = None
    seeding: Seeding = "rating"


def _snake(order: list[int], groups: int) -> dict[str, list[int]]:
    """The players of each group, dealt out in the order A, B, C, C, B, A, A and so on."""
    names = ascii_uppercase[:groups]
    letters = names + names[::-1]
    return {name: [number for at, number in enumerate(order) if letters[at % len(letters)] == name] for name in names}


def _plan(stage: Stage) -> Change:
    if stage.matches:
        raise Refusal("All the rounds are paired already.")
    rules = stage.rules(GroupsRules)
    order = in_draw_order(stage, players(stage), rules.seeding, "draw")
    require_two(order)
    wanted = rules.groups or min(_MOST, max(1, (len(order) + 1) // _USUAL_SIZE))
    if wanted > len(order) // 2:
        raise Refusal(f"{len(order)} players cannot make {wanted} groups of two or more.")
    groups, rounds = _snake(order, wanted), dict[int, list[Seats]]()
    for field in groups.values():
        for round, pairs in enumerate(berger(len(field) + len(field) % 2, rules.cycles), 1):
            rounds.setdefault(round, []).extend(seats(field, pairs))
    if len(rounds) > limits.ROUNDS:
        raise Refusal(f"These groups would take {len(rounds)} rounds, and the limit is {limits.ROUNDS}.")
    matches: list[Match] = []
    for round, seated in rounds.items():
        matches += seat(stage, round, seated, stage.event.next_id + len(matches))
    facts: list[Fact] = [
        entrant_changed(stage, number, group=name) for name, field in groups.items() for number in field
    ]
    facts += [stage_changed(stage, {"rounds": len(rounds)}), seeded(stage, order), paired(stage, matches)]
    together = (two for two in forbidden_pairs(stage) if any(two <= set(field) for field in groups.values()))
    notes = [f"{both(stage, sorted(two))} are in one group, and must meet." for two in together]
    what = f"{count(wanted, 'group')} of {len(order)} players in all, over {count(len(rounds), 'round')}."
    return Change(f"Paired {what}", facts, notes=notes, proposal=capital(what))


def _mend(stage: Stage) -> Change:
    """A leaver forfeits the games that remain. A latecomer takes the place of the bye in an odd group."""
    change = Change(facts=for_leavers(stage))
    for number in [number for number in players(stage) if not stage.entrants[number].group]:
        trial = after(stage, change.facts)
        byes = [match for match in trial.matches.values() if match.is_bye]
        if not byes:
            raise Refusal("No group has a free place; unpair them to enter another player.")
        letters = [entrant.group for entrant in trial.entrants.values()]
        group = min(sorted(trial.entrants[bye.players[0]].group for bye in byes), key=letters.count)
        group_byes = [bye for bye in byes if trial.entrants[bye.players[0]].group == group]
        facts = [entrant_changed(trial, number, group=group)]
        joined = [*facts, *in_place_of_the_bye(trial, number, group_byes, letters.count(group))]
        change += Change(facts=joined, notes=[f"{stage.name(number)} joins group {group}."])
        change += Change(facts=for_leavers(after(trial, joined)))
    return change


class _Groups(InAdvance):
    refusals = {**InAdvance.refusals, Offer.REPAIR: _FIXED, Offer.PAIR_LATECOMERS: _FIXED}

    def is_played_out(self, stage: Stage) -> bool:
        return bool(stage.matches)

    def check_hand_pairing(self, stage: Stage, round: int) -> None:
        raise Refusal(_FIXED)

    def unpairing(self, stage: Stage) -> Unpairing:
        facts: list[Fact] = [entrant_changed(stage, number, group="") for number in stage.entrants]
        return replace(super().unpairing(stage), what="the groups", facts=facts)


_HOW_MANY = of_stage(
    "rules.groups", "Groups", optional(whole(1, _MOST)), "Empty: of about four", locked=once_paired, group=Group.USUAL
)

GROUPS = replace(
    ROUND_ROBIN,
    rules=GroupsRules,
    schedule=_Groups(_plan, _mend),
    settings=(_HOW_MANY, *ROUND_ROBIN.settings),
    trf=None,
    most_players=512,
)
