"""After an erasure no byte in the club's folder has the member's name or details, and nothing else has moved."""

import json
import re
import shutil
from itertools import count
from pathlib import Path

import pytest

from desk.event import EventDesk
from domain.model.naming import full_names, short_names
from domain.model.people import Person
from store import disk
from store.clock import now
from store.inbox import InboxFile, PlayerRequest
from tests.pilot import desk_at
from tests.terminal import ROOT

NAME, LABEL = "Åse Qvistgård", "Former member 1"
SECRETS = [
    "Qvistg",
    "Kvistg",
    "Åse",
    "1961-04-23",
    "7700123",
    "NO-88417",
    "qg@example.org",
    "912 34 567",
    "Zebrabridge",
]
OTHERS = ["Bo Ek,1700,1990", "Cy Holm,1600,1991", "Di Vik,1500,1992"]


def findings(secrets=SECRETS):
    """Each file that has a secret in its name or its bytes, whether it is written plainly or escaped as in JSON."""
    spellings = {spelling for secret in secrets for spelling in (secret.encode(), json.dumps(secret)[1:-1].encode())}
    files = (path for path in Path("club").rglob("*") if path.is_file())
    return {
        (path.name, spelling)
        for path in files
        for spelling in spellings
        if spelling.lower() in (path.read_bytes() + path.name.encode()).lower()
    }


def figures(rondel):
    """Every rating, place and sum of money, by number."""
    seen = {}
    for game in ("backgammon", "chess"):
        rows = rondel.json("club", "show", "club", "ratings", "--game", game)
        seen[game] = sorted((row["member"], row["rating"], row["matches"]) for row in rows)
    for path in sorted(set(Path("club").glob("*.json")) - {Path("club/club.json")}):
        for report, keys in (("standings", ("player", "rank")), ("cash", ("player", "due", "won"))):
            if rondel.status("show", path, report, "--format", "json") == 0:
                seen[path.name, report] = sorted(str([row.get(key) for key in keys]) for row in json.loads(rondel.out))
    return seen


def enter(rondel, event, preset, *rows, settings=()):
    rondel(
        "new", event, "--preset", preset, "--seed", 1, *(word for setting in settings for word in ("--set", setting))
    )
    Path("list.csv").write_text("\n".join(["name,rating,born", *rows]), encoding="utf-8")
    rondel("import", event, "list.csv", "--yes")


