"""The top command, and how refusals and surprises leave the program."""

import codecs
import io
import sys
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path

import click
from anyascii import anyascii

from cli import screens
from cli.console import PATH, CommandGroup, say
from domain.basics.refusal import Refusal
from domain.basics.text import listing, with_decimals
from domain.model.who_is_who import WhoIsIt
from store import crash, disk
from store.journal.storage import Damaged

# A command's module is imported only when it is wanted, so that a quick command starts quickly.
_MODULES = (
    "screens",
    "show",
    "rounds",
    "setup",
    "entries",
    "teams",
    "places",
    "money",
    "hall",
    "files",
    "phones",
    "fide",
    "club",
)
#: The help's groups of commands, with the everyday ones first.
_TASKS = {
    "Every day": "demo open new add import pair result print show close",
    "Players": "check-in edit withdraw return remove absent re-enter enrol team addresses",
    "The round": "start schedule hold release break repair unpair draw goes-on form chess960",
    "A season": "played play-tonight deadline",
    "The hall and phones": "display clock announce serve inbox",
    "Money": "pay prizes refund pay-out side-pool",
    "The event": "set section stage play-off order adjust complain decide reopen",
    "The club": "club",
    "Rating reports and lists": "export register check renumber",
    "Mistakes and files": "undo redo restore",
}


class _Commands(CommandGroup):
    def _groups(self) -> Iterator[Mapping[str, click.Command]]:
        return (import_module(f"cli.{name}").commands.commands for name in _MODULES)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for group in self._groups() for name in group]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        commands = {name: command for group in self._groups() for name, command in group.items()}
        widest = max(map(len, commands))
        for task, names in _TASKS.items():
            room = formatter.width - widest - 6
            with formatter.section(task):
                formatter.write_dl(
                    [(name.ljust(widest), commands[name].get_short_help_str(room)) for name in names.split()]
                )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return next((group[cmd_name] for group in self._groups() if cmd_name in group), None)


@click.group(cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--club", "folder", type=PATH, metavar="DIR", help="The club's folder, if not the default one.")
@click.version_option(package_name="rondel", message="rondel %(version)s")
@click.pass_context
def rondel(context: click.Context, folder: Path | None) -> None:
    """Run chess and backgammon events. Without a command, the home screen opens."""
    if context.invoked_subcommand is None:
        screens.home(folder)


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text, follows_a_digit = error.object[error.start : error.end], error.object[: error.start][-1:].isdigit()
    # 3½ must not become 31/2.
    return anyascii(with_decimals(text[0]) + text[1:] if follows_a_digit else text), error.end


def run(arguments: list[str] | None = None) -> int:
    try:
        rondel.main(arguments, "rondel")
    except SystemExit as leaving:
        return leaving.code if isinstance(leaving.code, int) else 1
    except Damaged as damage:
        say(f"{str(damage).rstrip('.')}; 'rondel restore' offers what can be saved.")
    except WhoIsIt as doubt:
        ways = (f'--who "{answer}"' for answer in doubt.options)
        say(f"{doubt.cause}; say which with {listing(ways, 'or', 12)}.")
    except Refusal as refusal:
        say(str(refusal))
    except OSError as error:
        say(str(disk.as_refusal(error)))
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
