"""The entry point, and how refusals and surprises leave the program."""

import codecs
import io
import sys
from pathlib import Path

import click
from anyascii import anyascii

from cli import club, club_series, event_day, events, files, players, screens
from cli.console import PATH, Group, say
from domain.refusal import Refusal
from store import crash
from store.storage import Damaged


@click.group(cls=Group, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--club", "folder", type=PATH, metavar="DIR", help="The club's folder, if not the default one.")
@click.option("--yes", is_flag=True, hidden=True, expose_value=False)
@click.version_option(package_name="rondel", message="rondel %(version)s")
@click.pass_context
def rondel(context: click.Context, folder: Path | None) -> None:
    """Run chess and backgammon events. Without a command, the home screen opens."""
    if context.invoked_subcommand is None:
        screens.home(folder)


for group in (screens.commands, events.commands, players.commands, files.commands, event_day.commands):
    rondel.commands.update(group.commands)
club.commands.add_command(club_series.series)
rondel.add_command(club.commands)


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]), error.end


def run(arguments: list[str] | None = None) -> int:
    try:
        rondel.main(arguments, "rondel")
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else 1
    except Damaged as damage:
        say(f"{str(damage).rstrip('.')}; 'rondel restore' offers what can be saved.")
    except Refusal as refusal:
        say(str(refusal))
    return 1


def main() -> None:
    codecs.register_error("plain", _transliterate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")
    try:
        sys.exit(run())
    except Exception as error:
        say(crash.record(error))
        sys.exit(1)
