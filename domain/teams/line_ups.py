"""Who plays on which board for a team."""

from collections.abc import Sequence
from itertools import chain, pairwise

from msgspec import Struct

from domain.basics.change import Change, asking, noting
from domain.basics.refusal import Refusal
from domain.basics.text import count, listing, matches, pick
from domain.formats import schedule_of
from domain.hall.calls import matches_now, stage_matches
from domain.model import team_results
from domain.model.boards import boards_of, line_up, line_up_key
from domain.model.event import Section, Stage
from domain.model.facts.base import Fact, after
from domain.model.facts.matches import result_set
from domain.model.facts.people import entrant_changed
from domain.model.match import Match
from domain.model.people import LineUp
from domain.model.progress import require_open
from domain.places.qualifying import consequences
from domain.teams.club_mates import is_higher, lender, sister_teams

EMPTY = "-"


class Occasion(Struct, frozen=True):
    """What a line-up is for: a team's match, or a round that is still to be paired."""

    stage: Stage
    team: int
    key: str
    match: Match | None = None

    @property
    def players(self) -> LineUp:
        return line_up(self.stage, self.team, self.key)

    @property
    def told(self) -> str:
        opponent = self.match and self.match.opponent(self.team)
        if opponent:
            return f"{self.stage.name(self.team)} against {self.stage.name(opponent)}"
        return f"{self.stage.name(self.team)} in round {self.match.round if self.match else self.key}"


def _in_match(section: Section, team: int, match: Match) -> Occasion:
    return Occasion(section.stages[match.stage].lead, team, line_up_key(match), match)


def occasion_of(section: Section, team: int, round: int | None = None, id: int | None = None) -> Occasion:
    """A team's occasion by round or by match id. By default its first match that is not over, or the next round."""
    if not section.has_teams:
        raise Refusal(f"This {section.noun} is for individuals.")
    if id is not None:
        match = matches_now(section).get(id)
        if match is None or team not in match.players:
            raise Refusal("This pairing has changed; look at it again.")
        return _in_match(section, team, match)
    stage = section.latest_stage(team)
    theirs = [match for match in stage_matches(stage).values() if team in match.players]
    wanted = [match for match in theirs if (match.round == round if round else not match.done)]
    if wanted and wanted[0].is_bye:
        raise Refusal(f"{stage.name(team)} has the bye in round {round}.")
    if wanted:
        return _in_match(section, team, min(wanted, key=lambda match: match.round))
    round = round or stage.paired + 1
    if round not in schedule_of(stage).bookable_rounds(stage) or round <= stage.paired:
        raise Refusal(f"{stage.name(team)} has no match in round {round}.")
    return Occasion(stage, team, str(round))


def _squad(section: Section, team: int) -> list[int]:
    """The team's roster, and after it the guests whom its line-ups in any stage have from other rosters."""
    entries = (stage.entrants[team] for stage in section.leads if team in stage.entrants)
    line_ups = (players for entry in entries for players in entry.line_ups.values())
    return list(dict.fromkeys([*section.event.people[team].made_of, *filter(None, chain(*line_ups))]))


def read(section: Section, team: int, words: Sequence[str]) -> list[int | None]:
    """A typed line-up. Each word is a place in the roster, a part of a name, or a dash for an empty board."""
    roster = _squad(section, team)
    by_place = {place: section.event.people[player].name for place, player in enumerate(roster, 1)}

    def player(word: str) -> int:
        try:
            return roster[pick(word, by_place, f"player of {section.name(team)}") - 1]
        except Refusal:
            others = (person for person in section.event.people.values() if person.name.casefold() == word.casefold())
            if outsider := next(others, None):
                return outsider.number
            mates = {n: section.name(n) for other in sister_teams(section.event, team) for n in other.made_of}
            if word.isdecimal() or not any(matches(word, name) for name in mates.values()):
                raise
            return pick(word, mates, "player of the club")

    return [None if word == EMPTY else player(word) for word in words]


def shown(occasion: Occasion) -> str:
    roster = _squad(occasion.stage.section, occasion.team)
    return " ".join(str(roster.index(player) + 1) if player in roster else EMPTY for player in occasion.players)


