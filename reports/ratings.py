"""The club's rating list, a player's card, and what an event did to ratings."""

from collections.abc import Sequence
from typing import Any

from domain.club.club import Club
from domain.club.ledger import Account, Line, ledger, outsiders, rated, status
from domain.refusal import Refusal
from domain.setup import Game
from domain.text import count, listing
from reports.table import Column, Report, Request, Table, sentences


def game_of(club: Club, request: Request) -> Game:
    return "chess" if (request.game or club.setup.game) == "chess" else "backgammon"


def signed(change: float | None) -> str:
    return "" if change is None else f"{change:+.1f}"


def table(club: Club, request: Request) -> Table:
    """Those on the official list first, then the others."""
    game, day = game_of(club, request), request.as_of or request.now.date()
    accounts = rated(club, game, request.as_of)
    standing = {account.member: status(club, account, day) for account in accounts}
    accounts.sort(key=lambda account: standing[account.member] != "listed")
    rank = {a.member: at for at, a in enumerate(accounts, 1) if standing[a.member] == "listed"}

    def last_change(account: Account) -> float | None:
        return account.lines[-1].change(account.member) if account.lines else None

    def moved(account: Account) -> float:
        since = request.since or day
        return sum(line.change(account.member) for line in account.lines if line.match.date > since)

    def record(account: Account) -> dict[str, Any]:
        return {
            "rank": rank.get(account.member),
            "member": account.member,
            "name": club.members[account.member].name,
            "rating": account.rating,
            "experience": account.experience,
            "listed": account.member in rank,
            "status": standing[account.member],
            "matches": len(account.lines),
            "last_change": last_change(account),
            **({"change": moved(account)} if request.since else {}),
        }

    columns = [
        Column("Rank", lambda a: rank.get(a.member), ">"),
        Column("Name", lambda a: club.name(a.member), elastic=True),
        Column("Rating", lambda a: f"{a.rating:.0f}", ">"),
        *[Column(f"Since {request.since}", lambda a: signed(moved(a) or None), ">")] * bool(request.since),
        Column("Last", lambda a: signed(last_change(a)), ">", 3),
        Column("Experience", lambda a: a.experience, ">", 2),
        Column("Played", lambda a: a.lines[-1].match.date if a.lines else "", drop=4),
        Column("", lambda a: standing[a.member].replace("listed", ""), drop=1),
    ]
    return Table(columns, accounts, record, cut=len(rank) if len(rank) < len(accounts) else 0)


def _list(club: Club, request: Request, title: str, listed_only: bool) -> Report:
    setup, whole = club.setup, table(club, request)
    day = request.as_of or request.now.date()
    rows = [account for account in whole.rows if not listed_only or status(club, account, day) == "listed"]
    shown = Table(whole.columns[:-1], rows, whole.record) if listed_only else whole
    rule = f"Listed with {setup.listed_total} matches in all and {setup.listed_recent} in the last twelve months."
    game = game_of(club, request)
    return Report(
        setup.name, f"{title}, {game}, {day}", request.now, [shown], notes=[f"{setup.system(game).title}. {rule}"]
    )


def ratings(club: Club, request: Request) -> Report:
    return _list(club, request, "Ratings", False)


def official(club: Club, request: Request) -> Report:
    return _list(club, request, "Official rating list", True)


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


def history(account: Account) -> list[float]:
    course = [account.rating]
    for line in reversed(account.lines):
        course.append(course[-1] - line.change(account.member))
    return course[::-1]


def record_told(account: Account) -> str:
    drawn = sum(line.match.drawn for line in account.lines)
    won = sum(line.winner == account.member and not line.match.drawn for line in account.lines)
    tally = f"{won} won, {f'{drawn} drawn, ' * bool(drawn)}{len(account.lines) - won - drawn} lost"
    return f"Rating {account.rating:.0f}, peak {max(history(account)):.0f}; {tally}; experience {account.experience}."


def occasion(club: Club, line: Line) -> str:
    return (
        club.postings[line.match.event].name if line.match.event else line.match.kind.replace("tournament", "old log")
    )


def card(club: Club, request: Request) -> Report:
    if len(request.subjects) != 1:
        raise Refusal("A card is for one player; name them with --player.")
    member = club.find(request.subjects[0])
    account, me = ledger(club, game_of(club, request), request.as_of).accounts[member.number], member.number
    course = history(account)

    def outcome(line: Line) -> str:
        return "drew" if line.match.drawn else "won" if line.winner == me else "lost"

    def other(line: Line) -> str:
        return club.name(line.loser if line.winner == me else line.winner)

    def record(row: tuple[Line, float]) -> dict[str, Any]:
        line = row[0]
        played = {"date": str(line.match.date), "opponent": other(line), "length": line.match.length}
        return played | {"result": outcome(line), "change": line.change(me), "rating": row[1]}

    columns = [
        Column("Date", lambda row: row[0].match.date),
        Column("", lambda row: outcome(row[0])),
        Column("Opponent", lambda row: other(row[0]), elastic=True),
        Column("To", lambda row: row[0].match.length, ">"),
        Column("Change", lambda row: signed(row[0].change(me)), ">"),
        Column("Rating", lambda row: f"{row[1]:.0f}", ">"),
        Column("Where", lambda row: occasion(club, row[0]), drop=1, elastic=True),
    ]
    matches = Table(columns, list(zip(account.lines, course[1:], strict=True))[::-1], record)
    chart = Table([Column("", str)], plot(course), lead=record_told(account))
    return Report(club.setup.name, club.name(me), request.now, [chart, matches])


def event_changes(club: Club | None, event_id: str, name: str, request: Request) -> Report:
    """Each player's rating before and after a posted event."""
    posting = club.postings.get(event_id) if club else None
    if club is None or posting is None:
        raise Refusal("Ratings change when an event is closed in a club's folder.")
    before: dict[int, float] = {}
    change: dict[int, float] = {}
    for line in ledger(club, posting.game).lines:
        if line.match.event == event_id:
            for member, rating in ((line.winner, line.winner_rating), (line.loser, line.loser_rating)):
                before.setdefault(member, rating)
                change[member] = change.get(member, 0) + line.change(member)
    columns = [
        Column("Name", club.name, elastic=True),
        Column("Before", lambda m: f"{before[m]:.0f}", ">"),
        Column("Change", lambda m: signed(change[m]), ">"),
        Column("After", lambda m: f"{before[m] + change[m]:.0f}", ">"),
    ]

    def record(member: int) -> dict[str, Any]:
        return {
            "name": club.members[member].name,
            "before": before[member],
            "change": change[member],
            "rating": before[member] + change[member],
        }

    guests = outsiders(club, posting) if posting.matches else []
    why = (
        f"Not rated until these are members: {listing(map(club.name, guests))}."
        if guests
        else "The event is not rated."
    )
    rows = sorted(change, key=lambda member: -change[member])
    return Report(name, "Rating changes", request.now, [Table(columns, rows, record)] if rows else [sentences([why])])


def who_moved(club: Club, before: dict[tuple[Game, int], float], after: dict[tuple[Game, int], float]) -> list[str]:
    """After a correction, the ratings that are no longer what they were."""
    moves = {
        key: after[key] - before[key] for key in after.keys() & before.keys() if abs(after[key] - before[key]) >= 0.05
    }
    told = [
        f"{club.name(key[1])} {signed(moves[key])}" for key in sorted(moves, key=lambda key: (-abs(moves[key]), key))
    ]
    return [f"{count(len(told), 'rating')} moved: {listing(told, most=8)}."] if told else []
