"""Namesakes, merges and splits, as an organiser meets them."""

import json
import shutil
from pathlib import Path

import pytest

from domain.club.facts import MemberChanged
from domain.model.who_is_who import Recognition
from tests.club.test_ratings import ratings
from tests.pilot import desk_at

OLD_PER, YOUNG_PER = {"born": "1960", "club": "Oslo"}, {"born": "1999", "club": "Bergen"}


@pytest.fixture
def club(rondel):
    rondel("club", "init", ".")
    return rondel


def played(rondel, event, winner, loser="Bo Ek", **details):
    """One match, not yet closed. The winner's name and details are typed in after they were entered."""
    preset = "chess-swiss" if "fide_id" in details else "backgammon"
    rondel("new", event, "--preset", preset, "--set", "rated=yes", "--rounds", 1, "--set", f"name={Path(event).stem}")
    for name in ("Somebody", loser):
        rondel("add", event, name)
    rondel("edit", event, 1, f"name={winner}", *(f"{key}={value}" for key, value in details.items()), "--yes")
    rondel("repair", "pair", event, 1, 2)
    rondel.play(event=event)


def closed(rondel, event, winner, loser="Bo Ek", **details):
    played(rondel, event, winner, loser, **details)
    return rondel("close", event)


def matches(rondel):
    """Member's number -> how many rated matches they have."""
    return {row["member"]: row["matches"] for row in rondel.json("club", "show", ".", "ratings")}


def register(rondel, *keys):
    return {row["member"]: tuple(row[key] for key in keys) for row in rondel.json("club", "show", ".", "members")}


def test_namesakes_of_different_years_are_two_members_and_each_is_known_again(club):
    closed(club, "a.json", "Per Hansen", **OLD_PER)
    closed(club, "b.json", "Per Hansen", **YOUNG_PER)
    closed(club, "c.json", "Hansen, Per", born="1999")
    assert matches(club) == {1: 1, 2: 3, 3: 2}
    assert register(club, "born", "club") == {1: ("1960", "Oslo"), 2: (None, None), 3: ("1999", "Bergen")}


def test_closing_asks_about_a_namesake_of_another_club_and_a_yes_does_not_settle_it(club):
    closed(club, "a.json", "Per Hansen", club="Oslo")
    played(club, "b.json", "Per Hansen", club="Bergen")
    assert '--who "Per Hansen (Bergen)=member 1"' in club.refused("close", "b.json", "--yes")
    club("close", "b.json", "--who", "Per Hansen (Bergen)=new member")
    club("reopen", "b.json")
    club("close", "b.json")
    assert matches(club) == {1: 1, 2: 2, 3: 1}


def test_a_wrong_answer_is_asked_again_after_an_undo_and_leaves_nothing_behind(club):
    closed(club, "a.json", "Per Hansen", club="Oslo")
    played(club, "b.json", "Per Hansen", **YOUNG_PER)
    club("close", "b.json", "--who", "Per Hansen (Bergen, born 1999)=member 1")
    assert register(club, "born", "club")[1] == ("1999", "Bergen")
    club("undo", "b.json")
    assert "could be the member Per Hansen #1" in club.refused("close", "b.json")
    club("close", "b.json", "--who", "Per Hansen (Bergen, born 1999)=new member")
    assert register(club, "born", "club") == {1: (None, "Oslo"), 2: (None, None), 3: ("1999", "Bergen")}


def test_two_players_who_both_fit_one_member_are_asked_about(club):
    played(club, "a.json", "Per Hansen", "Per Hansen")
    club("club", "add", ".", "Per Hansen")
    assert "Per Hansen #1 could be the member Per Hansen #1" in club.refused("close", "a.json")
    club("close", "a.json", "--who", "Per Hansen #1=new member")
    assert [(row["member"], row["rating"] > 1000) for row in club.json("club", "show", ".", "ratings")] == [
        (2, True),
        (1, False),
    ]


def test_an_event_moved_into_the_folder_joins_nobody_in_doubt(club):
    closed(club, "a.json", "Per Hansen", club="Oslo")
    Path("away").mkdir()
    closed(club, "away/b.json", "Per Hansen", club="Bergen")
    shutil.move("away/b.json", ".")
    assert matches(club) == {1: 1, 2: 2, 3: 1}
    assert "Per Hansen (Bergen) could be member 1, but is a new guest" in club.err


