"""The report `why`: the reasons for one player's pairing, or against another."""

from operator import attrgetter

from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.model.event import Section
from domain.model.people import shown_number
from domain.rounds.why import Answer, explained, round_asked_about
from reports import wording
from reports.table import Report, Request, Table, field, sentences, tabled

BYE = "bye"


def heading(section: Section, answer: Answer) -> str:
    if answer.opponent is None:
        return tr("Why the bye in round {round}?", round=answer.round)
    return tr("Why {name} in round {round}?", name=section.name(answer.opponent), round=answer.round)


def heading_against(section: Section, answer: Answer, other: int | None) -> str:
    if other == answer.opponent:
        return heading(section, answer)
    if other is None:
        return tr("Why not the bye in round {round}?", round=answer.round)
    return tr("Why not {name} in round {round}?", name=section.name(other), round=answer.round)


def on_the_card(section: Section, number: int, request: Request) -> list[Table]:
    stage = section.latest_stage(number)
    if not request.journal or not (round := round_asked_about(stage, number, request.round)):
        return []
    answer = explained(request.journal, stage, round).why(number)
    return [sentences([" ".join(reason.text for reason in answer.reasons)], heading(section, answer))]


def report(section: Section, request: Request) -> Report:
    if len(request.subjects) != 1 or request.round == "all":
        raise Refusal("The reasons are for one player in one round; name them with --player.")
    assert request.journal
    number = section.find(request.subjects[0]).number
    stage = section.numbered(request.stage) if request.stage else section.latest_stage(number)
    round = explained(request.journal, stage, request.round or round_asked_about(stage, number) or max(1, stage.paired))
    if request.against:
        other = None if request.against.lower() == BYE else section.find(request.against).number
        answer = round.why_not(number, other)
        title = heading_against(section, answer, other)
    else:
        answer = round.why(number)
        title = heading(section, answer)
    fields = [
        wording.entrant_field(section, attrgetter("player")),
        field("round", attrgetter("round")),
        field("opponent", lambda answer: answer.opponent and shown_number(answer.opponent)),
        field("float", attrgetter("float")),
        field("reasons", lambda answer: [{"code": reason.code, "text": reason.text} for reason in answer.reasons]),
        wording.section_field(section),
    ]
    title = f"{section.name(number)}: {title}"
    reasons = sentences([reason.text for reason in answer.reasons])
    return Report(section.full_name, title, request.now, [reasons], data=[tabled(fields, [answer])])
