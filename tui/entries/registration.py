"""The queue at the desk."""

from itertools import product
from typing import Any

from desk.fide.register import of_member
from domain.basics.refusal import Refusal
from domain.basics.text import fold, listing, matches
from domain.club.bans import banned_until
from domain.club.club import Club
from domain.club.ledger import ledger
from domain.entries import arrivals, doubles, entries, players
from domain.formats import evening_of, schedule_of
from domain.model.event import Section
from domain.model.people import Person
from domain.model.progress import require_open
from domain.money import cash, dues
from domain.teams import rosters
from reports.entries import players as entry_list
from store.clock import now
from store.register.searching import Register
from tui.dialogs.choices import Confirm, Option, name_options, narrowed
from tui.dialogs.prompts import Pasted, Suggest
from tui.entries import listed
from tui.entries.listed import Newcomer
from tui.event_view import EventView
from tui.flow import Flow, Job

_PAYS = "$"


def read_club(screen: EventView) -> Flow:
    """The club with its ratings worked out, so that no name waits for them."""
    game = screen.section.conventions.game

    def read() -> Club | None:
        club = screen.file.club()
        if club:
            ledger(club, game)
        return club

    return (yield Job("Reading the club", read))


def _members(section: Section, club: Club, typed: dict[str, str]) -> list[Option]:
    """Suggestions for the club's members and guests who match, and are not in the event yet."""
    day, options = section.event.setup.date, []
    entered = {member.number for person in section.event.people.values() if (member := club.by_key(person.member))}
    for number, member in club.members.items():
        if number not in entered and matches(typed["name"], member.name):
            ban = banned_until(club, number, day)
            kind = "member" if member.belongs(day) else "guest"
            note = f"banned until {ban}" if ban else f"enter {kind}"
            if len(club.named(member.name)) > 1:
                note = ", ".join(filter(None, (note, member.club, member.born and f"born {member.born[:4]}")))
            options.append(Option(club.name(number), Newcomer(typed | {"name": member.name}, member.key), note=note))
    return options


def _to_check_in(section: Section, name: str, members: list[Option], tells_dues: bool = True) -> list[Option]:
    """Suggestions for a check-in: those who are awaited, then `members`, then those who cannot check in.

    The value of someone in the event is their number. Choosing one who cannot check in says why.
    """
    event, awaited, others = section.event, list[Option](), list[Option]()
    for option in narrowed(name_options(event.names), name):
        sections = event.sections_of(option.value)
        if not sections:
            # Someone who plays only doubles checks in with their pair.
            continue
        note = f"check in: {listing(entered_in.title for entered_in in sections)}" if event.is_divided else "check in"
        is_awaited = any(players.is_awaited(entered_in, option.value) for entered_in in sections)
        if not is_awaited and any(players.is_checked_in(entered_in, option.value) for entered_in in sections):
            note = "here already"
        if tells_dues and dues.takes_money(event) and dues.owed(event, option.value):
            note += f"; {cash.standing(event, option.value)}"
        (awaited if is_awaited else others).append(Option(option.text, option.value, note=note))
    return awaited + members + others


def _is_a_search(name: str) -> bool:
    """Whether a name is only small letters, which look for someone known. Any other is taken as it is written."""
    return name.islower() and name.replace(" ", "").isalpha()


def _pairs(section: Section, club: Club | None, typed: dict[str, str]) -> list[Option]:
    event, halves = section.event, doubles.halves(typed["name"])
    if len(halves) != 2 or not all(halves):
        return [Option(typed["name"], Newcomer(typed), note="then & and the partner")]
    taken = {event.name(body) for number in section.entrants for body in event.people[number].made_of}
    names = [shown for number, shown in event.names.items() if not event.people[number].made_of]
    known = [Option(name, name) for name in dict.fromkeys([*names, *(club.names.values() if club else ())])]

    def meant(half: str) -> list[str]:
        hits = narrowed(known, half) if _is_a_search(half) else []
        return [option.text for option in hits if option.text not in taken][:2] or [half]

    pairs = map(doubles.AND.join, product(*map(meant, halves)))
    return [
        Option(name, Newcomer(typed | {"name": name}), note=f"new pair {typed.get('rating', '')}") for name in pairs
    ]


