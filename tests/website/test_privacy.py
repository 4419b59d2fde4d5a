"""Nothing private is in any file or file name of the site, or on an event's single page."""

import html
import re
from pathlib import Path

import pytest

from reports.table import Column
from tests.phones.phone import words
from tests.website.site import files_of, reachable

pytestmark = pytest.mark.usefixtures("saturday")
LIST = """name,rating,born,club,labels,fide id,title
Ada Childsdottir,1500,2016,Oakfield School,hardship,1599001,WCM
Opal Optout,1900,1971,,,,
Erik Erasedsen,1800,1962,,,,
<script>alert(1)</script> Bo,1700,1983,Bishops,,,
Wal Kout,1600,1954,,,,
Lab Elledkid,1400,,,U12,,
Yes Pleasekid,1300,2015,,,,
Gro Nup,1200,2010,,,,
"""
PRIVATE = (
    "childsdottir oakfield hardship 1599001 wcm opal optout erik erasedsen elledkid <script> 2016 1971 1962 1983 1954 "
    "ada@example.org 91234567 phone-in-pocket cheated coin-toss walked banned owes 777"
).split()


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


def leaks(files, secrets=PRIVATE):
    # Ids are random digits, which could spell a year by chance.
    texts = {name: f"{name} {text}".lower() for name, text in files.items()}
    return {
        secret: name
        for name, text in texts.items()
        for secret in secrets
        if re.search(rf"(?<![\w.]){secret}(?![\w.])", text)
    }


@pytest.mark.parametrize("preset", ["chess-swiss", "keizer", "chess-knockout", "round-robin"])
def test_no_planted_secret_is_anywhere(rondel, preset):
    rondel("club", "init", ".")
    rondel("new", "e.json", "--preset", preset, "--seed", 1, "--set", "rated=yes", "--set", "page=live.html")
    rondel("set", "e.json", "fee=777", "pool=100", "category_prizes=under 12: A book; Oakfield School: A cup", "--yes")
    rondel.status("set", "e.json", "rounds=3")
    Path("list.csv").write_text(LIST, encoding="utf-8")
    rondel("import", "e.json", "list.csv", "--yes")
    Path("list.csv").unlink()
    rondel("enrol", "e.json", "Ada", "Opal", "Erik", "Yes")
    rondel("club", "edit", ".", "Ada", "email=ada@example.org", "phone=91234567")
    rondel("club", "edit", ".", "Opal", "public=no")
    rondel("club", "edit", ".", "Yes", "public=yes")
    rondel("pair", "e.json", "--yes")
    rondel("announce", "e.json", "Ada Childsdottir to the desk, please")
    rondel.play()
    rondel("complain", "e.json", "Opal", "phone-in-pocket")
    rondel.status("adjust", "e.json", "Gro", "-0.5", "--reason", "cheated")
    rondel("withdraw", "e.json", "Wal", "--walked-out", "--yes")

    def everything():
        rondel("club", "publish", ".")
        single = {form: rondel("show", "e.json", "page", "--format", form) for form in ("html", "text", "json", "csv")}
        return files_of() | single | {"live.html": Path("live.html").read_text("utf-8")}

    assert set(leaks(everything())) - {"oakfield"} == {"erik", "erasedsen"}
    while rondel.play() or rondel.status("pair", "e.json", "--yes") == 0:
        if preset == "keizer" and rondel.show("pairings")[0]["round"] > 2:
            rondel.play()
            break
    rondel("close", "e.json", "--yes")
    rondel("club", "series", "new", ".", "Winter", "e.json")
    rondel("club", "publish", ".")
    assert "is written again; publish it" in rondel("club", "erase", ".", "Erik", "--yes")
    assert leaks(files_of(), ["erik", "erasedsen"]) == {}
    files = everything()
    assert set(leaks(files)) <= {"oakfield"}
    assert not [
        line for text in files.values() for line in words(text).splitlines() if "Oakfield" in line and "Ada" in line
    ]
    assert reachable(files_of()) == set(files_of())
    named = html.unescape(files["players.html"])
    assert "Yes Pleasekid" in named and "Gro Nup" in named and "<script>alert(1)</script> Bo" in named
    assert "Ada" not in named and "Ada C." in files["ratings.html"] and "Lab E." in files["ratings.html"]


