"""Standings, and the results lists of stages and flights."""

from collections.abc import Callable
from itertools import groupby, pairwise
from operator import attrgetter

from msgspec.structs import replace

from domain.basics.language import tr, tr_as, worded
from domain.basics.refusal import Refusal
from domain.basics.text import decimals_shown, figure, listing, mid_sentence
from domain.criteria import fide, reach
from domain.fide.games import has_fide_players
from domain.formats import criterion_of, evening_of, format_of, schedule_of
from domain.model.bracket import drawn_flights
from domain.model.event import Section, Stage
from domain.model.progress import adjourned
from domain.model.results import DRAW, LOSS, WIN
from domain.model.scorecard import POINT
from domain.places.standings import Standing, Standings, result_lists, stage_standings, stage_title, standings
from domain.rounds.results import versus
from reports import wording
from reports.rounds import pairings
from reports.rounds.tree import flight_title
from reports.table import ABSENT, Column, Public, Report, Request, Table, exact, field, sentences, tabled

_SHOWN_AS_SCORES = ("MPVGP", "MPTS", "GPTS")


def _decimals(values: list[float | None]) -> int:
    """How many decimals it takes to tell neighbouring values apart, at most 6."""
    different = [(a, b) for a, b in pairwise(value for value in values if value is not None) if a != b]
    return next((n for n in range(6) if all(f"{a:.{n}f}" != f"{b:.{n}f}" for a, b in different)), 6)


def _criterion_column(ranked: Standings, code: str, drop: int) -> Column:
    rule = criterion_of(code)
    decimals = _decimals([row.values[code] for row in ranked.rows]) if rule.is_rating else None

    def cell(row: Standing) -> str:
        value = row.values[code]
        if value is None or (rule.is_place and not value):
            return ""
        if rule.shown:
            return rule.shown(ranked.field, row.number, row.groups[code])
        return rule.written(ranked.field.stage, value) if decimals is None else decimals_shown(value, decimals)

    return Public(worded(rule.heading), cell, ">", drop, key="criterion", minor=rule.is_place)


def who(ranked: Standings) -> list[Column]:
    section, in_groups = ranked.field.stage.section, has_groups(ranked)

    def place(row: Standing) -> str:
        return wording.shared_place(row.group_rank if in_groups else row.rank, len(row.level) > 1)

    return [
        Public(tr("Rank"), place, ">", key="rank", value=attrgetter("rank")),
        wording.entrant_field(section, attrgetter("number")),
        Public(
            tr("Team") if section.has_teams else tr("Name"),
            lambda row: section.name(row.number),
            key="name",
            value=lambda row: section.event.people[row.number].name,
            elastic=True,
        ),
    ]


def has_groups(ranked: Standings) -> bool:
    return not ranked.parts and any(row.card.entrant.group for row in ranked.rows)


def group_column() -> Column:
    return Public(tr("Group"), None, "^", key="group", value=lambda row: row.card.entrant.group or ABSENT)


def _total(stage: Stage, row: Standing) -> float:
    return row.values.get(format_of(stage).total, row.card.points / POINT) or 0


def _total_told(stage: Stage, row: Standing) -> str:
    if format_of(stage).total == "points":
        return wording.points(stage, row.card.points)
    return figure(_total(stage, row), decimals=2)


def total_column(ranked: Standings, heading: str) -> Column:
    """The column of totals. In a section of several stages, each row's is from the stage that gave its place."""

    def stage_of(row: Standing) -> Stage:
        return ranked.part_of(row).field.stage

    stage = ranked.field.stage
    return Public(
        worded(stage.setup.scoring.primary) if _has_team_scores(ranked) else heading,
        lambda row: _total_told(stage_of(row), row),
        ">",
        key="points",
        value=lambda row: exact(_total(stage_of(row), row)),
    )


def _has_team_scores(ranked: Standings) -> bool:
    return ranked.field.stage.section.has_teams and "points" in ranked.codes


