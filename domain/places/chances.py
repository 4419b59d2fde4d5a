"""The answer to "can I still win?": each player's best and worst place.

Points alone give bounds that are never wrong. Endings are then ranked in full, tie-breaks included, for as long as a
fixed amount of work allows. Work is counted, not timed, so that every machine gives the same answer.
"""

from collections.abc import Mapping, Sequence
from itertools import product, takewhile
from math import prod

from msgspec import Struct

from domain.formats import format_of, schedule_of
from domain.model.event import Section, Stage
from domain.model.facts.base import after
from domain.model.facts.matches import result_set
from domain.model.memo import remembered
from domain.model.results import Result
from domain.model.scorecard import scorecards, units
from domain.places.endings import OpenGame, Pick, PointsInReach, open_games, round_range
from domain.places.standings import Standings, stage_standings, standings

#: A result for each open game, by the match's id.
Ending = Mapping[int, Result]

#: Ranking an ending in full takes about as long as this many looks at the points.
_RANKING = 8
_MOST_GAMES_TO_SEARCH = 30
#: More points than anyone can have.
_FAR = 10**12


class Places(Struct, frozen=True):
    best: int
    worst: int
    #: Whether both places can really come about. If not, they are outer limits.
    is_exact: bool


class _OutOfWork(Exception):
    pass


def why_no_chances(section: Section) -> str | None:
    if not section.has_begun:
        return "Nothing is paired yet."
    stage = section.ranked[-1]
    schedule = schedule_of(stage)
    has_groups = any(entrant.group for entrant in stage.entrants.values())
    if not schedule.has_common_rounds or schedule.needs_winner or has_groups:
        return "Chances are worked out for a Swiss, a round robin, FairFlex and Keizer, and this is none of them."
    if "points" not in format_of(stage).ranking and not (schedule.is_played_out(stage) or section.closing):
        return "These standings do not go by points alone, so chances come once the last round is paired."
    return None


def _tiers(now: Standings) -> dict[int, int]:
    """Each player's level by the criteria that come before points, from 0 up. Leavers may rank below all others."""
    before_points = list(takewhile(lambda code: code != "points", now.codes))
    merits = {row.number: tuple(row.values[code] or 0 for code in before_points) for row in now.rows}
    levels = sorted(set(merits.values()))
    return {number: levels.index(merit) for number, merit in merits.items()}


def _in_reach(stage: Stage, now: Standings, games: Sequence[OpenGame]) -> PointsInReach:
    playing = {number for game in games for number in game.match.players}
    leaver_still_plays = any(stage.entrants[number].left is not None for number in playing)
    may_be_annulled = leaver_still_plays and getattr(stage.setup.rules, "leavers", None) == "annul"
    # A closed section's places are known, and its rows may come from stages with other criteria.
    if stage.section.closing or "points" not in format_of(stage).ranking or may_be_annulled:
        return PointsInReach(dict.fromkeys(now.field.cards, (0, _FAR)), games)

    open_ids, usual_gains = {game.match.id for game in games}, round_range(stage)
    for_an_absence = units(stage.setup.scoring.absence or 0)
    to_pair = 0 if schedule_of(stage).is_played_out(stage) else stage.setup.rounds - stage.paired
    ranges, tiers, without_booked_byes = {}, _tiers(now), scorecards(stage, stage.paired)
    for row in now.rows:
        card = without_booked_byes[row.number] if stage.setup.scoring.early_byes and to_pair else row.card
        points = card.points - sum(met.points for met in card.encounters if met.match and met.match.id in open_ids)
        to_come = (change for change in card.entrant.adjustments if 0 < change.round - stage.paired <= to_pair)
        points += sum(units(change.points) for change in to_come) + _FAR * tiers[row.number]
        least, most = usual_gains if card.entrant.left is None else (for_an_absence, for_an_absence)
        ranges[row.number] = (points + to_pair * least, points + to_pair * most)
    return PointsInReach(ranges, games)


