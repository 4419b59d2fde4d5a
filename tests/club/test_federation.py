"""Clubs send their matches to a federation."""

import asyncio
import csv
import datetime as dt
from pathlib import Path
from random import Random

import pytest
from openpyxl import Workbook

from desk.club.opening import open_club
from domain.club import ledger
from tests.conftest import FULL
from tests.pilot import desk_at

ENTERED = {"Ada Lind": 1850, "Bo Ek": 1610, "Cato Moe": "", "Dina Aas": 2010, "Eli Rud": 1495, "Finn Li": 1720}


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


class Club:
    def __init__(self, rondel, name, *options):
        self.rondel, self.name, self.exports = rondel, name, 0
        rondel("club", "init", name, "--name", name, *options)

    def __call__(self, command, *arguments):
        return self.rondel("club", command, self.name, *arguments)

    @property
    def state(self):
        return open_club(Path(self.name)).state

    def log(self, *rows, headings="date,winner,loser,length", options=()):
        Path("log.csv").write_text("\n".join([headings, *rows]), encoding="utf-8")
        return self("import-matches", "log.csv", *options)

    def export(self, *options):
        self.exports += 1
        self("show", "matches", "-o", path := f"{self.name}-{self.exports}.csv", *options)
        return path

    def take(self, path, *options):
        return self("import-matches", path, *options)

    def matches(self, *options):
        return self.rondel.json("club", "show", self.name, "matches", *options)[::-1]

    def results(self):
        return [(match["winner"], match["loser"]) for match in self.matches()]

    def ratings(self):
        state = self.state
        return {(game, state.name(number)): rating for (game, number), rating in ledger.ratings(state).items()}

    def names(self):
        return sorted(member.name for member in self.state.members.values())

    def hold(self, name, preset, date, players, results, *options):
        """Plays an all-play-all, with the results in turn, and closes it."""
        event, results = f"{self.name}/{name}.json", iter(results)
        self.rondel("new", event, "--preset", preset, "--seed", 1, "--date", date, *options)
        Path("list.csv").write_text("name,rating\n" + "".join(f"{one},{players[one]}\n" for one in players))
        self.rondel("import", event, "list.csv", "--yes")
        while self.rondel.play(next(results), event) or self.rondel.status("pair", event, "--yes") == 0:
            pass
        self.rondel("close", event, "--yes")

    def correct(self, name, result):
        event = f"{self.name}/{name}.json"
        self.rondel("reopen", event, "--yes")
        first = self.rondel.show("pairings", "--round", 1, event=event)[0]
        self.rondel("result", event, first["match"], result, "--yes")
        self.rondel("close", event, "--yes")


@pytest.fixture
def oslo(rondel):
    club = Club(rondel, "Oslo")
    club.log("2024-02-01,Ada Lind,Bo Ek,5", "2024-02-01,Bo Ek,Cato Moe,7", "2024-03-02,Cato Moe,Ada Lind,5")
    return club


@pytest.fixture
def bergen(rondel):
    club = Club(rondel, "Bergen")
    club.log("2024-02-10,Dina Aas,Ada Lind,9")
    return club


@pytest.fixture
def federation(rondel):
    return Club(rondel, "Federation")


