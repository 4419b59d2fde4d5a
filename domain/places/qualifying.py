"""Who goes on to a later stage, and what becomes of it when an earlier result is corrected."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.change import Change, asking, noting
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.formats import format_of, schedule_of
from domain.matching.apart import seeded_apart
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import MatchChanged, paired, seeded
from domain.model.facts.people import admitted, entrant_changed
from domain.model.facts.setup import stage_changed, stage_removed
from domain.model.progress import adjourned_anywhere, unfinished, unfinished_anywhere
from domain.model.record import stored
from domain.model.setup import Ordering
from domain.places.standings import stage_standings
from domain.schedules.seating import lot

BY_LOT = "by lot"
#: The reason where a correction makes a tie, and those who had gone on keep their places.
WENT_ON = "the next stage was paired before they came level"


class Cut(Struct, frozen=True):
    """Who goes on from a stage, or from one of its groups."""

    certain: list[int]
    #: The players who share a place across the cut, and how many of them there is room for.
    tied: list[int]
    room: int
    group: str

    def told(self, stage: Stage) -> str:
        where = f" in group {self.group}" if self.group else ""
        return f"{listing(map(stage.name, self.tied), most=8)} are level{where}, with {count(self.room, 'place')} left."


def cuts(stage: Stage) -> list[Cut]:
    """The cut of each of a stage's groups. Players who have left or are out make way for the next."""
    take, out, by_group = stage.take or 0, schedule_of(stage).out(stage), []
    for group, everyone in stage_standings(stage, final=True).by_group().items():
        rows = [row for row in everyone if row.card.entrant.active and row.number not in out]
        tied = [row.number for row in rows if len(rows) > take and row.group_rank == rows[take].group_rank]
        certain = [row.number for row in rows[:take] if row.number not in tied]
        room = take - len(certain)
        by_group.append(Cut(certain, tied if room else [], room, group))
    return by_group


def is_over(stage: Stage) -> bool:
    """Whether nothing is left to pair. A play-off ends even a season with no set number of rounds."""
    return bool(stage.matches) and (schedule_of(stage).is_played_out(stage) or bool(stage.play_offs))


def next_stage(section: Section) -> Stage | None:
    """The stage that the next pairing begins, if it begins one."""
    return section.coming if section.coming and is_over(section.ranked[-1]) else None


def open_tie(section: Section) -> Cut | None:
    """A tie across the cut, if nothing else keeps the next stage from being paired."""
    if section.closing or not next_stage(section) or unfinished_anywhere(section):
        return None
    return next((cut for cut in cuts(section.ranked[-1]) if cut.tied), None)


def require_results(section: Section) -> None:
    for stage in section.begun:
        schedule_of(stage).require_results(stage)
    require_played_on(section)


def _lots(stage: Stage, group_cuts: list[Cut], keep: Collection[int] = ()) -> tuple[list[list[int]], list[Fact]]:
    """Who goes on from each group once lots have settled the ties, in favour of those in `keep`."""
    groups, drawn = [], []
    for cut in group_cuts:
        order = lot(stage, f"cut {cut.group}").sample(cut.tied, len(cut.tied))
        order.sort(key=lambda number: number not in keep)
        groups.append(cut.certain + order[: cut.room])
        is_settled = sum(number in keep for number in order) == cut.room
        if order:
            drawn.append(Ordering(tuple(order), WENT_ON if is_settled else BY_LOT))
    return groups, [stage_changed(stage, stored({"by_hand": (*stage.setup.by_hand, *drawn)}))] if drawn else []


def admit(section: Section, stage: Stage) -> Change:
    """Sends the best of the stage before on to this one."""
    require_results(section)
    before = section.ranked[-1]
    group_cuts = cuts(before)
    groups, lots = _lots(before, group_cuts)
    order = seeded_apart(groups)
    if len(order) < 2:
        raise Refusal(f"The {stage.noun} needs two players, but {len(order)} would go on; let more, or close.")
    if len(order) > (most := format_of(stage).most_players):
        raise Refusal(f"The {stage.noun} takes at most {most} players, but {len(order)} would go on.")
    change = Change(facts=[*lots, admitted(stage, order)])
    for cut in group_cuts:
        if cut.tied:
            question = f"{cut.told(before)} Draw lots, in place of a play-off or an order by hand?"
            change += asking("tie at the cut", question, tuple(cut.tied))
    return change


def forget_entries(stage: Stage) -> list[Fact]:
    """The facts that empty a later stage once it is unpaired. A play-off is removed altogether."""
    if stage.is_play_off:
        return [stage_removed(stage)]
    before = next(other for other in stage.section.leads if other.successor is stage)
    kept = [ordering for ordering in before.setup.by_hand if ordering.reason not in (BY_LOT, WENT_ON)]
    return [admitted(stage, ()), stage_changed(before, stored({"by_hand": kept}))]


