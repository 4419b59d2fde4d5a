"""The club's members, matches, bans and series."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from string import ascii_lowercase

from msgspec.structs import replace

from domain.basics.language import plural, tr
from domain.basics.refusal import Refusal
from domain.basics.text import figure, fold, in_a_row, listing, ordinal, short_day
from domain.club import series as tables
from domain.club.bans import banned_until, violations
from domain.club.club import Club
from domain.club.ledger import ledger
from domain.club.records import Member, Posting, Received, Series
from domain.club.series import Total
from domain.model.naming import is_erased
from reports.club.categories import by_category
from reports.club.export import export_fields
from reports.club.ratings import game_of, list_of, occasion, signed
from reports.table import Column, Public, Report, Request, Table, exact, field, tabled
from reports.wording import shared_place


def _day(day: dt.date | None) -> str | None:
    return str(day) if day else None


def _detail(key: str) -> Column:
    return field(key, lambda member: getattr(member, key) or None)


def member_table(club: Club, today: dt.date) -> Table:
    def standing(member: Member) -> str:
        if until := banned_until(club, member.number, today):
            return f"banned until {until}"
        if is_erased(member.name):
            return "erased"
        if member.belongs(today):
            return "member"
        return "lapsed" if member.until else "guest"

    declared = [
        Column("No", None, ">", key="member", value=attrgetter("number")),
        Column("Name", lambda member: club.name(member.number), key="name", value=attrgetter("name"), elastic=True),
        Column("Since", key="since", value=lambda member: _day(member.since)),
        Column("Until", drop=1, key="until", value=lambda member: _day(member.until)),
        field("is_member", lambda member: member.belongs(today)),
        Column(
            "Status", standing, key="banned_until", value=lambda member: _day(banned_until(club, member.number, today))
        ),
        Column("Paid until", drop=2, key="paid_until", value=lambda member: _day(member.paid_until)),
        *(
            _detail(key)
            for key in ("email", "phone", "born", "club", "fide_id", "national_id", "list_number", "public")
        ),
    ]
    return tabled(declared, sorted(club.members.values(), key=lambda member: fold(member.name)))


def members(club: Club, request: Request) -> Report:
    # A printed list may be hung up, so it leaves out who has paid.
    table = member_table(club, request.day).without("paid_until")
    return Report(club.setup.name, f"Members and guests, {len(table.rows)}", request.now, [table])


def match_table(club: Club, request: Request) -> Table:
    """The rated matches, newest first. A row is an index into the ledger's lines."""
    lines = ledger(club, list_of(club, request), request.as_of).lines
    is_chess = game_of(club, request) == "chess"

    def length(at: int) -> object:
        if lines[at].match.drawn:
            return "draw"
        return "" if is_chess else lines[at].match.length

    def own_number(at: int) -> int | None:
        match = lines[at].match
        return None if match.event or isinstance(match, Received) else match.id

    def change(side: str) -> Column:
        value = attrgetter(f"{side}_change")
        return Column(
            "", lambda at: signed(value(lines[at])), ">", 1, key=f"{side}_change", value=lambda at: value(lines[at])
        )

    declared = [
        Column("Line", None, ">", 3, key="line", value=lambda at: at + 1),
        Column("Match", None, ">", 4, key="match", value=own_number),
        Column("Date", key="date", value=lambda at: str(lines[at].match.date)),
        Column("Winner", key="winner", value=lambda at: club.name(lines[at].winner), elastic=True),
        Column("Loser", key="loser", value=lambda at: club.name(lines[at].loser), elastic=True),
        Column("" if is_chess else "To", length, ">", key="length", value=lambda at: lines[at].match.length),
        field("drawn", lambda at: lines[at].match.drawn),
        # In a federation's list this is the club that sent the match, which must show.
        Column(
            "Where",
            drop=0 if club.received else 2,
            key="where",
            value=lambda at: occasion(club, lines[at]),
            elastic=True,
        ),
        change("winner"),
        change("loser"),
        *export_fields(club, list_of(club, request), lines, request),
    ]
    shown = ("line", "match", "date", "winner", "winner_change", "loser", "loser_change", "length", "where")
    return tabled(declared, range(len(lines) - 1, -1, -1), shown)


