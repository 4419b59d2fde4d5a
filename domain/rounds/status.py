"""How far a section or a whole event has come, in a few words."""

from domain.basics.language import tr
from domain.formats import schedule_of
from domain.model.event import Event, Section


def status(section: Section) -> str:
    if closing := section.closing:
        if not closing.places:
            return tr("not played")
        return tr("stopped") if closing.emergency else tr("closed")
    if not section.has_begun:
        return tr("registration")
    stage = section.current
    if stage.is_play_off:
        return stage.noun
    progress = schedule_of(stage).progress(stage)
    return progress if stage.is_first else f"{stage.noun}, {progress}"


def event_status(event: Event) -> str:
    statuses = {status(section) for section in event.sections.values()}
    if len(statuses) == 1:
        return statuses.pop()
    return tr("closed") if event.is_closed else tr("in play")
