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


class _Passage(Struct, frozen=True):
    heading: str
    sentences: list[str]


def _in_public(heading: str, answer: Answer) -> _Passage:
    """An answer that does not tell who must not meet, since anyone can choose any name on a phone."""
    if any(reason.is_private or reason.code == "unknown" for reason in answer.reasons):
        return _Passage(heading, [tr("Please ask at the desk.")])
    return _Passage(heading, [reason.text for reason in answer.reasons])


def _why(live: Live, stage: Stage, round: int, side: int, against: int | None) -> _Passage:
    """An answer, worked out once. Results do not change it, so a phone that stays on the page costs nothing."""
    pairs = hash(tuple((match.id, *match.players, *map(stage.name, match.players)) for match in stage.round(round)))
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
    passage: _Passage = live.answers[key]
    return passage


def _alternatives(stage: Stage, round: int, side: int) -> dict[int, str]:
    """What a player did not get in a round, by number: the bye, and then the other players by name."""
    match = stage.match_of(side, round)
    assert match
    names = {number: stage.section.name(number) for number in stage.seating[round] if number not in match.players}
    bye = {} if match.is_bye else {THE_BYE: tr("Bye")}
    return bye | {number: names[number] for number in sorted(names, key=lambda other: in_order_of_names(names[other]))}


def _page(live: Live, section: Section, side: int, against: int | None) -> str:
    stage, answers, others = section.latest_stage(side), [], {}
    if round := round_asked_about(stage, side):
        others = _alternatives(stage, round, side)
        if against in others:
            answers.append(_why(live, stage, round, side, against))
        answers.append(_why(live, stage, round, side, None))
    lines = chances.in_words(section, side, is_public=True)
    prospects = _Passage(tr("Can I still win?"), [*lines, chances.assumption()]) if lines else None
    values = {"answers": answers, "others": others, "against": against, "prospects": prospects, "shown": section}
    return framed(live, "answers.html", "", section, **values)


def answers_page(live: Live, person: int | None, section: int, against: int | None) -> Content | None:
    """The page for one section. None if the visitor does not play in it."""
    shown = live.event.sections.get(section)
    side = personal.side_in(shown, person) if shown and person else None
    if shown is None or side is None:
        return None
    against = against if against == THE_BYE or against in shown.entrants else None
    return live.content(("answers", section, side, against), partial(_page, live, shown, side, against))
