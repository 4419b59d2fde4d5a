"""`G`: what follows a stage, and how a tie is settled."""

from functools import partial
from typing import Any

from domain.basics.refusal import Refusal
from domain.basics.text import listing, ordinal
from domain.formats.presets import PRESETS
from domain.model.event import Stage
from domain.places.qualifying import Cut
from domain.places.standings import stage_title
from domain.setup import editing, stages, ties
from tui.dialogs.choices import Menu, Option, Ticks, numbered
from tui.dialogs.form import Form
from tui.dialogs.presets import choose_among
from tui.event_view import EventView
from tui.flow import Flow
from tui.rounds import next_step
from tui.setup.forms import stage_form

_USUALLY_GO_ON = "4"


def choose(screen: EventView) -> Flow:
    section = screen.section
    last, later = stages.last_planned(section), section.leads[1:]
    options = [Option("Let the best go on to a knockout or a final", partial(_add, screen), "a")]
    if section.has_begun:
        options += [
            Option("Play off a tie", partial(_pick_a_tie, screen, by_hand=False), "p"),
            Option("Order a tie by hand", partial(_pick_a_tie, screen, by_hand=True), "h"),
        ]
    if section.ranked[-1].setup.by_hand:
        options.append(
            Option("Forget the orders made by hand", partial(screen.perform, "places.order", forget=True), "f")
        )
    options += numbered(Option(f"Set-up of the {stage.noun}", partial(_set_up, screen, stage)) for stage in later)
    if not last.is_first and not last.matches:
        options.append(Option(f"Remove the {last.noun}", partial(screen.perform, "setup.remove_stage"), "r"))
    plan = " → ".join(map(stage_title, section.leads)) if later else ""
    chosen = yield Menu("Finals and ties", options, plan)
    yield from chosen()


def _add(screen: EventView) -> Flow:
    section = screen.section
    # If no stage can follow, this trial draft refuses now, rather than after a choice.
    stages.drafted(section, stages.offered_presets(section)[0])
    preset = yield from choose_among("The best go on to", stages.offered_presets(section))
    draft = stages.drafted(section, preset)
    form = stage_form(PRESETS[preset].title, draft, editing.fields_of(draft), {stages.TAKE: _USUALLY_GO_ON})

    def values(typed: dict[str, str]) -> dict[str, Any]:
        settings = {key: text for key, text in typed.items() if key != stages.TAKE.key}
        return {"preset": preset, "take": typed[stages.TAKE.key], "typed": settings}

    yield from screen.fill_in(form, "setup.add_stage", values=values)


def _set_up(screen: EventView, stage: Stage) -> Flow:
    form = stage_form(f"Set-up of the {stage.noun}", stage, editing.fields_of(stage))
    return screen.change_setup(form, stage.number)


def _pick_a_tie(screen: EventView, by_hand: bool) -> Flow:
    section = screen.section
    levels = ties.ties(section.ranked[-1])
    if not levels:
        raise Refusal("Nobody is level with anybody.")
    options = []
    for level in levels:
        group, place = level[0].card.entrant.group, ordinal(level[0].group_rank)
        where = f"For {place} in group {group}:" if group else f"For {place}:"
        names = listing(section.event.short_name(row.number) for row in level)
        options.append(Option(f"{where} {names}", [row.number for row in level]))
    numbers = yield Menu("Which tie?", numbered(options))
    if len(numbers) > 2:
        numbers = yield Ticks("Who is in it?", [Option(section.name(number), number) for number in numbers], numbers)
    yield from _by_hand(screen, numbers) if by_hand else _play_off(screen, numbers)


def _play_off(screen: EventView, numbers: list[int]) -> Flow:
    stages_before = len(screen.section.leads)
    yield from next_step.preview(screen, "places.play_off", numbers=numbers, typed={})
    if len(screen.section.leads) > stages_before:
        screen.say(screen.message, "G has its set-up.")


def _by_hand(screen: EventView, numbers: list[int]) -> Flow:
    order, left = list[int](), list(numbers)
    while len(left) > 1:
        options = numbered(Option(screen.section.name(number), number) for number in left)
        order.append((yield Menu("Who comes next?" if order else "Who comes first?", options)))
        left.remove(order[-1])
    order += left
    form = Form(", then ".join(map(screen.event.short_name, order)), [ties.REASON], {}, [ties.REASON.key])
    return (yield from screen.fill_in(form, "places.order", values=lambda typed: {"numbers": order, **typed}))


def settle_the_cut(screen: EventView, cut: Cut) -> Flow:
    section = screen.section
    options = [
        Option("Play it off", "play", "p"),
        Option("Order them by hand", "hand", "h"),
        Option("Draw lots", "lot", "l"),
    ]
    way = yield Menu("A tie across the cut", options, cut.told(section.ranked[-1]))
    if way == "play":
        yield from _play_off(screen, cut.tied)
    elif way == "hand":
        if (yield from _by_hand(screen, cut.tied)):
            screen.say(screen.message, "n goes on.")
    else:
        yield from next_step.take(screen)
