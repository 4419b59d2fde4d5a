"""The whole event as one report, for the club's web site."""

import datetime as dt

from msgspec.structs import replace

from domain.event import Event
from domain.progress import current_round, stage
from domain.text import capital
from reports import aftermath, output, pairings, players, standings, tree, wording
from reports.table import Report, Request, Table


def whole_event(event: Event, request: Request) -> Report:
    """What a player on a phone wants first comes first."""
    request = Request(request.now)
    sections: list[Table] = []

    def add(report: Report, title: str) -> None:
        sections.extend(replace(t, title=title, notes=[*t.notes, *report.notes]) for t in report.tables if t.rows)

    now = current_round(event)
    rounds = {round: pairings.table(event, event.round(round), f"Round {round}") for round in sorted(event.seating)}
    if event.has_bracket and (playing := pairings.playable(event, now)):
        sections.append(pairings.table(event, playing, "Now playing"))
    elif now in rounds and not event.closing:
        sections.append(rounds.pop(now))
    if event.matches:
        add(standings.report(event, request), "Standings")
    if event.closing:
        add(aftermath.prizes(event, request), "Prizes")
    if event.seating:
        add(standings.crosstable(event, request), "Crosstable")
    sections += rounds.values()
    entries = players.table(event)
    # Who must not meet whom is the desk's business, not the public's.
    sections.append(replace(entries, title="Players", columns=entries.columns[:-1]))
    notes = [*filter(None, (event.announcement, wording.conventions(event.setup)))]
    title = capital(stage(event)) + f", {event.setup.date}" * (event.setup.date != request.now.date())
    data = standings.report(event, request).tables[0]
    return Report(event.setup.name, title, request.now, sections, tree.trees(event), notes, data)


def as_html(event: Event, now: dt.datetime) -> bytes:
    return output.render(whole_event(event, Request(now)), "html")[0]
