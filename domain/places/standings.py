"""Standings that remember why each tie fell as it did."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import capital, listing
from domain.criteria import annulment
from domain.criteria.criterion import Scoreboard
from domain.formats import criterion_of, format_of
from domain.model.bracket import drawn_flights
from domain.model.event import Section, Stage
from domain.model.progress import unfinished
from domain.model.scorecard import Scorecard, scorecards
from domain.model.setup import MAIN

_BY_REACH = ("reach",)

#: An order for some who are level, in groups that still share a place, and the reason for it.
Ruling = tuple[list[list[int]], str]


class Standing(Struct):
    card: Scorecard
    rank: int = 1
    values: dict[str, float | None] = {}
    #: For each criterion, the players who were still level when it was applied.
    groups: dict[str, list[int]] = {}
    #: The players who share the place, this one included.
    level: list[int] = []
    #: The stage or flight that gave the place, and the place within their group there.
    stage: str = MAIN
    group_rank: int = 1
    #: A play-off, or the organiser's reason, where that has settled a tie.
    ruling: str = ""

    @property
    def number(self) -> int:
        return self.card.number


class Standings(Struct, frozen=True):
    field: Scoreboard
    codes: tuple[str, ...]
    rows: list[Standing]
    #: For a section with several stages: each stage's own standings, the latest first.
    parts: list["Standings"] = []
    #: Whether these are the standings of one flight alone, whatever its players did in the others.
    is_of_a_flight: bool = False

    def part_of(self, row: Standing) -> "Standings":
        return next((part for part in self.parts if part.field.stage.key == row.stage), self)

    def by_group(self) -> dict[str, list[Standing]]:
        """The rows by group. Without groups, all are under the empty name."""
        groups: dict[str, list[Standing]] = {}
        for row in self.rows:
            groups.setdefault(row.card.entrant.group, []).append(row)
        return dict(sorted(groups.items()))

    def deciding(self, row: Standing, other: Standing) -> str | None:
        return next((code for code in self.codes if row.values[code] != other.values[code]), None)

    def working(self, row: Standing, code: str) -> str:
        rule, value = criterion_of(code), row.values[code]
        shown = f" = {rule.written(self.field.stage, value, 2)}" if rule.heading and value is not None else ""
        terms = rule.explain(self.field, row.number, row.groups[code])
        return f"{capital(rule.name)}{'' if rule.is_place else shown}: {terms}."

    def _verdict(self, row: Standing, other: Standing, is_ahead: bool) -> str:
        """Why a player stands just ahead of or behind another. Empty if they are level."""
        stage, code = self.field.stage, self.deciding(row, other)
        name = stage.name(other.number)
        if ruling := _ruling_between(row, other, format_of(stage).ranking):
            position = tr("ahead of {name}", name=name) if is_ahead else tr("behind {name}", name=name)
            return f"{position} ({ruling})"
        if code is None:
            return ""
        rule, value, theirs = criterion_of(code), row.values[code], other.values[code]
        if is_ahead:
            position = tr("ahead of {name} on {tiebreak}", name=name, tiebreak=rule.name)
        else:
            position = tr("behind {name} on {tiebreak}", name=name, tiebreak=rule.name)
        if not rule.heading or rule.is_place or value is None or theirs is None:
            return position
        values = tr("{own} to {theirs}", own=rule.written(stage, value, 2), theirs=rule.written(stage, theirs, 2))
        return f"{position} ({values})"

    def explain(self, number: int) -> list[str]:
        """What puts a player between their neighbours, then the working, with the deciding criteria first."""
        row, name = next(row for row in self.rows if row.number == number), self.field.stage.name
        if self.parts:
            verdict, *workings = self.part_of(row).explain(number)
            return [f"{stage_title(self.part_of(row).field.stage)}: {verdict}", *workings]
        rows = self.by_group()[row.card.entrant.group]
        index = next(at for at, other in enumerate(rows) if other is row)
        verdicts, deciders = list[str](), list[str]()
        for at in (index - 1, index + 1):
            other = rows[at] if 0 <= at < len(rows) else row
            verdicts += filter(None, [self._verdict(row, other, is_ahead=at > index)])
            if not _ruling_between(row, other, format_of(self.field.stage).ranking):
                deciders += filter(None, [self.deciding(row, other)])
        if level := [name(other) for other in row.level if other != number]:
            verdicts.append(tr("shares the place with {names}", names=listing(level, most=2)))
        adjustments = row.card.entrant.adjustments
        verdicts += [
            tr("has {adjustment}", adjustment=adjustment.told)
            for adjustment in adjustments
            if adjustment.round <= self.field.through
        ]
        tiebreaks = self.field.stage.setup.tiebreaks
        tied = bool(tiebreaks) and len(row.groups[tiebreaks[0]]) > 1
        columns = (code for code in self.codes if criterion_of(code).heading)
        shown = [code for code in columns if tied or not criterion_of(code).is_place]
        codes = dict.fromkeys([*(code for code in deciders if code != "points"), *shown])
        workings = [self.working(row, code) for code in codes]
        return [capital("; ".join(verdicts) or tr("alone in the event")) + ".", *workings]


def stage_title(stage: Stage) -> str:
    from domain.formats.presets import kind_of

    untitled = kind_of(stage.section.setup.preset) if stage.key == MAIN else capital(stage.noun)
    return stage.title or untitled


def are_level(rows: Sequence[Standing], ranking: Sequence[str]) -> bool:
    """Whether the rows are in one group and level before any tie-break."""
    return len({(row.card.entrant.group, *(row.values[code] for code in ranking)) for row in rows}) == 1


def _ruling_between(row: Standing, other: Standing, ranking: Sequence[str]) -> str:
    apart = other.number not in row.level and are_level((row, other), ranking)
    return (row.ruling or other.ruling) if apart else ""


def standings(section: Section, through: int | None = None, final: bool = False) -> Standings:
    """A section's whole order as it stands, or its latest stage's after round `through`.

    A closed section shows its frozen places.
    """
    (*earlier, latest), closing = section.ranked, section.closing
    frozen = None
    if closing and through in (None, closing.through):
        frozen, through, final = dict(closing.places), min(closing.through, latest.paired), True
    whole = stage_standings(latest, through, final)
    if earlier and (final or through is None):
        whole = _later_stages_first([whole, *(stage_standings(stage, None, True) for stage in reversed(earlier))])
    return whole if frozen is None else _as_frozen(whole, frozen)


def _as_frozen(today: Standings, places: dict[int, int]) -> Standings:
    """The standings with a closed section's places, which hold even if a rule has changed since."""
    rows = sorted((row for row in today.rows if row.number in places), key=lambda row: places[row.number])
    for place, sharing in groupby(rows, lambda row: places[row.number]):
        level = list(sharing)
        for row in level:
            if row.rank != place:
                row.group_rank += place - row.rank
                row.rank, row.ruling = place, tr("as placed at the close")
            if not row.card.entrant.group:
                row.level = [other.number for other in level]
    return replace(today, rows=rows)


