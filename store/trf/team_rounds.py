"""The matches and line-ups of a team TRF, which has only the players' games and a few records of exceptions."""

from collections import Counter

from msgspec import Struct

from domain.basics.refusal import Refusal
from domain.model.people import LineUp
from domain.model.results import ADJOURNED, Result, forfeit, of_boards
from store.trf.records import Records, result_of

#: Team -> its players, in board order.
Rosters = dict[int, tuple[int, ...]]


class Meeting(Struct, frozen=True):
    """Two teams in one round, the one with White on the first board first."""

    teams: tuple[int, int]
    result: Result | None
    line_ups: tuple[LineUp, LineUp]
    #: The first team's colour on each board.
    colours: str


def numbers(words: list[str]) -> list[int]:
    return [int(word) for word in words if word.isdecimal() and len(word) < 9]


class Round:
    def __init__(self, records: Records, rosters: Rosters, colours: str, round: int) -> None:
        self.records, self.rosters, self.colours, self.round = records, rosters, colours, round
        stated = [own for own in map(numbers, records.words("300")) if len(own) > 3 and own[0] == round]
        #: Team -> its opponent and its line-up, where that is not in the roster's order.
        self.stated = {own[1]: (own[2], own[3:]) for own in stated if {own[1], own[2]} <= rosters.keys()}
        self.team_of = {player: team for team, roster in rosters.items() for player in roster}
        # A guest plays for the team whose line-up names them.
        self.team_of |= {
            player: team for team, (_, own) in self.stated.items() for player in own if player in records.players
        }
        self.forfeits = {
            (own[1], own[2]): words[0]
            for words in records.words("330")
            if len(own := numbers(words)) == 3 and own[0] == round and set(own[1:]) <= rosters.keys()
        }

    def meetings(self) -> list[Meeting]:
        pairs = {frozenset(two): two for two in self.forfeits}
        for player, record in self.records.players.items():
            if opponent := record.cell(self.round).opponent:
                other = self.records.players.get(opponent)
                if other is None or other.cell(self.round).opponent != player:
                    raise self._refusal(player, f"names opponent {opponent}, who does not name {player} back")
                if player not in self.team_of or self.team_of[player] == self.team_of.get(opponent):
                    raise self._refusal(player, "is not a game between two teams")
                if opponent in self.team_of:
                    two = self.team_of[player], self.team_of[opponent]
                    pairs.setdefault(frozenset(two), two)
        # Two teams whose line-ups have no board in common meet without a game.
        met = {team for two in pairs for team in two}
        for team, (rival, _) in self.stated.items():
            if team != rival and met.isdisjoint((team, rival)):
                pairs.setdefault(frozenset((team, rival)), (team, rival))
        busy = Counter(team for two in pairs for team in two)
        if twice := [team for team, times in busy.items() if times > 1]:
            raise Refusal(f"Team {twice[0]} meets more than one team in round {self.round}, which Rondel cannot hold.")
        return [self._meeting(*two) for two in pairs.values()]

    def _refusal(self, player: int, why: str) -> Refusal:
        return Refusal(f"Line {self.records.players[player].line}: round {self.round} {why}.")

    def _code(self, player: int | None) -> str:
        return self.records.players[player].cell(self.round).result if player else "-"

    def _opponent(self, player: int | None) -> int | None:
        return (self.records.players[player].cell(self.round).opponent or None) if player else None

    def _fielded(self, team: int) -> list[int]:
        named = dict.fromkeys([*self.rosters[team], *self.stated.get(team, (0, []))[1]])
        own = (player for player in named if self.team_of.get(player) == team)
        return [player for player in own if self._opponent(player) or self._code(player) == "+"]

    def _seats(self, home: int, away: int) -> list[tuple[int | None, int | None]]:
        """By board. Without a stated line-up, those who played sit in the order of the fuller team's roster."""
        fielded = {team: self._fielded(team) for team in (home, away)}
        seats: list[dict[int, int | None]] = [{} for _ in self.colours]
        for team in sorted(fielded, key=lambda team: (team not in self.stated, -len(fielded[team]))):
            other, stated = home + away - team, self.stated.get(team, (0, []))[1]
            for player in [one for one in fielded[team] if not any(seat.get(team) == one for seat in seats)]:
                free = [at for at, seat in enumerate(seats) if not seat]
                if not free:
                    raise self._refusal(player, f"is a game too many for {len(seats)} boards")
                at = stated.index(player) if player in stated and stated.index(player) in free else free[0]
                seats[at] = {team: player, other: self._opponent(player)}
        return [(seat.get(home), seat.get(away)) for seat in seats]

    def _board(self, one: int | None, other: int | None) -> Result | None:
        if not (one and other):
            return forfeit(self._code(one) == "+", self._code(other) == "+")
        codes = self._code(one) + self._code(other)
        if (result := result_of(codes)) is None and not set(codes) <= set(" *?X"):
            raise self._refusal(one, f"has a result that does not fit line {self.records.players[other].line}")
        return ADJOURNED if set(codes) <= set("?X") else result

    def _meeting(self, home: int, away: int) -> Meeting:
        seats = self._seats(home, away)
        colours = [self.records.players[one].cell(self.round).colour if one else "" for one, _ in seats]
        agree = [own == wanted.lower() for own, wanted in zip(colours, self.colours, strict=True) if own in ("w", "b")]
        boards = [self._board(*seat) for seat in seats]
        is_begun = any(board for board, seat in zip(boards, seats, strict=True) if all(seat))
        result = of_boards(boards) if is_begun or all(boards) else None
        signs = self.forfeits.get((home, away))
        if len(set(boards)) == 1 and boards[0] and boards[0].kind == "forfeit":
            result = boards[0]
        if signs and result == forfeit(False, False):
            result = forfeit(signs[:1] == "+", signs[1:2] == "+")
        own, theirs = zip(*seats, strict=True)
        if signs is None and agree and not agree[0]:
            return Meeting((away, home), result and result.mirrored, (theirs, own), self._colours(theirs))
        return Meeting((home, away), result, (own, theirs), self._colours(own))

    def _colours(self, line_up: LineUp) -> str:
        """As they were played. A board whose cell has no colour has its usual one."""
        played = (self.records.players[one].cell(self.round).colour.upper() if one else "" for one in line_up)
        return "".join(own if own in ("W", "B") else usual for own, usual in zip(played, self.colours, strict=True))
