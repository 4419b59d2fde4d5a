"""`K`: the pairings, held against the outside engine's."""

from collections.abc import Sequence
from functools import partial

from domain.fide import checking
from domain.model.event import Section
from reports.fide.check import doing, report, summary
from reports.table import Request
from store.clock import now
from tui.event_view import EventView
from tui.flow import Flow, Job
from tui.worker import Worker


def check_pairings(screen: EventView, sections: Sequence[Section]) -> Flow:
    event, journal = screen.event, screen.file.journal
    rounds = yield Job("Reading the log", partial(checking.paired_rounds, journal, sections))
    worker, findings = Worker("The check", [partial(checking.finding, round) for round in rounds]), []
    for at in range(len(rounds)):
        findings.append((yield Job(doing(event, rounds, at), worker.answer, worker.stop)))
    screen.say(summary(findings), warning=any(finding.verdict != "same" for finding in findings))
    yield from screen.view(report(event, journal, rounds, findings, Request(now())))