def rewritten(path, change):
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with open("edited.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(change(rows))
    return "edited.csv"


def test_three_clubs_give_the_ratings_of_one_that_played_it_all(rondel, oslo, bergen, federation):
    alta = Club(rondel, "Alta")
    alta.log("2024-02-20,Bo Ek,Dina Aas,3")
    assert "From Alta, backgammon: 1 match added, 0 replaced and 0 dropped; 2 new players." in federation.take(
        alta.export()
    )
    federation.take(first := oslo.export())
    federation.take(bergen.export())
    assert "imported before; nothing was changed" in federation.take(first)
    oslo("edit-match", 1, "winner=Bo", "loser=Ada")
    oslo("delete-match", 2, "--yes")
    corrected = oslo.export()
    preview = " ".join(federation.take(corrected, "--preview").split())
    assert "2024-02-01 replaced Ada Lind beat Bo Ek to 5 Bo Ek beat Ada Lind to 5" in preview
    assert "2024-02-01 dropped Bo Ek beat Cato Moe to 7" in preview
    assert "0 matches added, 1 replaced and 1 dropped" in federation.take(corrected)
    assert "older than one imported before; nothing was changed" in federation.take(first, "--yes")

    whole = Club(rondel, "Whole")
    whole.log(
        "2024-02-01,Bo Ek,Ada Lind,5",
        "2024-02-10,Dina Aas,Ada Lind,9",
        "2024-02-20,Bo Ek,Dina Aas,3",
        "2024-03-02,Cato Moe,Ada Lind,5",
    )
    assert federation.ratings() == whole.ratings()
    assert [match["where"] for match in federation.matches()] == ["Oslo", "Bergen", "Alta", "Oslo"]
    federation("undo")
    assert federation.results()[:2] == [("Ada Lind", "Bo Ek"), ("Bo Ek", "Cato Moe")]


@pytest.mark.parametrize("seed", range(40 if FULL else 4))
def test_exports_in_any_order_twice_and_once_corrected_give_the_same_ratings(rondel, federation, seed):
    lot, whole = Random(seed), Club(rondel, "Whole")
    clubs = sorted((Club(rondel, name) for name in ("Oslo", "Bergen", "Alta")), key=lambda club: club.state.id)
    game, preset = [("chess", "round-robin"), ("backgammon", "backgammon-round-robin")][seed % 2]
    outcomes = ["1-0", "0-1", "½-½"] if game == "chess" else ["1-0", "0-1"]
    # Two days for five events, so that clubs share both days and players.
    evenings = sorted((lot.choice([5, 6]), at) for at in (0, 1, 2, lot.randrange(3), lot.randrange(3)))
    unrated, corrected = lot.sample(range(len(evenings)), 2)
    for number, (day, at) in enumerate(evenings):
        players = {name: ENTERED[name] and ENTERED[name] + 10 * number for name in lot.sample(sorted(ENTERED), 4)}
        results, rated = lot.choices(outcomes, k=20), f"rated={'no' if number == unrated else 'yes'}"
        for club in (clubs[at], whole):
            club.hold(f"e{number}", preset, f"2024-01-0{day}", players, results, "--set", rated)
    files = [club.export("--game", game) for club in clubs if club.matches("--game", game)]
    sender, result = clubs[evenings[corrected][1]], lot.choice([*outcomes, "1-0f"])
    for club in (sender, whole):
        club.correct(f"e{corrected}", result)
    files = [*files, sender.export("--game", game)] * 2
    lot.shuffle(files)
    for file in files:
        federation.take(file)
    assert federation.ratings() == whole.ratings() != {}


def test_an_events_matches_keep_their_ids_and_order_when_it_is_corrected(rondel):
    club = Club(rondel, "Oslo", "--rating", "elo")
    club.hold("e", "round-robin", "2024-01-05", dict(list(ENTERED.items())[:4]), ["1-0"] * 9, "--set", "rated=yes")

    def ids():
        return [(match["match_id"], match["order"], match["order_in_event"]) for match in club.matches()]

    before = ids()
    club.correct("e", "0-1")
    assert ids() == before
    club.correct("e", "1-0f")
    assert [id for id, *_ in ids()] == [id for id, *_ in before[1:]]


def test_opening_ratings_come_along_unless_the_system_is_another(rondel, oslo, federation):
    oslo("edit", "Ada", "backgammon_rating=1200.5", "backgammon_experience=40")
    federation.take(oslo.export())
    assert federation.ratings() == oslo.ratings()
    other = Club(rondel, "Other", "--rating", "fibs")
    other.take(oslo.export())
    assert all(abs(rating - 1500) < 100 for rating in other.ratings().values())


def test_a_private_match_stays_private(oslo, federation):
    for name in ("Ada", "Bo"):
        oslo("edit", name, "backgammon_experience=9")
    oslo("private", "Ada", "Bo", 5, "--agreed", "--rules", "--signed")
    federation.take(oslo.export())
    assert [(match["kind"], match["where"]) for match in federation.matches()][-1] == ("private", "Oslo, private")


def test_a_part_of_an_export_drops_nothing_outside_it(oslo, federation):
    oslo.log("2024-01-01,Ada Lind,Bo Ek,½-½", headings="date,white,black,result", options=["--game", "chess"])
    whole, chess = oslo.export(), oslo.export("--game", "chess")
    oslo("delete-match", 1, "--yes")
    federation.take(oslo.export("--as-of", "2024-02-15"))
    assert "only adds matches that the newer one left out" in federation.take(whole)
    federation.take(chess)
    oslo("edit-match", 2, "length=9")
    assert "so no match is dropped" in federation.take(rewritten(oslo.export(), lambda rows: rows[1:]))
    assert federation.ratings() == oslo.ratings()


def test_no_match_is_doubled_on_its_way_back_or_by_another_road(rondel, oslo, bergen, federation):
    assert "Passed over 3 matches of this club's own." in oslo.take(oslo.export())
    federation.take(oslo.export())
    federation.take(bergen.export())
    oslo("edit", "Ada", "name=Ada Berg")
    oslo.take(federation.export())
    assert oslo.names() == ["Ada Berg", "Bo Ek", "Cato Moe", "Dina Aas"]
    assert sorted(oslo.ratings().values()) == sorted(federation.ratings().values())
    bergen("edit-match", 1, "length=11")
    federation.take(bergen.export())
    assert "from Bergen is older" in federation.take(oslo.export())
    assert [match["length"] for match in federation.matches()] == [5, 7, 11, 5]


def test_a_spreadsheet_may_sort_an_export_and_rewrite_its_dates_and_numbers(oslo, federation):
    oslo("edit", "Ada", "national_id=00123", "born=1990-05-06", "email=ada@example.org")
    with open(oslo.export(), encoding="utf-8") as file:
        headings, *rows = csv.reader(file)
    assert "example.org" not in str(rows)
    book = Workbook()
    book.active.append(headings)
    for row in sorted(rows, key=lambda row: row[3]):
        row[2] = f"{dt.date.fromisoformat(row[2]):%m/%d/%y}"
        book.active.append([int(cell) if cell.isdecimal() else cell for cell in row])
    book.save("sorted.xlsx")
    federation.take("sorted.xlsx")
    assert federation.ratings() == oslo.ratings()
    ada = federation.state.find("Ada")
    assert (ada.national_id, ada.born) == ("00123", "1990")


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ({"date": "2024-05-05"}, "Line 4: The date '2024-05-05' is not 2024-02-01"),
        ({"winner": "Bo Ek", "loser": "Ada Lind"}, "is not the same as on line 2"),
        ({"order": "x"}, "Line 4: The column 'order' must be a whole number"),
        ({"exported": "29990101T000000Z-1"}, "in the future"),
    ],
)
def test_a_row_that_was_edited_is_named_and_its_match_stays(oslo, federation, edit, said):
    federation.take(file := oslo.export())
    assert said in federation.take(rewritten(file, lambda rows: [*rows[:2], rows[2] | edit]))
    assert federation.ratings() == oslo.ratings()


