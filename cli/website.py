"""`rondel club publish` and `rondel club website`."""

import os
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

import click

from cli.console import PATH, Command, assignments, changes_argument, folder_argument, list_values, opened_club, say
from cli.progress import Progress
from domain.basics.refusal import Refusal
from store import site_status, user_settings
from store.clock import now
from store.streams import wait_for_parent_to_leave


def _in_the_background(place: Path, follows: bool, is_tied: bool) -> None:
    """Publishes until Ctrl+C. If it `is_tied` to a desk, it yields to that desk, and ends when its input closes."""
    from desk.website.publisher import Publisher

    over = threading.Event()

    def end_with_the_desk() -> None:
        wait_for_parent_to_leave()
        over.set()

    if is_tied:
        threading.Thread(target=end_with_the_desk, daemon=True).start()
        if sys.platform != "win32":
            os.nice(15)
    with suppress(KeyboardInterrupt):
        Publisher(place).run(over, follows)


def _upload(place: Path, command: str, site: Path) -> None:
    from msgspec.structs import replace

    from desk.website.uploading import upload

    path = site_status.status_file(place)
    try:
        with Progress("Uploading"):
            upload(command, site)
    except Refusal as refusal:
        site_status.write(path, replace(site_status.read(path), not_uploaded=str(refusal)))
        raise
    site_status.write(path, replace(site_status.read(path), uploaded=now(), not_uploaded=""))
    say("Uploaded it.")


@click.command(cls=Command)
@folder_argument
@click.option("-o", "--output", "target", type=PATH, metavar="FOLDER", help="Write it here this once, with no upload.")
@click.option("--follow", is_flag=True, help="Keep it current, and upload each change, until Ctrl+C.")
@click.option("--tied", is_flag=True, hidden=True)
def publish(place: Path, target: Path | None, follow: bool, tied: bool) -> None:
    """Write the club's website, and upload it if you have set a command for that."""
    from desk.website import building

    if follow and target:
        raise click.UsageError("--follow uses the folder that 'rondel club website' sets; leave out -o.")
    if tied:
        return _in_the_background(place, follow, is_tied=True)
    file = opened_club(place)
    place = file.path.parent
    with Progress("Publishing") as line:
        folder = target or building.usual_folder(place)
        done = building.build(place, file.state, folder, partial(setattr, line, "doing"))
    say(done.text, *done.notes)
    if follow:
        say("Following the club. Ctrl+C ends it.")
        return _in_the_background(place, follow, is_tied=False)
    if not target and (command := user_settings.publishing(place).upload):
        _upload(place, command, done.folder)
    return None


@click.command(cls=Command)
@folder_argument
@changes_argument
def website(place: Path, changes: tuple[str, ...]) -> None:
    """Change or list your own settings for the club's website: folder, upload and follow."""
    from desk.website import settings

    place = opened_club(place).path.parent
    if changes:
        return say(settings.change(place, assignments(changes)))
    chosen, status = user_settings.publishing(place), site_status.read(site_status.status_file(place))
    list_values({field.key: field.show(chosen) for field in settings.FIELDS})
    uploaded = f"The last upload was at {status.uploaded:%Y-%m-%d %H:%M}." if status.uploaded else ""
    return say(uploaded, status.not_uploaded)
