"""A Swiss of two games a round, which a file writes in two columns."""

import re

from msgspec.structs import replace

from domain.basics.refusal import Refusal
from domain.model.match import Match
from domain.model.results import SINGLE, forfeit, of_games
from store.trf.records import PlayerRecord, Records


def games_a_round(records: Records) -> int:
    if "FIDE_DOUBLESWISS" in records.kind:
        raise Refusal("The file is paired by FIDE's Double-Swiss system, which Rondel does not have.")
    return 2 if re.search("DOUBLE.?SWISS", records.kind) else 1


def _first_games(record: PlayerRecord) -> PlayerRecord:
    for round in range(1, (len(record.cells) + 1) // 2 + 1):
        first, second = record.cell(2 * round - 1), record.cell(2 * round)
        if first.opponent != second.opponent or (not first.opponent and first.result != second.result):
            raise Refusal(
                f"Line {record.line}: a double Swiss needs two columns a round with one opponent or one kind of bye, "
                f"but columns {2 * round - 1} and {2 * round} differ."
            )
    return replace(record, cells=record.cells[::2])


def _halved(line: int, text: str) -> str:
    if any(int(number) % 2 for number in re.findall("[0-9]{1,9}", text)):
        raise Refusal(f"Line {line}: a double Swiss needs an even number of columns, two for each round.")
    return re.sub("[0-9]{1,9}", lambda number: str(int(number[0]) // 2), text)


def _bookings(records: Records) -> list[tuple[int, str]]:
    """The 240 records, which must book both games of a round alike."""
    booked: dict[tuple[str, int, int], int] = {}
    for line, text in records.others.get("240", ()):
        letter = "".join(re.findall("^ *([A-Z])", text)) or "Z"
        column, *numbers = map(int, re.findall("[0-9]{1,9}", text) or "0")
        booked |= {(letter, column, number): line for number in numbers}
    for (letter, column, number), line in booked.items():
        if (letter, column + 1 if column % 2 else column - 1, number) not in booked:
            raise Refusal(f"Line {line}: a bye is booked for one of a round's two games, and Rondel books both.")
    return [(line, f"{letter} {column // 2} {n}") for (letter, column, n), line in booked.items() if column % 2 == 0]


def by_rounds(records: Records) -> Records:
    """The records with one column a round, which is that of its first game."""
    players = {number: _first_games(record) for number, record in records.players.items()}
    planned = {
        code: [(line, _halved(line, text)) for line, text in records.others.get(code, ())] for code in ("142", "XXR")
    }
    return Records(players, records.others | planned | {"240": _bookings(records)})


def _joined(first_game: Match, second_game: Match, line: int) -> Match:
    round = second_game.round // 2
    match = replace(first_game, round=round)
    if first_game.is_bye:
        return match
    first, second = first_game.result, second_game.result and second_game.result.mirrored
    if first_game.first == second_game.first:
        second = second_game.result
        if second_game.was_played or not second_game.done:
            raise Refusal(f"Line {line}: the colours do not change between the two games of round {round}.")
    if first == second and not first_game.was_played:
        return match
    both, unplayed = {first, second}, forfeit(False, False)
    if not both <= {*SINGLE, None, unplayed} or both == {None, unplayed}:
        raise Refusal(
            f"Line {line}: round {round} has a single forfeited, unrated or penalised game, "
            "and Rondel cannot hold that in a match of two."
        )
    games = [SINGLE.index(game) if game in SINGLE else None for game in (first, second)]
    return match.with_result(of_games(games, ended=unplayed in both))


def as_matches(records: Records, games: list[Match]) -> list[Match]:
    """One match for each round, joined from `games`, which has one for each column."""
    by_column = {(game.round, frozenset(game.players)): game for game in games}
    return [
        _joined(game, by_column[column + 1, players], records.players[game.players[0]].line)
        for (column, players), game in by_column.items()
        if column % 2
    ]
