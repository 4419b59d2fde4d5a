"""The actions that pair, enter results and repair a round."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from desk.action import Action, Input, Prefilled, Subject, Typed, argument
from domain.basics import limits
from domain.basics.change import Change
from domain.basics.fields import Field, whole
from domain.basics.refusal import Refusal
from domain.formats import schedule_of
from domain.model.event import Event, Section
from domain.model.results import DRAW, LOSS, WIN
from domain.model.season import day_played
from domain.model.setup import FLIGHTS
from domain.places import qualifying
from domain.rounds import (
    appointments,
    chess960,
    fixture_lists,
    fixtures,
    forms,
    latecomers,
    many_results,
    pairing,
    positions,
    repairs,
    results,
    wrong_winner,
)
from domain.rounds.settle import in_section, in_turn
from domain.schedules.schedule import Offer

#: In place of a result: the outcome of a match's next game, and the end of a match that has games left.
NEXT_GAME = {"+1": WIN, "+½": DRAW, "+0.5": DRAW, "+1/2": DRAW, "+0": LOSS}
END = "end"
_ROUND = Input("round", Typed.NUMBER, "Default: the round in play. The next one begins it by hand.")
_ROUND_OF_A_FORM = Field("round", "A round", whole(1, limits.ROUNDS))


def _why_no_draw(section: Section) -> str | None:
    return schedule_of(qualifying.next_stage(section) or section.current).refusal(Offer.TYPE_DRAW)


def _has_everyone_drawn(section: Section, names: Sequence[str], **_: Any) -> bool:
    with suppress(Refusal):
        return all(name in ("-", "bye") or section.find(name) for name in names)
    return False


def _dated(id: int, date: str, event: Event) -> Change:
    change = in_section(event.stage_of(id).section.number, partial(fixtures.played_on, id=id, text=date))(event)
    return change if change.facts else Change()


def _results(event: Event, entered: Sequence[many_results.Typed], date: str | None = None) -> Change:
    """Enters results. Each of `entered` is a match's id and its result as typed, or None to clear it."""
    if date is not None:
        dating = [partial(_dated, id, date) for id, text in entered if text is not None]
        return in_turn(event, [partial(_results, entered=entered), *dating])
    id, text = entered[0]
    if len(entered) > 1 or not (text in NEXT_GAME or text == END):
        return many_results.set_results(event, entered)
    step = partial(results.next_game, outcome=NEXT_GAME[text]) if text in NEXT_GAME else results.end_early
    return in_section(event.stage_of(id).section.number, partial(step, id=id))(event)


def _enter_form(section: Section, number: int, typed: Mapping[str, str]) -> Change:
    rounds = {_ROUND_OF_A_FORM.read(round): text for round, text in typed.items() if text.strip()}
    return forms.enter_form(section, number, rounds)


def _round(section: Section, round: int | None) -> int:
    return repairs.usual_round(section) if round is None else round


def _force_pair(
    section: Section, first: int, second: int, round: int | None = None, opponents_absent: bool = False
) -> Change:
    return repairs.force_pair(section, _round(section, round), first, second, opponents_absent)


def _pair_loose(section: Section, round: int | None = None, points: str | None = None) -> Change:
    award = None if points is None else latecomers.AWARD.read(points)
    return latecomers.pair_loose(section, _round(section, round), award)


def _table(section: Section, id: int) -> Prefilled:
    table = results.match_by_id(section, id).board
    return Prefilled("Move to another table", [repairs.TABLE], {"table": str(table or "")}, ["table"])


def _schedule(section: Section, id: int, typed: Mapping[str, str], postpone: bool = False) -> Change:
    return (fixtures.postpone if postpone else appointments.schedule)(section, id, typed)


def _played(section: Section, id: int) -> Prefilled:
    match = results.playable(section, id)
    day = day_played(section.stages[match.stage], match)
    return Prefilled(results.versus(section, match), [fixtures.PLAYED_ON], {"date": str(day)}, ["date"])


def _appointment(section: Section, id: int) -> Prefilled:
    match = appointments.still_to_play(section, id)
    fields = [appointments.AT, appointments.VENUE]
    return Prefilled(appointments.named(section, match), fields, appointments.as_typed(match.appointment))


def _set_position(section: Section, id: int, position: str = "lot", game: int = 1) -> Change:
    number = positions.position_by_lot(section, id, game) if position == "lot" else chess960.read_position(position)
    return positions.set_position(section, id, game, number)


