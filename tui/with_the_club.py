"""What an event's screen does with the club: closing, enrolling, and the players' addresses."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from desk.table import operation
from domain.basics.change import Question
from domain.basics.text import slug
from domain.club.closing import teams_that_walked_out, under_other_names
from domain.model.event import Section
from reports.table import Report
from store import disk
from store.clock import now
from tui.dialogs.choices import Confirm, Menu, Option
from tui.event_view import EventView
from tui.file_screen import FileScreen, asking_who
from tui.flow import Escaped, Flow, Job


def close(screen: EventView, id: str, sections: Sequence[int], agreed: Sequence[Question] = (), **values: Any) -> Flow:
    """Closes or stops sections, after asking what the club must know. Gives the change, or None."""
    # The club is read here, off the screen's thread, so that posting to it is quick.
    club = yield Job("Reading the club", screen.file.club)
    bans = (yield from _ask_about_bans(map(screen.event.section, sections))) if club else {}

    def attempt(who: list[str]) -> Flow:
        return screen.act(screen.operation(id, club=club, who=who, bans=bans, **values), agreed)

    change = yield from asking_who(attempt)
    if change and club:
        yield from _offer_renames(screen, sections)
    return change


def _ask_about_bans(sections: Iterable[Section]) -> Flow:
    """Gives, by the number of each team that walked out, whether its players are to be banned."""
    bans: dict[int, bool] = {}
    ways = [Option("Ban each of its players", True, "b"), Option("Spare them", False, "s")]
    for section in sections:
        for team in teams_that_walked_out(section):
            bans[team] = yield Menu(
                f"{section.name(team)} walked out", ways, "A walk-out brings a ban of one month or more."
            )
    return bans


def _offer_renames(screen: EventView, sections: Sequence[int]) -> Flow:
    file = screen.file.required_club()
    for member, person in under_other_names(file.state, [screen.event.section(number) for number in sections]):
        try:
            if (yield Confirm(f"{person.name} has the id of the club's {member.name}. Rename the member too?")):
                renaming = operation("club.edit", None, member.number, typed={"name": person.name})
                screen.say(screen.message, (yield Job("Renaming", partial(file.act, renaming))).text)
        except Escaped:
            return


def write_addresses(screen: FileScreen[Any], report: Report) -> Flow:
    from reports import output

    def write(path: Path) -> list[str]:
        disk.write_output(path, output.for_file(output.render(report, "csv")[0], "csv"))
        return list(report.notes)

    return screen.hand_out("Writing", f"-{slug(report.title)}.csv", write)


def players_addresses(screen: EventView) -> Flow:
    from reports.club import register

    club = (yield Job("Reading the club", screen.file.required_club)).state
    members = register.members_playing(club, [screen.section])
    title = screen.file_label([screen.section]) or "players"
    yield from write_addresses(screen, register.addresses(club, members, title, now()))