class Chances:
    """The chances in a section's latest stage."""

    def __init__(self, section: Section) -> None:
        self.stage = stage = section.ranked[-1]
        #: The standings if play ended now.
        self.now = standings(section) if section.closing else stage_standings(stage, None, True)
        self.games = [] if section.closing else open_games(stage)
        self.is_all_paired = bool(section.closing) or schedule_of(stage).is_played_out(stage)
        self.can_list_endings = self.is_all_paired and all(game.is_listed_whole for game in self.games)
        self._ranks: dict[object, dict[int, int]] = {}
        size = max(len(self.now.rows), 10)
        #: The looks at the points that are left. A small field gets about a second's worth, and a large one a tenth.
        self._work = 10_000 // size + 1_500_000 // size**2
        self.points = _in_reach(stage, self.now, self.games)
        #: Every way that play can end, if there are few enough to rank them all.
        self.endings: list[Ending] | None = None
        if self.can_list_endings and self._are_few():
            self.endings = self.each_ending([[outcome.result for outcome in game.outcomes] for game in self.games])
        self.places = self._of_every_ending(self.endings) if self.endings else self._by_search()

    def _are_few(self) -> bool:
        return not self.games or prod(len(game.outcomes) for game in self.games) * _RANKING <= self._work

    def each_ending(self, choices: Sequence[Sequence[Result]]) -> list[Ending]:
        """The endings in which each open game has one of its chosen results."""
        ids = [game.match.id for game in self.games]
        return [dict(zip(ids, chosen, strict=True)) for chosen in product(*choices)]

    def standings_after(self, ending: Ending) -> Standings:
        facts = [result_set(self.stage.matches[id], result) for id, result in ending.items()]
        return stage_standings(after(self.stage, facts), None, True) if facts else self.now

    def ranks_after(self, ending: Ending) -> dict[int, int]:
        if (key := frozenset(ending.items())) not in self._ranks:
            self._work -= _RANKING
            self._ranks[key] = {row.number: row.rank for row in self.standings_after(ending).rows}
        return self._ranks[key]

    def _of_every_ending(self, endings: Sequence[Ending]) -> dict[int, Places]:
        tables = [self.ranks_after(ending) for ending in endings]
        ranks = {row.number: [table[row.number] for table in tables] for row in self.now.rows}
        return {number: Places(min(places), max(places), True) for number, places in ranks.items()}

    def _by_search(self) -> dict[int, Places]:
        places = {}
        # The leaders come first, since their chances matter most.
        for row in self.now.rows:
            (best, is_best), (worst, is_worst) = self._extreme(row.number, min), self._extreme(row.number, max)
            places[row.number] = Places(best, worst, best == worst or (is_best and is_worst))
        return places

    def _extreme(self, number: int, pick: Pick) -> tuple[int, bool]:
        """The best or the worst place, and whether it is known to be possible."""
        bound = self.points.place(number, pick, loses_ties=pick is max)
        if self.points.is_tight and bound == self.points.place(number, pick, loses_ties=pick is min):
            return bound, True
        if not self.can_list_endings or len(self.games) > _MOST_GAMES_TO_SEARCH or self._work <= 0:
            return bound, False
        try:
            return self._search(number, pick, self.points, {}, None, self._work * 2 // 3), True
        except _OutOfWork:
            return bound, False

    def _search(
        self, number: int, pick: Pick, points: PointsInReach, ending: Ending, found: int | None, stop: int
    ) -> int:
        """The most extreme of `found` and the places that can follow a partial ending.

        It raises `_OutOfWork` once the work that is left has fallen to `stop`.
        """
        if self._work <= stop:
            raise _OutOfWork
        if not points.games:
            place = self.ranks_after(ending)[number]
            return pick((place, found or place))

        def distance(game: OpenGame) -> tuple[bool, int]:
            gaps = (abs(points.spans[player][1] - points.spans[number][1]) for player in game.match.players)
            return number not in game.match.players, min(gaps)

        game = min(points.games, key=distance)
        self._work -= len(game.outcomes)
        branches = [(points.given(game, outcome), outcome.result) for outcome in game.outcomes]
        bounded = [(rest.place(number, pick, loses_ties=pick is max), rest, result) for rest, result in branches]
        for bound, rest, result in sorted(bounded, key=lambda branch: branch[0], reverse=pick is max):
            if found is None or pick((bound, found)) != found:
                found = self._search(number, pick, rest, {**ending, game.match.id: result}, found, stop)
        assert found
        return found


@remembered
def chances(section: Section) -> Chances:
    return Chances(section)
