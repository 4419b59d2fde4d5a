"""FIDE rating changes with their working, title norms, and the check of the rating report."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import attrgetter

from msgspec.structs import asdict, replace

from domain.basics.language import marked, tr, worded
from domain.basics.refusal import Refusal
from domain.basics.text import count, decimals_shown, figure, listing
from domain.criteria.fide import tables
from domain.fide import games, norms, rating
from domain.fide.candidates import Prospect, prospects, why_no_norms
from domain.fide.changes import RatedGame, Reckoning, reckoning
from domain.fide.objections import objections
from domain.fide.register import Registered
from domain.model.event import Section
from domain.model.notation import MARKS
from domain.model.results import WIN
from domain.places.standings import Standing
from reports import wording
from reports.table import Column, Public, Report, Request, Table, exact, field, sentences, tabled

GUIDE = marked("These figures are a guide; only FIDE's own count.")


def _hundredths(value: int | None, signed: bool = False) -> str:
    return "" if value is None else decimals_shown(value / 100, 2, signed and value != 0)


def _in_points(hundredths: int | None) -> float | None:
    return None if hundredths is None else hundredths / 100


def _halves(score: int) -> str:
    return f"{score // WIN or ''}½" if score % WIN else str(score // WIN)


def standings_columns(section: Section, through: int) -> list[Column]:
    """The rating change and performance, for the standings. These columns go first where room is short."""

    @cache
    def reckoned(number: int) -> Reckoning:
        return reckoning(section, number, through)

    def change(row: Standing) -> float | None:
        return _in_points(reckoned(row.number).change)

    def change_text(row: Standing) -> str:
        gain = change(row) or 0
        return (
            decimals_shown(gain, 1, round(gain, 1) != 0)
            if reckoned(row.number).games and reckoned(row.number).k
            else ""
        )

    return [
        Public("+/-", change_text, ">", 22, key="rating_change", value=change, minor=True),
        Public(
            tr("Perf"), None, ">", 23, key="performance", value=lambda row: reckoned(row.number).performance, minor=True
        ),
    ]


def standings_notes(section: Section, through: int) -> list[str]:
    """The notes that explain the two FIDE columns, and why a change is missing."""
    rows = [reckoning(section, person.number, through) for person in games.players(section)]
    return [f"{tr('+/- is the FIDE rating change, and Perf the performance.')} {worded(GUIDE)}", *_why_not_rated(rows)]


def _wanted(section: Section, request: Request) -> list[int]:
    everyone = [person.number for person in games.players(section)]
    if not everyone:
        raise Refusal("FIDE rates only chess between single players, and this has none.")
    named = [section.event.find(subject).number for subject in request.subjects]
    return [number for number in named if number in everyone] if named else everyone


def _sums(player: Reckoning) -> list[str]:
    if player.performance is None:
        return ["No game against a rated opponent counts yet."]
    opponents, score = player.performed
    percent = tables.percent(score, len(opponents))
    gain = f"{figure(tables.difference_for(percent), True)} for {percent}%"
    performance = f"Performance: average opponent {tables.average(opponents)}, {gain} = {player.performance}."
    not_rated = [
        f"FIDE does not rate {count(len(left_out), 'game')}, since {why}." for why, left_out in player.not_rated.items()
    ]
    if player.has_no_rated_game:
        return [*not_rated, performance]
    if player.rating is None:
        return [*not_rated, _first_rating(player), performance]
    k = f"K {player.k}"
    if player.k != player.own_k:
        k += f" (not {player.own_k}, since K × games is at most {rating.MOST_K_TIMES_GAMES})"
    elif player.k_is_estimated:
        k += " (estimated)"
    total = f"{k} × ({_halves(player.score)} - {_hundredths(player.expected)}) = {_hundredths(player.change, True)}"
    return [*not_rated, f"Change: {total}, from {player.rating} to {player.new_rating or 'unrated'}.", performance]


def _first_rating(player: Reckoning) -> str:
    if (short := rating.GAMES_FOR_A_FIRST_RATING - len(player.games)) > 0:
        return f"Unrated. A first rating needs {count(short, 'more game')} against rated players, here or elsewhere."
    if not player.score:
        return "Unrated. A first event without a point does not count."
    average, percent = rating.first_rating_terms(player.opponents, player.score)
    terms = f"average {average:.2f}, {figure(tables.difference_for(percent), True)} for {percent}%"
    bounds = f"at most {rating.HIGHEST_FIRST_RATING}" if player.new_rating == rating.HIGHEST_FIRST_RATING else ""
    outcome = wording.joined(str(player.new_rating or f"under {rating.FLOOR}, so none"), bounds, between=", which is ")
    return f"First rating, with two draws against {rating.IMAGINED_OPPONENT} added: {terms} = {outcome}."


def working(section: Section, player: Reckoning, title: str = "") -> Table:
    which = games.fide_list(section)

    def difference(game: RatedGame) -> str:
        assert player.rating
        real, counted = player.rating - game.against, rating.lead(player.rating, game.against, which)
        return figure(real, True) if real == counted else f"{real:+} as {counted:+}"

    def change(game: RatedGame) -> str:
        return _hundredths((player.k or 0) * (50 * game.outing.score - (game.expected or 0)), True)

    columns = [
        Column("Round", lambda game: game.outing.round, ">"),
        Column("Opponent", lambda game: section.name(game.outing.opponent), elastic=True),
        Column("Rating", attrgetter("against"), ">"),
        Column("Score", lambda game: MARKS[game.outing.score], ">"),
    ]
    if player.rating:
        columns[3:3] = [
            Column("Lead", difference, ">", 1),
            Column("Expected", lambda game: _hundredths(game.expected), ">"),
        ]
        columns.append(Column("Change", change, ">"))
    return Table(columns, player.games, title=title or f"FIDE {which} rating", notes=_sums(player))


def _why_not_rated(rows: Sequence[Reckoning]) -> list[str]:
    reasons = dict.fromkeys(why for row in rows for why in row.not_rated)
    if any(row.games for row in rows):
        return [tr("FIDE does not rate some games, since {reason}.", reason=why) for why in reasons]
    return [tr("FIDE does not rate these games, since {reason}.", reason=why) for why in reasons]


def changes(section: Section, request: Request) -> Report:
    through = request.one_round
    rows = [reckoning(section, number, through) for number in _wanted(section, request)]
    people = section.event.people

    def k(row: Reckoning) -> str:
        mark = "*" if row.k_is_estimated else " "
        return f"{row.k}{mark}" if row.k else ""

    declared = [
        field("player", attrgetter("number")),
        Column(
            tr("Name"),
            lambda row: section.name(row.number),
            key="name",
            value=lambda row: people[row.number].name,
            elastic=True,
        ),
        Column(tr("Rating"), None, ">", key="rating", value=attrgetter("rating")),
        Column("K ", k, ">", 2, key="k", value=attrgetter("k")),
        Column(tr("Games"), None, ">", 3, key="games", value=lambda row: len(row.games)),
        Column(tr("Score"), lambda row: _halves(row.score), ">", key="score", value=lambda row: exact(row.score / WIN)),
        Column(
            tr("Expected"),
            lambda row: _hundredths(row.expected),
            ">",
            1,
            key="expected",
            value=lambda row: _in_points(row.expected),
        ),
        Column(
            tr("Change"),
            lambda row: _hundredths(row.change, True),
            ">",
            key="change",
            value=lambda row: _in_points(row.change),
        ),
        Column(tr("New"), None, ">", key="new_rating", value=attrgetter("new_rating")),
        Column(tr("Perf"), None, ">", key="performance", value=attrgetter("performance")),
        field("k_estimated", lambda row: bool(row.k) and row.k_is_estimated),
        field("not_rated", lambda row: "; ".join(row.not_rated) or None),
        wording.section_field(section),
    ]
    notes = _why_not_rated(rows)
    basis = tr("Games against rated opponents, as if this were each player's only event of the month.")
    notes.append(f"{basis} {worded(GUIDE)}")
    if any(row.k and row.k_is_estimated for row in rows):
        notes.insert(0, tr("* K is estimated from rating and age; the register has FIDE's."))
    longest_name = max((len(section.name(row.number)) for row in rows), default=0)
    tables = [tabled(declared, rows).with_whole_names(longest_name)]
    if request.subjects:
        tables += [working(section, row, section.name(row.number)) for row in rows]
    title = tr("FIDE {list} rating changes", list=worded(games.fide_list(section)))
    return Report(section.full_name, title, request.now, tables, notes=notes)


def workings(section: Section, request: Request) -> Report:
    summary = changes(section, request)
    tables = [working(section, row, section.name(row.number)) for row in summary.tables[0].rows]
    return replace(summary, title=f"{summary.title}, game by game", tables=tables, data=summary.tables[:1])


def norm_table(section: Section, prospect: Prospect, named: bool = False) -> Table:
    if_not_met = "so far" if prospect.rounds_left else "missed"
    title = f"{prospect.norm.title} norm, {'made' if prospect.met else if_not_met}"
    notes = []
    if prospect.left_out:
        notes.append(f"Left out: round {listing(str(game.round) for game in prospect.left_out)}.")
    if prospect.forfeit_counts:
        notes.append("The last round's forfeit win counts as a lost game, which the norm needs and can afford.")
    if prospect.met and len(prospect.games) < norms.GAMES:
        notes.append("Only one norm of eight games counts towards a title.")
    columns = [
        Column("Condition", attrgetter("what")),
        Column("Has", attrgetter("has"), ">"),
        Column("Needs", attrgetter("needs")),
        Column("", lambda condition: "✓ met" if condition.met else "missed"),
    ]
    title = f"{section.name(prospect.number)}: {title}" if named else title
    return Table(columns, prospect.conditions, title=title, lead=prospect.needs, notes=notes)


def title_norms(section: Section, request: Request) -> Report:
    rows = [row for number in _wanted(section, request) for row in prospects(section, number, bool(request.subjects))]
    rows.sort(key=lambda row: (not row.met, norms.NORMS.index(row.norm)))
    declared = [
        field("player", attrgetter("number")),
        field("name", lambda row: section.event.people[row.number].name),
        field("norm", lambda row: row.norm.title),
        field("met", attrgetter("met")),
        field("games", lambda row: len(row.games)),
        field("score", lambda row: exact(sum(game.score for game in row.games) / WIN)),
        field("average", lambda row: norms.average(row.norm, row.games)),
        field("performance", lambda row: norms.performance(row.norm, row.games)),
        field("conditions", lambda row: list(map(asdict, row.conditions))),
        field("left_out", lambda row: [game.round for game in row.left_out]),
        field("needs", lambda row: row.needs or None),
        wording.section_field(section),
    ]
    nobody = why_no_norms(section) or "Nobody is near a norm."
    tables = [norm_table(section, row, named=True) for row in rows] or [sentences([nobody])]
    notes = [f"{GUIDE} Registration and arbiters are not checked."]
    if not games.periods(section):
        notes.append(f"A norm needs {norms.MINUTES} minutes for 60 moves; the set-up has no time control to check.")
    return Report(section.full_name, "Title norms", request.now, tables, notes=notes, data=[tabled(declared, rows)])


def on_the_card(section: Section, number: int) -> list[Table]:
    if not games.has_fide_players(section) or not games.outings(section).get(number):
        return []
    *tables, last = [
        working(section, reckoning(section, number)),
        *(norm_table(section, prospect) for prospect in prospects(section, number)),
    ]
    return [*tables, replace(last, notes=[*last.notes, GUIDE])]


def report_check(section: Section, request: Request, listed: Mapping[str, Registered] | None = None) -> Report:
    _wanted(section, request)
    rows = objections(section, listed)
    declared = [
        Column("", key="text", value=attrgetter("text"), elastic=True),
        field("key", lambda objection: objection.key or None),
        field("player", attrgetter("player")),
        field("match", attrgetter("match")),
        wording.section_field(section),
    ]
    title = f"Check of the rating report: {count(len(rows), 'objection') if rows else 'nothing to object to'}"
    return Report(section.full_name, title, request.now, [tabled(declared, rows)])
