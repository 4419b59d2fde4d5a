"""The club's rating list, a player's card, and what an event did to ratings."""

import datetime as dt
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import tr, tr_as, worded
from domain.basics.refusal import Refusal
from domain.basics.text import count, day_in_figures, decimals_shown, listing
from domain.club.club import Club
from domain.club.ledger import RatingHistory, Step, ledger, outsiders, rated, status
from domain.club.posting import posting_key
from domain.club.records import Posting, Received
from domain.club.setup import FAST_LISTS, ListName, game_in
from domain.model.event import Section
from domain.model.setup import GAMES, GameName
from reports import wording
from reports.club.opponents import against_each
from reports.table import Column, Public, Report, Request, Table, field, sentences, tabled


def list_of(club: Club, request: Request) -> ListName:
    """The rating list that a request is about."""
    asked = next((name for name in (*GAMES, *FAST_LISTS) if name == request.game), club.main_game)
    if club.setup.list_for(asked) != asked:
        raise Refusal(f"The club has no {asked} list; set fast_lists=yes to keep rapid and blitz apart.")
    return asked


def game_of(club: Club, request: Request) -> GameName:
    return game_in(list_of(club, request))


def signed(change: float | None) -> str:
    if change is None:
        return ""
    return decimals_shown(change, 1, signed=True) if round(change, 1) else decimals_shown(0, 1)


def table(club: Club, request: Request) -> Table:
    """The rating list: those on the official list first, then the others."""
    game, day = list_of(club, request), request.day
    histories = rated(club, game, day)
    standing = {history.member: status(club, history, day) for history in histories}
    histories.sort(key=lambda history: standing[history.member] != "listed")
    rank = {history.member: at for at, history in enumerate(histories, 1) if standing[history.member] == "listed"}

    def last_change(history: RatingHistory) -> float | None:
        return history.lines[-1].change(history.member) if history.lines else None

    def moved(history: RatingHistory) -> float:
        since = request.since or day
        return sum(line.change(history.member) for line in history.lines if line.match.date > since)

    def why_not_listed(history: RatingHistory) -> str:
        return "" if history.member in rank else worded(standing[history.member])

    declared = [
        Public(tr("Rank"), None, ">", key="rank", value=lambda history: rank.get(history.member)),
        field("member", attrgetter("member")),
        Public(
            tr("Name"),
            lambda history: club.name(history.member),
            key="name",
            value=lambda history: club.members[history.member].name,
            elastic=True,
        ),
        Public(tr("Rating"), lambda history: f"{history.rating:.0f}", ">", key="rating", value=attrgetter("rating")),
        Public(tr("Experience"), None, ">", 2, key="experience", value=attrgetter("experience"), minor=True),
        field("listed", lambda history: history.member in rank),
        Public("", why_not_listed, drop=1, key="status", value=lambda history: standing[history.member]),
        field("matches", lambda history: len(history.lines)),
        Public(
            tr("Last match"), lambda history: signed(last_change(history)), ">", 3, key="last_change", value=last_change
        ),
        Public(
            tr("Played"),
            lambda history: day_in_figures(history.lines[-1].match.date) if history.lines else "",
            drop=4,
            key="played",
        ),
    ]
    if request.since:
        declared.append(
            Public(
                tr("Since {day}", day=day_in_figures(request.since)),
                lambda history: signed(moved(history) or None),
                ">",
                key="change",
                value=moved,
            )
        )
    shown = ("rank", "name", "rating", "change", "last_change", "experience", "played", "status")
    return tabled(declared, histories, shown, cut=len(rank) if 0 < len(rank) < len(histories) else None)


def _list(club: Club, request: Request, title: str, shown: Table) -> Report:
    setup = club.setup
    rule = tr(
        "Listed with {total} matches in all and {recent} in the last twelve months.",
        total=setup.listed_total,
        recent=setup.listed_recent,
    )
    game = list_of(club, request)
    title = f"{title}, {worded(game)}, {day_in_figures(request.day)}"
    return Report(setup.name, title, request.now, [shown], notes=[f"{setup.system(game).title}. {rule}"])