def _won_drawn_lost(ranked: Standings) -> list[Column]:
    stage = ranked.field.stage

    def tally(outcome: int) -> Callable[[Standing], int]:
        return lambda row: sum(
            met.outcome == outcome and met.kind in ("played", "forfeit") and not wording.is_postponed(stage, met)
            for met in row.card.encounters
        )

    outcomes = (WIN, DRAW, LOSS) if stage.conventions.draws or stage.section.has_teams else (WIN, LOSS)
    return [Public(wording.SIGNS[outcome], tally(outcome), ">", 19, key="tally", minor=True) for outcome in outcomes]


def team_scores(ranked: Standings) -> list[Column]:
    """A team's wins, draws and losses, and the score that does not rank it. Scripts get both scores by name."""
    if not _has_team_scores(ranked):
        return []
    scoring = ranked.field.stage.setup.scoring

    def of(score: str) -> Callable[[Standing], float | None]:
        return lambda row: exact((row.card if score == scoring.primary else row.card.by_other_score()).points / POINT)

    return [
        *_won_drawn_lost(ranked),
        Public(
            worded(scoring.secondary),
            lambda row: wording.points(ranked.field.stage, row.card.by_other_score().points),
            ">",
            key="other_score",
        ),
        field("match_points", of("MP")),
        field("game_points", of("GP")),
    ]


def _flights_shown(ranked: Standings) -> list[Stage]:
    stage = ranked.field.stage
    return [stage] if ranked.is_of_a_flight else drawn_flights(stage)


def _flight_columns(ranked: Standings) -> list[Column]:
    def reached(at: int, flight: Stage) -> Column:
        heading = "" if ranked.is_of_a_flight else flight_title(flight)
        return Public(heading, lambda row: reach.told(row.card, flight, len(flights) > 1), drop=at, key="reached")

    flights = _flights_shown(ranked)
    is_endless = ranked.field.stage.is_by_sign_up and not ranked.is_of_a_flight
    return [] if is_endless else [reached(at, flight) for at, flight in enumerate(flights)]


def _stage_column(part: Standings, drop: int) -> Column:
    """How each player did in one of several stages."""
    stage, rows = part.field.stage, {row.number: row for row in part.rows}

    def cell(row: Standing) -> str:
        there = rows.get(row.number)
        if there is None:
            return ""
        if drawn_flights(stage):
            return reach.told(there.card, stage)
        place = f"{there.card.entrant.group}{there.group_rank}"
        return f"{place:>{len(str(len(rows)))}} ({_total_told(stage, there)})"

    unit = "" if drawn_flights(stage) else f" ({mid_sentence(worded(format_of(stage).total_heading))})"
    return Public(stage_title(stage) + unit, cell, drop=drop, key="stage_result")


def _rulings(ranked: Standings) -> list[str]:
    """Who was placed by a play-off or by the organiser, and why."""
    notes = []
    for part in reversed(ranked.parts or [ranked]):
        ruled = [row for rows in part.by_group().values() for row in rows if row.ruling]
        for (_, reason), rows in groupby(ruled, lambda row: (row.card.entrant.group, row.ruling)):
            names = listing((part.field.stage.name(row.number) for row in rows), most=12)
            notes.append(tr("The order of {names}: {reason}.", names=names, reason=reason.rstrip(".")))
    return notes


def caveats(ranked: Standings) -> list[str]:
    """Why a total is not simply the sum of the results."""
    stage, through = ranked.field.stage, ranked.field.through
    notes = [
        tr("{name} has {adjustment}.", name=stage.name(row.number), adjustment=adjustment.told)
        for row in ranked.rows
        for adjustment in row.card.entrant.adjustments
        if adjustment.round <= through
    ]
    if leavers := format_of(stage).annulled(stage):
        names = listing(map(stage.name, sorted(leavers)))
        notes.append(tr("Annulled, with under half played: the games of {names}.", names=names))
    if put_off := listing(versus(stage.section, match) for match in adjourned(stage) if match.round <= through):
        if schedule_of(stage).put_off.counts_as_a_draw:
            notes.append(tr("Adjourned, and counted as drawn meanwhile: {matches}.", matches=put_off))
        else:
            notes.append(tr("Postponed, and not counted yet: {matches}.", matches=put_off))
    return notes