async def test_the_same_id_under_another_name_is_the_same_member_and_a_rename_is_offered(club):
    closed(club, "a.json", "Ada Lind", fide_id=15)
    assert "Ada Berg has the id of the club's Ada Lind" in closed(club, "b.json", "Ada Berg", fide_id=15)
    played(club, "c.json", "Ada Berg", fide_id=15)
    async with desk_at("c.json") as desk:
        await desk.keys("ny")
        await desk.sees("Rename the member too?")
        await desk.keys("y")
    listed = ratings(club, "--game", "chess")
    assert {name: row["matches"] for name, row in listed.items()} == {"Ada Berg": 3, "Bo Ek": 3}


async def test_closing_and_enrolling_ask_who_someone_is_by_keys(club):
    closed(club, "a.json", "Per Hansen", club="Oslo")
    played(club, "b.json", "Per Hansen", club="Bergen")
    played(club, "c.json", "Per Hansen", club="Alta")
    async with desk_at("b.json") as desk:
        await desk.keys("ny")
        await desk.sees("Who is Per Hansen (Bergen)?", "The member Per Hansen #1 (Oslo)")
        await desk.keys("2")
    async with desk_at("c.json") as desk:
        await desk.keys("p/per\nM")
        await desk.sees("Who is Per Hansen (Alta)?")
        await desk.keys("3")
        await desk.sees("Enrolled Per Hansen.")
    club("close", "c.json")
    assert matches(club) == {1: 1, 2: 3, 3: 1, 4: 1}
    assert register(club, "is_member", "club")[4] == (True, "Alta")


def test_adding_a_member_follows_the_rule(club):
    club("club", "add", ".", "Per Hansen", "--born", 1960, "--fide-id", 15, "--since", "")
    club("club", "add", ".", "Per Hansen", "--born", 1999)
    assert "Add another of the same name?" in club.refused("club", "add", ".", "Per Hansen")
    assert "Rename them Per Aas?" in club.refused("club", "add", ".", "Per Aas", "--fide-id", 15)
    club("club", "add", ".", "Per Aas", "--fide-id", 15, "--yes")
    assert register(club, "name", "is_member") == {1: ("Per Aas", True), 2: ("Per Hansen", True)}


def test_a_merge_of_two_sections_players_outlasts_a_rename_of_the_event_and_can_still_be_undone(club):
    played(club, "e.json", "Jon Aas")
    club("set", "e.json", "section=Main")
    club("section", "add", "e.json", "Side")
    for name in ("John Aas", "Cy Holm"):
        club("add", "e.json", name, "--section", "Side")
    club("pair", "e.json", "--section", "Side")
    club.play()
    club("close", "e.json", "--yes")
    apart = matches(club)
    club("club", "merge", ".", "Jon Aas", "John Aas")
    merged = ratings(club)
    club("set", "e.json", "name=Renamed")
    assert ratings(club) == merged and merged["John Aas"]["matches"] == 2
    club("club", "undo", ".")
    assert matches(club) == apart


def test_a_later_event_under_the_merged_spelling_finds_the_member(club):
    closed(club, "a.json", "Jon Aas")
    closed(club, "b.json", "John Aas")
    club("club", "merge", ".", "Jon Aas", "John Aas")
    closed(club, "c.json", "Jon Aas")
    assert matches(club) == {2: 3, 3: 3}


