"""The Players tab."""

import datetime as dt
from functools import partial

from desk.action import Subject
from domain.basics.fields import WORDS, Field
from domain.basics.refusal import Refusal
from domain.entries import absences, players
from domain.entries.registration import window
from domain.formats import evening_of, schedule_of
from domain.model.people import Entrant, Person
from domain.money.dues import owed, takes_money
from domain.rounds import forms
from domain.schedules import check_ins
from domain.schedules.schedule import Offer
from domain.settings.player import PLAYER
from reports import wording
from reports.entries import players as entry_list
from reports.entries.card import colour_story
from reports.table import Table
from store.clock import now
from store.journal.kinds import CLUB_FILE
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.event_view import SectionTab
from tui.flow import Flow
from tui.hall.layout import clock_text
from tui.keys import Key
from tui.lines import Line, paragraph

_BOOKINGS = {
    "absent": "Absent",
    "duty": "Playing for the club",
    "half": "Half-point bye",
    "full": "Full-point bye",
    "bye": "Volunteers for the round's bye",
}


class PlayersTab(SectionTab):
    title = scope = "Players"
    report = "players"
    empty = "Nobody is entered yet. Press a to type names, i to import a list, or just paste one."
    #: The weekly round that is being looked at, while that is not this evening's.
    _browsed: int | None = None

    def identify(self, row: Person) -> object:
        return row.number

    def version(self) -> object:
        return super().version(), self._browsed

    def table(self) -> Table:
        table = entry_list.table(self.section, self.browsed).with_whole_names(self.longest_name())
        return table.for_the_public() if self.screen.is_for_a_helper else table

    @property
    def browsed(self) -> int | None:
        evening = evening_of(self.section.current)
        return self._browsed if evening and self._browsed != evening else None

    @property
    def evening(self) -> int:
        return self.browsed or evening_of(self.section.current) or 1

    @property
    def person(self) -> Person:
        person: Person = self.grid.chosen("Nobody is entered yet; a adds a player.")
        return person

    @property
    def entrant(self) -> Entrant:
        return self.section.latest_entry(self.person.number)

    def subject(self, kind: Subject) -> int:
        return self.person.number

    def is_faint(self, row: Person) -> bool:
        return not self.section.latest_entry(row.number).active

    def found_by(self, row: Person) -> tuple[int | None, list[str]]:
        return row.number, [row.name]

    def counts_down(self) -> bool:
        """Whether registration closes within a day, so that the strip counts the seconds."""
        times = window(self.section, now())
        return times is not None and not self.section.has_begun and -2 < (times[1] - now()).total_seconds() < 86_400

    def corner(self) -> str:
        stage = self.section.current
        if evening_of(stage) and stage.entrants:
            return f"‹ round {self.evening} ›  {check_ins.tally(stage, self.evening)}"
        return entry_list.tally(self.section)

    def strip(self, room: int, height: int) -> list[Line]:
        section, person = self.section, self.grid.row
        if section.has_begun and person:
            story = colour_story(section, person.number)
            return self.histories((person.number,), room, height) + paragraph(story, room - 1, "faint", " ")
        conventions = paragraph(wording.conventions(section.current), room - 1, "faint", " ")
        if times := window(section, now()):
            return [[(f" Registration {self._opens_or_closes(*times)}.", "key")], *conventions]
        return conventions

    def _opens_or_closes(self, opens: dt.datetime, closes: dt.datetime) -> str:
        verb, when = ("opens", opens) if now() < opens else ("closes", closes)
        seconds_left = int((when - now()).total_seconds())
        if seconds_left <= 0:
            return f"closed at {when:%H:%M}"
        if self.counts_down():
            return f"{verb} at {when:%H:%M}, in {clock_text(seconds_left)}"
        return f"{verb} on {when:%Y-%m-%d at %H:%M}"

    def footer(self) -> list[str]:
        section = self.section
        if self.screen.is_for_a_helper:
            return ["arrivals", "check_in", "find", "undo"]
        if evening_of(section.current) and section.entrants:
            return ["check_in", *self._money_keys(), "absent", "next", "add", "earlier", "arrivals", "edit", "leave"]
        if not section.has_begun:
            wishes = ["tempo_1", "wish"] if section.conventions.tempos and section.entrants else []
            return ["add", "next", *self._money_keys(), *wishes, "move", "import", "check_in", "edit", "leave", "setup"]
        sign_up = ["check_in"] if self.schedule.offers(Offer.CHOOSE_FLIGHT) else []
        pay = ["pay"] if takes_money(self.event) else []
        return ["add", *pay, "leave", "move", "book", *sign_up, "re_enter", "form", "edit", "card", "find", "sort"]

    def _money_keys(self) -> list[str]:
        if not takes_money(self.event):
            return []
        return ["pay", "side_pool"] if self.section.setup.side_pools else ["pay"]

    def refusal(self, action: str) -> str:
        section = self.section
        if action in ("pay", "other_payment") and not takes_money(self.event):
            return "There is no fee; the set-up has one."
        if action in ("tempo_1", "tempo_2", "tempo_3") and not section.conventions.tempos:
            return f"Players have no tempo in this {section.noun}."
        if action == "wish" and not section.conventions.chess960:
            return f"Chess960 is not on offer in this {section.noun}."
        if action == "book":
            return players.why_no_bookings(section.current) or ""
        if action in ("earlier", "later"):
            return absences.why_no_evenings(section.current) or ""
        return (wording.why_no_forms(section.current) or "") if action == "form" else ""

    def is_of_use(self, action: str) -> bool:
        section, person = self.section, self.grid.row
        if person is None:
            return action != "addresses"
        number = self.person.number
        if action == "check_in":
            is_here = players.is_checked_in(section, number)
            return not self.browsed and (is_here or players.is_awaited(section, number))
        if action == "re_enter":
            return self.screen.would_do("entries.re_enter", number)
        is_in_a_team = section.has_teams and not person.is_team
        of_use = {
            "pay": owed(self.event, number) > 0,
            "side_pool": section.setup.side_pools,
            "form": section.has_begun,
            "adjust": section.has_begun and not section.closing,
            "enrol": not person.belongs and self.screen.file.path.with_name(CLUB_FILE).exists(),
            **dict.fromkeys(("higher", "lower", "transfer"), is_in_a_team),
            **dict.fromkeys(("book", "leave", "absent", "move", "arrivals", "import"), not section.closing),
        }
        return bool(of_use.get(action, True))

    def in_the_menu(self, key: Key) -> str:
        if key.name == "check_in":
            return "Take the check-in back" if players.is_checked_in(self.section, self.person.number) else "Check in"
        if key.name != "leave":
            return ""
        if self._has_withdrawn():
            return "Bring back"
        return "Remove from the list" if players.can_remove(self.section, self.person.number) else ""

    def _has_withdrawn(self) -> bool:
        return self.section.has_begun and self.entrant.left is not None

    def do_move(self) -> Flow:
        from tui.setup import sections

        return sections.move(self.screen, self.person.number)

    def _change(self, typed: dict[str, str]) -> Flow:
        return self.screen.perform("entries.edit", self.person.number, typed=typed)

    def _tempo(self, tempo: int) -> Flow:
        following = self._following()
        if (yield from self._change({"tempo": str(tempo)})):
            self.grid.go_to(following)

    def do_tempo_1(self) -> Flow:
        return self._tempo(1)

    def do_tempo_2(self) -> Flow:
        return self._tempo(2)

    def do_tempo_3(self) -> Flow:
        return self._tempo(3)

    def do_wish(self) -> Flow:
        return self._change({"chess960": str(not self.entrant.chess960)})

    def do_check_in(self) -> Flow:
        """Checks the player in. A second press takes the check-in back."""
        if self.browsed:
            raise Refusal(f"Check-in is for round {evening_of(self.section.current)}; ← → go there.")
        number = self.person.number
        here = not players.is_checked_in(self.section, number)
        following = self._following()
        if (yield from self.screen.perform("entries.check_in", number, out=not here, to=self.number)) and here:
            self.screen.say_what_is_owed(number)
            self.grid.go_to(following)

    def _following(self) -> object:
        """The row that the cursor goes on to. It is settled before the action, which may sort the rows otherwise."""
        self.grid.chosen("Nobody is entered yet; a adds a player.")
        return self.grid.below

    def do_pay(self) -> Flow:
        number, following = self.person.number, self._following()
        if (yield from self.screen.perform("money.pay", number, check_in=True)):
            self.grid.go_to(following)

    def do_other_payment(self) -> Flow:
        from tui.money.cash import other_payment

        return other_payment(self.screen, self.person.number)

    def do_side_pool(self) -> Flow:
        from tui.money import side_pools

        return side_pools.join_or_leave(self.screen, self.person.number)

    def do_absent(self) -> Flow:
        return self.screen.perform("entries.absent", self.person.number, reason="next", round=self.evening)

    def _browse(self, step: int) -> None:
        stage = self.section.current
        round, tonight = max(1, min(self.evening + step, stage.setup.rounds)), evening_of(stage)
        self._browsed = round if tonight and round != tonight else None

    def do_earlier(self) -> None:
        self._browse(-1)

    def do_later(self) -> None:
        self._browse(1)

    def do_re_enter(self) -> Flow:
        number = self.person.number
        if (yield from self.screen.perform("entries.re_enter", number)):
            self.screen.say_what_is_owed(number)

    def do_book(self) -> Flow:
        entrant, section = self.entrant, self.section
        stage = section.latest_stage(entrant.number)
        rounds = schedule_of(stage).bookable_rounds(stage)
        if not rounds:
            raise Refusal("No round is left to book.")
        kinds = [kind for kind in schedule_of(stage).bookings if kind != "half" or section.conventions.draws]
        options = [*(Option(_BOOKINGS[kind], kind, kind[0]) for kind in kinds), Option("Plays after all", None, "p")]
        chosen = {"round": str(stage.paired + 1 if stage.paired + 1 in rounds else rounds[0])}
        kind = yield Menu(
            f"Book a round for {self.person.name}", options, settings={"round": [*map(str, rounds)]}, chosen=chosen
        )
        bookings = entrant.booked | {int(chosen["round"]): kind}
        booked = {round: booking for round, booking in bookings.items() if booking}
        yield from self._change({"booked": PLAYER["booked"].kind.show(booked)})

    def do_leave(self) -> Flow:
        number, section = self.person.number, self.section
        if players.can_remove(section, number) and not self._has_withdrawn():
            return (yield from self.screen.perform("entries.remove", number))
        withdraw = partial(self.screen.perform, "entries.withdraw", number)
        back = partial(self.screen.perform, "entries.bring_back", number)
        options = [Option("Is back", back, "b")] if players.has_left(self.entrant) else []
        schedule = schedule_of(section.latest_stage(number))
        everywhere = "Withdraws from every flight" if schedule.offers(Offer.CHOOSE_FLIGHT) else "Withdraws"
        options.append(Option(everywhere, withdraw, "d"))
        if flight := players.flight_to_leave(section, number):
            options.append(Option(f"Leaves the {flight} flight only", partial(withdraw, flight=flight), "f"))
        options.append(Option("Walked out without a word, which brings a ban", partial(withdraw, walked_out=True), "w"))
        chosen = yield Menu(section.name(number), options)
        return (yield from chosen())

    def do_card(self) -> Flow:
        from tui.entries import card

        return card.show(self.screen, self.section, self.person.number)

    def do_enrol(self) -> Flow:
        people = [self.event.people[body] for body in self.person.bodies]
        self.screen.say((yield from self.screen.enrol(people)).text)

    def do_form(self) -> Flow:
        stage, number = self.section.current, self.person.number
        in_each_round = (stage.match_of(number, round) for round in sorted(stage.seating))
        matches = {str(match.round): match for match in in_each_round if match and match.second}
        if not matches:
            raise Refusal(f"{stage.name(number)} has no matches yet.")
        hint = "Their own scores, game by game: 1, 0, and 5 for ½. Such as 5015"
        fields = [
            Field(round, f"{round}  {match.terms.games}× v {stage.name(match.opponent(number))}", WORDS, hint)
            for round, match in matches.items()
        ]
        values = {round: forms.own_view(match, number) for round, match in matches.items()}
        form = Form(f"{stage.name(number)}'s form", fields, values)
        form.at = next((at for at, match in enumerate(matches.values()) if match.result is None), 0)
        form.advances = {round: match.terms.games for round, match in matches.items()}
        return self.screen.fill_in(form, "rounds.form", number)
