"""The crosstable of a stage that has rounds."""

from domain.basics.language import tr, worded
from domain.criteria import annulment
from domain.formats import format_of, schedule_of
from domain.model.event import Section, Stage
from domain.model.scorecard import scorecards
from domain.places.standings import Standing, Standings, stage_standings, standings
from reports import wording
from reports.places import standings as places
from reports.rounds import pairings
from reports.table import Column, Public, Report, Request, Table, tabled


def stages_with_one(section: Section) -> list[Stage]:
    return [stage for stage in section.ranked if schedule_of(stage).has_common_rounds]


def ranked_for(stage: Stage, through: int | None) -> Standings:
    """The standings for a stage's crosstable. A closed section of one stage keeps its frozen places."""
    is_whole = stage.section.ranked == [stage]
    return standings(stage.section, through) if is_whole else stage_standings(stage, through)


def table(ranked: Standings) -> Table:
    """The crosstable. Opponents are given by their row in the table, or in their group."""
    stage, through, groups = ranked.field.stage, ranked.field.through, ranked.by_group()
    row_of = {row.number: at for rows in groups.values() for at, row in enumerate(rows, 1)}
    largest = max(row_of.values(), default=0)

    # Games that are annulled count for no place, but stay in the table.
    cards = scorecards(stage, through) if annulment.CODE in ranked.codes else ranked.field.cards

    def in_round(round: int) -> Column:
        def cell(row: Standing) -> str:
            return wording.round_coded(stage, cards[row.number].encounters[round - 1], row_of)

        return Public(
            tr("R{round}", round=round),
            cell,
            ">",
            through - round,
            key=f"round_{round}",
            value=lambda row: cell(row).strip(),
        )

    def against(other_row: int) -> Column:
        def cell(row: Standing) -> str:
            if other_row > len(groups[row.card.entrant.group]):
                return ""
            games = [met for met in cards[row.number].encounters if row_of.get(met.opponent or 0) == other_row]
            marks = [wording.made_in(stage, met) for met in games if met.kind != "open"]
            between = " " if stage.section.has_teams else ""
            return "×" if other_row == row_of[row.number] else between.join(marks) or "·"

        return Public(str(other_row), cell, "^", key="against")

    rounds = [in_round(round) for round in range(1, through + 1)]
    format = format_of(stage)
    declared = [
        Public("", None, ">", key="row", value=lambda row: row_of[row.number]),
        *places.who(ranked),
        *rounds,
        places.total_column(ranked, tr("Pts") if format.total == "points" else worded(format.total_heading)),
        *places.team_scores(ranked),
        wording.section_field(stage.section),
        places.group_column(),
    ]
    rows, lead = places.in_listed_order(ranked), ("group", "row", "name") if len(groups) > 1 else ("row", "name")
    if 0 < largest <= format.grid_up_to:
        shown = (*lead, "against", "points", "other_score")
        return tabled([*declared, *map(against, range(1, largest + 1))], rows, shown, notes=places.caveats(ranked))
    shown = (*lead, *(column.key or "" for column in rounds), "points", "other_score")
    return tabled(declared, rows, shown, notes=[wording.crosstable_key(stage), *places.caveats(ranked)])


def report(section: Section, request: Request) -> Report:
    """The crosstable of the latest stage that has one. A knockout gives its bracket instead."""
    stages = stages_with_one(section) if request.stage is None else [section.numbered(request.stage)]
    if not stages or not schedule_of(stages[-1]).has_common_rounds:
        return pairings.bracket(section, request)
    ranked = ranked_for(stages[-1], request.one_round)
    tables = places.by_group(ranked, table(ranked))
    return Report(section.full_name, tr("Crosstable, {when}", when=places.when(ranked)), request.now, tables)