def matches(club: Club, request: Request) -> Report:
    return Report(
        club.setup.name, f"Rated matches, {list_of(club, request)}", request.now, [match_table(club, request)]
    )


def head_to_head(club: Club, request: Request) -> Report:
    """The rated matches between two members, newest first."""
    if len(request.subjects) != 1 or not request.against:
        raise Refusal("Name the two players with --player and --against.")
    one, other = (club.find(name).number for name in (request.subjects[0], request.against))
    if one == other:
        raise Refusal("Name two different players.")
    whole, lines = match_table(club, request), ledger(club, list_of(club, request), request.as_of).lines
    rows = [at for at in whole.rows if {lines[at].winner, lines[at].loser} == {one, other}]
    wins = Counter(lines[at].winner for at in rows if not lines[at].match.drawn)
    drawn = f", {len(rows) - wins.total()} drawn" if len(rows) > wins.total() else ""
    title = f"{club.name(one)} {wins[one]}, {club.name(other)} {wins[other]}{drawn}"
    return Report(club.setup.name, title, request.now, [replace(whole, rows=rows)])


def bans(club: Club, request: Request) -> Report:
    declared = [
        field("member", attrgetter("member")),
        Column(
            "Name",
            lambda walk_out: club.name(walk_out.member),
            key="name",
            value=lambda walk_out: club.members[walk_out.member].name,
            elastic=True,
        ),
        Column("Walked out of", key="event", value=lambda walk_out: walk_out.posting.name, elastic=True),
        Column("On", key="date", value=lambda walk_out: str(walk_out.posting.date)),
        Column(
            "Free on",
            lambda walk_out: walk_out.free_on or f"pardoned: {walk_out.pardon}",
            key="free_on",
            value=lambda walk_out: _day(walk_out.free_on),
            elastic=True,
        ),
        field("pardon", lambda walk_out: walk_out.pardon or None),
    ]
    return Report(club.setup.name, "Walk-outs and bans", request.now, [tabled(declared, violations(club))])


def _points_told(series: Series, for_readers: bool) -> str:
    if series.scheme == "master":
        return tr("Master points: more for each win in a longer match, and for a place in a larger field")
    entering = figure(series.entering)
    if series.scheme == "places":
        return tr("By place {points}, then {rest}", points=in_a_row(map(figure, series.places)), rest=entering)
    wins = {"main": figure(series.main_win), "consolation": figure(series.consolation_win)}
    scheme = tr(
        "{entering} for entering, {main} per main win, {consolation} per consolation win", entering=entering, **wins
    )
    if (series.entering, series.main_win, series.consolation_win) == (1, 2, 1) and not for_readers:
        scheme = tr("{scheme} (inferred from the 1994 cup)", scheme=scheme)
    return "; ".join((scheme, tr("a bye is a win if the next match is won"))) if series.bye_wins else scheme


def scheme_told(series: Series, for_readers: bool = False) -> str:
    best = [plural("best {n} evening", "best {n} evenings", series.best)] if series.best else []
    scheme = "; ".join([_points_told(series, for_readers), *best])
    if series.cut == "none":
        return f"{scheme}."
    if series.cut == "best":
        return f"{scheme}. " + tr("The final takes the best {number}.", number=figure(series.cut_at))
    return f"{scheme}. " + tr("The final takes all on {points} or more.", points=figure(series.cut_at))


def _closed_posting(club: Club, key: str) -> Posting | None:
    posting = club.postings.get(key)
    return posting if posting and not posting.is_open else None


def evening_headings(club: Club, keys: Sequence[str]) -> list[str]:
    """A series' column headings: each event's date, with a letter where a day has several."""
    postings = (_closed_posting(club, key) for key in keys)
    days = [short_day(posting.date) if posting else tr("later") for posting in postings]
    letters = {day: iter(ascii_lowercase * len(days)) for day in days if days.count(day) > 1}
    return [f"{day} {next(letters[day])}" if day in letters else day for day in days]


def _key_to_the_evenings(club: Club, series: Series) -> str:
    """A note that says which event each heading of a series' table stands for."""

    def name(key: str) -> str:
        posting = _closed_posting(club, key)
        return posting.name if posting else tr("{event} (not closed)", event=series.events[key])

    keys = tables.evenings(club, series)
    named = (f"{heading} {name(key)}" for heading, key in zip(evening_headings(club, keys), keys, strict=True))
    return "; ".join(named) or tr("It has no events yet.")