def _later_stages_first(parts: list[Standings]) -> Standings:
    rows: dict[int, Standing] = {}
    for part in parts:
        went_no_further = [row for row in part.rows if row.number not in rows]
        for _, same in groupby(went_no_further, attrgetter("rank")):
            level, rank = list(same), len(rows) + 1
            numbers = [row.number for row in level]
            rows |= {row.number: replace(row, rank=rank, level=numbers) for row in level}
    return Standings(parts[0].field, parts[0].codes, list(rows.values()), parts)


def stage_standings(stage: Stage, through: int | None = None, final: bool = False) -> Standings:
    """One stage's standings. With groups, all the winners come first, then the runners-up, and so on."""
    format = format_of(stage)
    if through is not None and not 0 <= through <= stage.paired:
        raise Refusal(f"Round {through} has not been paired.")
    last = stage.paired if through is None else through
    all_played = last == stage.setup.rounds == stage.paired and not unfinished(stage)
    cards, codes = scorecards(stage, through), tuple(dict.fromkeys(format.ranking + stage.setup.tiebreaks))
    if leavers := format.annulled(stage):
        cards, codes = annulment.without(cards, leavers), (annulment.CODE, *codes)
    field = Scoreboard(stage, last, final or all_played, format.schedule.predetermined, cards)
    return _ranked(field, codes, _rulings(stage) if last == stage.paired else [])