def test_a_child_is_known_by_their_section_and_is_not_named_beside_their_school(rondel):
    rondel("club", "init", ".")
    rondel.event("round-robin", ["Kim Tiny", "Kai Little"], "--set", "limits=under 10", "--set", "rated=yes")
    rondel.play_out()
    rondel.event("round-robin", ["Kim Tiny", "Old Hand"], event="open.json")
    rondel("new", "t.json", "--preset", "team-round-robin", "--set", "boards=2")
    Path("t.csv").write_text(
        "team,name,born\nOakfield,Una Young,2017\nOakfield,Al Teacher,1970\nElm,Bo Ek,\nElm,Cy Vik,"
    )
    rondel("import", "t.json", "t.csv", "--yes")
    rondel("pair", "t.json")
    rondel.play(event="t.json")
    rondel("club", "publish", ".")
    files = files_of()
    assert leaks(files, ["tiny", "little", "una", "young"]) == {}
    assert set(leaks(files, [r"kim t\.", "teacher", "hand"])) == {r"kim t\.", "teacher", "hand"}


def test_a_merge_keeps_someone_hidden(rondel):
    rondel("club", "init", ".")
    for name, public in (("Opal Optout", "no"), ("O. Optout", "yes")):
        rondel("club", "add", ".", name, "--rating", 1200)
        rondel("club", "edit", ".", name, f"public={public}")
    rondel("club", "merge", ".", 1, 2)
    rondel("club", "publish", ".")
    assert leaks(files_of(), ["optout"]) == {}


def test_a_column_is_private_unless_it_is_declared_public():
    assert not Column("Anything new").public


def a_closed_cup(rondel, place="."):
    rondel("club", "init", place)
    event = f"{place}/e.json"
    rondel.event("knockout", ["Opal Optout", "Bo Ek"], "--set", "page=live.html", event=event)
    rondel("enrol", event, "Opal", "Bo")
    rondel.play_out(event)


def test_an_opt_out_reaches_what_is_written_at_once_and_so_does_its_redo(rondel):
    a_closed_cup(rondel)
    rondel("club", "publish", ".")

    def names_her():
        return bool(leaks(files_of(), ["optout"])), "Optout" in Path("live.html").read_text("utf-8")

    assert names_her() == (True, True)
    assert "publish it to upload" in rondel("club", "edit", ".", "Opal", "public=no")
    assert names_her() == (False, False)
    rondel("club", "undo", ".", "--yes")
    rondel("club", "publish", ".")
    assert names_her()[0]
    rondel("club", "redo", ".", "--yes")
    assert names_her() == (False, False)


@pytest.mark.parametrize("is_sent_before", [False, True])
def test_an_opt_out_goes_with_the_matches_to_a_federation(rondel, is_sent_before):
    a_closed_cup(rondel, "oslo")
    rondel("club", "init", "all")

    def send():
        rondel("club", "show", "oslo", "matches", "-o", "sent.csv")
        rondel("club", "import-matches", "all", "sent.csv")
        rondel("club", "publish", "all")
        return leaks(files_of("all/site"), ["optout", "bo ek"]).keys()

    assert not is_sent_before or send() == {"optout", "bo ek"}
    rondel("club", "edit", "oslo", "Opal", "public=no")
    assert send() == send() == {"bo ek"}


def test_whoever_has_opted_out_is_hidden_under_a_former_name_too(rondel):
    a_closed_cup(rondel)
    rondel("club", "edit", ".", "Opal", "public=no", "name=Opal Wedded")
    rondel.event("knockout", ["Opal Optout", "Cy Holm"], event="next.json")
    for step in (lambda: None, lambda: rondel.play_out("next.json")):
        step()
        rondel("club", "publish", ".")
        assert leaks(files_of(), ["optout", "wedded", "cy holm"]).keys() == {"cy holm"}


