"""The member register: its import, dues and addresses."""

import csv
import datetime as dt
from pathlib import Path

import pytest

from domain.basics.refusal import Refusal
from domain.club import dues, facts, match_logs, members, own_matches
from domain.club.club import Club
from domain.club.member_list import import_members
from domain.model.who_is_who import WhoIsIt
from reports.club.catalogue import CLUB_REPORTS
from store.journal.kinds import ClubFile
from tests.model import NOW
from tests.phones.phone import Phone, server
from tests.pilot import desk_at

ADA = {"name": "Ada Lind", "born": "1980", "email": "ada@example.org", "phone": "+47 912 34 567", "number": 71}


class Register:
    def __init__(self, *names):
        self.club = Club()
        self.accept(members.found("id", {}))
        for name in names:
            self.accept(members.add_member(self.club, {"name": name}, NOW))

    def accept(self, change):
        self.club = facts.after(self.club, change.facts)
        return change

    def take(self, *rows, **answers):
        """Imports the rows, and checks that the same list again is neither a change nor a question."""
        change = self.accept(import_members(self.club, rows, "backgammon", NOW, **answers))
        again = import_members(self.club, rows, "backgammon", NOW, keep_names=answers.get("keep_names", False))
        assert again.facts == again.questions == []
        return change

    def column(self, key):
        return [getattr(member, key) for member in self.club.members.values()]


def test_a_list_adds_the_new_and_tells_what_it_changes_of_the_known():
    register = Register()
    register.take(ADA | {"since": dt.date(2020, 1, 1), "rating": 1200.0})
    change = register.take(ADA | {"email": "lind@example.org", "phone": None, "born": ""}, {"name": "Bo Ek"})
    changes = ["Ada Lind: e-mail from ada@example.org to lind@example.org.", "Bo Ek: added."]
    assert list(map(str, change.differences)) == changes
    assert change.text == "Added 1 member and updated 1."
    assert register.column("phone") == ["+47 912 34 567", ""]
    assert register.column("since") == [dt.date(2020, 1, 1), NOW.date()]
    assert register.column("backgammon_rating") == [1200, None]


def test_a_list_does_not_put_back_what_was_corrected_in_the_club():
    register = Register()
    register.take(ADA)
    register.accept(members.edit_member(register.club, 1, {"email": "new@example.org", "name": "Ada Berg"}))
    assert register.take(ADA).facts == []
    register.take(ADA | {"email": "newest@example.org"})
    assert (register.column("name"), register.column("email")) == (["Ada Berg"], ["newest@example.org"])


def test_a_known_number_under_another_name_offers_a_rename():
    register = Register()
    register.take(ADA)
    register.take(ADA | {"name": "Ada Berg"}, keep_names=True)
    assert register.column("name") == ["Ada Lind"]
    (question,) = register.take(ADA | {"name": "Ada Berg"}).questions
    assert "Rename Ada Lind to Ada Berg?" in question.text and register.column("name") == ["Ada Berg"]


def test_a_lists_own_numbers_are_not_taken_for_the_clubs():
    register = Register("Ada Lind", "Bo Ek")
    register.take({"name": "Cy Holm", "number": 1}, {"name": "Ada Lind", "number": 2})
    assert register.column("name") == ["Ada Lind", "Bo Ek", "Cy Holm"]


def test_the_clubs_own_numbers_tell_namesakes_apart():
    register = Register("Per Hansen")
    register.accept(members.add_member(register.club, {"name": "Per Hansen"}, NOW))
    register.take({"name": "Per Hansen", "number": 2, "email": "per@example.org"})
    assert register.column("email") == ["", "per@example.org"]


def test_a_namesake_in_doubt_is_asked_about_once():
    register = Register("Per Hansen")
    rows = [{"name": "Per Hansen", "email": f"{who}@example.org"} for who in ("old", "young")]
    with pytest.raises(WhoIsIt, match="Per Hansen in row 1 could be the member Per Hansen #1"):
        register.take(*rows)
    register.take(*rows, who=["Per Hansen in row 1=new member"])
    assert register.column("email") == ["young@example.org", "old@example.org"]


