"""PGN headers, as python-chess reads them."""

import chess.pgn

from tests.store.trf.test_rating_report import weekend


def read(path="out.pgn"):
    with open(path, encoding="utf-8") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert not any(game.errors for game in games)
    return games


def test_an_event_and_a_round(rondel):
    weekend(rondel)
    assert "the headers of 6 games" in rondel("export", "e.json", "out.pgn")
    assert dict(read()[0].headers) == {
        "Event": "Harbour Open",
        "Site": "Moss NOR",
        "Date": "2027.03.06",
        "Round": "1.1",
        "White": "Aas, Ingrid",
        "Black": "Boee, Mette",
        "Result": "1-0",
        "Board": "1",
        "WhiteElo": "2105",
        "WhiteTitle": "WFM",
        "WhiteFideId": "9900011",
        "BlackElo": "1840",
        "BlackFideId": "9900033",
        "EventDate": "2027.03.06",
        "TimeControl": "5400+30",
    }
    rondel("export", "e.json", "out.pgn", "--round", 3)
    assert [(game.headers["Round"], game.headers["Date"]) for game in read()] == [
        ("3.1", "2027.03.07"),
        ("3.2", "2027.03.07"),
    ]
    assert "Round 4 has no games" in rondel.refused("export", "e.json", "out.pgn", "--round", 4)


def test_names_stay_text_and_byes_are_no_games(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss", "--rounds", 3, "--set", "first_colour=white")
    for at, name in enumerate(['A"]\\', "Åke", '[Result"1-0"]', "{Bo}", "Eva"]):
        rondel("add", "e.json", name, "--rating", 2000 - at)
    assert "No game is paired" in rondel.refused("export", "e.json", "out.pgn")
    rondel("pair", "e.json")
    rondel("result", "e.json", "1.2", "0-1f")
    rondel("export", "e.json", "out.pgn")
    assert [[game.headers[tag] for tag in ("White", "Black", "Result")] for game in read()] == [
        ['A"]\\', '[Result"1-0"]', "*"],
        ["{Bo}", "Åke", "0-1"],
    ]
    assert [game.headers.get("Termination") for game in read()] == [None, "abandoned"]


def test_each_game_of_a_mini_match_with_its_chess960_position(rondel):
    rondel.event("fairflex", ["Ada,1500,2,yes", "Bo,1400,2,yes"], "--rounds", 1)
    rondel("pair", "e.json")
    rondel("chess960", "e.json", 1, 0)
    rondel("result", "e.json", 1, "½")
    rondel("export", "e.json", "out.pgn")
    first, second = read()
    assert (first.board().chess960_pos(), first.headers["Result"]) == (0, "1/2-1/2")
    assert (second.headers["White"], second.headers["Result"]) == (first.headers["Black"], "*")


def test_backgammon_is_refused(rondel):
    rondel.event("narde", 4)
    assert "Only chess" in rondel.refused("export", "e.json", "out.pgn")
