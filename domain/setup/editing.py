"""Creating an event and changing its set-up."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from domain.basics.change import Change, Question, noting
from domain.basics.fields import plain_key, read_fields
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.criteria import fide, known
from domain.fide.handling import with_new_ranks
from domain.formats import format_of, schedule_of
from domain.model import prize_tables
from domain.model.event import Event, Section, Stage, section_key
from domain.model.facts.base import Fact, after
from domain.model.facts.setup import Created, SectionAdded
from domain.model.setup import MAIN, EventSetup
from domain.model.team_strength import new_ratings
from domain.money.categories import category
from domain.money.questions import ALL_THE_FEES, offer_of_the_fees, other_currency
from domain.places.qualifying import consequences
from domain.rounds.settle import in_sections, in_turn, settled
from domain.settings.games import ADVANCE, GAME, STAGE_RATED, STAGE_TITLE
from domain.settings.setting import EVENT, SECTION, Setting
from domain.settings.shared import SHARED, shared
from domain.settings.teams import BOARDS

_DRAFT, _BUCHHOLZ = "draft", "buchholz"
_FEES = ("fee", "other_fees", "re_entry_fee")
_COMMON = (
    "rated",
    *_FEES,
    "pool",
    "currency",
    "prizes",
    "category_prizes",
    "sharing",
    "rounding",
    "language",
    "page",
    "seed",
)
_FOR_LARGER_EVENTS = ("tables", "limits", "end_date", "round_times", "round_dates", "weight")
_FOR_THE_REPORT = ("deputies", "coded_clock", "norm_event")
_PRIZES = (
    "pool",
    "currency",
    "sharing",
    "rounding",
    "prizes",
    "consolation_prizes",
    "last_chance_prizes",
    "board_prizes",
    "category_prizes",
)


def stage_fields(stage: Stage) -> list[Setting]:
    """The settings of a stage's format that apply to it as it is."""
    format, game = format_of(stage), stage.conventions.game
    settings = [*format.settings, ADVANCE]
    if not stage.is_first:
        of_the_stage = [setting for setting in settings if setting.owner not in (EVENT, SECTION)]
        settings = [STAGE_TITLE, *(shared("rounds") if format.has_set_rounds else ()), *of_the_stage, STAGE_RATED]
    for_the_game = (setting for setting in settings if setting.game in (None, game))
    fitting = (setting for setting in for_the_game if setting.for_teams in (None, stage.section.has_teams))
    return [setting for setting in fitting if setting.holder(stage) is not None]


def setup_fields(section: Section) -> list[Setting]:
    """The settings of a section, with those of its first stage."""
    format = format_of(section.main)
    settings = [*shared("section")] if section.event.is_divided else []
    settings += shared("name", "date", "rounds") if format.has_set_rounds else shared("name", "date")
    settings += (*shared("start", "registration"), *stage_fields(section.main), *shared(*_COMMON))
    settings += [setting for setting in shared(*_FOR_LARGER_EVENTS) if setting not in format.settings]
    if section.conventions.colours:
        settings += shared("ratings", *_FOR_THE_REPORT) if format.trf else shared("ratings")
    return [*settings, SHARED["section_page"]] if section.event.is_divided else settings


def fields_of(stage: Stage) -> list[Setting]:
    return setup_fields(stage.section) if stage.is_first else stage_fields(stage)


def prize_fields(section: Section) -> list[tuple[Setting, Stage]]:
    """The prize settings, each with its stage. Flights' prizes are those of the last stage that has flights."""
    planned = (stage for stage in section.leads if not stage.is_play_off)
    by_key = {setting.key: (setting, stage) for stage in planned for setting in fields_of(stage)}
    return [by_key[key] for key in _PRIZES if key in by_key]


def check_stored(section: Section) -> None:
    """Refuses a stored set-up that cannot be used: a file may be edited by hand, or come from a later version."""
    prize_tables.require_readable(section)
    for stage in section.leads:
        needed = (setting for setting in format_of(stage).settings if setting is not ADVANCE)
        if any(setting.holder(stage) is None for setting in needed):
            raise Refusal("a stage that its format needs is missing")
        for setting in fields_of(stage):
            if setting.key == "start" or (setting.key == "clocks" and stage.conventions.tempos):
                setting.read(setting.show(stage))
        if stage.conventions.tempos and not stage.conventions.clocks:
            raise Refusal("its tempos have no clocks")
        if not all(map(known, stage.setup.tiebreaks)):
            raise Refusal("a tie-break is unknown to this Rondel")