def ratings(club: Club, request: Request) -> Report:
    return _list(club, request, tr("Ratings"), table(club, request))


def has_an_official_list(club: Club, request: Request) -> bool:
    histories = rated(club, list_of(club, request), request.day)
    return any(status(club, history, request.day) == "listed" for history in histories)


def _day_before_the_latest(lines: Sequence[Step]) -> dt.date | None:
    """The day before the latest event began. In a ledger without events, the day before its last match."""
    if not lines:
        return None
    event = next((line.match.event for line in reversed(lines) if line.match.event), None)
    first = next((line for line in lines if line.match.event == event), lines[-1])
    return first.match.date - dt.timedelta(1)


def official(club: Club, request: Request) -> Report:
    """The official list, with each change since a given day, or else since the day before the latest event."""
    since = request.since or _day_before_the_latest(ledger(club, list_of(club, request), request.day).lines)
    whole = table(club, replace(request, since=since)).without("status", "last_change", "played")
    listed = [history for history in whole.rows if status(club, history, request.day) == "listed"]
    report = _list(club, request, tr("Official rating list"), replace(whole, rows=listed, cut=None))
    notes = report.notes if listed else [*report.notes, tr("Nobody has played enough matches yet.")]
    return replace(report, notes=notes, wall=True)


def plot(values: Sequence[float], width: int = 60, height: int = 6) -> list[str]:
    """A rating's course in block characters, oldest on the left."""
    if len(values) < 2:
        return []
    shown = [values[round(at * (len(values) - 1) / (width - 1))] for at in range(width)]
    low, high = min(values), max(values)
    eighths = [1 + round((value - low) / ((high - low) or 1) * (8 * height - 1)) for value in shown]
    rows = []
    for row in reversed(range(height)):
        label = {0: f"{low:.0f}", height - 1: f"{high:.0f}"}.get(row, "")
        rows.append(f"{label:>5} │" + "".join(" ▁▂▃▄▅▆▇█"[max(0, min(8, level - 8 * row))] for level in eighths))
    return rows


def rating_course(history: RatingHistory) -> list[float]:
    """The rating at the start and after each match."""
    course = [history.rating]
    for line in reversed(history.lines):
        course.append(course[-1] - line.change(history.member))
    return course[::-1]


def record_told(history: RatingHistory) -> str:
    drawn = sum(line.match.drawn for line in history.lines)
    won = sum(line.winner == history.member and not line.match.drawn for line in history.lines)
    lost = len(history.lines) - won - drawn
    tally = tr("{won} won, {lost} lost", won=won, lost=lost)
    if drawn:
        tally = tr("{won} won, {drawn} drawn, {lost} lost", won=won, drawn=drawn, lost=lost)
    peak = max(rating_course(history))
    return tr(
        "Rating {rating}, peak {peak}; {tally}; experience {experience}.",
        rating=f"{history.rating:.0f}",
        peak=f"{peak:.0f}",
        tally=tally,
        experience=history.experience,
    )


def occasion(club: Club, line: Step) -> str:
    if isinstance(line.match, Received):
        sender = club.latest_export(line.match).club_name
        return tr("{club}, private", club=sender) if line.match.kind == "private" else sender
    if line.match.event:
        return club.postings[line.match.event].name
    return tr("private") if line.match.kind == "private" else tr("old log")


class _Played(Struct, frozen=True):
    line: Step
    rating_after: float