def _check(occasion: Occasion, players: Sequence[int | None]) -> None:
    stage, team = occasion.stage, occasion.stage.person(occasion.team)
    if len(players) > len(occasion.players):
        raise Refusal(f"A match has {count(len(occasion.players), 'board')}, and this line-up has {len(players)}.")
    if not any(players):
        raise Refusal("A line-up needs a player; a team that does not come forfeits the match.")
    for player in filter(None, players):
        if players.count(player) > 1:
            raise Refusal(f"{stage.name(player)} cannot play on two boards.")
        opponent = occasion.match and occasion.match.opponent(team.number)
        if opponent and player in line_up(stage, opponent, occasion.key):
            raise Refusal(f"{stage.name(player)} plays for {stage.name(opponent)} in this very match.")
        if player not in (*team.made_of, *occasion.players) and not lender(stage.event, team.number, player):
            other = stage.section.team_of(player)
            raise Refusal(f"{stage.name(player)} plays for {other.name if other else 'no team'}, not for {team.name}.")


def _out_of_order(occasion: Occasion, players: LineUp) -> Change:
    roster, name = occasion.stage.person(occasion.team).made_of, occasion.stage.name
    fielded = [player for player in players if player and player in roster]
    for above, below in pairwise(fielded):
        if roster.index(above) > roster.index(below):
            return asking("board order", f"{name(above)} is below {name(below)} in the roster. Keep this order?")
    return Change()


def _borrowed(occasion: Occasion, players: LineUp) -> Change:
    """A note for each player who plays up from a lower team of the club, and a question for each who plays down."""
    event, change = occasion.stage.event, Change()
    team = event.people[occasion.team]
    for player in (player for player in players if player and player not in (*team.made_of, *occasion.players)):
        lending = lender(event, team.number, player)
        if lending and is_higher(event, team, lending):
            change += noting(f"{event.name(player)} plays up from {lending.name}.")
        elif lending:
            question = f"{event.name(player)} is of {lending.name}, a higher team. Let them play down for {team.name}?"
            change += asking("plays down", question, player, weighty=True)
    return change


def set_line_up(
    section: Section, team: int, players: Sequence[int | None], round: int | None = None, id: int | None = None
) -> Change:
    """Gives a team its line-up. Boards that are not given are empty, and a result stays with its board."""
    require_open(section)
    occasion = occasion_of(section, team, round, id)
    _check(occasion, players)
    stage, match, size = occasion.stage, occasion.match, len(occasion.players)
    chosen = (*players, *[None] * size)[:size]
    names = ", ".join(stage.name(player) or "nobody" for player in chosen)
    if chosen == occasion.players and occasion.key in stage.entrants[occasion.team].line_ups:
        return Change(f"{occasion.told}: {names}, as already entered.")
    line_ups = stage.entrants[occasion.team].line_ups | {occasion.key: chosen}
    change = Change(f"{occasion.told}: {names}.", [entrant_changed(stage, occasion.team, line_ups=line_ups)])
    change += _out_of_order(occasion, chosen) + _borrowed(occasion, chosen)
    return change + _with_its_results(stage, match, change.facts) if match and boards_of(stage, match) else change


def _with_its_results(stage: Stage, match: Match, facts: list[Fact]) -> Change:
    trial, schedule, change = after(stage, facts), schedule_of(stage), Change()
    before = boards_of(stage, match)
    played = [
        (at, old, new)
        for at, (old, new) in enumerate(zip(before, boards_of(trial, match), strict=True), 1)
        if old.was_played
    ]
    if emptied := [at for at, _, new in played if len(new.players) < 2]:
        raise Refusal(f"Board {emptied[0]} has been played; clear its result before you leave it empty.")
    if moved := [str(at) for at, old, new in played if old.players != new.players]:
        question = f"The result on board {listing(moved)} goes to other players. Change the line-up?"
        change += asking("played boards", question)
    result = team_results.refitted(trial, match, before, schedule.needs_winner)
    if result == match.result:
        return change
    score = team_results.score(match.with_result(result))
    change += Change(facts=[result_set(match, result)], notes=[f"The score is {score}."])
    change += schedule.after_result(stage, [*facts, *change.facts])
    return change + consequences(stage.section, [*facts, *change.facts])


def rest(section: Section, player: int, round: int | None = None, id: int | None = None) -> Change:
    """Leaves a player out of a line-up. The others move up, and the next reserve comes in."""
    team = section.team_of(player)
    if team is None:
        raise Refusal(f"{section.event.person(player).name} plays for no team here.")
    occasion = occasion_of(section, team.number, round, id)
    playing = [fielded for fielded in occasion.players if fielded]
    if player not in playing:
        raise Refusal(f"{section.name(player)} is not in the line-up of {occasion.told}.")
    roster = team.made_of
    last = max((roster.index(fielded) for fielded in playing if fielded in roster), default=-1)
    playing.remove(player)
    return set_line_up(section, team.number, [*playing, *roster[last + 1 : last + 2]], round, id)