def _for_teams(section: Section, club: Club | None, register: Register, text: str, team: Person | None) -> list[Option]:
    """Suggestions in a team event. A name alone is a player of `team`; before a colon it is a team's, old or new."""
    named, colon, player = (part.strip() for part in text.partition(":"))
    new_team = Option(named, Newcomer({"name": named}), note="new team")
    if colon and not player:
        return [new_team] if named else []
    if colon:
        typed = entries.split_line(player) | {"team": named}
    elif team:
        typed = entries.split_line(named) | {"team": team.name}
    else:
        return [new_team]
    name = typed["name"]
    new = Option(name, Newcomer(typed), note=f"plays for {typed['team']} {typed.get('rating', '')}")
    known = narrowed(_members(section, club, typed), name)[:4] if club else []
    options = [*known, new] if _is_a_search(name) else [new, *known]
    return listed.with_listed(options if colon else [*options, new_team], section, register, typed, _is_a_search(name))


def _from_other_sections(section: Section, name: str) -> list[Option]:
    """Suggestions for the single players who match, and are in the event but not in this section."""
    event, options = section.event, []
    for number, shown in event.names.items():
        is_one_player = not event.people[number].made_of and not event.people[number].is_team
        if is_one_player and number not in section.entrants and matches(name, shown):
            elsewhere = listing(other.title for other in doubles.sections_with(event, number))
            options.append(Option(shown, Newcomer({"name": shown}), note=f"also plays in {elsewhere}"))
    return options


def _suggestions(
    section: Section, club: Club | None, register: Register, text: str, checking_in: bool, team: Person | None
) -> list[Option]:
    typed = entries.split_line(text)
    name = typed["name"]
    if not any(map(str.isalnum, name)):
        return []
    if section.has_teams and not checking_in:
        return _for_teams(section, club, register, text, team)
    if section.setup.doubles or section.has_teams:
        return _to_check_in(section, name, []) if checking_in else _pairs(section, club, typed)
    known = _members(section, club, typed) if club else []
    if checking_in:
        options = _to_check_in(section, name, narrowed(known, name))
        # People join a season on any evening, in the same queue.
        may_join = evening_of(section.current) and not _is_a_search(name) and " " in name
        return [Option(name, Newcomer(typed), note="new player")] if may_join and not options else options
    known = narrowed(known + _from_other_sections(section, name), name)
    exact = [option for option in known if option.value.typed["name"].casefold() == name.casefold()]
    new = Option(name, Newcomer(typed), note=f"new player {typed.get('rating', '')}")
    # One word of the name of someone who is in the hall already is far more often that person than a new one.
    in_the_hall = [option for option in known if not option.value.member and fold(name) in fold(option.text).split()]
    others = [option for option in known if option not in in_the_hall]
    options = exact or ([*known[:4], new] if _is_a_search(name) else [*in_the_hall[:4], new, *others])
    return listed.with_listed(options, section, register, typed, _is_a_search(name))


def _title(section: Section, checking_in: bool) -> str:
    event, adding = section.event, "Add pairs" if section.setup.doubles else "Add players"
    if section.has_teams:
        adding = "Add teams and players"
    if not event.is_divided:
        return f"{'Check in' if checking_in else adding} · {entry_list.tally(section)}"
    if not checking_in:
        return f"{adding} to {section.title} · {entry_list.tally(section)}"
    if evening_of(section.current):
        return f"Check in · {section.title}: {entry_list.tally(section)}"
    entered = {number for part in event.sections.values() for number in part.entrants}
    return f"Check in · {sum(event.people[number].checked_in for number in entered)} of {len(entered)} here"


def at_the_desk(screen: EventView, checking_in: bool) -> Flow:
    """Serves the queue until it is closed. Gives the list that was pasted into it, if that is what closed it."""
    (require_open if checking_in else entries.require_entries_open)(screen.section)
    with Register(if_sound=True) as register:
        return (yield from _serve_queue(screen, register, checking_in))


def _prompt_for_adding(section: Section, club: Club | None, has_lists: bool) -> str:
    if section.has_teams:
        wanted = "A team with a colon, Oslo:, and then its players in board order, Ada Lind 1653."
    elif section.setup.doubles:
        wanted = "Two names: Ada Lind & Bo Ek."
    else:
        wanted = "A name, with its rating if you like: Ada Lind 1653."
    if has_lists:
        wanted += " A few small letters, or an id, find a member or a listed player."
    elif club and club.members:
        wanted += " A few small letters find a member."
    return f"{wanted} Or paste a list. Enter on an empty line closes this, and i then imports a file."