def test_a_venue_does_not_tell_where_a_child_is(rondel):
    rondel("club", "init", ".")
    rondel("new", "e.json", "--preset", "round-robin")
    Path("list.csv").write_text("name,born\nAda Childsdottir,2016\nBo Ek,\nCy Holm,\nDi Vik,\n")
    rondel("import", "e.json", "list.csv", "--yes")
    rows = [
        "1,2027-04-01,Ada Childsdottir,Bo Ek,Elmstreet",
        "1,2027-04-01,Cy Holm,Di Vik,Townhall",
        "2,2027-04-08,Bo Ek,Cy Holm,Childsdottirs",
    ]
    Path("fixtures.csv").write_text("\n".join(["round,date,home,away,venue", *rows]))
    rondel("import", "e.json", "fixtures.csv", "--yes")
    rondel("club", "publish", ".")
    assert leaks(files_of(), ["elmstreet", "childsdottirs", "townhall"]).keys() == {"townhall"}


@pytest.mark.parametrize("preset", ["team-round-robin", "team-swiss"])
def test_a_child_in_a_team_cannot_be_known_by_their_rating_or_their_teams(rondel, preset):
    rondel("club", "init", ".")
    rondel("new", "t.json", "--preset", preset, "--set", "boards=2")
    rows = ["Oak,Una Young,2017,1111", "Oak,Al Teacher,1970,1555", "Elm,Bo Ek,,1777", "Elm,Cy Vik,,1999"]
    Path("t.csv").write_text("\n".join(["team,name,born,rating", *rows]))
    rondel("import", "t.json", "t.csv", "--yes")
    for step in (lambda: rondel("pair", "t.json", "--yes"), lambda: rondel.play(event="t.json")):
        step()
        rondel("club", "publish", ".")
        single = {form: rondel("show", "t.json", "page", "--format", form) for form in ("html", "text", "json", "csv")}
        assert leaks(files_of() | single, ["1111", "1333", "1555", "1888"]).keys() == {"1555", "1888"}


@pytest.mark.parametrize("preset", ["chess-swiss", "fairflex", "round-robin", "keizer", "chess-knockout"])
def test_a_label_has_no_rating_beside_it(rondel, preset):
    rondel("club", "init", ".")
    rondel.event(preset, ["Opal Optout,1913", "Bo Ek,1777", "Cy Vik,1655", "Di Moe,1533"])
    rondel.status("set", "e.json", "rounds=3")
    rondel("enrol", "e.json", "Opal")
    rondel("club", "edit", ".", "Opal", "public=no")
    result = "1,1" if preset == "fairflex" else "1-0"
    for step in (lambda: None, lambda: rondel("pair", "e.json", "--yes"), lambda: rondel.play(result)):
        step()
        rondel("club", "publish", ".")
        single = {form: rondel("show", "e.json", "page", "--format", form) for form in ("html", "text", "json", "csv")}
        assert leaks(files_of() | single, ["1913", "1777"]).keys() == {"1777"}


def test_the_working_of_a_tie_break_does_not_give_the_rating_behind_a_label(rondel):
    rondel("club", "init", ".")
    rondel.event("chess-swiss", ["Opal Optout,1913", "Bo Ek,1777", "Cy Vik,1655", "Di Moe,1533"], "--rounds", 1)
    rondel("set", "e.json", "tiebreaks=TPR")
    rondel("enrol", "e.json", "Opal")
    rondel("club", "edit", ".", "Opal", "public=no")
    rondel("pair", "e.json")
    rondel.play()
    rondel("club", "publish", ".")
    assert "ahead of" in "".join(files_of().values()) and not leaks(files_of(), ["1913"])