def test_dropping_most_of_a_clubs_matches_is_asked_about(rondel, oslo, federation):
    oslo.log(*["2024-04-01,Ada Lind,Bo Ek,5"] * 10)
    federation.take(oslo.export())
    oslo("undo")
    assert "drops 10 of the 13 matches" in rondel.refused("club", "import-matches", "Federation", oslo.export())


# Who is who


def test_someone_in_doubt_is_asked_about_once_and_never_renamed(rondel, oslo, bergen, federation):
    oslo("edit", "Ada", "club=Oslo BK")
    bergen("edit", "Ada", "club=Bergen BK", "born=1990")
    federation.take(oslo.export())
    file, answer = bergen.export(), "Ada Lind (Bergen BK, born 1990) from Bergen=member 1"
    assert "In doubt, and counted as new here: Ada Lind (Bergen BK" in federation.take(file, "--preview")
    assert f'--who "{answer}"' in rondel.refused("club", "import-matches", "Federation", file, "--yes")
    federation.take(file, "--who", answer)
    bergen("edit", "Ada", "name=Ada Berg")
    federation("edit", "Ada", "name=A. Lind")
    bergen.log("2024-04-01,Ada Berg,Dina Aas,5")
    federation.take(bergen.export())
    assert federation.results()[-1] == ("A. Lind", "Dina Aas")
    assert federation.state.find("A. Lind").born == "1990"


def test_the_screen_asks_who_someone_is_and_shows_who_sent_each_match(oslo, bergen, federation):
    oslo("edit", "Ada", "club=Oslo BK")
    bergen("edit", "Ada", "club=Bergen BK")
    federation.take(oslo.export())
    file = bergen.export()

    async def story():
        async with desk_at("Federation", "club") as desk:
            await desk.keys(f"cmi{file}\n")
            await desk.sees("Who is Ada Lind (Bergen BK) from Bergen?")
            await desk.keys("enter")
            await desk.sees("From Bergen, backgammon: 1 match added", "Dina Aas new player")
            await desk.keys("enter")
            await desk.sees("4 matches", "9 Bergen", "5 Oslo")
            await desk.keys("e")
            await desk.sees("That match was sent by")

    asyncio.run(story())
    assert federation.names() == ["Ada Lind", "Bo Ek", "Cato Moe", "Dina Aas"]


def test_the_federations_splits_and_merges_last(oslo, bergen, federation):
    federation.take(oslo.export())
    assert "Ada Lind #4 same as Ada Lind #1" in " ".join(federation.take(bergen.export(), "--preview").split())
    federation.take(bergen.export())
    federation("split", "Ada", "--merged", 4)
    federation("merge", "Dina", "Cato")
    bergen.log("2024-04-01,Ada Lind,Dina Aas,5")
    federation.take(bergen.export())
    assert federation.results()[2:] == [
        ("Cato Moe", "Ada Lind #4"),
        ("Cato Moe", "Ada Lind #1"),
        ("Ada Lind #4", "Cato Moe"),
    ]