@pytest.fixture
def lived_in(rondel):
    """A club in which the member has been misspelt, merged, complained about, printed and sent from a phone."""
    rondel("club", "init", "club")
    details = ["--born", "1961-04-23", "--fide-id", 7700123, "--email", "qg@example.org", "--phone", "+47 912 34 567"]
    rondel("club", "add", "club", NAME, "--since", "2020-01-01", *details)
    rondel("club", "edit", "club", "1", "national_id=NO-88417", "club=Zebrabridge")
    settings = ["rounds=3", "rated=yes", "fee=100", "pool=400", "page=chess.html"]
    enter(rondel, "club/chess.json", "chess-swiss", '"Qvistgård, Åse",1800,', *OTHERS, settings=settings)
    rondel("edit", "club/chess.json", "qvist", "club=Zebrabridge", "labels=veteran")
    rondel("pay", "club/chess.json", "qvist")
    rondel("pair", "club/chess.json")
    rondel("complain", "club/chess.json", "bo", "Qvistgård talked. Åse knows it.", "--match", 1)
    rondel("announce", "club/chess.json", f"{NAME} to the desk")
    rondel("undo", "club/chess.json")
    rondel.play_out("club/chess.json")
    enter(rondel, "club/cup.json", "knockout", "Åse Kvistgård,,", *OTHERS)
    rondel.play_out("club/cup.json")
    rondel("club", "merge", "club", "Åse Kvistgård", "1")
    rondel("new", "club/pairs.json", "--preset", "knockout", "--set", "doubles=yes")
    rondel("add", "club/pairs.json", f"{NAME} & Bo Ek")
    enter(rondel, "club/open.json", "narde", f"{NAME},,", *OTHERS)
    rondel("remove", "club/open.json", "qvist")
    rondel("add", "club/open.json", NAME, "--yes")
    shutil.copy("club/chess.json", "club/chess.json.20270101.kept")
    Path("club/.cup.json.new.tmp").write_bytes(Path("club/cup.json").read_bytes()[:-40])
    enter(rondel, "club/deleted.json", "narde", f"{NAME},,", *OTHERS)
    Path("club/deleted.json").unlink()
    Path("club/printed").mkdir()
    for ending in ("pdf", "html", "csv"):
        rondel("show", "club/chess.json", "standings", "-o", f"club/printed/standings.{ending}")
    inbox = InboxFile(Path("club/open.json"), "open")
    sent = [PlayerRequest(kind="entry", phone="p", time=now(), section=1, name=name) for name in (NAME, "Eva Dale")]
    for name, text in (
        (NAME, "The dice were cold."),
        ("Eva Dale", f"{NAME} cheated, and {NAME.split()[-1]} knows it."),
    ):
        sent.append(
            PlayerRequest(kind="complaint", phone="p", time=now(), section=1, name=name, details={"text": text})
        )
    inbox.change(lambda _: sent)
    Path("club/.cut.json.inbox").write_bytes(inbox.path.read_bytes()[:-9])
    assert {spelling.decode() for _, spelling in findings()} >= set(SECRETS)


def test_the_name_and_details_are_in_no_file_and_nothing_else_has_moved(rondel, lived_in):
    before = figures(rondel)
    assert "cannot be undone" in rondel.refused("club", "erase", "club", "qvist")
    said = rondel("club", "erase", "club", "qvist", "--yes")
    assert "Out of reach: paper" in said
    assert findings() == set()
    assert not Path("club/printed/standings.pdf").exists()
    assert figures(rondel) == before and rondel.err == ""
    # On the internet they are behind the label that all hidden players get.
    assert "Player 1" in Path("club/chess.html").read_text("utf-8")
    assert f"{LABEL} & Bo Ek" in rondel("show", "club/pairs.json", "players")
    inbox = Path("club/.open.json.inbox").read_text()
    assert ("Eva Dale" in inbox, f"{LABEL} cheated, and {LABEL} knows it." in inbox, "dice" in inbox) == (
        True,
        True,
        False,
    )
    assert f"{LABEL} talked." in rondel("show", "club/chess.json", "complaints")


def test_every_event_still_undoes_reopens_and_is_restored(rondel, lived_in):
    before = figures(rondel)
    rondel("club", "erase", "club", "qvist", "--yes")
    rondel("reopen", "club/cup.json")
    rondel("close", "club/cup.json")
    rondel("undo", "club/chess.json")
    rondel("redo", "club/chess.json")
    Path("club/chess.json").unlink()
    rondel("restore", "club/chess.json", "--yes")
    assert figures(rondel) == before
    assert rondel("undo", "club/open.json") == f"Undid: Entered {LABEL}.\n"
    rondel("restore", "club/deleted.json", "--yes")
    assert LABEL in rondel("show", "club/deleted.json", "players")
    assert findings() == set()


def test_a_kill_at_any_write_loses_nothing_and_running_it_again_finishes(rondel, lived_in, monkeypatch):
    before, write = figures(rondel), disk.write_bytes
    shutil.copytree("club", "as-it-was")
    for fatal in count(1, 3):
        writes = count(1)

        def dying(*arguments, writes=writes, fatal=fatal, **named):
            if next(writes) == fatal:
                raise SystemExit(9)
            write(*arguments, **named)

        shutil.rmtree("club")
        shutil.copytree("as-it-was", "club")
        with monkeypatch.context() as patch:
            patch.setattr(disk, "write_bytes", dying)
            if rondel.status("club", "erase", "club", "qvist", "--yes") == 0:
                break
        assert figures(rondel) == before
        rondel("club", "erase", "club", "qvist", "--yes")
        assert findings() == set() and figures(rondel) == before
    assert fatal > 20


