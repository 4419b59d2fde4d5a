"""The page that answers "why this pairing?" and "can I still win?" for a phone's owner."""

from functools import partial

from msgspec import Struct

from domain.basics.language import reader, tr
from domain.basics.text import in_order_of_names
from domain.model.event import Section, Stage
from domain.rounds.why import Answer, explained, round_asked_about
from reports.answers import chances, why
from reports.phones import personal
from web.frame import framed
from web.live import Content, Live

#: In place of a player's number in "why not them?".
THE_BYE = 0
_MOST_KEPT = 5000


class _Told(Struct, frozen=True):
    heading: str
    sentences: list[str]


def _in_public(heading: str, answer: Answer) -> _Told:
    """Anyone can choose any name on a phone, so it never tells who must not meet."""
    if any(reason.is_private or reason.code == "unknown" for reason in answer.reasons):
        return _Told(heading, [tr("Please ask at the desk.")])
    return _Told(heading, [reason.text for reason in answer.reasons])


def _why(live: Live, stage: Stage, round: int, side: int, against: int | None) -> _Told:
    """An answer, worked out once. Results do not change it, so a phone that stays on the page costs nothing."""
    pairs = hash(tuple((match.id, match.players) for match in stage.round(round)))
    key = (reader(), stage.section.number, stage.key, pairs, side, against)
    if key not in live.answers:
        if len(live.answers) > _MOST_KEPT:
            live.answers.clear()
        reasons = explained(live.desk.journal, stage, round)
        if against is None:
            answer = reasons.why(side)
            live.answers[key] = _in_public(why.heading(stage.section, answer), answer)
        else:
            answer = reasons.why_not(side, against or None)
            live.answers[key] = _in_public(why.heading_against(stage.section, answer, against or None), answer)
    told: _Told = live.answers[key]
    return told


def _page(live: Live, section: Section, side: int, against: int | None) -> str:
    stage, told, others = section.latest_stage(side), [], list[tuple[int, str]]()
    if round := round_asked_about(stage, side):
        told.append(_why(live, stage, round, side, None))
        names = [(number, section.name(number)) for number in stage.seating[round] if number != side]
        others = [(THE_BYE, tr("Bye")), *sorted(names, key=lambda one: in_order_of_names(one[1]))]
        if against in dict(others):
            told.insert(0, _why(live, stage, round, side, against))
    lines = chances.in_words(section, side)
    prospects = _Told(tr("Can I still win?"), [*lines, chances.assumption()]) if lines else None
    return framed(live, "answers.html", "", section, told=told, others=others, prospects=prospects, shown=section)


def answers_page(live: Live, person: int | None, section: int, against: int | None) -> Content | None:
    """None if the visitor does not play in that section."""
    shown = live.event.sections.get(section)
    side = personal.side_in(shown, person) if shown and person else None
    if shown is None or side is None:
        return None
    against = against if against == THE_BYE or against in shown.entrants else None
    return live.content(("answers", section, side, against), partial(_page, live, shown, side, against))