def test_the_senders_merges_and_splits_are_followed(oslo, federation):
    federation.take(oslo.export())
    oslo.log("2024-04-01,B. Ek,Ada Lind,5")
    oslo("merge", "Bo Ek", "B. Ek")
    assert "1 match added, 0 replaced and 0 dropped; 0 new players" in federation.take(oslo.export())
    assert federation.results()[-1] == ("Bo Ek", "Ada Lind")
    oslo("split", "B. Ek", "--merged", 2)
    oslo("edit", "B. Ek", "name=Bo Ek")
    federation.take(oslo.export())
    assert federation.results() == oslo.results()


def test_a_former_member_gets_no_details_back_and_is_nobody_elses(oslo, bergen, federation):
    oslo("edit", "Cato", "name=Former member 1")
    bergen("edit", "Dina", "name=Former member 1")
    federation.take(oslo.export())
    federation("edit", "Ada", "name=Former member 1")
    oslo("edit", "Ada", "born=1990", "fide_id=1500001")
    federation.take(oslo.export())
    assert not {"1990", "1500001"} & set(Path("Federation/club.json").read_text().split('"'))
    bergen("edit", "Ada", "name=Eli Rud")
    federation.take(bergen.export())
    assert federation.names() == ["Bo Ek", "Eli Rud", "Former member 1", "Former member 3", "Former member 5"]


def test_a_log_follows_the_rule_for_who_is_who(rondel, oslo):
    headings = "date,winner,winner fide id,winner born,winner club,loser,length"
    oslo("edit", "Ada", "fide_id=1500001", "club=Oslo BK")
    rows = ["Ada Berg,1500001,,", "Ada Lind,1500002,,", "Cato Moe,,1960,", "Cato Moe,,1999,", "Ada Lind #4,,,"]
    oslo.log(*(f"2024-05-01,{row},Bo Ek,5" for row in rows), headings=headings)
    winners = [winner for winner, _ in oslo.results()[3:]]
    assert winners == ["Ada Lind #1", "Ada Lind #4", "Cato Moe #3", "Cato Moe #5", "Ada Lind #4"]

    Path("log.csv").write_text("date,winner,loser,length\n2024-06-01,Cato Moe,Bo Ek,5")
    refusal = rondel.refused("club", "import-matches", "Oslo", "log.csv", "--yes")
    assert "Cato Moe could be the member Cato Moe #3 (born 1960), the member Cato Moe #5 (born 1999)" in refusal
    oslo.take("log.csv", "--who", "Cato Moe=member 5")
    assert oslo.results()[-1] == ("Cato Moe #5", "Bo Ek")
    assert "1 had been imported before" in oslo.take("log.csv")


def test_a_log_finds_a_member_who_was_merged_away(oslo, bergen):
    bergen.log("2024-03-01,D. Aas,Ada Lind,5")
    bergen("merge", "D. Aas", "Dina Aas")
    said = bergen.log("2024-04-01,Ada Lind,D. Aas,5", "2024-04-02,Dina Aas,D. Aas,5")
    assert "1 match and 0 new players" in said
    assert "Line 3: Dina Aas and D. Aas are the same member." in said


WITHOUT_IDS = """line,match,date,winner,loser,length,drawn,where,winner_change,loser_change
2,2,2024-02-01,Bo Ek,Cato Moe,7,no,private,20.3,-20.3
1,1,2024-02-01,Ada Lind,Bo Ek,5,no,old log,16.8,-16.8
"""


def test_an_export_without_ids_is_rated_forwards_and_gives_way_to_one_with_ids(oslo, federation):
    Path("old.csv").write_text(WITHOUT_IDS)
    federation.take("old.csv")
    assert [(match["winner"], match["kind"]) for match in federation.matches()] == [
        ("Ada Lind", "tournament"),
        ("Bo Ek", "private"),
    ]
    assert "1 match added, 2 replaced" in federation.take(oslo.export())
    assert federation.ratings() == oslo.ratings()


def test_namesakes_in_an_export_without_ids_are_not_doubled_by_one_with_ids(oslo, federation):
    oslo("edit", "Cato", "name=Bo Ek", "--yes")
    Path("old.csv").write_text(WITHOUT_IDS.replace("Bo Ek", "Bo Ek #2").replace("Cato Moe", "Bo Ek #3"))
    federation.take("old.csv")
    federation.take(oslo.export())
    assert federation.ratings() == oslo.ratings()


def test_an_export_without_ids_keeps_its_draws(federation):
    Path("old.csv").write_text(WITHOUT_IDS.replace("5,no", "1,yes"))
    federation.take("old.csv", "--game", "chess")
    assert [match["drawn"] for match in federation.matches("--game", "chess")] == [True, False]
