"""The upload is the user's own command, and the desk never waits for it."""

import asyncio
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from desk.website import publisher, uploading
from domain.basics.refusal import Refusal
from store import site_status
from tests.pilot import desk_at
from tests.website.site import files_of

#: It copies the site, once the file `go` is there. It fails while the file `fail` is.
UPLOADER = """
import pathlib, shutil, sys, time
while not pathlib.Path("../go").exists():
    time.sleep(0.02)
if pathlib.Path("../fail").exists():
    sys.exit("The host said no")
shutil.copytree(".", "../host", dirs_exist_ok=True)
"""


@pytest.fixture
def club(rondel):
    rondel("club", "init", ".")
    rondel.event("narde", ["Ada Lind", "Bo Ek", "Cy Vik", "Di Aas"], "--rounds", 2)
    rondel("pair", "e.json")
    Path("upload.py").write_text(UPLOADER)
    rondel("club", "website", ".", f'upload="{sys.executable}" ../upload.py')
    yield
    Path("go").touch()


async def until(is_so):
    for _ in range(600):
        if is_so():
            return
        await asyncio.sleep(0.05)
    raise AssertionError("it never came about")


def test_the_command_uploads_and_is_in_no_file_of_the_club(rondel, club):
    Path("go").touch()
    assert "Uploaded it." in rondel("club", "publish", ".")
    assert files_of("host") == files_of()
    assert "upload.py" in rondel("club", "website", ".")
    assert not [
        path
        for path in (*Path().glob("*.json"), *Path("backups").rglob("*.json*"))
        if "upload.py" in path.read_text("utf-8")
    ]
    Path("fail").touch()
    assert rondel.status("club", "publish", ".") == 1
    assert "The upload failed: The host said no" in rondel.err
    assert "Upload" not in rondel("club", "publish", ".", "-o", "elsewhere")


def test_an_upload_that_hangs_is_stopped_and_tried_again(rondel, club, monkeypatch):
    monkeypatch.setattr(uploading, "MOST_SECONDS", 0.5)
    monkeypatch.setattr(publisher, "RETRY_SECONDS", (0.1, 0.1))
    status = site_status.status_file(Path())
    running = threading.Thread(target=publisher.Publisher(Path().absolute()).run, args=(threading.Event(), False))
    running.start()
    while "stopped after" not in site_status.read(status).not_uploaded:
        time.sleep(0.02)
    monkeypatch.setattr(uploading, "MOST_SECONDS", 60)
    Path("go").touch()
    running.join(30)
    assert site_status.read(status).uploaded and not site_status.read(status).not_uploaded
    assert files_of("host") == files_of()


def test_an_upload_that_hangs_is_given_up_on_windows_even_if_taskkill_fails(club, monkeypatch):
    monkeypatch.setattr(uploading, "MOST_SECONDS", 0.1)
    monkeypatch.setattr(uploading, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("subprocess.run", lambda command, **_: subprocess.CompletedProcess(command, 1))
    Path("site").mkdir(exist_ok=True)
    # Without this the test would hang where it should fail.
    release = threading.Timer(20, Path("go").absolute().touch)
    release.start()
    with pytest.raises(Refusal, match="The upload was stopped after"):
        uploading.upload(f'"{sys.executable}" ../upload.py', Path("site"))
    release.cancel()
    assert not Path("go").exists()


async def test_the_desk_goes_on_while_an_upload_hangs_or_fails_and_shows_it(rondel, club):
    def results_on_the_site():
        return sum(text.count("+1") for name, text in files_of().items() if name.endswith("round-1-1.html"))

    rondel("club", "website", ".", "follow=yes")
    async with desk_at("e.json") as desk:
        await until(lambda: site_status.read(site_status.status_file(Path())).uploading_since)
        await desk.sees("uploading since")
        await desk.keys("1")
        await until(results_on_the_site)
        Path("fail").touch()
        Path("go").touch()
        await desk.sees("upload failed", "The host said no")
        await desk.keys("1")
        await desk.sees("2/2 in")
        Path("fail").unlink()
    # What was owed is uploaded after the desk has closed.
    await until(lambda: results_on_the_site() == 2 and files_of("host") == files_of())


async def test_the_clubs_screen_publishes_in_one_action(rondel, club):
    Path("go").touch()
    async with desk_at(".", "home") as desk:
        await desk.keys("c", "ctrl+u", "enter")
        await until(lambda: site_status.read(site_status.status_file(Path())).uploaded)
        await desk.sees("of the website's", "uploaded")
        await desk.keys("ctrl+u", "o")
        await desk.fill_in({"Folder": "www"})
        await until(Path("www/index.html").exists)
