"""Publishing in a process of its own: writing the site whenever the club changes, and uploading it until that works."""

import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from desk.website import building
from desk.website.uploading import upload
from domain.basics.refusal import Refusal
from store import site_status, user_settings
from store.clock import now
from store.journal import folder
from store.journal.kinds import CLUB_FILE, ClubFile

LOOK_SECONDS = 0.25
#: A failed upload is tried again after this long, and then after twice as long each time, up to the second figure.
RETRY_SECONDS = (5, 120)
#: The pages of a timetable change by the clock alone.
_FRESH_SECONDS = 60


class Publisher:
    def __init__(self, place: Path) -> None:
        self.place, self._path = place, site_status.status_file(place)
        self._status = replace(site_status.read(self._path), doing="", uploading_since=None)
        self._status_lock, self._reported_at = threading.Lock(), 0.0
        self._club: ClubFile | None = None
        self._seen: object = None
        self._uploader = threading.Thread()
        self._owes_an_upload, self._retry_at, self._failures = True, 0.0, 0

    def _report(self, **news: Any) -> None:
        with self._status_lock, suppress(Refusal):
            self._status, self._reported_at = replace(self._status, **news), time.monotonic()
            site_status.write(self._path, self._status)

    def _progress(self, doing: str) -> None:
        if time.monotonic() - self._reported_at > 0.5:
            self._report(doing=doing)

    def _files(self) -> object:
        """A value that changes whenever the site may need writing again."""
        with suppress(OSError):
            files = [entry for entry in os.scandir(self.place) if entry.name.endswith(".json")]
            return {entry.name: entry.stat().st_mtime_ns for entry in files}, time.monotonic() // _FRESH_SECONDS
        return None

    def write(self) -> None:
        self._seen, self._reported_at = self._files(), time.monotonic()
        try:
            self._club = self._club or ClubFile.open(self.place / CLUB_FILE)
            self._club.refresh()
            self._club.beside(folder.games_of(folder.events(self.place)))
            done = building.build(self.place, self._club.state, building.usual_folder(self.place), self._progress)
        except Refusal as refusal:
            return self._report(doing="", not_written=str(refusal))
        self._owes_an_upload |= bool(done.written or done.deleted)
        return self._report(doing="", written=now(), said=" ".join([done.text, *done.notes]), not_written="")

    def _upload(self, command: str) -> None:
        self._report(uploading_since=now())
        try:
            upload(command, building.usual_folder(self.place))
        except Refusal as refusal:
            soonest, latest = RETRY_SECONDS
            self._retry_at = time.monotonic() + min(latest, soonest * 2**self._failures)
            self._owes_an_upload, self._failures = True, self._failures + 1
            self._report(uploading_since=None, not_uploaded=str(refusal))
        else:
            self._failures = 0
            self._report(uploading_since=None, uploaded=now(), not_uploaded="")

    def _upload_if_due(self) -> None:
        """An upload runs beside the writing, so that one that hangs keeps no page from being written."""
        is_due = self._owes_an_upload and time.monotonic() >= self._retry_at and not self._status.not_written
        if is_due and not self._uploader.is_alive():
            self._owes_an_upload = False
            if command := user_settings.publishing(self.place).upload:
                self._uploader = threading.Thread(target=self._upload, args=[command])
                self._uploader.start()

    def run(self, over: threading.Event, follows: bool) -> None:
        """Goes on until `over` is set, and then finishes what is owed. Unless it `follows`, it writes only once."""
        self.write()
        self._upload_if_due()
        while not over.wait(LOOK_SECONDS) and (follows or self._owes_an_upload or self._uploader.is_alive()):
            if follows and self._files() != self._seen:
                self.write()
            self._upload_if_due()
        if follows and self._files() != self._seen:
            self.write()
        self._wait_for_the_upload()
        self._retry_at = 0
        self._upload_if_due()
        self._wait_for_the_upload()

    def _wait_for_the_upload(self) -> None:
        if self._uploader.is_alive():
            self._uploader.join()
