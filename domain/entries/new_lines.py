"""New lines in a bracket that is drawn: re-entries, and the question that they and latecomers get."""

import datetime as dt

from domain.basics.amounts import money
from domain.basics.change import Change, asking, noting
from domain.basics.refusal import Refusal
from domain.formats import format_of, schedule_of
from domain.model.event import Section, Stage
from domain.model.facts.base import after
from domain.model.progress import require_open
from domain.model.season import day_of
from domain.money import dues
from domain.rounds.settle import settled
from domain.schedules.schedule import Offer


def re_enter(section: Section, number: int, now: dt.datetime) -> Change:
    require_open(section)
    stage, name = section.latest_stage(number), section.name(number)
    if section.current.is_play_off:
        raise Refusal("A play-off is paired, so nobody can enter again.")
    schedule_of(section.current).require(Offer.RE_ENTER)
    if stage is not section.current:
        raise Refusal(f"{name} did not go on to this stage.")
    change = settled(section, schedule_of(stage).re_enter(stage, number))
    if price := dues.fees(after(section, change.facts), number) - dues.fees(section, number):
        change += noting(f"The re-entry costs {money(price, section.event.setup.currency)}.")
    if (deadline := _deadline(stage, now)) and now >= deadline:
        day = "" if deadline.date() == now.date() else f" on {deadline.date()}"
        change += asking("re-entries closed", f"Re-entries closed at {deadline:%H:%M}{day}. Enter {name} again anyway?")
    return previewed(section, change)


def _deadline(stage: Stage, now: dt.datetime) -> dt.datetime | None:
    """When re-entries close: at the set-up's time, on the day that the stage begins."""
    setting = next((setting for setting in format_of(stage).settings if setting.key == "re_entries_until"), None)
    time = setting.value(stage) if setting else None
    if not time:
        return None
    day = stage.section.first_day if stage.is_first else day_of(stage, 1)
    return dt.datetime.combine(day, dt.time.fromisoformat(time), now.tzinfo)


def previewed(section: Section, change: Change) -> Change:
    """The change, with a question first if it alters a draw, since the hall has seen that draw."""
    lines = {
        (stage.key, id): match.seats
        for stage in section.stages.values()
        for id, match in stage.matches.items()
        if match.seats
    }
    if not lines or not change.notes:
        return change
    stages = after(section, change.facts).stages
    if all(id in stages[key].matches and stages[key].matches[id].seats == seats for (key, id), seats in lines.items()):
        return change
    last_word = [] if change.questions else ["Go ahead?"]
    return asking("new line", " ".join([*change.notes, *last_word]), tuple(change.notes)) + change
