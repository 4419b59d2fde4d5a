"""The site is whole, changes only where the club has, and touches nothing that is not its own."""

import functools
import http.server
import json
import re
import shutil
import subprocess
import threading
import time
from pathlib import Path
from random import Random

import pytest

from desk import demo
from tests.languages import made_up
from tests.languages.test_no_english import seen_on
from tests.phones.phone import CHROMIUM, CHROMIUM_LAUNCH, words
from tests.terminal import RONDEL, ROOT
from tests.website.site import files_of, reachable, stamps

FOUR = ["Ada Lind,1900", "Bo Ek,1800", "Cy Vik,1700", "Di Aas,1600"]


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


def a_club(name):
    if name == "demo":
        return demo.build(Path().absolute())
    return shutil.copytree(Path(__file__).parents[1] / name, ".", dirs_exist_ok=True)


def cup(rondel, event="e.json", name="Spring Cup 2026", players=FOUR):
    if not Path("club.json").exists():
        rondel("club", "init", ".")
    rondel.event("knockout", players, "--name", name, "--set", "seeding=rating", event=event)
    rondel.play_out(event)


@pytest.mark.parametrize("club", ["demo", "format-1", "format-2"])
def test_every_page_is_reached_from_the_home_page_and_no_link_is_dead(rondel, club):
    a_club(club)
    rondel("club", "publish", ".")
    files = files_of()
    assert len(files) > 40
    assert reachable(files) == set(files)
    assert not [name for name, text in files.items() if "<script" in text or "url(" in text or "://" in text]
    before = stamps(".")
    assert "is up to date" in rondel("club", "publish", ".")
    assert stamps(".") == before


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
@pytest.mark.parametrize("club", ["demo", "format-1", "format-2"])
def test_in_a_browser_every_kind_of_page_fits_and_loads_nothing_from_elsewhere(rondel, club):
    from playwright.sync_api import sync_playwright

    a_club(club)
    rondel("club", "publish", ".")
    pages = [name for name in sorted(files_of()) if name.endswith(".html")]
    kinds = {
        "".join(filter(str.isalpha, name if name.count("/") < 2 else name.rpartition("/")[2])): name for name in pages
    }
    handler = type("Quiet", (http.server.SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory="."))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright, server:
        browser = playwright.chromium.launch(**CHROMIUM_LAUNCH)
        for root, width in (
            (Path("site").absolute().as_uri(), 360),
            (f"http://127.0.0.1:{server.server_port}/site", 1280),
        ):
            page, asked = browser.new_page(viewport={"width": width, "height": 700}), []
            page.on("request", lambda request, asked=asked: asked.append(request.url))
            for name in kinds.values():
                page.goto(f"{root}/{name}")
                assert page.evaluate("document.documentElement.scrollWidth") <= width, name
                assert page.evaluate("getComputedStyle(document.querySelector('.masthead')).display") == "flex"
            assert all(url.startswith(root) for url in asked)
        server.shutdown()


def test_a_players_page_has_their_events_matches_and_record(rondel):
    cup(rondel)
    cup(rondel, "f.json", "Spring Cup 2027")
    rondel.event("round-robin", FOUR[:2], "--name", "Friendly", event="g.json")
    rondel.play_out("g.json")
    rondel("club", "publish", ".")
    files = files_of()
    ada = words(files["players/1.html"])
    assert "4 won, 0 lost" in ada and "Spring Cup 2027" in ada
    assert "Against each opponent\nOpponent Matches Won Lost\nBo Ek 3 3 0\nDi Aas 2 2 0" in ada
    assert "Spring Cup\nSpring Cup 2027" in words(files["honours.html"])
    assert "Most events won 3\nAda Lind" in words(files["honours.html"])
    rows = rondel.json(
        "club", "show", ".", "head-to-head", "--player", "Bo", "--against", "Ada", "--game", "backgammon"
    )
    lost = [row for row in rondel.json("club", "show", ".", "matches") if row["loser"] == "Bo Ek"]
    # A second may pass between the two commands.
    assert [row | {"exported": ""} for row in rows] == [row | {"exported": ""} for row in lost]
    assert len(rows) == 2
    assert "Bo Ek           2    2     0" in rondel("club", "show", ".", "card", "--player", "Ada")


def test_addresses_last_through_renaming(rondel):
    cup(rondel)
    rondel("club", "publish", ".")
    before = set(files_of())
    rondel("club", "edit", ".", "Ada", "name=Ada Berg")
    Path("e.json").rename("other.json")
    rondel("set", "other.json", "name=Autumn Cup")
    rondel("club", "publish", ".")
    assert set(files_of()) == before
    assert "Ada Berg" in files_of()["players/1.html"] and "Autumn Cup" in files_of()["index.html"]


