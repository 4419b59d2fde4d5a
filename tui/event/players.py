"""The Players tab."""

from functools import partial

from domain.event import Player
from domain.fields import WORDS, Field
from domain.formats import flights, format_of
from domain.operations import entries, members, players, results
from domain.refusal import Refusal
from domain.settings import PLAYER, player_fields
from reports import players as report
from reports import wording
from reports.table import Request, Table
from store.journal_file import now
from tui.dialogs.choices import Menu, Option
from tui.dialogs.form import Form
from tui.event import registration
from tui.event.tab import EventTab
from tui.flow import Flow, Job
from tui.hall_layout import clock_text
from tui.lines import Line, paragraph


class PlayersTab(EventTab):
    title = scope = "Players"
    empty = "Nobody is entered yet. Press a to type names, i to import a list, or just paste one."

    def identify(self, row: Player) -> object:
        return row.number

    def table(self) -> Table:
        return report.table(self.event)

    @property
    def player(self) -> Player:
        player: Player = self.grid.chosen("Nobody is entered yet; a adds a player.")
        return player

    def is_faint(self, row: Player) -> bool:
        return not row.active

    def found_by(self, row: Player) -> tuple[int | None, list[str]]:
        return row.number, [row.name]

    def counts_down(self) -> bool:
        window = entries.window(self.event.setup, now())
        return window is not None and not self.event.matches and -2 < (window[1] - now()).total_seconds() < 86_400

    def corner(self) -> str:
        return report.tally(self.event)

    def strip(self, room: int, height: int) -> list[Line]:
        event, player = self.event, self.grid.row
        if event.matches and player:
            story = report.colour_story(event, player.number)
            return self.histories((player.number,), room, height) + paragraph(story, room - 1, "faint", " ")
        lines = paragraph(wording.conventions(event.setup), room - 1, "faint", " ")
        if window := entries.window(event.setup, now()):
            verb, when = ("opens", window[0]) if now() < window[0] else ("closes", window[1])
            left = int((when - now()).total_seconds())
            said = (
                f"{verb} at {when:%H:%M}, in {clock_text(left)}"
                if self.counts_down()
                else f"{verb} on {when:%Y-%m-%d at %H:%M}"
            )
            lines.insert(0, [(f" Registration {said if left > 0 else f'closed at {when:%H:%M}'}.", "key")])
        return lines

    def footer(self) -> list[str]:
        if not self.event.matches:
            wishes = ["tempo_1", "wish"] if self.event.setup.tempos and self.event.players else []
            return ["add", "next", *wishes, "import", "check_in", "edit", "leave", "setup"]
        return ["add", "leave", "book", *["check_in"] * self.event.has_bracket, "form", "edit", "card", "find"]

    def refusal(self, action: str) -> str:
        setup, format = self.event.setup, format_of(self.event)
        if action.startswith("tempo") and not setup.tempos:
            return "Players have no tempo in this event."
        if action == "wish" and not setup.chess960:
            return "Chess960 is not on offer in this event."
        if action == "book" and "booked" not in format.player_fields:
            return "Rounds cannot be booked off in this kind of event."
        return (
            "Forms are for events that are paired in advance."
            if action == "form" and (format.swiss or format.knockout)
            else ""
        )

    def do_arrivals(self) -> Flow:
        return registration.at_the_desk(self, checking_in=True)

    def do_import(self) -> Flow:
        return registration.import_file(self)

    def import_pasted(self, text: str) -> Flow:
        return registration.import_list(self, text)

    def _change(self, typed: dict[str, str]) -> Flow:
        number = self.player.number
        return self.screen.act(lambda event: players.edit(event, number, typed))

    def _tempo(self, tempo: int) -> Flow:
        yield from self._change({"tempo": str(tempo)})
        self.grid.move("down")

    def do_tempo_1(self) -> Flow:
        return self._tempo(1)

    def do_tempo_2(self) -> Flow:
        return self._tempo(2)

    def do_tempo_3(self) -> Flow:
        return self._tempo(3)

    def do_wish(self) -> Flow:
        return self._change({"chess960": str(not self.player.chess960)})

    def do_check_in(self) -> Flow:
        player, event = self.player, self.event
        signed = [f for f in flights.undrawn(event) if player.flights.get(f) == "in"] if event.has_bracket else []
        here = not (signed if event.matches else player.checked_in)
        yield from self.screen.act(lambda state: players.check_in(state, player.number, here, "".join(signed[:1])))
        if here:
            self.grid.move("down")

    def do_edit(self) -> Flow:
        player, fields = self.player, player_fields(self.event.setup)
        form = Form(
            f"Player {player.number}", fields, {f.key: players.shown(self.event, player, f.key) for f in fields}
        )
        return self.screen.edit(form, lambda event, typed: players.edit(event, player.number, typed))

    def do_book(self) -> Flow:
        player, event = self.player, self.event
        swiss = format_of(event).swiss
        rounds = range(event.paired + 1 if swiss else 1, event.setup.rounds + 1)
        if not rounds:
            raise Refusal("No round is left to book.")
        kinds = {"absent": "Absent"}
        kinds |= {"half": "Half-point bye"} if swiss and event.setup.draws else {}
        kinds |= {"full": "Full-point bye", "bye": "Volunteers for the round's bye"} if swiss else {}
        options = [Option(text, kind, kind[0]) for kind, text in kinds.items()] + [Option("Plays after all", None, "p")]
        chosen = {"round": str(rounds[0])}
        kind = yield Menu(
            f"Book a round for {player.name}", options, settings={"round": [*map(str, rounds)]}, chosen=chosen
        )
        booked = {round: own for round, own in (player.booked | {int(chosen["round"]): kind}).items() if own}
        yield from self._change({"booked": PLAYER["booked"].kind.show(booked)})

    def do_leave(self) -> Flow:
        player, event = self.player, self.event
        number = player.number
        if players.can_remove(event, number):
            return (yield from self.screen.act(lambda state: players.remove(state, number)))
        options = [
            Option("Withdraws" + " from every flight" * event.has_bracket, players.withdraw, "d"),
            Option("Walked out without a word, which brings a ban", partial(players.withdraw, walked_out=True), "w"),
        ]
        flight = players.current_flight(event, number)
        if flight and flight != ["main", *flights.kinds(event.setup)][-1]:
            options.insert(
                1, Option(f"Leaves the {flight} flight only", partial(players.leave_flight, flight=flight), "f")
            )
        if player.left is not None or "out" in player.flights.values():
            options.insert(0, Option("Is back", players.bring_back, "b"))
        operation = yield Menu(event.name(number), options)
        return (yield from self.screen.act(lambda state: operation(state, number)))

    def do_card(self) -> Flow:
        return self.screen.view(report.card(self.event, Request(now(), None, [str(self.player.number)])))

    def do_enrol(self) -> Flow:
        player, club = self.player, (yield Job("Reading the club", self.screen.file.club_file))
        if club is None:
            raise Refusal("This event is not in a club's folder.")
        self.screen.say(club.act(lambda state: members.enrol(state, [player], self.event.setup.date, now())).text)

    def do_form(self) -> Flow:
        event, number = self.event, self.player.number
        own = [match for round in sorted(event.seating) if (match := event.match_of(number, round)) and match.second]
        if not own:
            raise Refusal(f"{event.name(number)} has no matches yet.")
        hint = "Their own scores, game by game: 1, 0, and 5 for ½. Such as 5015"
        fields = [
            Field(str(m.round), f"{m.round}  {m.games}× v {event.name(m.opponent(number))}", WORDS, hint) for m in own
        ]
        form = Form(f"{event.name(number)}'s form", fields, {str(m.round): results.own_view(m, number) for m in own})
        form.at = next((at for at, match in enumerate(own) if match.result is None), 0)
        form.advances = {str(match.round): match.games for match in own}
        return self.screen.edit(
            form,
            lambda state, typed: results.enter_form(state, number, {int(r): t for r, t in typed.items() if t.strip()}),
        )