def series_table(club: Club, series: Series) -> Table:
    totals, ids = tables.table(club, series), tables.evenings(club, series)
    certain, tied = tables.cut(totals, tables.places(series, totals))
    verdict = {total.member: tr("yes") for total in certain} | {total.member: tr("tied") for total in tied}
    sure = {total.member for total in certain}
    sharing, headings = Counter(total.rank for total in totals), evening_headings(club, ids)

    def evening(index: int) -> Column:
        def cell(total: Total) -> str:
            points = total.evenings[index]
            return "·" if points is None else figure(points, decimals=2)

        return Public(headings[index], cell, ">", len(ids) - index)

    declared = [
        field("series", lambda _: series.name),
        Public(
            tr("Rank"),
            lambda total: shared_place(total.rank, sharing[total.rank] > 1),
            ">",
            key="rank",
            value=attrgetter("rank"),
        ),
        field("member", attrgetter("member")),
        Public(
            tr("Name"),
            lambda total: club.name(total.member),
            key="name",
            value=lambda total: club.members[total.member].name,
            elastic=True,
        ),
        field("evenings", lambda total: [exact(points) for points in total.evenings]),
        *map(evening, range(len(ids))),
        Public(
            tr("Total"),
            lambda total: figure(total.points, decimals=2),
            ">",
            key="points",
            value=lambda total: exact(total.points),
        ),
        Public(
            None if series.cut == "none" else tr("Final"),
            lambda total: verdict.get(total.member),
            key="qualified",
            value=lambda total: total.member in sure,
        ),
        field("tied", lambda total: total.member in verdict and total.member not in sure),
    ]
    categories = by_category(club, series, totals)

    def places(total: Total) -> dict[str, int]:
        return {name: place for name, ranked in categories.items() if (place := ranked.places.get(total.member))}

    def in_categories(total: Total) -> str:
        return ", ".join(f"{ordinal(place)} {name}" for name, place in places(total).items())

    if categories:
        declared.append(Column(tr("Category"), in_categories, key="categories", value=places))
    notes = [
        scheme_told(series, for_readers="backgammon" not in club.games),
        *tables.uncounted_byes(club, series),
        *tables.uncounted_wins(club, series),
        *(f"{name}: {ranked.category.meaning}." for name, ranked in categories.items()),
        _key_to_the_evenings(club, series),
    ]
    return tabled(
        declared, totals, title=series.name, notes=notes, cut=len(verdict) if 0 < len(verdict) < len(totals) else None
    )


def _chosen(club: Club, request: Request) -> list[Series]:
    if request.subjects and not club.series:
        raise Refusal("The club has no series.")
    return [club.find_series(subject) for subject in request.subjects] or list(club.series.values())


def series(club: Club, request: Request) -> Report:
    return Report(
        club.setup.name, tr("Series"), request.now, [series_table(club, chosen) for chosen in _chosen(club, request)]
    )


def _newsletter_table(club: Club, series: Series) -> Table:
    """A series with a row for each total of points, which names everyone who has it."""
    totals = tables.table(club, series)
    names = {
        points: [club.name(total.member) for total in level] for points, level in groupby(totals, attrgetter("points"))
    }
    declared = [
        Public("", lambda points: figure(points, decimals=2), ">", key="points", value=exact),
        Public("", lambda points: ", ".join(names[points]), key="names", value=names.get, elastic=True),
    ]
    certain, tied = tables.cut(totals, tables.places(series, totals))
    notes = [scheme_told(series, for_readers=True)]
    if tied:
        level = listing((club.name(total.member) for total in tied), most=20)
        notes.append(tr("Level across the cut: {names}.", names=level))
    above = len({total.points for total in (*certain, *tied)})
    return tabled(declared, list(names), title=series.name, notes=notes, cut=above if 0 < above < len(names) else None)


def newsletter(club: Club, request: Request) -> Report:
    lists = [_newsletter_table(club, chosen) for chosen in _chosen(club, request)]
    return Report(club.setup.name, tr("Series standings"), request.now, lists)