def test_a_split_parts_namesakes_who_were_posted_as_one_and_gives_each_their_details(club, monkeypatch):
    closed(club, "a.json", "Per Hansen", **OLD_PER)
    with monkeypatch.context() as older:
        # An earlier release went by the name alone, and took the latest event's details.
        older.setattr(
            "domain.club.identities.recognise_together", lambda _, new, __: dict.fromkeys(new, Recognition(1))
        )
        older.setattr("domain.club.posted_players.MemberChanged", lambda number, _: MemberChanged(number, YOUNG_PER))
        older.setattr("domain.club.posted_players.details_to_learn", lambda *_: YOUNG_PER)
        closed(club, "b.json", "Per Hansen", **YOUNG_PER)
    assert matches(club) == {1: 2, 2: 2} and register(club, "born")[1] == ("1999",)
    club("club", "edit", ".", "Bo Ek", "born=", "club=")
    assert "Split Per Hansen (Bergen, born 1999), number 3" in club("club", "split", ".", "per", "b.json")
    for command in (("reopen", "b.json"), ("close", "b.json"), ("edit", "b.json", 1, "name=P. Hansen")):
        club(*command)
    assert matches(club) == {1: 1, 2: 2, 3: 1}
    assert register(club, "born", "club") == {1: ("1960", "Oslo"), 2: (None, None), 3: ("1999", "Bergen")}
    club("club", "undo", ".")
    assert matches(club) == {1: 2, 2: 2}


def test_the_member_whom_a_player_was_split_from_can_join_that_event(club):
    closed(club, "a.json", "Per Hansen")
    closed(club, "b.json", "Per Hansen")
    club("club", "split", ".", "per", "b.json")
    club("reopen", "b.json")
    club("set", "b.json", "rounds=2")
    club("add", "b.json", "Per Hansen #1", "--yes")
    club("repair", "pair", "b.json", 1, 3, "--round", 2, "--yes")
    club("repair", "bye", "b.json", 2, "--round", 2, "--yes")
    club.play(event="b.json")
    club("close", "b.json")
    assert matches(club) == {1: 2, 2: 2, 3: 2}


def test_a_split_takes_back_a_wrong_merge_with_all_that_it_moved(club):
    club("club", "add", ".", "Ada Lind", "--rating", 1200, "--email", "ada@example.org", "--since", "2020-01-01")
    club("club", "add", ".", "Ida Lund")
    Path("log.csv").write_text("date,winner,loser,length\n2024-01-01,Ada Lind,Cy Holm,5\n")
    club("club", "import-matches", ".", "log.csv")
    closed(club, "a.json", "Ada Lind", "Ida Lund")
    before = ratings(club), register(club, "name", "email", "since")
    assert "1 rated match of 1 event would no longer count" in club.refused("club", "merge", ".", "ada", "ida")
    club("club", "merge", ".", "ada", "ida", "--yes")
    club("set", "a.json", "name=Renamed")
    club("club", "split", ".", "ida", "a.json")
    assert (ratings(club), register(club, "name", "email", "since")) == before
    club("club", "merge", ".", "cy", "ida")
    club("club", "split", ".", "ida", "--merged", 3)
    assert ratings(club) == before[0]


def test_a_split_refuses_an_event_that_the_member_did_not_play(club):
    closed(club, "a.json", "Per Hansen")
    closed(club, "b.json", "Ada Lind")
    assert "no result of Per Hansen from b" in club.refused("club", "split", ".", "per", "b.json")
    assert "Name the events" in club.refused("club", "split", ".", "per")


def test_a_ban_and_its_pardon_go_with_the_event(club):
    closed(club, "a.json", "Per Hansen")
    played(club, "b.json", "Per Hansen")
    club("withdraw", "b.json", 1, "--walked-out")
    club("close", "b.json")
    club("club", "pardon", ".", "per", "Ill")
    club("club", "split", ".", "per", "b.json")
    assert [(row["member"], row["pardon"]) for row in club.json("club", "show", ".", "bans")] == [(3, "Ill")]


def test_a_name_corrected_in_a_closed_event_moves_the_match_to_that_member(club):
    closed(club, "a.json", "Ada Lind")
    closed(club, "b.json", "Ada Lnid")
    club("edit", "b.json", 1, "name=Ada Lind")
    assert matches(club) == {1: 2, 2: 2}


def test_a_player_who_is_renamed_to_another_member_becomes_that_member(club):
    for name in ("Eva Dale", "Zara Nes"):
        club("club", "add", ".", name)
    closed(club, "a.json", "Eva Dale")
    club("edit", "a.json", "eva", "name=Zara Nes")
    assert {name: row["matches"] for name, row in ratings(club).items()} == {"Zara Nes": 1, "Bo Ek": 1}