def test_a_desk_that_has_the_event_open_writes_nothing_of_it_back(rondel, lived_in):
    desk = EventDesk.open(Path("club/open.json"))
    rondel("club", "erase", "club", "qvist", "--yes")
    desk.undo(yes=True)
    assert findings() == set()


def test_a_namesake_keeps_their_name_and_their_details(rondel):
    rondel("club", "init", "club")
    enter(rondel, "club/both.json", "knockout", "Per Hansen,,1960", "Per Hansen,,1999", *OTHERS[:2])
    enter(rondel, "club/young.json", "knockout", "Per Hansen,,1999", OTHERS[0])
    for event in ("club/both.json", "club/young.json"):
        rondel.play_out(event)
    young = Path("club/young.json").read_bytes()
    rondel("club", "erase", "club", "1", "--yes")
    players = rondel.show("players", event="club/both.json")
    assert [(row["name"], row["born"] or None) for row in players[:2]] == [(LABEL, None), ("Per Hansen", "1999")]
    assert Path("club/young.json").read_bytes() == young
    assert findings(['"1960"', "Per Hansen #1"]) == set()
    assert "Per Hansen" in rondel("club", "show", "club", "members")


def test_former_names_other_spellings_and_parts_of_the_name_go_too(rondel, lived_in):
    rondel("club", "edit", "club", "1", "name=Åse Qvistgård-Myr")
    enter(rondel, "club/later.json", "chess-swiss", "Ase Qvistgard,,", *OTHERS)
    rondel("set", "club/later.json", f"arbiter=IA {NAME} (7700123)", "deputies=Qvistgård,Å.")
    enter(rondel, "club/without.json", "narde", *OTHERS)
    rondel("announce", "club/without.json", "Mrs QVISTGÅRD's car is in the way")
    rondel("club", "erase", "club", "1", "--yes")
    assert findings([*SECRETS, "QVISTG"]) == set()


def test_a_name_without_spaces_goes_and_words_that_only_look_like_a_name_stay(rondel):
    rondel("club", "init", "club")
    enter(
        rondel,
        "club/e.json",
        "narde",
        "王小明,,",
        "Magnus,,",
        "May Round,,",
        "Bo Ek,,",
        settings=["name=Magnus Cup", "rounds=2"],
    )
    rondel("announce", "club/e.json", "请王小明到前台")
    rondel.play_out("club/e.json")
    for name in ("王小明", "Magnus", "May Round"):
        rondel("club", "erase", "club", name, "--yes")
    assert findings(["王小明", "May Round"]) == set()
    assert "name=Magnus Cup" in rondel("set", "club/e.json")
    assert "round 2" in rondel("show", "club/e.json", "log").lower()


def test_the_reason_for_their_pardon_goes(rondel):
    rondel("club", "init", "club")
    enter(rondel, "club/e.json", "narde", f"{NAME},,", *OTHERS, settings=["rounds=1"])
    rondel("pair", "club/e.json")
    rondel.play(event="club/e.json")
    rondel("withdraw", "club/e.json", "qvist", "--walked-out")
    rondel("close", "club/e.json")
    rondel("club", "pardon", "club", "qvist", "In hospital")
    rondel("club", "erase", "club", "qvist", "--yes")
    assert findings(["hospital"]) == set()
    assert not any(row["banned_until"] for row in rondel.json("club", "show", "club", "members"))


