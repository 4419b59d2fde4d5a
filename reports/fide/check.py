"""The report of the check that pairs each round again with gacrux."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from domain.basics.journal import Journal
from domain.basics.text import capital, count, listing
from domain.fide.checking import Finding, Verdict
from domain.model.event import Event, Stage
from domain.model.people import shown_number
from domain.rounds.history import PairedRound
from domain.schedules.seating import Seats
from reports import wording
from reports.table import Column, Report, Request, Table, field, sentences, tabled

_VERDICTS: dict[Verdict, str] = {
    "same": "the same",
    "hand": "changed by hand",
    "import": "different in the imported file",
    "fault": "WRONGLY PAIRED by Rondel",
}
_ADVICE: dict[Verdict, str] = {
    "import": "A TRF does not tell a change by hand from a fault of the program that wrote it. "
    "That program may also have followed an earlier edition of the rules. "
    "If many rounds differ, see that the set-up has the event's rounds, first colour and acceleration.",
    "fault": "Rondel paired otherwise than gacrux, which is a fault. Please report it, with the event's file.",
}


class _Row(Struct, frozen=True):
    stage: Stage
    pairing: PairedRound
    finding: Finding


def _round_title(event: Event, paired: PairedRound) -> str:
    """A round's title, such as `Round 3` or `Open, round 3`."""
    stage = paired.then.within(event)
    title = wording.of_stage(stage, f"Round {paired.round}")
    return f"{stage.section.title}, {title[:1].lower()}{title[1:]}" if event.is_divided else title


def doing(event: Event, rounds: Sequence[PairedRound], at: int) -> str:
    """The progress message while round `at` of the `rounds` is paired again."""
    return f"{_round_title(event, rounds[at])}: checking with gacrux ({at + 1} of {len(rounds)})"


def _pair_text(row: _Row, pair: Seats) -> str:
    # Someone who was due then may have been removed since.
    first, second = (row.stage.name(n) if n in row.stage.event.people else row.pairing.then.name(n) for n in pair)
    return f"{first} v {second}" if second else f"{first} has the bye"


def _differences(row: _Row) -> list[str]:
    finding = row.finding
    if not finding.is_pairable:
        return ["gacrux finds no legal pairing."]
    if not finding.paired and not finding.expected:
        return ["The pairs are the same, but the tables are in another order."]
    turned = {(second, first) for first, second in finding.paired} & set(finding.expected)
    swapped = [pair for pair in finding.paired if pair[::-1] in turned]
    return [
        *(f"Colours: {_pair_text(row, pair)}; gacrux has them the other way round." for pair in swapped),
        *(f"Paired: {_pair_text(row, pair)}" for pair in finding.paired if pair[::-1] not in turned),
        *(f"gacrux: {_pair_text(row, pair)}" for pair in finding.expected if pair not in turned),
    ]


def _details(row: _Row, journal: Journal[Any]) -> Table:
    entries = ((number, journal.entry(number)) for number in row.pairing.by_hand)
    log = [f"Log {number}, {entry.time:%Y-%m-%d %H:%M}: {entry.text}" for number, entry in entries]
    title = f"{_round_title(row.stage.event, row.pairing)}: {_verdict(row)}"
    return sentences([*_differences(row), *log], title)


def _verdict(row: _Row) -> str:
    was_begun_by_hand = row.finding.verdict == "hand" and row.pairing.origin == "hand"
    return "paired by hand" if was_begun_by_hand else _VERDICTS[row.finding.verdict]


def _remark(row: _Row) -> str:
    corrected = row.pairing.corrected
    if not corrected:
        return ""
    rounds = listing(map(str, corrected))
    return f"Round {rounds} was changed later" if len(corrected) == 1 else f"Rounds {rounds} were changed later"


def _for_scripts(pairs: Sequence[Seats]) -> list[dict[str, int | None]]:
    return [{"first": shown_number(first), "second": second and shown_number(second)} for first, second in pairs]


def summary(findings: Sequence[Finding]) -> str:
    verdicts = Counter(finding.verdict for finding in findings)
    if verdicts.keys() == {"same"}:
        which = "it" if len(findings) == 1 else "each"
        return f"{count(len(findings), 'round')} checked: gacrux pairs {which} the same."
    tallies = (f"{verdicts[verdict]} {words}" for verdict, words in _VERDICTS.items() if verdicts[verdict])
    return f"{count(len(findings), 'round')} checked: {listing(tallies)}."


def report(
    event: Event, journal: Journal[Any], rounds: Sequence[PairedRound], findings: Sequence[Finding], request: Request
) -> Report:
    rows = [_Row(paired.then.within(event), paired, finding) for paired, finding in zip(rounds, findings, strict=True)]
    declared = [
        field("section", lambda row: wording.section_name(row.stage.section)),
        field("stage", lambda row: row.stage.number),
        Column("Round", lambda row: _round_title(event, row.pairing), key="round", value=lambda row: row.pairing.round),
        Column(
            "Against gacrux", lambda row: capital(_verdict(row)), key="verdict", value=lambda row: row.finding.verdict
        ),
        field("paired", lambda row: _for_scripts(row.finding.paired)),
        field("expected", lambda row: _for_scripts(row.finding.expected)),
        field("entries", lambda row: row.pairing.by_hand),
        Column("", _remark, key="corrected", value=lambda row: row.pairing.corrected, elastic=True),
    ]
    details = [_details(row, journal) for row in rows if row.finding.verdict != "same"]
    advice = [text for verdict, text in _ADVICE.items() if any(finding.verdict == verdict for finding in findings)]
    overview = tabled(declared, rows, lead=summary(findings))
    return Report(event.setup.name, "Check of the pairings", request.now, [overview, *details], notes=advice)