@pytest.mark.parametrize("seed", range(3))
def test_after_any_changes_the_site_is_as_if_published_from_nothing(rondel, seed):
    lot = Random(seed)
    cup(rondel)
    rondel.event("keizer", [*FOUR, "Eli Moe,1500"], "--set", "rated=yes", event="k.json")
    rondel("club", "series", "new", ".", "Winter", "e.json")
    changes = [
        lambda: rondel.play(event="k.json") or rondel.status("pair", "k.json", "--yes"),
        lambda: rondel.status(lot.choice(["undo", "redo"]), lot.choice(["e.json", "k.json"]), "--yes"),
        lambda: rondel.status(lot.choice(["reopen", "close"]), "e.json", "--yes"),
        lambda: rondel.status(
            "club", "edit", ".", lot.randint(1, 5), lot.choice(["public=no", "public=auto", "born=2019"])
        ),
        lambda: rondel.status("club", "edit", ".", lot.randint(1, 5), f"name=New Name{lot.choice('abc')}"),
        lambda: rondel.status("edit", "k.json", lot.randint(1, 5), lot.choice(["born=2018", "born=1980"]), "--yes"),
        lambda: rondel.status("club", "merge", ".", lot.randint(1, 5), lot.randint(1, 5), "--yes"),
        lambda: rondel.status("club", "undo", ".", "--yes"),
        lambda: rondel.status("club", "set", ".", lot.choice(["language=nb", "language=en", "name=Other"])),
        lambda: lot.choice(sorted(Path("site").rglob("*.html"))).unlink(),
    ]
    for step in range(25):
        rondel("club", "publish", ".")
        rondel("club", "publish", ".", "-o", f"fresh{step}")
        assert files_of() == files_of(f"fresh{step}"), step
        assert reachable(files_of()) == set(files_of()), step
        lot.choice(changes)()


def test_a_file_that_rondel_did_not_write_is_neither_replaced_nor_deleted(rondel):
    cup(rondel)
    own = {"index.html": "Welcome", "players/99.html": "Mine", "events/old/notes.txt": "Keep"}
    for address, text in own.items():
        Path("site", address).parent.mkdir(parents=True, exist_ok=True)
        Path("site", address).write_text(text)
    assert "a file that is not Rondel's is there: index.html" in rondel("club", "publish", ".")
    Path("e.json").unlink()
    assert "and deleted" in rondel("club", "publish", ".")
    assert own.items() <= files_of().items()
    assert [name for name in files_of() if name.startswith("events/")] == ["events/old/notes.txt"]


def test_a_kill_leaves_no_half_written_page(rondel):
    a_club("demo")
    publishing = subprocess.Popen([*RONDEL, "club", "publish", Path().absolute()], cwd=ROOT)
    while len(list(Path("site").rglob("*.html"))) < 5 and publishing.poll() is None:
        time.sleep(0.002)
    publishing.kill()
    publishing.wait()
    left = [text for name, text in files_of().items() if name.endswith(".html")]
    assert left and all(text.endswith("</html>") for text in left)
    rondel("club", "publish", ".")
    assert reachable(files_of()) == set(files_of())


def test_files_from_someone_else_write_nothing_outside_the_folder(rondel, tmp_path, monkeypatch):
    Path("club").mkdir()
    monkeypatch.chdir("club")
    cup(rondel)
    rondel("set", "e.json", "page=../outside.html")
    (tmp_path / "outside.html").unlink()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "another user"))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "another user"))
    assert "is outside the event's folder" in rondel("announce", "e.json", "Hello")
    rondel("new", "f.json", "--like", "e.json")
    assert not (tmp_path / "outside.html").exists()
    rondel("set", "e.json", "page=")
    rondel("set", "e.json", "page=../outside.html")
    assert (tmp_path / "outside.html").exists()

    event = Path("f.json").read_text("utf-8")
    Path("f.json").write_text(event.replace(json.loads(event)["rondel"]["1"]["id"], "../../../escaped"), "utf-8")
    rondel("club", "publish", ".")
    assert not list(tmp_path.rglob("escaped"))
    assert reachable(files_of()) == set(files_of())


@pytest.mark.parametrize("link", ["site", "site/players"])
def test_a_link_in_the_clubs_folder_leads_no_page_out_of_it(rondel, tmp_path, monkeypatch, link):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (tmp_path / "club" / link).parent.mkdir(parents=True)
    monkeypatch.chdir("club")
    cup(rondel)
    try:
        Path(link).symlink_to(elsewhere)
    except OSError:
        pytest.skip("this user cannot make links")
    rondel.status("club", "publish", ".")
    assert list(elsewhere.iterdir()) == []


def test_the_site_is_wholly_in_the_clubs_language(rondel):
    a_club("demo")
    made_up.add_to_the_club()
    rondel("club", "set", ".", f"language={made_up.CODE}")
    rondel("club", "publish", ".")
    typed = " ".join([*re.findall(r'"[A-ZÅØÉ][^"]*"', Path(demo.__file__).read_text("utf-8")), *demo.NAMES, "Elo NBgF"])
    pages = (text for name, text in files_of().items() if name.endswith(".html"))
    assert set().union(*(made_up.english_in(seen_on(text), typed) for text in pages)) == set()
