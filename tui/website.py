"""Publishing the club's website, and the user's own settings for it."""

from pathlib import Path

from desk.website import settings
from domain.basics.refusal import Refusal
from store import site_status, user_settings
from store.journal.kinds import CLUB_FILE
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.file_screen import until_accepted
from tui.flow import Flow
from tui.screen import Screen
from tui.site_watch import SiteWatch


def choose(screen: Screen, place: Path) -> Flow:
    if not (place / CLUB_FILE).exists():
        raise Refusal("A website is for a club, and this event is not in a club's folder.")
    watch, chosen = screen.app.websites.setdefault(place, SiteWatch(place)), user_settings.publishing(place)
    status = site_status.read(site_status.status_file(place))
    uploaded = f"The last upload was at {status.uploaded:%Y-%m-%d %H:%M}." if status.uploaded else ""
    lead = " ".join(filter(None, (uploaded, status.not_uploaded)))
    publish = Option("Write it and upload it" if chosen.upload else "Write it", True, "w")

    def save(typed: dict[str, str]) -> Flow:
        yield from ()
        settings.change(place, typed)

    if not (yield Menu("The club's website", [publish, Option("Folder, upload and following", False, "o")], lead)):
        yield from until_accepted(Form.of("The website, on this computer", settings.FIELDS, chosen), save)
    watch.start()
    screen.say("Publishing the website. You can go on meanwhile.")