def _matches_of(club: Club, history: RatingHistory) -> Table:
    """A player's rated matches, newest first."""
    me = history.member

    def day(row: _Played) -> dt.date:
        return row.line.match.date

    def change(row: _Played) -> float:
        return row.line.change(me)

    declared = [
        Public(tr("Date"), lambda row: day_in_figures(day(row)), key="date", value=lambda row: str(day(row))),
        Public(tr("Opponent"), key="opponent", value=lambda row: club.name(row.line.opponent(me)), elastic=True),
        Public(tr_as("the length of a match", "To"), None, ">", key="length", value=attrgetter("line.match.length")),
        Public("", key="result", value=lambda row: (tr("lost"), tr("drew"), tr("won"))[row.line.outcome(me)]),
        Public(tr("Change"), lambda row: signed(change(row)), ">", key="change", value=change),
        Public(
            tr("Rating"), lambda row: f"{row.rating_after:.0f}", ">", key="rating", value=attrgetter("rating_after")
        ),
        Public(tr("Where"), lambda row: occasion(club, row.line), drop=1, key="where", elastic=True),
    ]
    rows = list(map(_Played, history.lines, rating_course(history)[1:]))
    return tabled(declared, rows[::-1], ("date", "result", "opponent", "length", "change", "rating", "where"))


def card(club: Club, request: Request) -> Report:
    if len(request.subjects) != 1:
        raise Refusal("A card is for one player; name them with --player.")
    me = club.find(request.subjects[0]).number
    history = ledger(club, list_of(club, request), request.day).histories[me]
    chart = Table([Public("", str)], plot(rating_course(history)), lead=record_told(history))
    matches = _matches_of(club, history)
    outcomes = ((line.opponent(me), line.outcome(me)) for line in history.lines)
    record = [against_each(club, outcomes), replace(matches, title=tr("Matches"))] if history.lines else [matches]
    return Report(club.setup.name, club.name(me), request.now, [chart, *record])


def _why_unrated(club: Club, section: Section, posting: Posting) -> str:
    if posting.matches and (guests := outsiders(club, posting)):
        return f"Not rated until these are members: {listing(map(club.name, guests))}."
    return "Doubles are not rated." if section.setup.doubles else f"The {section.noun} is not rated."


def event_changes(club: Club | None, section: Section, request: Request) -> Report:
    """Each player's rating before and after a posted section."""
    posting = club.postings.get(posting_key(section)) if club else None
    if club is None or posting is None:
        raise Refusal("Ratings change when an event is closed in a club's folder.")
    before: dict[int, float] = {}
    change: dict[int, float] = {}
    lists = dict.fromkeys(club.setup.list_for(match.game) for match in posting.matches)
    for line in (line for name in lists for line in ledger(club, name).lines):
        if line.match.event == posting.event:
            for member, rating in ((line.winner, line.winner_rating), (line.loser, line.loser_rating)):
                before.setdefault(member, rating)
                change[member] = change.get(member, 0) + line.change(member)
    after = {member: before[member] + change[member] for member in before}
    declared = [
        Column(tr("Name"), club.name, key="name", value=lambda member: club.members[member].name, elastic=True),
        Column("Before", lambda member: f"{before[member]:.0f}", ">", key="before", value=before.get),
        Column(tr("Change"), lambda member: signed(change[member]), ">", key="change", value=change.get),
        Column("After", lambda member: f"{after[member]:.0f}", ">", key="rating", value=after.get),
        wording.section_field(section),
    ]
    rows = sorted(change, key=lambda member: -change[member])
    if not rows:
        return Report(
            section.full_name, "Rating changes", request.now, [sentences([_why_unrated(club, section, posting)])]
        )
    notes = []
    if unrated := [f"the {stage.noun}" for stage in section.begun if not stage.setup.rated]:
        notes.append(f"Not rated: {listing(unrated)}.")
    if len({match.date for match in posting.matches}) > 1:
        notes.append("Each match is rated on the day that it was played. After leaves out other events in between.")
    return Report(section.full_name, "Rating changes", request.now, [tabled(declared, rows)], notes=notes)


def who_moved(
    club: Club, before: dict[tuple[ListName, int], float], after: dict[tuple[ListName, int], float]
) -> list[str]:
    """A sentence naming the ratings that a correction has moved, if any."""
    moves = {key: after[key] - before[key] for key in sorted(after.keys() & before.keys())}
    largest_first = sorted(moves.items(), key=lambda move: -abs(move[1]))
    named = [f"{club.name(member)} {signed(change)}" for (_, member), change in largest_first if abs(change) >= 0.05]
    return [f"{count(len(named), 'rating')} moved: {listing(named, most=8)}."] if named else []