def _settable(stage: Stage) -> dict[str, Setting]:
    """The settings that may be typed, by key. Beyond those listed: an only section's name, and the other game's."""
    unlisted = (SHARED["section"], *format_of(stage).settings) if stage.is_first else ()
    listed = {setting.key: setting for setting in fields_of(stage)}
    return listed | {setting.key: setting for setting in unlisted if setting.key not in listed}


def _chosen(stage: Stage, typed: Mapping[str, str]) -> list[tuple[Setting, Any]]:
    """The typed settings with their values, and those that a chosen scoring table or round length implies."""
    settable = _settable(stage)
    values, implied = read_fields(settable.values(), typed), dict[str, Any]()
    for key, value in values.items():
        if implies := settable[key].implies:
            implied |= implies(value)
    if "bye" not in settable:
        # Sitting out a round that is paired in advance scores nothing, whatever the table.
        implied.pop("bye", None)
    by_key = settable | {key: SHARED[key] for key in implied.keys() & SHARED.keys() - values.keys()}
    chosen = [(by_key[key], value) for key, value in (implied | values).items()]
    # The game and the boards come with their usual conventions, which the other settings then change.
    return sorted(chosen, key=lambda choice: (choice[0] is not GAME, choice[0] is not BOARDS, choice[0].key != "date"))


def _check(section: Section) -> None:
    event = section.event
    prize_tables.check(section)
    if section.conventions.colours and section.main.setup.scoring.bye % 0.5:
        raise Refusal("A chess bye is worth a multiple of half a point.")
    if section.conventions.tempos and not section.conventions.clocks:
        raise Refusal("Own tempos need three clocks, such as 3+2, 6+4, 12+8.")
    for_teams = [code for stage in section.leads for code in stage.setup.tiebreaks if fide.is_for_teams(code)]
    if for_teams and not section.has_teams:
        raise Refusal(f"{for_teams[0]} is a tie-break for teams.")
    if 2 * section.setup.club_teams.each_sex > section.setup.club_teams.size:
        raise Refusal("A club's team is too small for that many of each sex.")
    if event.setup.end_date and event.setup.end_date < event.setup.date:
        raise Refusal("The last day cannot come before the first.")
    if sum(section_key(other.title) == section_key(section.title) for other in event.sections.values()) > 1:
        raise Refusal(f"There is a section {section.title} already.")


def _understood(before: Section, section: Section) -> Change:
    """Refuses a new category that is not understood. With nobody entered it only notes it, as it may be a label."""

    def named(state: Section) -> list[str]:
        return [
            *prize_tables.by_category(state.setup.category_prizes),
            *prize_tables.by_category(state.setup.other_fees),
        ]

    new = [text for text in named(section) if text not in named(before)]
    unknown = [text for text in new if not category(section, text).is_understood]
    if unknown and section.entrants:
        raise Refusal(
            f"'{unknown[0]}' is no category such as women, U18, U1900, 50+ or unrated, and nobody's club, federation "
            f"or label; for one that is still to come, write 'label {unknown[0]}' or 'club {unknown[0]}'."
        )
    return noting(f"Taken for a label, a club or a federation: {listing(unknown)}.") if unknown else Change()


def buchholz_questions(section: Section, before: Section | None = None) -> list[Question]:
    """Asks about a new Buchholz in a round robin, where FIDE forbids it as it can break no tie (C.07, article 8)."""

    def misplaced(state: Section) -> set[tuple[str, str]]:
        fixed = (stage for stage in state.leads if schedule_of(stage).predetermined)
        return {(stage.key, code) for stage in fixed for code in stage.setup.tiebreaks if fide.is_buchholz(code)}

    codes = sorted({code for _, code in misplaced(section) - (misplaced(before) if before else set())})
    text = f"FIDE does not allow Buchholz in a round robin; SB is the usual choice. Use {listing(codes)} anyway?"
    return [Question(_BUCHHOLZ, text)] if codes else []


def _require_unlocked(stage: Stage, setting: Setting) -> None:
    if stage.section.closing and not setting.after_closing:
        raise Refusal(
            f"The {stage.section.noun} is closed, so only its name, date, rating, prizes and page can change."
        )
    if setting.locked and (why := setting.locked(stage)):
        raise Refusal(why)