def test_an_old_list_takes_back_no_payment_and_moves_no_rating():
    register = Register("Ada Lind")
    log = [own_matches.LogRow(1, NOW.date(), "Ada Lind", "Bo Ek", 5)]
    register.accept(match_logs.import_log(register.club, log, "backgammon", NOW))
    register.accept(dues.pay_dues(register.club, 1, NOW.date()))
    assert register.take({"name": "Ada Lind", "rating": 1016.8, "paid_until": "2026-12-31"}).facts == []


def test_a_bad_cell_is_named_and_a_shared_id_refused():
    register = Register()
    assert "Left out for Ada Lind: E-mail must be" in register.take(ADA | {"email": "none"}).notes[0]
    with pytest.raises(Refusal, match="gives Ada Lind and Bo Ek the same FIDE id"):
        register.take(ADA | {"fide_id": "15"}, {"name": "Bo Ek", "fide_id": "15"})


@pytest.fixture
def club(rondel, saturday):
    rondel("club", "init", ".")
    rondel("club", "set", ".", "dues=250")
    rondel("club", "add", ".", "Ada Lind", "--email", "planted@example.org", "--phone", "+47 555 01 234")
    rondel("club", "add", ".", "=Bo Ek")
    rondel("club", "add", ".", "Cy Holm", "--since", "")
    return rondel


def unpaid(club, *options):
    return [row["name"] for row in club.json("club", "show", ".", "unpaid", *options)]


def test_dues_are_paid_for_the_year_once_however_often_that_is_recorded(club):
    assert "2 unpaid, 500 in all" in club("club", "show", ".", "unpaid")
    assert club("club", "pay", ".", "ada") == "Ada Lind has paid dues of 250 until 2027-12-31.\n"
    assert "already paid until 2027-12-31" in club("club", "pay", ".", "ada")
    assert unpaid(club) == ["=Bo Ek"] and unpaid(club, "--as-of", "2028-01-01") == ["=Bo Ek", "Ada Lind"]
    club("club", "undo", ".")
    assert unpaid(club) == ["=Bo Ek", "Ada Lind"]
    club("club", "set", ".", "dues_month=9")
    assert "Make them one?" in club.refused("club", "pay", ".", "cy")
    assert "until 2027-08-31. They are now a member." in club("club", "pay", ".", "cy", "--yes")


def rows_of(path):
    return list(csv.reader(Path(path).read_text(encoding="utf-8-sig").splitlines()))[1:]


ADAS_ROW, BOS_ROW = ["1", "Ada Lind", "planted@example.org", "'+47 555 01 234"], ["2", "'=Bo Ek", "", ""]


async def test_the_addresses_of_the_list_on_screen_are_written_with_no_formula(club):
    club.event("knockout", ["Ada Lind", "Stranger"])
    async with desk_at(".", "home") as desk:
        await desk.keys("cvw")
        await desk.sees("2 unpaid, 500 in all", "Wrote club-addresses-unpaid.csv", "No e-mail address for 1 person")
        assert rows_of("printed/club-addresses-unpaid.csv") == [BOS_ROW, ADAS_ROW]
        await desk.keys("yyw")
    assert rows_of("printed/club-addresses-unpaid.csv") == [ADAS_ROW]
    async with desk_at("e.json") as desk:
        await desk.keys("pw")
    assert rows_of("printed/e-addresses-players.csv") == [ADAS_ROW]


