"""A change together with what follows from it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from domain.basics.change import Change, Difference, Question
from domain.basics.text import listing
from domain.formats import schedule_of
from domain.hall.queue import with_tables
from domain.model.event import Event, Section
from domain.model.facts.base import after, apply
from domain.model.memo import Part


def settled(section: Section, change: Change) -> Change:
    """The change, with whatever the section's schedule must refit because of it."""
    schedule = schedule_of(section.current)
    if not schedule.needs_refit(section.current) or section.closing or not change.facts:
        return change
    return change + schedule.refit(after(section.current, change.facts))


def _turns(part: Part, operations: Iterable[Callable[[Part], Change]]) -> Iterator[Change]:
    trial = after(part, [])
    for operation in operations:
        change = with_tables(trial.event, operation(trial))
        for fact in change.facts:
            apply(trial.event, fact)
        yield change


def in_turn(part: Part, operations: Iterable[Callable[[Part], Change]]) -> Change:
    """Several operations as one change, each seeing what those before it did."""
    return sum(_turns(part, operations), Change())


def _label(section: Section) -> str:
    return f"{section.title}: "


def labelled(section: Section, change: Change) -> Change:
    """The change with the section's title before each of its sentences, if the event has several sections."""
    if not section.event.is_divided:
        return change

    def named(text: str) -> str:
        return _label(section) + text if text else ""

    def of_the_section(question: Question) -> Question:
        # The fronts know a dispute with a list by its being about a difference.
        about = question.about if isinstance(question.about, Difference) else (section.number, question.about)
        return replace(question, text=named(question.text), about=about)

    questions, notes = list(map(of_the_section, change.questions)), list(map(named, change.notes))
    return replace(change, text=named(change.text), questions=questions, notes=notes, proposal=named(change.proposal))


def labelled_once(event: Event, texts: Iterable[str]) -> list[str]:
    """The sentences, each without its section's label if the one before it was about the same section."""
    labels = [_label(section) for section in event.sections.values()] if event.is_divided else []
    sentences, latest_label = list[str](), ""
    for text in filter(None, texts):
        sentence = text.removeprefix(latest_label)
        sentences.append(sentence)
        if position_of := {label: sentence.rfind(label) for label in labels if label in sentence}:
            latest_label = max(position_of, key=lambda label: position_of[label])
    return sentences


def in_section(number: int, operation: Callable[[Section], Change]) -> Callable[[Event], Change]:
    """An operation on one section as an operation on the event, which may be newer by the time that it runs."""

    def on_event(event: Event) -> Change:
        section = event.section(number)
        return labelled(section, operation(section))

    return on_event


def _on_section(number: int, operation: Callable[[Section], Change], event: Event) -> Change:
    return operation(event.section(number))


def in_sections(event: Event, operations: Mapping[int, Callable[[Section], Change]]) -> Change:
    """Runs an operation for each section in turn. What several of them say alike is said once."""
    whole, titles = Change(), dict[str, list[str]]()
    steps = (partial(_on_section, number, operation) for number, operation in operations.items())
    for section, change in zip(map(event.section, operations), _turns(event, steps), strict=True):
        whole += labelled(section, change)
        if change.text:
            titles.setdefault(change.text, []).append(section.title)
    return replace(whole, text=" ".join(f"{listing(alike)}: {text}" for text, alike in titles.items()))
