"""All the paper that a round needs, in one document."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.basics.language import marked, worded
from domain.basics.refusal import Refusal
from domain.formats import schedule_of
from domain.model.event import Section
from domain.model.progress import unfinished
from reports.hall import combined, wall
from reports.places import standings
from reports.rounds import forms, pairings, tree
from reports.table import Report, Request, Table

TITLE = marked("The round's paper")


def _last_complete_round(section: Section, request: Request) -> Request:
    """The request for the standings. A round that is only just paired adds nothing, so it is left out."""
    stage = section.current
    round = schedule_of(stage).current_round(stage)
    is_fresh = stage.seating and round > 1 and not any(match.begun for match in stage.round(round))
    return replace(request, round=round - 1, stage=stage.number) if is_fresh and not section.closing else request


def _to_hand_out(section: Section, request: Request) -> Sequence[Table]:
    """Forms once, at the start, where players keep their own score. Otherwise a slip for each open match."""
    stage = section.current
    if not stage.conventions.tempos or not schedule_of(stage).pairs_all_rounds_at_once:
        return forms.slips(section, request, only_open=True).tables
    return () if section.finished else forms.forms(section, request).tables


def report(sections: Sequence[Section], request: Request) -> Report:
    """The round's paper, or before play the starting rank. A closed section is left out while others play."""
    event, request, tables = sections[0].event, Request(request.now), list[Table]()
    begun = [section for section in sections if section.has_begun]
    playing = [section for section in begun if unfinished(section.current) and not section.closing]
    shown = [section for section in begun if not section.closing] or begun
    for section in shown:
        if section in playing:
            tables += combined.headed(section, wall.pairings(section, request))
        if standings.are_worth_showing(section):
            tables += combined.headed(section, wall.standings(section, _last_complete_round(section, request)))
    if playing:
        tables += combined.headed(None, combined.by_name(playing, request))
    for section in sections:
        if section.entrants and not begun:
            tables += combined.headed(section, wall.starting_rank(section, request))
    tables += [table for section in playing for table in _to_hand_out(section, request)]
    trees = [
        replace(bracket, title=f"{section.title}: {bracket.title}") if event.is_divided else bracket
        for section in shown
        if pairings.has_a_bracket(section)
        for bracket in tree.trees(section)
    ]
    if not tables and not trees:
        raise Refusal("There is nothing to print until players are entered.")
    return Report(event.setup.name, worded(TITLE), request.now, tables, trees, data=(), wall=True).for_the_public()
