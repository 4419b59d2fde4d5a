"""The report `chances`: the best and worst place that each player can still get, and the prizes."""

from itertools import groupby

from domain.basics.language import tr
from domain.basics.refusal import Refusal
from domain.basics.text import fold, listing, ordinal
from domain.model.event import Section
from domain.model.match import Match
from domain.model.results import DRAW, LOSS, WIN
from domain.money import prize_chances
from domain.money.prize_chances import Chance
from domain.places.chances import chances, why_no_chances
from domain.places.needs import needs
from reports import wording
from reports.money.prizes import table_title
from reports.table import Public, Report, Request, Table, field, sentences, tabled


def _prize(table: str, place: int) -> str:
    return f"{table_title(table)} {ordinal(place)}"


def _tells_a_label(section: Section, number: int, table: str) -> bool:
    """Whether a prize is for those with a label, such as `hardship`, that this player has."""
    labels = (label.strip() for label in fold(section.event.people[number].labels).split(","))
    return any(f" {label} " in f" {fold(table)} " for label in labels if label)


def _prizes(section: Section, number: int, chance: Chance, is_public: bool = False) -> str:
    """The prizes for which a player has this chance, such as `Overall 1st–3rd`. Of the sure ones, each table's best."""
    named = []
    for table, of_table in groupby(prize_chances.of_player(section, number), lambda prize: prize.table):
        if is_public and _tells_a_label(section, number, table):
            continue
        if places := [prize.place for prize in of_table if prize.chance == chance]:
            is_a_range = chance != "sure" and len(places) > 1
            named.append(_prize(table, places[0]) + (f"–{ordinal(places[-1])}" if is_a_range else ""))
    return ", ".join(named)


def _condition(section: Section, match: Match, verdicts: set[int]) -> str:
    first, second = map(section.name, match.players)
    if verdicts in ({LOSS}, {WIN, DRAW}):
        first, second = second, first
    if verdicts == {DRAW}:
        return tr("{one} draws with {other}", one=first, other=second)
    if verdicts == {WIN, LOSS}:
        return tr("{one} does not draw with {other}", one=first, other=second)
    if len(verdicts) == 1:
        return tr("{one} beats {other}", one=first, other=second)
    return tr("{one} does not beat {other}", one=first, other=second)


def _what_is_needed(section: Section, number: int) -> list[str]:
    found, lines = chances(section), []
    outcomes = {WIN: tr("you win"), DRAW: tr("you draw"), LOSS: tr("you lose")}
    for ways, alike in groupby(needs(found, number), lambda need: need.ways):
        results = [outcomes[need.own] for need in alike if need.own is not None]
        own_result, place = [listing(results, "or")] if results else [], found.places[number].best
        for way in ways:
            if parts := own_result + [_condition(section, match, verdicts) for match, verdicts in way]:
                lines.append(tr("You get place {place} if {conditions}.", place=place, conditions=listing(parts)))
    return [*lines, tr("That holds if the games are played, not forfeited.")] if lines else []


def in_words(section: Section, number: int, is_public: bool = False) -> list[str]:
    """A player's chances, told to them, or empty. What `is_public` leaves out the prizes that tell their labels."""
    if why_no_chances(section) or not (places := chances(section).places.get(number)):
        return []
    if places.best == places.worst:
        lines = [tr("You finish in place {place}, whatever happens.", place=places.best)]
    elif places.is_exact:
        lines = [
            tr("Your best possible place is {best}, and your worst is {worst}.", best=places.best, worst=places.worst)
        ]
    else:
        bounds = tr("You finish somewhere from place {best} to place {worst}.", best=places.best, worst=places.worst)
        lines = [f"{bounds} {tr('It is too early to be exact, so the real range may be narrower.')}"]
    if chances(section).stage.successor:
        lines.append(tr("That is in this stage alone."))
    lines += _what_is_needed(section, number)
    if sure := _prizes(section, number, "sure", is_public):
        lines.append(tr("You are sure of at least a share in: {prizes}.", prizes=sure))
    if possible := _prizes(section, number, "possible", is_public):
        lines.append(tr("Not ruled out: {prizes}.", prizes=possible))
    if gone := _prizes(section, number, "gone", is_public):
        lines.append(tr("Out of reach: {prizes}.", prizes=gone))
        if sure and section.setup.category_prizes:
            lines.append(tr("Each player takes only the best of the overall and category prizes that they win."))
    return lines


def assumption() -> str:
    return tr("This assumes that nobody enters, withdraws or is penalised, and that no play-off is held.")


def _table(section: Section, numbers: list[int]) -> Table:
    places = chances(section).places

    def listed(number: int) -> list[dict[str, object]]:
        theirs = prize_chances.of_player(section, number)
        return [{"prize": _prize(prize.table, prize.place), "chance": prize.chance} for prize in theirs]

    columns = [
        wording.entrant_field(section, int),
        Public(tr("Name"), section.name, key="name", value=section.name, elastic=True),
        Public(tr("Best"), None, ">", key="best", value=lambda number: places[number].best),
        Public(tr("Worst"), None, ">", key="worst", value=lambda number: places[number].worst),
        Public("", lambda number: "" if places[number].is_exact else "*"),
        field("exact", lambda number: places[number].is_exact),
        field("prizes", listed),
        wording.section_field(section),
    ]
    if any(prize_chances.of_player(section, number) for number in places):
        columns.append(Public(tr("Sure"), lambda number: _prizes(section, number, "sure"), elastic=True))
        columns.append(Public(tr("Possible"), lambda number: _prizes(section, number, "possible"), elastic=True))
    return tabled(columns, numbers)


def report(section: Section, request: Request) -> Report:
    if why := why_no_chances(section):
        raise Refusal(why)
    places = chances(section).places
    asked = [section.find(subject).number for subject in request.subjects]
    if missing := [number for number in asked if number not in places]:
        raise Refusal(f"{section.name(missing[0])} does not play in the latest stage.")
    table, title = _table(section, asked or list(places)), tr("Who can still win")
    if len(asked) == 1:
        title, prospects = f"{title}: {section.name(asked[0])}", sentences(in_words(section, asked[0]))
        return Report(section.full_name, title, request.now, [prospects], notes=[assumption()], data=[table])
    decided = [
        f"{_prize(prize.table, prize.place)}: {listing(map(section.name, prize.winners), most=20)}"
        for prize in prize_chances.settled(section)
    ]
    tables = [sentences(decided, tr("Prizes that are decided")), table] if decided else [table]
    has_estimates = not all(places[number].is_exact for number in table.rows)
    notes = [f"* {tr('It is too early to be exact, so the real range may be narrower.')}"] if has_estimates else []
    return Report(section.full_name, title, request.now, tables, notes=[*notes, assumption()])
