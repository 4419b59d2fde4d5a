"""Adding and removing a section's later stages."""

from collections.abc import Mapping

from msgspec.structs import replace

from domain.basics import limits
from domain.basics.change import Change, noting
from domain.basics.fields import Field, whole
from domain.basics.refusal import Refusal
from domain.basics.text import listing
from domain.formats import evening_of, format_of, schedule_of
from domain.formats.presets import PLAY_OFF_FOR_MORE, PLAY_OFF_FOR_TWO, PRESETS
from domain.model import prize_tables
from domain.model.event import Section, Stage, stage_key
from domain.model.facts.base import Fact, after
from domain.model.facts.setup import StagesAdded, stage_removed
from domain.model.progress import require_open
from domain.model.setup import Everyone, StageSetup, Tied, Top
from domain.schedules.schedule import Offer
from domain.settings.games import GAME
from domain.settings.teams import BOARDS
from domain.setup import editing

_MOST_STAGES = 60


TAKE = Field(
    "take", "Players who go on", whole(1, limits.PLAYERS), "The best so many; of each group, if there are groups"
)


def _first_of(preset: str) -> Stage:
    return editing.drafted_preset(preset).main


def _can_follow(section: Section, model: Stage) -> bool:
    format = format_of(model)
    suits_the_entrants = BOARDS in format.settings if section.has_teams else not model.section.has_teams
    return suits_the_entrants and section.conventions.game in format.follows_in


def presets_for(section: Section) -> list[str]:
    """The presets that a later stage of this section can have, the usual ones first."""
    fitting = [preset for preset in PRESETS if _can_follow(section, _first_of(preset))]
    return sorted(fitting, key=lambda preset: preset not in (PLAY_OFF_FOR_TWO, PLAY_OFF_FOR_MORE))


def offered_presets(section: Section) -> list[str]:
    """The presets to offer, without those that differ from another only in their game or in being for individuals."""

    def misfits(preset: str) -> tuple[bool, bool]:
        model = _first_of(preset)
        return model.section.has_teams != section.has_teams, model.conventions.game != section.conventions.game

    kinds = {preset: type(PRESETS[preset].stages[0].rules) for preset in presets_for(section)}
    best = {kind: min(misfits(preset) for preset in kinds if kinds[preset] is kind) for kind in kinds.values()}
    return [preset for preset, kind in kinds.items() if misfits(preset) == best[kind]]


def from_preset(section: Section, preset: str, intake: Top | Tied) -> StagesAdded:
    """A preset's stages, numbered on from the section's. A format for either game is played as the section is."""
    model, offset = _first_of(preset), max(stage.number for stage in section.stages.values())
    if offset >= _MOST_STAGES:
        raise Refusal(f"A section has at most {_MOST_STAGES} stages and play-offs.")
    new_key = {name: stage_key(stage.number + offset, stage.label) for name, stage in model.section.stages.items()}
    conventions = model.conventions
    if GAME in format_of(model).settings:
        conventions = replace(section.conventions, games=1, tempos=False, chess960=False)
    stages: list[StageSetup] = []
    for stage in model.section.stages.values():
        setup = replace(stage.setup, name=new_key[stage.key], conventions=conventions if stage is stage.lead else None)
        if section.has_teams and not model.section.has_teams:
            setup = replace(setup, scoring=replace(section.main.setup.scoring, bye=0, bye_games=0))
        if isinstance(setup.intake, Everyone):
            stages.append(replace(setup, title=PRESETS[preset].title, intake=intake))
        else:
            stages.append(replace(setup, intake=replace(setup.intake, stage=new_key[setup.intake.stage])))
    return StagesAdded(section.number, tuple(stages))


def with_settings(section: Section, added: StagesAdded, typed: Mapping[str, str]) -> list[Fact]:
    """The facts that add stages with the typed settings. A later stage is seeded by place, unless set otherwise."""
    stage = after(section, [added]).stages[added.stages[0].name]
    by_place = {"seeding": "entry"} if any(field.key == "seeding" for field in editing.fields_of(stage)) else {}
    return [added, *editing.setting_facts(stage, by_place | dict(typed))]


def last_planned(section: Section) -> Stage:
    return [stage for stage in section.leads if not stage.is_play_off][-1]


def drafted(section: Section, preset: str) -> Stage:
    """A later stage as it would be if it were added, for its set-up to be looked over."""
    return last_planned(after(section, add(section, preset, 2, {}).facts))


def _require_prizes_to_hold(section: Section, facts: list[Fact]) -> None:
    """Refuses to take away a flight that has prizes, since every later change of the set-up would be refused."""
    try:
        prize_tables.require_named_flights(after(section, facts))
    except Refusal:
        raise Refusal("A prize or a side pool depends on a flight of that stage; change that first.") from None


def add(section: Section, preset: str, take: int, typed: Mapping[str, str]) -> Change:
    """Adds a stage after the last. It replaces a knockout that is not yet drawn, as nothing can follow that."""
    require_open(section)
    if preset not in (fitting := presets_for(section)):
        raise Refusal(f"A later stage here cannot be '{preset}'; choose {listing(fitting, 'or', 99)}.")
    as_it_was = section
    before, facts, instead = last_planned(section), list[Fact](), ""
    if not before.is_first and not before.matches and not schedule_of(before).offers(Offer.GO_ON):
        facts, instead = [stage_removed(before)], f" in place of the {before.noun}"
        section = after(section, facts)
        before = last_planned(section)
    schedule_of(before).require(Offer.GO_ON)
    new = with_settings(section, from_preset(section, preset, Top(before.key, take)), typed)
    if instead:
        _require_prizes_to_hold(as_it_was, facts + new)
    change = Change(f"Added a stage{instead}: {PRESETS[preset].title.lower()} for the best {take}.", facts + new)
    change += Change(questions=editing.buchholz_questions(after(section, new), section))
    if evening_of(before) and before.setup.rounds == limits.ROUNDS:
        change += noting("It follows the season's last round, so set the number of rounds.")
    return change


def remove(section: Section) -> Change:
    """Removes the section's last planned stage."""
    require_open(section)
    stage = last_planned(section)
    if stage.is_first:
        raise Refusal(f"The {section.noun} has no later stage.")
    if stage.matches:
        raise Refusal(f"The {stage.noun} is paired; unpair it first.")
    _require_prizes_to_hold(section, [stage_removed(stage)])
    return Change(f"Removed the {stage.noun}.", [stage_removed(stage)])