async def test_an_import_by_keys_asks_who_is_who_shows_the_changes_and_offers_a_rename(club):
    club("club", "edit", ".", "ada", "club=Oslo")
    club("club", "edit", ".", "cy", "fide_id=15")
    Path("m.csv").write_text("name,club,fide id\nAda Lind,Alta,\nCy Berg,,15\n")
    async with desk_at(".", "home") as desk:
        await desk.keys("cim.csv\n")
        await desk.sees("Who is Ada Lind (Alta)?")
        await desk.keys("1")
        await desk.sees("Ada Lind club Oslo Alta")
        await desk.keys("\n")
        await desk.sees("Rename Cy Holm to Cy Berg?")
        await desk.keys("n")
        await desk.sees("Added 0 members and updated 2.", "Cy Holm")


def test_addresses_by_command(club):
    club.event("knockout", ["Ada Lind", "Cy Holm"])
    club.play_out()
    club("club", "series", "new", ".", "Cup", "e.json")

    def names(*command):
        return sorted(row["name"] for row in club.json(*command))

    for command in (("addresses", "e.json"), *(("club", "addresses", ".", kind) for kind in ("ratings", "series"))):
        assert names(*command) == ["Ada Lind", "Cy Holm"]
    assert names("club", "addresses", ".", "unpaid") == ["=Bo Ek", "Ada Lind"]
    assert "none of the club's people" in club.refused("club", "addresses", ".", "official")


def test_contact_details_are_in_the_clubs_file_and_nowhere_else(club):
    club("club", "edit", ".", "ada", "email=planted@example.com", "phone=555 01 234")
    club("club", "merge", ".", "ada", "cy")
    club.event("chess-swiss", ["Cy Holm", "Di Vik"], "--rounds", 1, "--set", "rated=yes")
    club("set", "e.json", "page=results.html")
    club("pair", "e.json")
    with server() as url:
        page = Phone(url, "Holm").get()
    club.play_out()
    Path("phone.out").write_text(page, encoding="utf-8")
    club("club", "series", "new", ".", "Cup", "e.json")
    subjects = {
        "card": ["--player", "cy"],
        "calculation": ["--line", 1],
        "head-to-head": ["--player", "cy", "--against", "di"],
    }
    for report in (*CLUB_REPORTS, "log"):
        # Only scripts get the details with the members.
        for format in ("text", "html") if report == "members" else ("text", "html", "json"):
            options = ("--game", "chess", *subjects.get(report, ()))
            club("club", "show", ".", report, *options, "--format", format, "-o", f"{report}.{format}.out")
    files = [path for path in Path().rglob("*") if path.is_file()]
    holders = [path for path in files if any(detail in path.read_bytes() for detail in (b"planted", b"555 01"))]
    assert any(path.suffix == ".html" for path in files)
    club_backups = Path("backups") / ClubFile.open(Path("club.json")).id
    assert [path for path in holders if path.parent != club_backups] == [Path("club.json")]


def test_a_list_carries_the_wish_not_to_be_named_and_never_takes_it_back(rondel):
    rondel("club", "init", ".")
    rondel.event("narde", ["Opal Optout", "Bo Ek"], "--set", "page=live.html")
    assert "Optout" in Path("live.html").read_text("utf-8")
    Path("m.csv").write_text("Name,Named on the web\nOpal Optout,Nei\nBo Ek,yes\nCy Dahl,\nDi Moe,0\nEva Ny,auto\n")
    rondel("club", "import-members", ".", "m.csv")
    wishes = {"Bo Ek": "yes", "Cy Dahl": "", "Di Moe": "no", "Eva Ny": "", "Opal Optout": "no"}
    assert {row["name"]: row["public"] or "" for row in rondel.json("club", "show", ".", "members")} == wishes
    assert "Optout" not in Path("live.html").read_text("utf-8")
    Path("m.csv").write_text("Name,Public\nOpal Optout,yes\nBo Ek,no\n")
    rondel("club", "import-members", ".", "m.csv")
    listed = rondel.json("club", "show", ".", "members")
    assert [row["name"] for row in listed if row["public"] == "no"] == ["Bo Ek", "Di Moe", "Opal Optout"]
