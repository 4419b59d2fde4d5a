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
        stated = [record for record in map(numbers, records.words("300")) if len(record) > 3 and record[0] == round]
        stated = [record for record in stated if set(record[1:3]) <= rosters.keys()]
        #: Team -> its line-up, where that is not in the roster's order, and its opponent then.
        self.line_ups = {team: line_up for _, team, _, *line_up in stated}
        self.rivals = {team: rival for _, team, rival, *_ in stated}
        self.team_of = {player: team for team, roster in rosters.items() for player in roster}
        # A guest plays for the team whose line-up names them.
        for team, line_up in self.line_ups.items():
            self.team_of |= {player: team for player in line_up if player in records.players}
        #: Two teams -> the signs of their forfeit, such as `+-`.
        self.forfeits: dict[tuple[int, int], str] = {}
        for words in records.words("330"):
            record = numbers(words)
            if len(record) == 3 and record[0] == round and set(record[1:]) <= rosters.keys():
                self.forfeits[record[1], record[2]] = words[0]

    def meetings(self) -> list[Meeting]:
        pairs = {frozenset(pair): pair for pair in self.forfeits}
        for player, record in self.records.players.items():
            if opponent := record.cell(self.round).opponent:
                other = self.records.players.get(opponent)
                if other is None or other.cell(self.round).opponent != player:
                    raise self._refusal(player, f"names opponent {opponent}, who does not name {player} back")
                if player not in self.team_of or self.team_of[player] == self.team_of.get(opponent):
                    raise self._refusal(player, "is not a game between two teams")
                if opponent in self.team_of:
                    pair = self.team_of[player], self.team_of[opponent]
                    pairs.setdefault(frozenset(pair), pair)
        # Two teams whose line-ups have no board in common meet without a game.
        met = {team for pair in pairs for team in pair}
        for team, rival in self.rivals.items():
            if team != rival and met.isdisjoint((team, rival)):
                pairs.setdefault(frozenset((team, rival)), (team, rival))
        busy = Counter(team for pair in pairs for team in pair)
        if twice := [team for team, times in busy.items() if times > 1]:
            raise Refusal(f"Team {twice[0]} meets more than one team in round {self.round}, which Rondel cannot hold.")
        return [self._meeting(*pair) for pair in pairs.values()]

    def _refusal(self, player: int, why: str) -> Refusal:
        return Refusal(f"Line {self.records.players[player].line}: round {self.round} {why}.")

    def _code(self, player: int | None) -> str:
        return self.records.players[player].cell(self.round).result if player else "-"

    def _opponent(self, player: int | None) -> int | None:
        return (self.records.players[player].cell(self.round).opponent or None) if player else None

    def _fielded(self, team: int) -> list[int]:
        named = dict.fromkeys([*self.rosters[team], *self.line_ups.get(team, [])])
        members = (player for player in named if self.team_of.get(player) == team)
        return [player for player in members if self._opponent(player) or self._code(player) == "+"]

    def _seats(self, home: int, away: int) -> list[tuple[int | None, int | None]]:
        """The players on each board. Without a stated line-up, they sit in the order of the fuller team's roster."""
        fielded = {team: self._fielded(team) for team in (home, away)}
        seats: list[dict[int, int | None]] = [{} for _ in self.colours]
        for team in sorted(fielded, key=lambda team: (team not in self.line_ups, -len(fielded[team]))):
            other, stated = home + away - team, self.line_ups.get(team, [])
            unseated = [player for player in fielded[team] if not any(seat.get(team) == player for seat in seats)]
            for player in unseated:
                free = [at for at, seat in enumerate(seats) if not seat]
                if not free:
                    raise self._refusal(player, f"is a game too many for {len(seats)} boards")
                at = stated.index(player) if player in stated and stated.index(player) in free else free[0]
                seats[at] = {team: player, other: self._opponent(player)}
        return [(seat.get(home), seat.get(away)) for seat in seats]

    def _board(self, first: int | None, second: int | None) -> Result | None:
        if not (first and second):
            return forfeit(self._code(first) == "+", self._code(second) == "+")
        codes = self._code(first) + self._code(second)
        if (result := result_of(codes)) is None and not set(codes) <= set(" *?X"):
            raise self._refusal(first, f"has a result that does not fit line {self.records.players[second].line}")
        return ADJOURNED if set(codes) <= set("?X") else result

    def _meeting(self, home: int, away: int) -> Meeting:
        seats = self._seats(home, away)
        colours = [self.records.players[player].cell(self.round).colour if player else "" for player, _ in seats]
        by_board = zip(colours, self.colours.lower(), strict=True)
        agree = [colour == usual for colour, usual in by_board if colour in ("w", "b")]
        boards = [self._board(*seat) for seat in seats]
        is_begun = any(board for board, seat in zip(boards, seats, strict=True) if all(seat))
        result = of_boards(boards) if is_begun or all(boards) else None
        signs = self.forfeits.get((home, away))
        if len(set(boards)) == 1 and boards[0] and boards[0].kind == "forfeit":
            result = boards[0]
        if signs and result == forfeit(False, False):
            result = forfeit(signs[:1] == "+", signs[1:2] == "+")
        ours, theirs = zip(*seats, strict=True)
        if signs is None and agree and not agree[0]:
            return Meeting((away, home), result and result.mirrored, (theirs, ours), self._colours(theirs))
        return Meeting((home, away), result, (ours, theirs), self._colours(ours))

    def _colours(self, line_up: LineUp) -> str:
        """A line-up's colours as they were played. A board whose cell has no colour has its usual one."""
        played = (self.records.players[player].cell(self.round).colour.upper() if player else "" for player in line_up)
        by_board = zip(played, self.colours, strict=True)
        return "".join(colour if colour in ("W", "B") else usual for colour, usual in by_board)
