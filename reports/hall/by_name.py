"""The list in which everyone finds their table: by surname, with everyone on it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.language import tr
from domain.basics.text import fold, in_order_of_names
from domain.formats import schedule_of
from domain.hall.calls import waits
from domain.model.event import Event, Section
from domain.model.match import Match
from domain.model.people import TEAMS_ABOVE
from domain.schedules.schedule import Sheet
from reports import wording
from reports.rounds import pairings, team_pairings, tree
from reports.rounds.whereabouts import is_out
from reports.table import Column, Public, Report, Request, Table, field, tabled


class Call(Struct, frozen=True):
    """Where one player is wanted, or why they are not."""

    section: Section
    #: Who plays: a person, a pair, or a team whose boards are not known.
    number: int
    match: Match | None
    #: The person who looks this line up. Each partner of a pair has a line.
    reader: int
    why_not: str = ""
    #: Whether the player asked for a half-point or full-point bye in this round.
    has_booked_bye: bool = False


def listed_name(event: Event, number: int) -> str:
    """A name with the surname first. A namesake keeps their number."""
    if number in event.masks:
        return event.name(number)
    person = event.people[number]
    has_a_namesake = event.name(number).endswith(f" #{number}")
    return f"{person.listed_name} #{number}" if has_a_namesake else person.listed_name


def _name(call: Call) -> str:
    event = call.section.event
    side = event.people[call.number]
    partners = [event.name(other) for other in side.made_of if other != call.reader] if side.is_pair else []
    return " & ".join([listed_name(event, call.reader), *partners])


def _readers(section: Section, number: int) -> tuple[int, ...]:
    return section.event.people[number].made_of or (number,)


def _playing(section: Section, matches: Sequence[Match]) -> list[Call]:
    """The calls to these matches. A team's players go to their boards if known, or else to the team's table."""
    seats = (board for match in matches for board in team_pairings.boards(section, match) or [match])
    return [
        Call(section, number, match, reader)
        for match in seats
        for number in match.players
        for reader in _readers(section, number)
    ]


def _the_rest(section: Section, sheet: Sheet, called: set[int]) -> list[Call]:
    """A call for everyone who is not yet `called` and has not withdrawn."""
    stage = pairings.stage_of(section, sheet.matches)
    coming = [] if sheet.round else pairings.coming(stage)
    rest = [call for call in _playing(section, coming) if call.reader not in called]
    called = called | {call.reader for call in rest}
    for number, entrant in stage.entrants.items():
        if not entrant.active:
            continue
        booking = entrant.booked.get(sheet.round or 0, "")
        why, has_bye = wording.booking(booking) or tr("not playing"), booking in ("half", "full")
        if sheet.round is None and is_out(section, number):
            why = tr("out")
        readers = [reader for reader in _readers(section, number) if reader not in called]
        rest += [Call(section, number, None, reader, why, has_bye) for reader in readers]
    return rest


def calls(section: Section, sheet: Sheet) -> list[Call]:
    playing = _playing(section, sheet.matches)
    return playing + _the_rest(section, sheet, {call.reader for call in playing})


def _where(call: Call) -> str:
    if call.match is None:
        return tr("bye") if call.has_booked_bye else "–"
    if call.match.is_bye:
        return tr("bye")
    waits_for_others = call.match.waiting and not wording.not_before(call.section, call.match)
    return tr("wait") if waits_for_others or not call.match.board else team_pairings.place(call.match)


def colour(call: Call) -> str:
    match = call.match
    if match is None or len(match.players) < 2 or match.terms.boards or not call.section.conventions.colours:
        return ""
    return wording.colour(call.number == match.first)


def _colour_letter(call: Call) -> str:
    return wording.colour_letter(call.number == call.match.first).upper() if call.match and colour(call) else ""


def opponent(call: Call, brief: bool = False) -> str:
    section, match = call.section, call.match
    if match is None or match.is_bye:
        return call.why_not
    if (other := match.opponent(call.number)) is not None:
        return section.event.short_name(other) if brief else section.name(other)
    if not match.seats:
        return tr("nobody")
    return tree.awaited_by_name(section, match, int(call.number == match.first), brief)


def _outcome(call: Call) -> str:
    match = call.match
    if match is None or not match.done or match.is_bye:
        return ""
    if match.is_adjourned:
        return tr("adj")
    if match.winner:
        return tr("won") if match.winner == call.number else tr("lost")
    return tr("drew") if match.result and any(match.result.played(0)) else tr("lost")


def _whole(call: Call) -> Match | None:
    return call.match and team_pairings.whole(call.section, call.match)


def _held_up_by(call: Call) -> str:
    match = _whole(call)
    if match is None or not match.waiting:
        return tr("a table") if match and match.state == "ready" and not match.board else ""
    wait = waits(call.section.event).get(match.id)
    if wait and wait.person == call.reader:
        return tr("own match in {section}", section=wait.section.title)
    return wait.briefly if wait else wording.not_before(call.section, match)


def _in_the_bracket(call: Call) -> str:
    match = _whole(call)
    return wording.place_and_length(call.section, match) if match and match.seats else ""


def _fields(sections: Sequence[Section]) -> list[Column]:
    of_match = {section: pairings.for_scripts(section, ()) for section in sections}

    def from_the_match(key: str) -> Column:
        return field(key, lambda call: of_match[call.section].value(key, call.match))

    keys = dict.fromkeys(column.key or "" for listed in of_match.values() for column in listed.fields)
    return [
        field("player", lambda call: None if call.number > TEAMS_ABOVE else call.number),
        field("name", lambda call: call.section.event.people[call.number].name),
        *map(from_the_match, keys),
    ]


def _columns_for(section: Section) -> tuple[str, ...]:
    if schedule_of(section.current).has_common_rounds:
        return "name", "table", "colour", "opponent", "outcome", "plays"
    return "name", "table", "colour", "opponent", "plays", "match"


def table(sections: Sequence[Section], rows: Sequence[Call], title: str = "", outcomes: bool = False) -> Table:
    # Whoever is listed twice must be able to tell which line is for which section.
    is_repeated = len({call.reader for call in rows}) < len(rows)
    is_timed = any(call.match and call.match.waiting and wording.not_before(call.section, call.match) for call in rows)
    declared = [
        Public(tr("Name"), _name, key="name", elastic=True),
        Public(
            tr("Section"),
            lambda call: call.section.title,
            drop=0 if is_repeated else 2,
            key="in",
            minor=not is_repeated,
        ),
        Public(tr("Table"), _where, ">", key="table"),
        Public(tr("Colour"), colour, key="colour"),
        Public(tr("Opponent"), opponent, drop=1 if len(sections) == 1 else 3, key="opponent", elastic=True),
        Public(tr("Result"), _outcome, drop=5, key="outcome"),
        Public(tr("Plays"), lambda call: call.match and wording.terms(call.match), drop=2, key="plays"),
        Public(tr("Match"), _in_the_bracket, drop=4, key="match", minor=True),
        Public(tr("Waits for"), _held_up_by, drop=0 if is_timed else 1, key="waits", elastic=True, minor=not is_timed),
    ]
    applies = {
        "colour": any(section.conventions.colours for section in sections),
        "outcome": outcomes,
        "plays": any(wording.terms_vary(section.current) for section in sections),
        "waits": any(map(_held_up_by, rows)),
    }
    wanted = dict.fromkeys(key for section in sections for key in _columns_for(section))
    shown = [key for key in (*wanted, "waits") if applies.get(key, True)]
    if len(sections) > 1:
        shown.insert(1, "in")
    return tabled(declared, sorted(rows, key=lambda call: in_order_of_names(_name(call))), shown, title=title)


def _for_scripts(sections: Sequence[Section], sheets: Sequence[tuple[Section, Sheet]]) -> Table:
    """Each side of each match once, in the order of their names as written."""
    rows = {
        (section, call.number, call.match and call.match.id): call
        for section, sheet in sheets
        for call in _playing(section, sheet.matches)
    }
    return tabled(_fields(sections), sorted(rows.values(), key=lambda call: fold(call.section.name(call.number))))


def report(section: Section, request: Request) -> Report:
    listed = pairings.to_play(section, request)
    tables = [
        table([section], calls(section, sheet), pairings.sheet_title(section, sheet) if len(listed) > 1 else "")
        for sheet in listed
    ]
    title, notes = pairings.title_of(section, tr("Pairings by name"), listed), pairings.terms_note(section, listed)
    data = [_for_scripts([section], [(section, sheet)]) for sheet in listed]
    return Report(section.full_name, title, request.now, tables, notes=notes, data=data)


def _as_one_sheet(section: Section, request: Request) -> Sheet:
    listed = pairings.to_play(section, request)
    matches = [match for sheet in listed for match in sheet.matches]
    matches += [match for match in pairings.held_up(section) if match not in matches and request.round is None]
    return Sheet(matches, listed[-1].round if listed else None)


def _in_the_hall(sections: Sequence[Section]) -> Sequence[Section]:
    """The sections that are still open, since closed ones have given up their tables. If none is, all of them."""
    return [section for section in sections if not section.closing] or sections


def find_your_name(sections: Sequence[Section], request: Request, outcomes: bool = False) -> Table:
    """One list for all, whatever their section. Whoever plays in one is not also listed as idle in another."""
    rows = [call for section in _in_the_hall(sections) for call in calls(section, _as_one_sheet(section, request))]
    playing = {call.reader for call in rows if call.match}
    return table(sections, [call for call in rows if call.match or call.reader not in playing], outcomes=outcomes)


def _round_told(section: Section, request: Request) -> str:
    sheet = _as_one_sheet(section, request)
    if sheet.round is None:
        return tr("in play")
    time = wording.round_time(pairings.stage_of(section, sheet.matches), sheet.round)
    return wording.joined(tr("round {round}", round=sheet.round), time, between=", ")


def of_the_hall(sections: Sequence[Section], request: Request) -> Report:
    data = _for_scripts(sections, [(section, _as_one_sheet(section, request)) for section in _in_the_hall(sections)])
    listed = find_your_name(sections, request)
    rounds = {section.title: _round_told(section, request) for section in _in_the_hall(sections)}
    title, lead = tr("Pairings by name"), wording.joined(*(f"{name}: {round}" for name, round in rounds.items()))
    if len(set(rounds.values())) == 1:
        title, lead = f"{title}, {rounds.popitem()[1]}", ""
    return Report(sections[0].event.setup.name, title, request.now, [replace(listed, lead=lead)], data=[data])


def narrow(listed: Table) -> Table:
    """The list for half a screen, with a letter for the colour and only the opponent's surname."""

    def surname(call: Call) -> str:
        return opponent(call, brief=True) if call.match else ""

    lettered = listed.with_changed("colour", heading="", cell=_colour_letter)
    return lettered.with_changed("opponent", heading=tr("Against"), cell=surname)
