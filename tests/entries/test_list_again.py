"""A sign-up sheet that is imported again, by command and by keys."""

import shutil
from pathlib import Path

import pytest

from tests.pilot import desk_at
from tests.terminal import ROOT

HEAD = "name,rating,fide id,bye,paid,section"
SHEET = [
    "Ada Lind,2100,1700001,3,yes,Open",
    "Bo Ek,2000,,2,200,Open",
    "Cy Holm,1900,,,,Open",
    "Di Vik,1850,,,,Open",
    "Eva Dale,1500,,,yes,Minor",
    "Finn Moe,1400,,,,Minor",
]


def write(*edits, head=HEAD, rows=SHEET):
    """The sheet, with each pair of texts replaced. A row that becomes empty is dropped."""
    text = "\n".join([head, *rows])
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    Path("sheet.csv").write_text("\n".join(filter(None, text.split("\n"))), encoding="utf-8")
    return "import", "e.json", "sheet.csv"


@pytest.fixture
def congress(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss", "--seed", 1, "--rounds", 4, "--set", "fee=200")
    rondel(*write())
    return rondel


def players(rondel, key, section="Open"):
    return {row["name"]: row[key] for row in rondel.show("players", "--section", section)}


def paid(rondel):
    return {row["name"]: row["paid"] for row in rondel.show("cash") if row["paid"]}


def is_no_change(rondel, *command):
    before = Path("e.json").read_bytes()
    rondel(*command)
    return Path("e.json").read_bytes() == before


def test_a_new_surname_with_the_same_id_is_a_rename_and_no_second_payment(congress):
    said = congress(*write("Ada Lind", "Ada Berg"))
    assert "Ada Lind: name from Ada Lind to Ada Berg." in said
    assert paid(congress) == {"Ada Berg": 200, "Bo Ek": 200, "Eva Dale": 200}


def test_byes_are_replaced_and_the_desks_own_stays(congress):
    congress("edit", "e.json", "ada", "booked=3 half, 1 absent")
    congress(*write("1700001,3", "1700001,4", "2000,,2", "2000,,"))
    assert "booked=1 absent, 4 half\n" in congress("edit", "e.json", "ada")
    assert "booked=\n" in congress("edit", "e.json", "bo")


@pytest.mark.parametrize(
    "at_the_desk",
    [
        ["edit e.json ada rating=2222 name=Lindy booked="],
        ["section move e.json ada Minor", "pair e.json --yes"],
        ["withdraw e.json bo", "refund e.json bo"],
        ["remove e.json cy", "add e.json Gro --section Open"],
        ["set e.json section=Premier --section Open"],
        ["set e.json fee=300 --section Open"],
    ],
)
def test_the_same_list_is_no_change_whatever_the_desk_has_done(congress, at_the_desk):
    for command in at_the_desk:
        congress(*command.split())
    assert is_no_change(congress, *write())
    assert is_no_change(congress, *write(rows=SHEET[::-1]))


def test_a_detail_that_both_have_changed_is_a_question_with_both_values(congress):
    congress("edit", "e.json", "cy", "rating=1910")
    command = write("1900", "1920", "1850", "1855")
    assert "Cy Holm, rating: the desk has 1910 and the list 1920." in congress.refused(*command)
    congress(*command, "--keep")
    assert [players(congress, "rating")[name] for name in ("Cy Holm", "Di Vik")] == [1910, 1855]
    assert is_no_change(congress, *command)
    congress("undo", "e.json")
    congress(*command, "--yes")
    assert players(congress, "rating")["Cy Holm"] == 1920


def test_the_preview_is_the_list_of_changes(congress):
    congress("edit", "e.json", "cy", "rating=1910")
    command = write(
        "1900", "1920", "Di Vik,1850,,,,Open", "", "Moe,1400,,,", "Moe,1400,,,yes", rows=[*SHEET, "Gro Aas,,,,,Minor"]
    )
    assert is_no_change(congress, *command, "--preview")
    assert [" ".join(line.split()) for line in congress.out.splitlines()[-4:]] == [
        "Gro Aas entered",
        "Cy Holm rating 1910 1920 asks",
        "Di Vik row is gone",
        "Finn Moe paid 0 200",
    ]


def test_a_row_that_is_gone_is_named_and_removed_only_on_request(congress):
    command = write("Di Vik,1850,,,,Open", "")
    assert "No longer in the list, but still entered: Di Vik." in congress(*command, "--yes")
    assert "Removed Di Vik." in congress(*command, "--remove-gone")
    assert "Entered Di Vik." in congress(*write())


def test_someone_whose_row_cannot_be_read_is_not_removed(congress):
    assert "Line 5" in congress.refused(*write("1850", "about 1850"), "--remove-gone", "--yes")


def test_a_list_of_late_entries_is_another_list(congress):
    assert "No longer" not in congress(*write(rows=["Gro Aas,1600,,,,Minor"]))
    assert "No longer" not in congress(*write())


def test_a_corrected_spelling_without_an_id_is_asked_about_and_a_yes_does_not_settle_it(congress):
    command = write("Bo Ek", "Bo Eek")
    assert '--who "Bo Eek (rated 2000)=player 2"' in congress.refused(*command, "--yes")
    congress(*command, "--who", "Bo Eek (rated 2000)=player 2")
    assert paid(congress) == {"Ada Lind": 200, "Bo Eek": 200, "Eva Dale": 200}


@pytest.mark.parametrize("edit", [("Bo Ek,2000,,2", "Bo Eek,2010,,3"), ("1700001", "1700010")])
def test_a_correction_is_asked_about_whatever_else_the_row_changes(congress, edit):
    assert "could be the player" in congress.refused(*write(*edit), "--yes")


def test_of_two_sign_ups_the_later_counts_and_one_payment(congress):
    assert "Listed twice" in congress(*write(rows=[*SHEET, "Ada Lind,2100,1700001,2,yes,Open"]))
    assert "booked=2 half\n" in congress("edit", "e.json", "ada")
    congress(*write("1700001,3", "1700001,"))
    assert "booked=\n" in congress("edit", "e.json", "ada")
    assert paid(congress)["Ada Lind"] == 200


def test_someone_who_moves_from_one_sections_list_to_anothers_pays_once_and_stays(congress):
    congress("section", "move", "e.json", "ada", "Minor")
    congress(*write(head="name,paid", rows=["Eva Dale,yes", "Finn Moe,", "Ada Lind,yes"]), "--section", "Minor")
    congress(*write(rows=SHEET[1:4]), "--remove-gone")
    assert "Ada Lind" in players(congress, "rating", "Minor") and paid(congress)["Ada Lind"] == 200


def test_a_refunded_player_whose_row_goes_and_returns_is_not_paid_for_unasked(congress):
    congress("refund", "e.json", "bo")
    congress("remove", "e.json", "bo")
    congress(*write(SHEET[1], ""))
    assert "Bo Ek, paid" in congress.refused(*write())


def test_a_closed_section_does_not_hold_up_the_rest_of_the_list(congress):
    congress("pair", "e.json", "--section", "Minor", "--yes")
    congress("close", "e.json", "--section", "Minor", "--emergency", "--yes")
    assert "Minor: The section is closed" in congress(*write("1400", "1410", "1900", "1910"))
    assert players(congress, "rating")["Cy Holm"] == 1910


def test_a_pair_with_a_new_partner_is_the_same_pair(rondel):
    rondel("new", "e.json", "--preset", "knockout", "--set", "doubles=yes", "--set", "fee=100")
    rows = ["Ada Lind & Bo Ek,yes", "Cy Holm & Di Vik,yes"]
    rondel(*write(head="name,paid", rows=rows))
    rondel(*write("Bo Ek", "Eva Dale", head="name,paid", rows=rows))
    assert paid(rondel) == {"Ada Lind & Eva Dale": 100, "Cy Holm & Di Vik": 100}
    rondel(*write("Bo Ek", "Di Vik", "Holm & Di Vik", "Holm & Eva Dale", head="name,paid", rows=rows))
    assert paid(rondel) == {"Ada Lind & Di Vik": 100, "Cy Holm & Eva Dale": 100}


def test_a_team_that_is_renamed_or_returns_pays_once(rondel):
    rows = ["Alta,Ada Lind,yes", "Alta,Bo Ek,yes", "Bodo,Cy Holm,", "Bodo,Di Vik,"]
    rondel("new", "e.json", "--preset", "team-round-robin", "--set", "boards=2", "--set", "fee=300")
    rondel(*write(head="team,name,paid", rows=rows))
    rondel(*write(head="team,name,paid", rows=rows[2:]), "--remove-gone")
    rondel(*write(head="team,name,paid", rows=rows))
    rondel(*write("Alta", "Alta Knights", head="team,name,paid", rows=rows))
    assert paid(rondel) == {"Alta Knights": 300} and len(rondel.show("players")) == 4


def test_a_payment_that_the_list_takes_back_is_asked_about(congress):
    command = write("2,200,", "2,,")
    assert "Bo Ek, paid: the desk has 200 and the list 0." in congress.refused(*command)
    assert "Took back 1 payment, 200 in all." in congress(*command, "--yes")
    congress("pay", "e.json", "bo")
    congress(*write())
    assert paid(congress)["Bo Ek"] == 200


def test_a_list_that_has_less_than_the_desk_took_is_told_once(congress):
    congress("pay", "e.json", "cy")
    command = write("Cy Holm,1900,,,", "Cy Holm,1900,,,150")
    assert "less than the desk took for Cy Holm (150, not 200). The desk's sum stays." in congress(*command)
    assert "less than" not in congress(*command)
    assert paid(congress)["Cy Holm"] == 200


async def test_the_picker_opens_on_the_list_that_was_imported_last(congress):
    Path("lists").mkdir()
    Path("lists/a.csv").write_text("name\nNot This", encoding="utf-8")
    Path("lists/late.csv").write_text("name,section\nGro Ek,Open", encoding="utf-8")
    async with desk_at("e.json") as desk:
        await desk.keys("i", "lists/late.csv\n", "enter")
        Path("lists/late.csv").write_text("name,section\nGro Ek,Open\nHal Os,Open", encoding="utf-8")
        await desk.keys("i", "enter", "enter")
    assert {"Gro Ek", "Hal Os"} <= players(congress, "rating").keys()


@pytest.mark.parametrize("cell", ['"Open, Minor"', "Open/Minor", "open + minor", "Open and Minor"])
def test_a_cell_may_name_two_sections(congress, cell):
    congress(*write("Cy Holm,1900,,,,Open", f"Cy Holm,1900,,,,{cell}"))
    assert "Cy Holm" in players(congress, "rating") and "Cy Holm" in players(congress, "rating", "Minor")
    assert len(congress.show("sections")) == 2


def test_a_section_that_the_event_lacks_is_a_question(congress):
    command = write(rows=[*SHEET, "Gro Aas,1600,,,,Opne"])
    assert "names a section Opne. Is Open meant?" in congress.refused(*command)
    congress(*command, "--yes")
    assert "Gro Aas" in players(congress, "rating") and is_no_change(congress, *command)
    assert "the section Major, which the event lacks" in congress.refused(*write(rows=["Hal Nes,1700,,,,Major"]))


def test_a_side_events_own_list_enters_them_there_too_and_adds_its_fee(congress):
    congress("section", "add", "e.json", "Blitz", "--set", "fee=50")
    command = (*write(head="name,rating,paid", rows=["Ada Lind,1990,yes", "Bo Ek,,50"]), "--section", "Blitz")
    congress(*command)
    assert paid(congress) == {"Ada Lind": 250, "Bo Ek": 250, "Eva Dale": 200}
    assert players(congress, "rating")["Ada Lind"] == 2100
    assert is_no_change(congress, *command) and is_no_change(congress, *write())


def test_a_list_is_the_same_after_the_field_is_split(rondel):
    rondel.event("chess-swiss", 8)
    rondel("section", "split", "e.json", "--groups", 2)
    for section in rondel.show("sections"):
        assert is_no_change(rondel, "import", "e.json", "list.csv", "--section", section["section"])


def test_a_team_list_follows_a_transfer_a_new_board_and_a_leaver(rondel):
    head = "team,board,name,rating,fide id,paid"
    rows = ["Alta,1,Ada Lind,2100,11,yes", "Alta,2,Bo Ek,2000,12,yes", "Alta,3,Cy Holm,1900,13,yes"]
    rows += ["Bodo,1,Di Vik,1800,14,", "Bodo,2,Eva Dale,1700,15,"]
    rondel("new", "e.json", "--preset", "team-round-robin", "--set", "boards=2", "--set", "fee=300")
    rondel(*write(head=head, rows=rows))
    rondel("team", "place", "e.json", "eva", 1)
    assert is_no_change(rondel, *write(head=head, rows=rows))
    edits = (
        "Alta,1,Ada",
        "Alta,2,Ada",
        "Alta,2,Bo",
        "Alta,1,Bo",
        "Alta,3,Cy Holm,1900,13,yes",
        "Bodo,3,Cy Holm,1900,13,",
    )
    rondel(*write(*edits, rows[3], "", head=head, rows=rows), "--remove-gone")
    rosters = [(row["team_name"], row["name"]) for row in rondel.show("players")]
    assert rosters == [("Alta", "Bo Ek"), ("Alta", "Ada Lind"), ("Bodo", "Eva Dale"), ("Bodo", "Cy Holm")]
    assert paid(rondel) == {"Alta": 300}


def test_in_an_event_from_an_older_file_every_difference_is_a_question(rondel):
    shutil.copy(ROOT / "tests/format-1-in-play/mid-round.json", "e.json")
    first = rondel.show("players")[0]
    command = write(head="name,club", rows=[f"{first['name']},Oslo"])
    assert "club: the desk has none and the list Oslo." in rondel.refused(*command)


def test_an_older_file_asks_before_it_undoes_a_rename_or_a_removal(rondel):
    shutil.copy(ROOT / "tests/format-1-in-play/mid-round.json", "e.json")
    names = [row["name"] for row in rondel.show("players")]
    rondel("edit", "e.json", "1", "name=Gro Nes")
    rondel("add", "e.json", "Hal Berge", "--yes")
    rondel("remove", "e.json", "Hal Berge")
    command = write(head="name", rows=[*names, "Hal Berge"])
    asked = rondel.refused(*command)
    assert "Gro Nes, name" in asked and "Hal Berge, entry" in asked
    rondel(*command, "--keep")
    assert [row["name"] for row in rondel.show("players")] == ["Gro Nes", *names[1:]]
    assert is_no_change(rondel, *command)


def test_a_namesake_of_a_member_is_another_person_or_a_question(rondel):
    rondel("club", "init", ".")
    rondel("club", "add", ".", "Per Hansen", "--born", 1960, "--club", "Oslo")
    rondel("new", "e.json", "--preset", "knockout")
    doubtful = write(head="name,club,born", rows=["Per Hansen,Bergen,", "Bo Ek,,"])
    assert "could be the member Per Hansen #1 (Oslo, born 1960)" in rondel.refused(*doubtful, "--yes")
    rondel(*doubtful, "--who", "Per Hansen (Bergen)=new member")
    rondel.play_out()
    rondel("new", "b.json", "--preset", "knockout")
    rondel("add", "b.json", "Per Hansen", "--set", "club=Oslo")
    rondel("edit", "b.json", "per", "born=1999")
    rondel("add", "b.json", "Bo Ek")
    rondel("pair", "b.json")
    rondel.play(event="b.json")
    rondel("close", "b.json", "--who", "Per Hansen (Oslo, born 1999)=new member")
    matches = [row["matches"] for row in rondel.json("club", "show", ".", "ratings") if "Per" in row["name"]]
    assert matches == [1, 1] and len(rondel.json("club", "show", ".", "members")) == 4


async def test_the_screen_asks_about_each_dispute_and_about_those_who_are_gone(congress):
    congress("edit", "e.json", "cy", "rating=1910")
    congress("edit", "e.json", "bo", "rating=2010")
    write("1900", "1920", "2000", "2020", "Finn Moe,1400,,,,Minor", "", "Di Vik", "Di Wik")
    async with desk_at("e.json") as desk:
        await desk.keys("isheet.csv\n")
        await desk.sees("Who is Di Wik (rated 1850)?", "The player Di Vik #4 (rated 1850)")
        await desk.keys("1")
        await desk.sees("Bo Ek rating 2010 2020 asks", "Di Vik name Di Vik Di Wik", "Finn Moe row is gone")
        await desk.keys("enter")
        await desk.sees("Bo Ek: rating", "Keep what Rondel has: 2010", "Take what the list says, here and in the other")
        await desk.keys("kt")
        await desk.sees("No longer in the list", "Finn Moe.")
        await desk.keys("r")
        await desk.sees("Removed Finn Moe.")
    assert players(congress, "rating") == {"Ada Lind": 2100, "Bo Ek": 2010, "Cy Holm": 1920, "Di Wik": 1850}


async def test_the_organiser_chooses_whom_to_remove_of_those_who_are_gone(rondel):
    rondel.event("chess-swiss", ["Ada Lind", "Bo Ek", "Cy Holm", "Di Vik", "Eva Ny"])
    Path("list.csv").write_text("name,rating,tempo,chess960\nAda Lind\nBo Ek\nCy Holm\n")
    async with desk_at("e.json") as desk:
        await desk.keys("i", "list.csv\n")
        await desk.sees("Di Vik row is gone")
        await desk.keys("enter", "c", "down", " ", "enter")
        await desk.sees("Removed Eva Ny.", "still entered: Di Vik.")
    assert [row["name"] for row in rondel.show("players")] == ["Ada Lind", "Bo Ek", "Cy Holm", "Di Vik"]
    assert "still entered: Di Vik." in rondel("import", "e.json", "list.csv")