def test_posting_again_keeps_two_namesakes_whom_an_older_release_gave_each_others_members(club):
    club("club", "add", ".", "Per Hansen")
    club("new", "e.json", "--preset", "knockout", "--section", "A")
    club("section", "add", "e.json", "B")
    for section, opponent, rating in (("A", "Bo Ek", 1500), ("B", "Cy Holm", 1600)):
        club("add", "e.json", "Per Hansen", "--rating", rating, "--section", section, "--yes")
        club("add", "e.json", opponent, "--section", section)
    club("pair", "e.json")
    club.play()
    club("close", "e.json", "--yes")
    stored = json.loads(Path("club.json").read_text())
    postings = [fact["posting"] for entry in stored["journal"].values() for fact in entry["facts"] if "posting" in fact]
    one, other = (next(p["member"] for p in posting["entrants"] if "Per" in p["name"]) for posting in postings)
    swapped = {one: other, other: one}
    for posting in postings:
        for placing in posting["entrants"]:
            placing.pop("said", None)
            placing["member"] = swapped.get(placing["member"], placing["member"])
        for match in posting["matches"]:
            match[2:4] = [swapped.get(member, member) for member in match[2:4]]
    first, *others = (entry["facts"] for entry in stored["journal"].values() if entry["text"].startswith("Posted"))
    for facts in others:
        first.insert(0, facts.pop(0))
    Path("club.json").write_text(json.dumps(stored))
    shutil.rmtree("backups")
    before = club.json("club", "show", ".", "ratings")
    club("reopen", "e.json", "--section", "A")
    club("undo", "e.json")
    assert club.json("club", "show", ".", "ratings") == before and len(before) == 4


def test_every_change_that_unrates_matches_asks_first_with_the_figures(club):
    for name in ("Ada Lind", "Bo Ek"):
        club("club", "add", ".", name, "--since", "2020-01-01")
    for event, winner in (("a.json", "Ada Lind"), ("b.json", "Cy Holm"), ("c.json", "Cy Holm")):
        closed(club, event, winner)
    asked = club.refused("club", "set", ".", "members_only=2019-01-01")
    assert "2 rated matches of 2 events would no longer count" in asked and "Cy Holm" in asked
    club("enrol", "b.json", "cy")
    club("club", "set", ".", "members_only=2019-01-01")
    assert "3 rated matches of 3 events" in club.refused("club", "edit", ".", "bo", "until=2021-01-01")
    assert "1 rated match of 1 event" in club.refused("set", "a.json", "date=2019-06-01")
    club("club", "edit", ".", "ada", "since=", "--yes")
    club("club", "undo", ".")
    assert "1 rated match of 1 event" in club.refused("club", "redo", ".")
    assert matches(club) == {1: 1, 2: 3, 3: 2}


@pytest.fixture
def alta_walked_out(club):
    club("new", "e.json", "--preset", "team-round-robin", "--set", "boards=2")
    rows = (f"{name} {team}son,{team}\n" for team in ("Alta", "Bodo") for name in "XY")
    Path("teams.csv").write_text("name,team\n" + "".join(rows))
    club("import", "e.json", "teams.csv", "--yes")
    club("pair", "e.json")
    club("result", "e.json", 1, "1-0,1-0")
    club("withdraw", "e.json", "Alta", "--walked-out", "--yes")
    return club


def test_closing_asks_whether_the_players_of_a_team_that_walked_out_are_banned(alta_walked_out):
    club = alta_walked_out
    assert "Alta walked out. Ban each of its players?" in club.refused("close", "e.json")
    club("close", "e.json", "--spare", "Alta", "--yes")
    assert club.json("club", "show", ".", "bans") == []
    club("reopen", "e.json")
    club("close", "e.json", "--yes")
    assert [row["name"] for row in club.json("club", "show", ".", "bans")] == ["X Altason", "Y Altason"]


async def test_the_players_of_a_team_are_spared_by_keys(alta_walked_out):
    async with desk_at("e.json") as desk:
        await desk.keys("ny")
        await desk.sees("Alta walked out", "Ban each of its players")
        await desk.keys("s")
        assert desk.event.is_closed
    assert alta_walked_out.json("club", "show", ".", "bans") == []