def _facts(stage: Stage, typed: Mapping[str, str]) -> tuple[list[Fact], set[str]]:
    """The facts that give a stage these values, and the keys that they change."""
    facts, keys, section = list[Fact](), set[str](), stage.section
    typed, for_the_next = _shared_out(stage, typed)
    if for_the_next and stage.successor:
        facts, keys = _facts(stage.successor, for_the_next)
    for setting, value in _chosen(stage, typed):
        if new_facts := setting.facts(after(stage, facts) if facts else stage, value):
            _require_unlocked(stage, setting)
            if setting.game not in (None, after(stage, facts).conventions.game):
                raise Refusal(f"'{setting.key}' is a setting for {setting.game}.")
            if setting.for_teams not in (None, after(section, facts + new_facts).has_teams):
                raise Refusal(f"'{setting.key}' is a setting for {'teams' if setting.for_teams else 'individuals'}.")
            facts += new_facts
            keys.add(setting.key)
    objection = format_of(stage).objection
    if facts and (why := objection(after(stage, facts))) and not objection(stage):
        raise Refusal(why)
    return facts, keys


def _shared_out(stage: Stage, typed: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """A stage's own settings, and those that only the stage after it has."""
    later_keys = _settable(stage.successor).keys() - _settable(stage).keys() if stage.successor else set()
    passed_on = {key: text for key, text in typed.items() if plain_key(key) in later_keys}
    return {key: text for key, text in typed.items() if key not in passed_on}, passed_on


def setting_facts(stage: Stage, typed: Mapping[str, str]) -> list[Fact]:
    facts = _facts(stage, typed)[0]
    _check(after(stage.section, facts))
    return facts


def with_settings(draft: Section, typed: Mapping[str, str]) -> Section:
    """A draft section, which is not yet in a file, with the typed settings."""
    return after(draft, setting_facts(draft.main, typed))


def as_added(section: Section) -> SectionAdded:
    return SectionAdded(section.number, section.setup, tuple(stage.setup for stage in section.stages.values()))


def from_preset(preset: str, number: int, seed: int) -> SectionAdded:
    # The presets load every format, which opening an event has no need of.
    from domain.formats.presets import PRESETS

    if preset not in PRESETS:
        raise Refusal(f"There is no preset '{preset}'; choose {listing(PRESETS, 'or', 99)}.")
    return SectionAdded(number, replace(PRESETS[preset].setup, preset=preset, seed=seed), PRESETS[preset].stages)


def drafted(setup: EventSetup, sections: Iterable[SectionAdded]) -> Event:
    """An event that is not yet in a file, for its set-up to be looked over."""
    return after(Event(), [Created(_DRAFT, setup), *sections])


def draft(preset: str, today: dt.date, seed: int) -> Event:
    from domain.formats.presets import PRESETS

    section = from_preset(preset, 1, seed)
    return drafted(EventSetup(name=PRESETS[preset].title, date=today), [section])


def drafted_preset(preset: str) -> Section:
    return draft(preset, dt.date.min, 0).first


def redated(event: Event, first_day: dt.date) -> Event:
    """A draft whose last day and round times have moved along with its first day."""
    shift, last_day = first_day - event.setup.date, event.setup.end_date
    moved = after(event, [])
    moved.setup = replace(event.setup, date=first_day, end_date=last_day and last_day + shift)
    for section in moved.sections.values():
        times, days = section.setup.round_times, section.setup.round_dates
        section.setup = replace(
            section.setup,
            round_times=tuple(time + shift for time in times),
            round_dates=tuple(day and day + shift for day in days),
        )
    return moved


def create(id: str, event: Event, typed: Mapping[str, str]) -> Change:
    """Creates an event from a draft and the typed settings."""
    if "date" in typed:
        event = redated(event, SHARED["date"].read(typed["date"]))
    change = change_all(event, typed)
    event = after(event, change.facts)
    facts = [Created(id, event.setup), *map(as_added, event.sections.values())]
    return Change(f"Created {event.setup.name}.", facts, change.questions)


def change_setup(section: Section, typed: Mapping[str, str]) -> Change:
    return change_stage(section.main, typed)


def change_prizes(section: Section, typed: Mapping[str, str]) -> Change:
    by_stage: dict[str, dict[str, str]] = {}
    for setting, stage in prize_fields(section):
        if setting.key in typed:
            by_stage.setdefault(stage.key, {})[setting.key] = typed[setting.key]
    if len(by_stage) < 2:
        return change_stage(section.stages[next(iter(by_stage), MAIN)], typed)
    # The tables must add up together, so they are checked only once all have changed.
    facts = [fact for key, values in by_stage.items() for fact in _facts(section.stages[key], values)[0]]
    changed = after(section, facts)
    if (offer := offer_of_the_fees(section, changed, typed)).questions:
        return change_prizes(section, {**typed, **ALL_THE_FEES}) + offer
    _check(changed)
    currency = other_currency(changed.event, [typed["pool"]] if "pool" in typed else [])
    return settled(section, Change("The prizes are changed.", facts)) + _understood(section, changed) + currency


def _for_other_rounds(stage: Stage, rounds: int) -> list[Fact]:
    """The facts that a new number of rounds needs. Refuses if what follows the stage is paired."""
    if stage.successor and stage.successor.matches:
        raise Refusal(f"The {stage.successor.noun} is paired, so the rounds before it cannot change; unpair it first.")
    if stage.play_offs and rounds > stage.setup.rounds:
        raise Refusal("A play-off is paired, so no rounds can be added before it; unpair it first.")
    return schedule_of(stage).shorten(stage, rounds) if rounds < stage.paired else []


def _new_values(stage: Stage, keys: set[str]) -> str:
    """The settings with these keys and their values, in words. Some may belong to the next stage."""
    holders = [stage.successor, stage] if stage.successor else [stage]
    settings = {key: (setting, holder) for holder in holders for key, setting in _settable(holder).items()}
    in_order = [key for key in dict.fromkeys([*_settable(stage), *settings]) if key in keys]
    # A scoring table may change nothing that is listed, and is then named itself.
    shown = [settings[key] for key in in_order or ["scoring"]]
    return listing((f"{setting.label.lower()} {setting.show(holder) or 'none'}" for setting, holder in shown), most=4)


def change_stage(stage: Stage, typed: Mapping[str, str]) -> Change:
    facts, keys = _facts(stage, typed)
    changed = after(stage, facts)
    if (offer := offer_of_the_fees(stage.section, changed.section, typed)).questions:
        return change_stage(stage, {**typed, **ALL_THE_FEES}) + offer
    if not facts:
        return Change("Nothing was changed.")
    _check(changed.section)
    if "rounds" in keys:
        facts += _for_other_rounds(stage, changed.setup.rounds)
    if changed.section.has_teams and keys & {"ratings", "unrated", "boards"}:
        facts += new_ratings(changed.section)
    change = settled(stage.section, Change(f"Set-up: {_new_values(changed, keys)}.", facts))
    change = with_new_ranks(stage.section, change) if "ratings" in keys else change
    return (
        change
        + consequences(stage.section, change.facts)
        + _understood(stage.section, changed.section)
        + Change(questions=buchholz_questions(changed.section, stage.section))
        + other_currency(changed.event, [typed[key] for key in typed if key in ("fee", "pool", "re_entry_fee")])
    )


def change_all(event: Event, typed: Mapping[str, str]) -> Change:
    """Changes each setting in every open section that has it."""
    sections = [section for section in event.sections.values() if not section.closing]
    return change_several(event, sections or list(event.sections.values()), typed)


def change_several(event: Event, sections: Sequence[Section], typed: Mapping[str, str]) -> Change:
    if not event.is_divided:
        return change_setup(event.first, typed)
    typed = {plain_key(key): text for key, text in typed.items()}
    if for_one_only := typed.keys() & {"section", "section_page"}:
        raise Refusal(f"'{min(for_one_only)}' can be set for only one section at a time.")
    settable = {key: setting for section in sections for key, setting in _settable(section.main).items()}
    # Called only to refuse a key that no section has.
    read_fields(settable.values(), {key: text for key, text in typed.items() if key not in settable})
    of_event = {key: text for key, text in typed.items() if settable[key].owner == EVENT}
    steps = {}
    for section in sections:
        keys = {setting.key for setting in setup_fields(section)}
        fits = {key: text for key, text in typed.items() if key in keys and key not in of_event}
        steps[section.number] = _if_changed(fits)
    holder = next((section for section in sections if of_event.keys() <= _settable(section.main).keys()), sections[0])
    for_the_event = _if_changed(of_event)
    change = in_turn(event, [lambda state: for_the_event(holder.within(state)), partial(in_sections, operations=steps)])
    return change if change.facts else Change("Nothing was changed.")


def _if_changed(typed: Mapping[str, str]) -> Callable[[Section], Change]:
    def operation(section: Section) -> Change:
        change = change_setup(section, typed)
        return change if change.facts else Change()

    return operation