def _serve_queue(screen: EventView, register: Register, checking_in: bool) -> Flow:
    club = None if screen.is_for_a_helper else (yield from read_club(screen))
    has_lists = bool(register.lists) and screen.section.conventions.colours
    prompt = "A few letters of the name." if checking_in else _prompt_for_adding(screen.section, club, has_lists)

    def suggestions(text: str) -> list[Option]:
        if screen.is_for_a_helper:
            return _to_check_in(screen.section, text, [], tells_dues=False)
        return _suggestions(screen.section, club, register, text, checking_in, screen.marked_team)

    dialog = Suggest("", suggestions, prompt)
    if dues.takes_money(screen.event) and not screen.is_for_a_helper:
        dialog.other_keys = {_PAYS: "with the fee paid"}
    if has_lists and not checking_in:
        dialog.rows = listed.ROWS
    if screen.section.conventions.colours:
        dialog.said = register.trouble
    while True:
        dialog.title = _title(screen.section, checking_in)
        chosen = yield dialog
        if chosen is None or isinstance(chosen, Pasted):
            return chosen
        pays = dialog.taken_by == _PAYS
        try:
            if isinstance(chosen, int):
                yield from _check_in(screen, chosen, pays)
            else:
                yield from _enter(screen, register, chosen, checking_in, pays)
        except Refusal as refusal:
            dialog.refuse(str(refusal))
        else:
            dialog.again(screen.message)
            club = screen.file.club()


def _check_in(screen: EventView, number: int, pays: bool) -> Flow:
    if pays:
        yield from screen.perform("money.pay", number, check_in=True)
    else:
        yield from screen.perform("entries.check_in", number)
    screen.say_what_is_owed(number)
    screen.mark_player(number)


def _enter(screen: EventView, register: Register, newcomer: Newcomer, checking_in: bool, pays: bool) -> Flow:
    club, before = screen.file.club(), set(screen.section.entrants)
    typed, member = newcomer.typed, newcomer.member
    details = newcomer.listed.details if newcomer.listed else {}
    if club and member and screen.section.conventions.colours:
        details = of_member(register, club.by_key(member))
    if "team" in typed:
        return (yield from _add_to_team(screen, typed, member, details, pays))
    here = checking_in and (not pays or arrivals.is_the_day(screen.section, now()))
    if not (yield from screen.perform("entries.add", typed=typed, club=club, member=member, listed=details, here=here)):
        return None
    section = screen.section
    number = max(section.entrants.keys() - before)
    screen.mark_player(number)
    if pays:
        yield from _take_the_fee(screen, number)
    screen.say_what_is_owed(number)
    if schedule_of(section.current).can_join_round(section.current, number):
        next_round = section.current.paired + 1
        screen.say(screen.message, f"They play from round {next_round}; w on the Matches tab pairs them now.")
    return (yield from offer_enrolment(screen, {number}))


def _take_the_fee(screen: EventView, number: int) -> Flow:
    if dues.owed(screen.event, number) > 0:
        entered = screen.message
        yield from screen.perform("money.pay", number)
        screen.say(entered, screen.message)


def _add_to_team(screen: EventView, typed: dict[str, str], member: str, details: dict[str, Any], pays: bool) -> Flow:
    added = yield from screen.perform(
        "entries.add", typed=typed, club=screen.file.club(), member=member, listed=details
    )
    if added and (team := rosters.team_named(screen.section, typed["team"])):
        player = team.made_of[-1]
        screen.mark_player(player)
        if pays:
            yield from _take_the_fee(screen, team.number)
        yield from offer_enrolment(screen, {player})


def offer_enrolment(screen: EventView, numbers: set[int]) -> Flow:
    outsiders = [person for person in screen.file.outsiders() if person.number in numbers]
    question = f"The event is rated only if all are members. Enrol {listing(person.name for person in outsiders)}?"
    if outsiders and (yield Confirm(question)):
        screen.say(screen.file.journal.entries[-1].text, (yield from screen.enrol(outsiders)).text)