def _shows_fide_figures(section: Section) -> bool:
    """Whether the standings have +/- and Perf. On the internet, an opponent's would give the rating behind a label."""
    return has_fide_players(section) and not section.has_teams and section.event.unnamed.isdisjoint(section.entrants)


def _shown_columns(ranked: Standings) -> list[str]:
    """The keys of the columns that people see, from left to right."""
    stage = ranked.field.stage
    applies = {
        "group": has_groups(ranked),
        "rating": stage.section.conventions.colours and any(stage.person(row.number).rating for row in ranked.rows),
        "matches": format_of(stage).has_uneven_attendance,
        "withdrawn": any(row.card.entrant.left is not None for row in ranked.rows),
    }
    of_one_stage = ("matches", "tally", "points", "other_score", "criterion", "reached")
    results = ("stage_result",) if ranked.parts else of_one_stage
    order = ("group", "rank", "name", "rating", *results, "rating_change", "performance", "withdrawn")
    return [key for key in order if applies.get(key, True)]


def table(ranked: Standings) -> Table:
    stage, format = ranked.field.stage, format_of(ranked.field.stage)
    section = stage.section

    def tiebreaks(row: Standing) -> dict[str, float | None]:
        return {code: exact(row.values[code]) for code in ranked.part_of(row).codes if criterion_of(code).heading}

    def flights(row: Standing) -> object:
        reached = {flight.label: reach.told(row.card, flight) for flight in _flights_shown(ranked.part_of(row))}
        return reached or ABSENT

    def gone(row: Standing) -> str:
        if not ranked.part_of(row).field.has_left(row.card):
            return ""
        return tr("walked out") if row.card.entrant.walked_out else tr("withdrew")

    def games(row: Standing) -> int:
        return sum(not wording.is_postponed(stage, met) for met in row.card.played)

    conventions = section.conventions
    plays_games = conventions.colours and conventions.games == 1 and not (conventions.tempos or section.has_teams)
    criteria = [
        code for code in ranked.codes if criterion_of(code).heading and code not in (format.total, *_SHOWN_AS_SCORES)
    ]
    declared = [
        *who(ranked),
        total_column(ranked, worded(format.total_heading)),
        *team_scores(ranked),
        *(_won_drawn_lost(ranked) if format.has_uneven_attendance and evening_of(stage) else ()),
        field("tiebreaks", tiebreaks),
        Public("", gone, drop=3, key="withdrawn", value=lambda row: row.card.entrant.left is not None),
        field("flights", flights),
        wording.section_field(section),
        field("stage", lambda row: section.stages[row.stage].number),
        group_column(),
        field("group_rank", lambda row: row.group_rank if row.card.entrant.group else ABSENT),
        field("ruling", lambda row: row.ruling or ABSENT),
        Public(tr("Rating"), lambda row: wording.rating_in(section, row.number), ">", 20, key="rating", minor=True),
        Public(tr("Games") if plays_games else tr("Matches"), games, ">", 21, key="matches", minor=True),
    ]
    if _shows_fide_figures(section):
        from reports.fide import rating_report

        declared += rating_report.standings_columns(section, ranked.field.through)
    if ranked.parts:
        declared += [_stage_column(part, drop) for drop, part in enumerate(ranked.parts)]
    else:
        declared += [_criterion_column(ranked, code, drop) for drop, code in enumerate(criteria)]
        declared += _flight_columns(ranked)
    return tabled(declared, in_listed_order(ranked), _shown_columns(ranked), notes=_rulings(ranked) + caveats(ranked))


def in_listed_order(ranked: Standings) -> list[Standing]:
    return [row for rows in ranked.by_group().values() for row in rows] if has_groups(ranked) else ranked.rows


def by_group(ranked: Standings, whole: Table) -> list[Table]:
    """The table divided into one for each group, for paper."""
    if not has_groups(ranked):
        return [whole]
    tables = [
        replace(whole.without("group"), rows=rows, title=tr("Group {group}", group=name), notes=())
        for name, rows in ranked.by_group().items()
    ]
    return [*tables[:-1], replace(tables[-1], notes=whole.notes)]