def test_the_old_sign_up_sheet_does_not_bring_them_back_unasked(rondel):
    rondel("club", "init", "club")
    rondel("club", "add", "club", NAME)
    enter(rondel, "club/e.json", "narde", f"{NAME},1800,", *OTHERS)
    rondel("club", "erase", "club", "qvist", "--yes")
    assert f"could be the player {LABEL}" in rondel.refused("import", "club/e.json", "list.csv", "--yes")
    rondel("import", "club/e.json", "list.csv", "--who", f"{NAME} (rated 1800)=player 1")
    assert findings() == set()


def test_a_year_of_birth_stays_only_where_a_prize_rests_on_it(rondel):
    rondel("club", "init", "club")
    settings = ["rounds=1", "category_prizes=U18: 50"]
    enter(rondel, "club/e.json", "chess-swiss", f"{NAME},1000,2020-04-23", *OTHERS, settings=settings)
    rondel.play_out("club/e.json")
    before = figures(rondel)
    assert "keeps their year of birth, since a prize" in rondel("club", "erase", "club", "qvist", "--yes")
    assert figures(rondel) == before and findings(["Qvistg", "04-23"]) == set()


def test_the_users_own_files_are_named_and_left_alone(rondel, lived_in):
    Path("club/entries.csv").write_bytes(f"name\n{NAME}\n".encode("cp1252"))
    Path("club/members.xlsx").write_bytes(b"PK")
    said = rondel("club", "erase", "club", "qvist", "--yes")
    assert "still name them: entries.csv." in said and "could not be searched: members.xlsx." in said
    assert Path("club/entries.csv").exists()


def test_a_damaged_event_that_names_them_stops_the_erasure(rondel, lived_in):
    Path("club/cup.json").write_bytes(Path("club/cup.json").read_bytes()[:-40])
    assert rondel.status("club", "erase", "club", "qvist", "--yes") == 1
    assert "cup.json cannot be read" in rondel.err
    rondel("restore", "club/cup.json", "--yes")
    rondel("club", "erase", "club", "qvist", "--yes")
    assert findings() == set()


@pytest.mark.parametrize("sample", ["format-1", "format-2", "format-1-backed-up", "format-2-from-1"])
def test_a_club_of_an_older_format_is_erased_whole(rondel, sample):
    shutil.copytree(ROOT / "tests" / sample, "club")
    before = figures(rondel)
    busiest = max(rondel.json("club", "show", "club", "ratings"), key=lambda row: row["matches"])
    rondel("club", "erase", "club", busiest["member"], "--yes")
    assert findings([busiest["name"]]) == set()
    assert figures(rondel) == before and rondel.err == ""
    for path in Path("club").glob("*.json"):
        if path.name != "club.json" and re.search(rb'"closed":true', path.read_bytes()[:400]):
            assert "another version" not in rondel("undo", path) + rondel("redo", path)
    assert figures(rondel) == before


async def test_erasing_by_keys_takes_a_y_and_tells_what_is_out_of_reach(rondel, lived_in):
    async with desk_at("club", "home") as desk:
        await desk.keys("cp/qvist\nX")
        await desk.sees("This cannot be undone.")
        await desk.keys("enter")
        assert findings()
        await desk.keys("Xy")
        await desk.sees("Out of reach: paper")
        await desk.keys("escape")
        await desk.sees(LABEL)
    assert findings() == set()


async def test_an_undo_meant_for_the_erasure_does_not_take_back_the_action_before_it(rondel, lived_in):
    async with desk_at("club", "home") as desk:
        await desk.keys("cp/bo ek\ne", "end", " Berg\n", "/qvist\nXy", "escape", "z")
        await desk.sees("The erasure cannot be undone. Before it:", "Undo that?")
        await desk.keys("enter", "escape")
        await desk.sees("Bo Ek Berg")
        await desk.keys("zy")
        await desk.sees("Undid:")
    assert findings() == set()


def test_the_label_is_not_shortened_as_if_it_were_a_name():
    people = {1: Person(1, LABEL), 2: Person(2, "Bo Ek")}
    assert short_names(people, {}, full_names(people, {})) == {1: LABEL, 2: "Ek"}