ACTIONS = [
    Action("pair", "Pair the next round, or make the next draw", Subject.EVENT, pairing.pair_sections, "pair", None),
    Action(
        "draw",
        "Type in a public draw",
        Subject.SECTION,
        pairing.typed_draw,
        "draw",
        [
            argument("names", help="Line by line, with - for a bye.", many=True, word="PLAYER"),
            Input("flight", choices=FLIGHTS),
        ],
        why_not=_why_no_draw,
        fits=_has_everyone_drawn,
        pairs=True,
    ),
    Action("unpair", "Unpair the latest round, schedule or draw", Subject.SECTION, pairing.unpair, "unpair"),
    Action("result", "Enter results", Subject.EVENT, _results, "result", None, request="result", for_helpers=True),
    Action("start", "Mark the match as being played", Subject.MATCH, results.start, "start"),
    Action(
        "schedule",
        "Give the match its own time or venue",
        Subject.MATCH,
        _schedule,
        "schedule",
        [
            Input("at", Typed.SETTING, "Such as 14:30, or '2027-01-12 19:30'. Empty puts it back with its round."),
            Input("venue", Typed.SETTING),
            Input("postpone", Typed.FLAG, "It is postponed: to --at, or else without a date."),
        ],
        form=_appointment,
    ),
    Action(
        "played",
        "Say on which day the match was played",
        Subject.MATCH,
        lambda section, id, typed: fixtures.played_on(section, id, typed.get("date", "")),
        "played",
        [argument("date", Typed.SETTING, "Without it, the day that it was planned for.", required=False)],
        form=_played,
    ),
    Action(
        "deadline",
        "Close the unplayed matches, with nothing to either side",
        Subject.SECTION,
        lambda section, typed: fixtures.deadline(section, typed.get("until", "")),
        "deadline",
        [Input("until", Typed.SETTING, "Only those that were planned up to this date.")],
        form=lambda _: Prefilled("Close the unplayed matches", [fixtures.UNTIL], {}),
    ),
    Action(
        "play_tonight",
        "Have two who are both here play their postponed game, and leave them out of this evening's round",
        Subject.MATCH,
        fixtures.play_tonight,
        "play-tonight",
    ),
    Action("import_fixtures", "Import a fixture list", Subject.SECTION, fixture_lists.import_fixtures, "import", None),
    Action("hold", "Hold the match until it is released", Subject.MATCH, appointments.hold, "hold", takes_many=True),
    Action("release", "Release a match that is held", Subject.MATCH, appointments.release, "release", takes_many=True),
    Action(
        "through",
        "Name who goes on from a level match",
        Subject.MATCH,
        lambda section, id, player: results.name_winner(section, id, player),
        "goes-on",
        [argument("player", Subject.PLAYER)],
        for_helpers=True,
    ),
    Action(
        "form",
        "Type in the player's whole form",
        Subject.PLAYER,
        _enter_form,
        "form",
        [argument("typed", Typed.SETTINGS, "From their side.", many=True, word="ROUND=RESULT")],
    ),
    Action(
        "chess960",
        "Set up a Chess960 position",
        Subject.MATCH,
        _set_position,
        "chess960",
        [
            argument(
                "position", help="A number, a back rank or the five files chosen. Default: by lot.", required=False
            ),
            Input("game", Typed.NUMBER, "Default: 1."),
        ],
    ),
    Action(
        "force_pair",
        "Pair two players, of whom the first has White",
        Subject.PLAYER,
        _force_pair,
        "repair pair",
        [
            argument("second", Subject.PLAYER),
            _ROUND,
            Input("opponents_absent", Typed.FLAG, "Their opponents are out, instead of meeting each other."),
        ],
    ),
    Action(
        "loose",
        "Pair latecomers and those whose opponents forfeited",
        Subject.SECTION,
        _pair_loose,
        "repair loose",
        [_ROUND, Input("points", help="0, 0.5 or 1, for a latecomer who is left over.")],
        why_not=lambda section: schedule_of(section.current).refusal(Offer.PAIR_LATECOMERS),
    ),
    Action(
        "give_bye",
        "Give a player the round's bye",
        Subject.PLAYER,
        lambda section, number, round=None: repairs.give_bye(section, _round(section, round), number),
        "repair bye",
        [_ROUND],
    ),
    Action(
        "take_out",
        "Take a player out of the round",
        Subject.PLAYER,
        lambda section, number, round=None: repairs.take_out(section, _round(section, round), number),
        "repair out",
        [_ROUND],
    ),
    Action(
        "exchange",
        "The other one won, and played on: exchange their names and keep the later results",
        Subject.MATCH,
        wrong_winner.exchange_names,
        "repair winner",
        [argument("result", help="Default: the one entered, the other way round.", required=False)],
    ),
    Action("colours", "Swap the colours and keep the winner", Subject.MATCH, repairs.swap_colours, "repair colours"),
    Action(
        "table",
        "Move a match to another table",
        Subject.MATCH,
        lambda section, id, typed: repairs.move_table(section, id, repairs.TABLE.read(typed["table"])),
        "repair table",
        [argument("table", Typed.SETTING)],
        form=_table,
    ),
]
