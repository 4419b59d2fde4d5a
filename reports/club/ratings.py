"""The club's rating list, a player's card, and what an event did to ratings."""

import datetime as dt
from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from domain.basics.refusal import Refusal
from domain.basics.text import count, listing
from domain.club.club import Club
from domain.club.ledger import RatingHistory, Step, ledger, outsiders, rated, status
from domain.club.posting import posting_key
from domain.model.event import Section
from domain.model.setup import GameName
from reports import wording
from reports.table import Column, Report, Request, Table, field, sentences, tabled


def game_of(club: Club, request: Request) -> GameName:
    return "chess" if (request.game or club.setup.game) == "chess" else "backgammon"


def signed(change: float | None) -> str:
    if change is None:
        return ""
    return f"{change:+.1f}" if round(change, 1) else "0.0"


def table(club: Club, request: Request) -> Table:
    """Those on the official list first, then the others."""
    game, day = game_of(club, request), request.as_of or request.now.date()
    accounts = rated(club, game, day)
    standing = {account.member: status(club, account, day) for account in accounts}
    accounts.sort(key=lambda account: standing[account.member] != "listed")
    rank = {a.member: at for at, a in enumerate(accounts, 1) if standing[a.member] == "listed"}

    def last_change(account: RatingHistory) -> float | None:
        return account.lines[-1].change(account.member) if account.lines else None

    def moved(account: RatingHistory) -> float:
        since = request.since or day
        return sum(line.change(account.member) for line in account.lines if line.match.date > since)

    def why_not_listed(account: RatingHistory) -> str:
        return "" if account.member in rank else standing[account.member]

    declared = [
        Column("Rank", None, ">", key="rank", value=lambda account: rank.get(account.member)),
        field("member", attrgetter("member")),
        Column(
            "Name",
            lambda account: club.name(account.member),
            key="name",
            value=lambda account: club.members[account.member].name,
            elastic=True,
        ),
        Column("Rating", lambda account: f"{account.rating:.0f}", ">", key="rating", value=attrgetter("rating")),
        Column("Experience", None, ">", 2, key="experience", value=attrgetter("experience")),
        field("listed", lambda account: account.member in rank),
        Column("", why_not_listed, drop=1, key="status", value=lambda account: standing[account.member]),
        field("matches", lambda account: len(account.lines)),
        Column("Last", lambda account: signed(last_change(account)), ">", 3, key="last_change", value=last_change),
        Column("Played", lambda account: account.lines[-1].match.date if account.lines else "", drop=4, key="played"),
    ]
    if request.since:
        declared.append(
            Column(
                f"Since {request.since}", lambda account: signed(moved(account) or None), ">", key="change", value=moved
            )
        )
    shown = ("rank", "name", "rating", "change", "last_change", "experience", "played", "status")
    return tabled(declared, accounts, shown, cut=len(rank) if 0 < len(rank) < len(accounts) else None)


def _list(club: Club, request: Request, title: str, listed_only: bool) -> Report:
    setup, whole = club.setup, table(club, request)
    day = request.as_of or request.now.date()
    rows = [account for account in whole.rows if not listed_only or status(club, account, day) == "listed"]
    shown = whole
    if listed_only:
        shown = replace(
            whole, columns=[column for column in whole.columns if column.key != "status"], rows=rows, cut=None
        )
    rule = f"Listed with {setup.listed_total} matches in all and {setup.listed_recent} in the last twelve months."
    game = game_of(club, request)
    return Report(
        setup.name, f"{title}, {game}, {day}", request.now, [shown], notes=[f"{setup.system(game).title}. {rule}"]
    )


def ratings(club: Club, request: Request) -> Report:
    return _list(club, request, "Ratings", False)


def official(club: Club, request: Request) -> Report:
    """With the change since an earlier list, or else what the latest event did. A last match tells a reader nothing."""
    lines = ledger(club, game_of(club, request), request.as_of or request.now.date()).lines
    events = [line.match.event for line in lines if line.match.event]
    days = [line.match.date for line in lines if events and line.match.event == events[-1]] or [
        line.match.date for line in lines[-1:]
    ]
    since = request.since or (days[0] - dt.timedelta(1) if days else None)
    whole = _list(club, replace(request, since=since), "Official rating list", True)
    (listed,) = whole.tables
    columns = [column for column in listed.columns if column.key not in ("last_change", "played")]
    return replace(whole, tables=[replace(listed, columns=columns)], wall=True)


def plot(values: Sequence[float], width: int = 60, height: int = 6) -> list[str]:
    """A rating's course in block characters, oldest on the left."""
    if len(values) < 2:
        return []
    shown = [values[round(at * (len(values) - 1) / (width - 1))] for at in range(width)]
    low, high = min(values), max(values)
    eighths = [1 + round((value - low) / ((high - low) or 1) * (8 * height - 1)) for value in shown]
    rows = []
    for row in reversed(range(height)):
        label = f"{high:.0f}" if row == height - 1 else f"{low:.0f}" if row == 0 else ""
        rows.append(f"{label:>5} │" + "".join(" ▁▂▃▄▅▆▇█"[max(0, min(8, level - 8 * row))] for level in eighths))
    return rows