def result_lists(section: Section) -> list[Standings]:
    """The standings of each stage and each flight, in the order of play."""
    lists = []
    for stage in section.begun:
        flights = drawn_flights(stage)
        # Where a player's place comes from several flights together, no flight is the stage's own list.
        if not flights or format_of(stage).ranking != _BY_REACH:
            lists.append(stage_standings(stage))
        lists += map(flight_standings, flights)
    return lists


def flight_standings(flight: Stage) -> Standings:
    """The standings of one flight's players, by how far they came there."""
    cards = {}
    for number, card in scorecards(flight.lead).items():
        if in_flight := [met for met in card.encounters if met.match and met.match.stage == flight.key]:
            cards[number] = Scorecard(card.entrant, in_flight, sum(met.points for met in in_flight))
    field = Scoreboard(flight, flight.paired, False, True, cards)
    return replace(_ranked(field, _BY_REACH, []), is_of_a_flight=True)


def _ranked(field: Scoreboard, codes: tuple[str, ...], rulings: list[Ruling]) -> Standings:
    rows = {number: Standing(field.cards[number], stage=field.stage.key) for number in sorted(field.cards)}
    ranked: list[Standing] = []
    for group in Standings(field, codes, list(rows.values())).by_group().values():
        levels = _places(field, rows, codes, [row.number for row in group])
        for ruling in rulings:
            levels = _overruled(field.stage, rows, levels, *ruling)
        place = 1
        for level in levels:
            for number in level:
                rows[number].group_rank, rows[number].level = place, level
            ranked += [rows[number] for number in level]
            place += len(level)
    ranked.sort(key=attrgetter("group_rank"))
    for at, row in enumerate(ranked):
        is_level = at > 0 and ranked[at - 1].group_rank == row.group_rank
        row.rank = ranked[at - 1].rank if is_level else at + 1
    return Standings(field, codes, ranked)


def _rulings(stage: Stage) -> list[Ruling]:
    rulings: list[Ruling] = []
    for play_off in stage.play_offs:
        if play_off.matches and not unfinished(play_off):
            places = groupby(stage_standings(play_off).rows, attrgetter("rank"))
            rulings.append(([[row.number for row in level] for _, level in places], tr("play-off")))
    return rulings + [([[number] for number in ordering.order], ordering.reason) for ordering in stage.setup.by_hand]


def _overruled(
    stage: Stage, rows: dict[int, Standing], levels: list[list[int]], order: list[list[int]], reason: str
) -> list[list[int]]:
    """Puts a ruling's players in its order, from the best of their places. It lapses if they are no longer level."""
    ruled = {number for level in order for number in level}
    are_here = ruled <= {number for level in levels for number in level}
    if not are_here or not are_level([rows[number] for number in ruled], format_of(stage).ranking):
        return levels
    for number in ruled:
        rows[number].ruling = reason
    best = next(at for at, level in enumerate(levels) if ruled.intersection(level))
    others = ([number for number in level if number not in ruled] for level in levels[best:])
    return [*levels[:best], *order, *filter(None, others)]


def _places(field: Scoreboard, rows: dict[int, Standing], codes: tuple[str, ...], group: list[int]) -> list[list[int]]:
    groups = [group]
    for at, code in enumerate(codes, 1):
        groups = [level for group in groups for level in _split(field, rows, code, codes[at:], group)]
    return groups


def _split(
    field: Scoreboard, rows: dict[int, Standing], code: str, later: tuple[str, ...], group: list[int]
) -> list[list[int]]:
    rule = criterion_of(code)
    values = rule.measure(field, group)
    if rule.overrule and len(group) > 1 and len(set(values.values())) == 1:
        values = rule.overrule(field, _places(field, rows, later, group))
    for number in group:
        rows[number].values[code], rows[number].groups[code] = values[number], group
    if len(group) == 1:
        return [group]
    sign = 1 if rule.is_place or rule.lower_wins else -1
    order = sorted(group, key=lambda number: (values[number] is None, sign * (values[number] or 0)))
    return [list(level) for _, level in groupby(order, values.get)]