def when(ranked: Standings, brief: bool = False) -> str:
    stage, through = ranked.field.stage.lead, ranked.field.through
    section, closing = stage.section, stage.section.closing
    if closing and not closing.places:
        if section.event.is_divided:
            return tr("the section counts as not played")
        return tr("the event counts as not played")
    is_whole = bool(ranked.parts) or len(section.ranked) == 1
    if closing and through == closing.through and is_whole:
        if not closing.emergency:
            return tr_as("the standings at the end", "final")
        if brief:
            return tr("stopped after round {round}", round=through)
        return tr("final, stopped after round {round}", round=through)
    progress = schedule_of(stage).standings_are(stage, through, brief)
    return progress if brief or len(section.ranked) == 1 else f"{mid_sentence(stage_title(stage))}, {progress}"


def are_worth_showing(section: Section) -> bool:
    """Whether players are shown the standings: not before the first result, nor while a bracket is in play."""
    stage = section.current
    return bool(section.closing or (section.finished and schedule_of(stage).has_places_to_show(stage)))


def has_several_lists(section: Section) -> bool:
    return sum(bool(stage.matches) for stage in section.stages.values()) > 1


def list_title(ranked: Standings) -> str:
    """The title that tells one of a section's results lists from the others."""
    stage = ranked.field.stage
    if not ranked.is_of_a_flight:
        return tr("All stages") if ranked.parts else stage_title(stage)
    is_the_stage = stage is stage.lead and len(drawn_flights(stage)) == 1
    return stage_title(stage) if is_the_stage else flight_title(stage)


def requested(section: Section, request: Request) -> Standings:
    round = request.one_round
    if request.stage is None and (round is None or len(section.ranked) == 1):
        return standings(section, round)
    return stage_standings(pairings.stages_meant(section, request)[0], round)


def report(section: Section, request: Request) -> Report:
    ranked = requested(section, request)
    codes = () if ranked.parts else ranked.codes
    named = [f"{code} {criterion_of(code).name}" for code in codes if fide.tiebreak(code)]
    rules = worded(fide.EDITION) if section.conventions.colours else tr("Tie-breaks")
    notes = [f"{rules}: {', '.join(named)}."] if named else []
    if _shows_fide_figures(section):
        from reports.fide import rating_report

        notes += rating_report.standings_notes(section, ranked.field.through)
    whole, title = table(ranked), tr("Standings, {when}", when=when(ranked))
    data = [replace(whole, rows=ranked.rows)]
    return Report(section.full_name, title, request.now, by_group(ranked, whole), notes=notes, data=data)


def results(section: Section, request: Request) -> Report:
    """The results list of each stage and each flight."""
    tables: list[Table] = []
    for ranked in result_lists(section):
        stage, whole = ranked.field.stage, table(ranked)
        if request.stage in (None, stage.number):
            flight = stage.label if ranked.is_of_a_flight else None
            whole = replace(whole, fields=[*whole.fields, _constant("flight", flight)])
            for part in by_group(ranked, whole):
                tables.append(replace(part, title=wording.joined(list_title(ranked), part.title, between=": ")))
    if not tables:
        raise Refusal(f"The {section.numbered(request.stage or 1).noun} has not begun.")
    return Report(section.full_name, tr("Results by stage and flight"), request.now, tables)


def _constant(key: str, value: object) -> Column:
    return field(key, lambda _: value)


def explained(section: Section, request: Request) -> Report:
    """Why each player, or the one named, stands where they do."""
    ranked = requested(section, request)
    wanted = {section.find(subject).number for subject in request.subjects}
    rows = [row for row in ranked.rows if not wanted or row.number in wanted]
    why = {row.number: ranked.explain(row.number) for row in rows}
    tables = [sentences(why[row.number], f"{row.rank}. {section.name(row.number)}") for row in rows]
    data = tabled([*who(ranked), field("why", lambda row: why[row.number]), wording.section_field(section)], rows)
    return Report(
        section.full_name, tr("Places explained, {when}", when=when(ranked)), request.now, tables, data=[data]
    )