def history(account: RatingHistory) -> list[float]:
    course = [account.rating]
    for line in reversed(account.lines):
        course.append(course[-1] - line.change(account.member))
    return course[::-1]


def record_told(account: RatingHistory) -> str:
    drawn = sum(line.match.drawn for line in account.lines)
    won = sum(line.winner == account.member and not line.match.drawn for line in account.lines)
    lost = len(account.lines) - won - drawn
    tally = f"{won} won, {drawn} drawn, {lost} lost" if drawn else f"{won} won, {lost} lost"
    return f"Rating {account.rating:.0f}, peak {max(history(account)):.0f}; {tally}; experience {account.experience}."


def occasion(club: Club, line: Step) -> str:
    if line.match.event:
        return club.postings[line.match.event].name
    return "private" if line.match.kind == "private" else "old log"


def card(club: Club, request: Request) -> Report:
    if len(request.subjects) != 1:
        raise Refusal("A card is for one player; name them with --player.")
    member = club.find(request.subjects[0])
    day = request.as_of or request.now.date()
    account, me = ledger(club, game_of(club, request), day).accounts[member.number], member.number
    course = history(account)

    def outcome(line: Step) -> str:
        return "drew" if line.match.drawn else "won" if line.winner == me else "lost"

    def other(line: Step) -> str:
        return club.name(line.loser if line.winner == me else line.winner)

    declared = [
        Column("Date", key="date", value=lambda row: str(row[0].match.date)),
        Column("Opponent", key="opponent", value=lambda row: other(row[0]), elastic=True),
        Column("To", None, ">", key="length", value=lambda row: row[0].match.length),
        Column("", key="result", value=lambda row: outcome(row[0])),
        Column("Change", lambda row: signed(row[0].change(me)), ">", key="change", value=lambda row: row[0].change(me)),
        Column("Rating", lambda row: f"{row[1]:.0f}", ">", key="rating", value=lambda row: row[1]),
        Column("Where", lambda row: occasion(club, row[0]), drop=1, key="where", elastic=True),
    ]
    newest_first = list(zip(account.lines, course[1:], strict=True))[::-1]
    matches = tabled(declared, newest_first, ("date", "result", "opponent", "length", "change", "rating", "where"))
    chart = Table([Column("", str)], plot(course), lead=record_told(account))
    return Report(club.setup.name, club.name(me), request.now, [chart, matches])


def event_changes(club: Club | None, section: Section, request: Request) -> Report:
    """Each player's rating before and after a posted section."""
    posting = club.postings.get(posting_key(section)) if club else None
    if club is None or posting is None:
        raise Refusal("Ratings change when an event is closed in a club's folder.")
    before: dict[int, float] = {}
    change: dict[int, float] = {}
    for line in ledger(club, posting.game).lines:
        if line.match.event == posting.event:
            for member, rating in ((line.winner, line.winner_rating), (line.loser, line.loser_rating)):
                before.setdefault(member, rating)
                change[member] = change.get(member, 0) + line.change(member)
    after = {member: before[member] + change[member] for member in before}
    declared = [
        Column("Name", club.name, key="name", value=lambda member: club.members[member].name, elastic=True),
        Column("Before", lambda member: f"{before[member]:.0f}", ">", key="before", value=before.get),
        Column("Change", lambda member: signed(change[member]), ">", key="change", value=change.get),
        Column("After", lambda member: f"{after[member]:.0f}", ">", key="rating", value=after.get),
        wording.section_field(section),
    ]
    guests = outsiders(club, posting) if posting.matches else []
    why = (
        f"Not rated until these are members: {listing(map(club.name, guests))}."
        if guests
        else "Doubles are not rated."
        if section.setup.doubles
        else f"The {section.noun} is not rated."
    )
    rows = sorted(change, key=lambda member: -change[member])
    if not rows:
        return Report(section.full_name, "Rating changes", request.now, [sentences([why])])
    notes = []
    if unrated := [f"the {stage.noun}" for stage in section.begun if not stage.setup.rated]:
        notes.append(f"Not rated: {listing(unrated)}.")
    if len({match.date for match in posting.matches}) > 1:
        notes.append("Each evening is rated on its own day. After leaves out other events in between.")
    return Report(section.full_name, "Rating changes", request.now, [tabled(declared, rows)], notes=notes)


def who_moved(
    club: Club, before: dict[tuple[GameName, int], float], after: dict[tuple[GameName, int], float]
) -> list[str]:
    """After a correction, the ratings that are no longer what they were."""
    moves = {
        key: after[key] - before[key] for key in after.keys() & before.keys() if abs(after[key] - before[key]) >= 0.05
    }
    told = [
        f"{club.name(key[1])} {signed(moves[key])}" for key in sorted(moves, key=lambda key: (-abs(moves[key]), key))
    ]
    return [f"{count(len(told), 'rating')} moved: {listing(told, most=8)}."] if told else []
