"""Sending a report to the terminal or a file."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from cli.console import PATH, say
from cli.progress import Progress
from domain.basics.refusal import Refusal
from reports import output
from reports.table import Report
from store import disk
from store.streams import is_terminal

F = TypeVar("F", bound=Callable[..., Any])


def output_options(command: F) -> F:
    for option in (
        click.option("--paper", type=click.Choice(output.PAPERS, case_sensitive=False), default="A4"),
        click.option("-o", "--output", "target", type=PATH, metavar="FILE", help="Write to a file."),
        click.option("--format", type=click.Choice(list(output.FORMATS)), help="Default: by the file's name, or text."),
    ):
        command = option(command)
    return command


def format_meant(format: str | None, target: Path | None) -> str:
    by_ending = {ending: name for name, ending in output.FORMATS.items()}
    return format or by_ending.get(target.suffix.lower() if target else "", "text")


def emit(report: Report, format: str | None = None, target: Path | None = None, paper: str = "A4") -> None:
    format = format_meant(format, target)
    if format == "pdf" and target is None and is_terminal(sys.stdout):
        raise Refusal("A PDF cannot be shown in a terminal; name a file with -o.")
    with Progress("Printing"):
        content, warnings = output.render(report, format, paper)
    if target and str(target) != "-":
        disk.write_output(target, output.for_file(content, format))
        say(f"Wrote {target.absolute()}")
    elif format == "text":
        click.echo(content.decode(), nl=False)
    else:
        click.echo(content, nl=False)
    say(*warnings)