def _taken_back(stages: list[Stage]) -> list[Fact]:
    facts: list[Fact] = []
    for stage in reversed(stages):
        every = [match for flight in stage.flights for match in flight.matches.values()]
        facts += [paired(stage, removed=every), seeded(stage, ()), *forget_entries(stage)]
    return facts


def _in_their_places(stage: Stage, taker: dict[int, int]) -> Change:
    """Gives each newcomer the matches of a player who no longer belongs, and clears what that player had played."""
    facts: list[Fact] = [admitted(stage, [*stage.admitted, *taker.values()])]
    for gone, new in taker.items():
        facts.append(entrant_changed(stage, new, group=stage.entrants[gone].group))
        facts.append(entrant_changed(stage, gone, joined=None, flights={}))
    for match in stage.matches.values():
        if match.seats and taker.keys() & set(match.seats):
            seats = [taker.get(seat, seat) if isinstance(seat, int) else seat for seat in match.seats]
            facts.append(MatchChanged(match.id, stored({"seats": seats})))
        elif not match.seats and taker.keys() & set(match.players):
            first, *second = (taker.get(number, number) for number in match.players)
            blank = match if match.is_bye else replace(match.with_result(None), started=False, walkover=False)
            facts.append(paired(stage, [replace(blank, first=first, second=next(iter(second), None))], [match]))
    facts.append(seeded(stage, [taker.get(number, number) for number in stage.seeding]))
    facts += schedule_of(stage).after_result(stage, facts).facts
    order = [taker.get(number, number) for number in stage.admitted]
    return Change(facts=[*facts, admitted(stage, order)])


def _results(section: Section) -> set[int]:
    return {id for stage in section.stages.values() for id, match in stage.matches.items() if match.was_played}


def _footing(stage: Stage) -> object:
    """What a stage's standings rest on, to tell whether a correction has touched it."""
    return stage.setup, stage.matches, [play_off.matches for play_off in stage.play_offs]


def consequences(section: Section, facts: list[Fact]) -> Change:
    """What a correction does to the stages that were paired from the old result."""
    if len(section.ranked) == 1:
        return Change()
    trial = after(section, facts)
    for stage, later in zip(trial.ranked, trial.ranked[1:], strict=False):
        # While a result is cleared, who goes on is not known.
        is_open = any(map(unfinished, (stage, *stage.play_offs)))
        if is_open or _footing(stage) == _footing(section.stages[stage.key]):
            continue
        groups, lots = _lots(stage, cuts(stage), keep=later.admitted)
        belong = [number for group in groups for number in group]
        if set(belong) != later.admitted.keys():
            return _replanned(after(later, lots), belong, lots)
        if lots:
            return Change(facts=lots, notes=[f"There is now a tie at the cut, and the {later.noun} stands."])
        if seeded_apart(groups) != list(later.admitted):
            return noting(f"The {later.noun} was seeded by the old order; unpair it to draw by the new one.")
    return Change()


def _replanned(stage: Stage, belong: list[int], lots: list[Fact]) -> Change:
    """Puts the players who now `belong` into a later stage, or else unpairs it. It asks first."""
    section = stage.section
    gone = [number for number in stage.admitted if number not in belong]
    new = [number for number in belong if number not in stage.admitted]
    beyond = section.begun[section.begun.index(stage) + 1 :]
    facts = _taken_back(beyond)
    try:
        facts += _in_their_places(after(stage, facts), dict(zip(gone, new, strict=True))).facts
        trial = after(section, facts)
    except (Refusal, ValueError):
        # The numbers differ, or someone has a part in the stage that cannot be handed over.
        beyond = [stage, *beyond]
        facts = _taken_back(beyond)
        trial = after(section, facts)
    parts = [f"{listing(map(section.name, new), most=8) or 'Nobody new'} would go on to the {stage.noun}"]
    parts.append(f", and {listing(map(section.name, gone), most=8)} would not." if gone else ".")
    if beyond:
        parts.append(f" That unpairs the {listing(later.noun for later in beyond)}.")
    if dropped := len(_results(section) - _results(trial)):
        parts.append(f" It drops {count(dropped, 'result')}.")
    return Change(facts=[*lots, *facts]) + asking("others go on", "".join(parts) + " Go ahead?", (*gone, *new, dropped))


def require_played_on(section: Section) -> None:
    """Refuses while a game is put off: it decides no place, even where it counts as a draw for pairing."""
    for match in adjourned_anywhere(section):
        within = f"{section.title}: " if section.event.is_divided else ""
        put_off = schedule_of(section.stages[match.stage].lead).put_off.participle
        raise Refusal(f"{within}Round {match.round}, table {match.board} is {put_off}; enter its result first.")
