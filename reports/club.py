"""The club's members, matches, bans and series."""

import datetime as dt
from collections import Counter
from itertools import groupby
from typing import Any

from domain.club import series as tables
from domain.club.bans import Violation, banned_until, violations
from domain.club.club import Club, Member, Series
from domain.club.ledger import ledger
from domain.club.series import Total
from domain.refusal import Refusal
from domain.text import count, figure, fold, listing
from reports.ratings import game_of, occasion, signed
from reports.table import Column, Report, Request, Table, exact


def _day(day: dt.date | None) -> str | None:
    return str(day) if day else None


def member_table(club: Club, today: dt.date) -> Table:
    def standing(member: Member) -> str:
        until = banned_until(club, member.number, today)
        belongs = "member" if member.belongs(today) else "lapsed" if member.until else "guest"
        return f"banned until {until}" if until else belongs

    def record(member: Member) -> dict[str, Any]:
        dates = {"since": _day(member.since), "until": _day(member.until), "is_member": member.belongs(today)}
        return {
            "member": member.number,
            "name": member.name,
            **dates,
            "banned_until": _day(banned_until(club, member.number, today)),
        }

    columns = [
        Column("No", lambda m: m.number, ">"),
        Column("Name", lambda m: club.name(m.number), elastic=True),
        Column("Since", lambda m: m.since),
        Column("Until", lambda m: m.until, drop=1),
        Column("Status", standing),
    ]
    return Table(columns, sorted(club.members.values(), key=lambda member: fold(member.name)), record)


def members(club: Club, request: Request) -> Report:
    table = member_table(club, request.as_of or request.now.date())
    return Report(club.setup.name, f"Members and guests, {len(table.rows)}", request.now, [table])


def match_table(club: Club, request: Request) -> Table:
    """Rows are places in the ledger, newest first."""
    lines = ledger(club, game_of(club, request), request.as_of).lines

    def record(at: int) -> dict[str, Any]:
        line = lines[at]
        return {
            "line": at + 1,
            "match": None if line.match.event else line.match.id,
            "date": str(line.match.date),
            "winner": club.name(line.winner),
            "loser": club.name(line.loser),
            "length": line.match.length,
            "drawn": line.match.drawn,
            "where": occasion(club, line),
            "winner_change": line.winner_change,
            "loser_change": line.loser_change,
        }

    columns = [
        Column("Line", lambda at: at + 1, ">", 3),
        Column("Match", lambda at: "" if lines[at].match.event else lines[at].match.id, ">", 4),
        Column("Date", lambda at: lines[at].match.date),
        Column("Winner", lambda at: club.name(lines[at].winner), elastic=True),
        Column("", lambda at: signed(lines[at].winner_change), ">", 1),
        Column("Loser", lambda at: club.name(lines[at].loser), elastic=True),
        Column("", lambda at: signed(lines[at].loser_change), ">", 1),
        Column("To", lambda at: "draw" if lines[at].match.drawn else lines[at].match.length, ">"),
        Column("Where", lambda at: occasion(club, lines[at]), drop=2, elastic=True),
    ]
    return Table(columns, range(len(lines) - 1, -1, -1), record)


def matches(club: Club, request: Request) -> Report:
    return Report(
        club.setup.name, f"Rated matches, {game_of(club, request)}", request.now, [match_table(club, request)]
    )


def bans(club: Club, request: Request) -> Report:
    def record(one: Violation) -> dict[str, Any]:
        what = {"event": one.posting.name, "date": str(one.posting.date), "free_on": _day(one.free_on)}
        return {"member": one.member, "name": club.members[one.member].name, **what, "pardon": one.pardon or None}

    columns = [
        Column("Name", lambda one: club.name(one.member), elastic=True),
        Column("Walked out of", lambda one: one.posting.name, elastic=True),
        Column("On", lambda one: one.posting.date),
        Column("Free on", lambda one: one.free_on or f"pardoned: {one.pardon}", elastic=True),
    ]
    return Report(club.setup.name, "Walk-outs and bans", request.now, [Table(columns, violations(club), record)])


def scheme_told(series: Series) -> str:
    if series.scheme == "places":
        told = f"By place {', '.join(map(figure, series.places))}, then {figure(series.entering)}"
    else:
        values = (series.entering, series.main_win, series.consolation_win)
        told = "{} for entering, {} per main win, {} per consolation win".format(*map(figure, values))
        told += " (inferred from the 1994 cup)" * (values == (1, 2, 1))
    best = f"; best {count(series.best, 'evening')}" * bool(series.best)
    cut = f"the best {figure(series.cut_at)}" if series.cut == "best" else f"all on {figure(series.cut_at)} or more"
    return f"{told}{best}. The final takes {cut}."


def series_table(club: Club, series: Series) -> Table:
    totals, ids = tables.table(club, series), tables.evenings(club, series)
    certain, tied = tables.cut(totals, tables.places(series, totals))
    verdict = {total.member: "yes" for total in certain} | {total.member: "tied" for total in tied}

    sharing = Counter(total.rank for total in totals)

    def evening(index: int) -> Column:
        def cell(total: Total) -> str:
            points = total.evenings[index]
            return "·" if points is None else figure(points)

        return Column(f"E{index + 1}", cell, ">", len(ids) - index)

    def record(total: Total) -> dict[str, Any]:
        who = {
            "series": series.name,
            "rank": total.rank,
            "member": total.member,
            "name": club.members[total.member].name,
        }
        points = {"evenings": [exact(points) for points in total.evenings], "points": exact(total.points)}
        return (
            who
            | points
            | {"qualified": verdict.get(total.member) == "yes", "tied": verdict.get(total.member) == "tied"}
        )

    columns = [
        Column("Rank", lambda total: f"{'=' * (sharing[total.rank] > 1)}{total.rank}", ">"),
        Column("Name", lambda total: club.name(total.member), elastic=True),
        *map(evening, range(len(ids))),
        Column("Total", lambda total: figure(total.points), ">"),
        Column("Final", lambda total: verdict.get(total.member)),
    ]
    names = [club.postings[id].name if id in club.postings else f"{series.events[id]} (not closed)" for id in ids]
    notes = [
        scheme_told(series),
        "; ".join(f"E{at} {name}" for at, name in enumerate(names, 1)) or "It has no events yet.",
    ]
    return Table(columns, totals, record, series.name, notes, len(verdict) if len(verdict) < len(totals) else 0)


def _chosen(club: Club, request: Request) -> list[Series]:
    if request.subjects and not club.series:
        raise Refusal("The club has no series.")
    return [club.find_series(subject) for subject in request.subjects] or list(club.series.values())


def series(club: Club, request: Request) -> Report:
    return Report(club.setup.name, "Series", request.now, [series_table(club, one) for one in _chosen(club, request)])


def newsletter(club: Club, request: Request) -> Report:
    """Everyone on the same points shares a line."""
    found = []
    for one in _chosen(club, request):
        totals = tables.table(club, one)
        rows = [(points, [club.name(t.member) for t in level]) for points, level in groupby(totals, lambda t: t.points)]
        columns = [Column("", lambda row: figure(row[0]), ">"), Column("", lambda row: ", ".join(row[1]), elastic=True)]
        tied = [club.name(total.member) for total in tables.cut(totals, tables.places(one, totals))[1]]
        notes = [scheme_told(one), *([f"Level across the cut: {listing(tied, most=20)}."] if tied else [])]
        found.append(Table(columns, rows, lambda row: {"points": exact(row[0]), "names": row[1]}, one.name, notes))
    return Report(club.setup.name, "Series, for the newsletter", request.now, found)
