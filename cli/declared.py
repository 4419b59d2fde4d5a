"""The commands that follow from the table of actions."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from cli import choosing
from cli.console import (
    Command,
    Group,
    act,
    act_on_pairing,
    act_or_preview,
    assignments,
    event_argument,
    folder_argument,
    list_values,
    opened_club,
    preview_option,
    telling_who_moved,
)
from desk import table
from desk.action import CHANGES, Action, Input, On, Subject, Typed
from desk.event import EventDesk
from domain.basics.change import Change
from domain.basics.refusal import Refusal
from domain.model.event import Event, Section
from domain.rounds.settle import in_turn

#: A command's arguments and options as they were typed, by the names of the action's inputs.
Given = Mapping[str, Any]
#: What a command's usage calls the argument that names its subject.
_SUBJECT_WORDS = {
    **dict.fromkeys((Subject.PERSON, Subject.PLAYER, Subject.TEAM_PLAYER, Subject.ANY_PLAYER), "PLAYER"),
    **dict.fromkeys((Subject.MATCH, Subject.CLUB_MATCH), "MATCH"),
    Subject.MEMBER: "MEMBER",
    Subject.SERIES: "SERIES",
}


def commands_of(subject: str, groups: Mapping[str, str] = {}) -> Group:
    """A command for each of a subject's actions whose inputs are declared. `groups` gives each group's help."""
    top = Group()
    for words, help in groups.items():
        group_at(top, words.rpartition(" ")[0]).add_command(Group(words.split()[-1], help=help))
    for id, action in table.actions_of(subject).items():
        if action.inputs is not None:
            group_at(top, action.command.rpartition(" ")[0]).add_command(_command(id, action, action.inputs))
    return top


def group_at(top: click.Group, words: str) -> click.Group:
    for word in words.split():
        group = top.commands[word]
        assert isinstance(group, click.Group)
        top = group
    return top


# The command's arguments and options


def _parameter(one: Input) -> click.Parameter:
    kind: Any = click.Choice(one.choices) if one.choices else str
    if one.kind is Typed.NUMBER:
        kind = click.IntRange(1, one.most) if one.most else int
    if one.is_argument:
        word = one.word or "|".join(one.choices) or one.name.upper()
        usage = (word if one.required else f"[{word}]") + ("..." if one.many else "")
        return click.Argument([one.name], type=kind, required=one.required, nargs=-1 if one.many else 1, metavar=usage)
    names = [f"--{one.word or one.name.replace('_', '-')}", one.name]
    if one.kind is Typed.FLAG:
        return click.Option(names, is_flag=True, help=one.help)
    usage = "KEY=VALUE" if one.kind is Typed.SETTINGS else ""
    return click.Option(
        names, type=kind, required=one.required, multiple=one.many, help=one.help, metavar=usage or None
    )


def _command(id: str, action: Action, inputs: Sequence[Input]) -> click.Command:
    explained = [f"{one.word or one.name.upper()}: {one.help}" for one in inputs if one.is_argument and one.help]
    command = Command(
        action.command.split()[-1],
        callback=partial(_on_the_club if action.subject.is_in_the_club else _on_an_event, id),
        help="\n\n".join([f"{action.title}.", *explained]),
        context_settings={"ignore_unknown_options": any(one.is_signed for one in inputs)},
    )
    (folder_argument if action.subject.is_in_the_club else event_argument)(command)
    if word := _SUBJECT_WORDS.get(action.subject):
        kind = Typed.NUMBER if action.subject is Subject.CLUB_MATCH else Typed.TEXT
        subject = Input("subject", kind, required=True, many=action.takes_many, is_argument=True, word=word)
        command.params.append(_parameter(subject))
    command.params += map(_parameter, inputs)
    if action.subject is Subject.SECTION and action.takes_many:
        choosing.sections_option(command)
    elif action.subject.is_in_a_section or action.subject is Subject.PERSON:
        choosing.section_option(command)
    return preview_option(command) if action.has_preview else command


# From what was typed to what the action is given


def _each(given: Any) -> Sequence[Any]:
    return given if isinstance(given, tuple) else () if given is None else (given,)


def _section_tests(action: Action, given: Given, subject: Mapping[str, int]) -> list[choosing.Fits]:
    """What tells the section that is meant, where none is named."""
    inputs = action.inputs or ()
    others = [name for one in inputs if one.kind is Subject.PLAYER for name in _each(given[one.name])]

    def has_the_others(section: Section) -> bool:
        with suppress(Refusal):
            return all(section.event.find(name).number in section.entrants for name in others)
        return False

    def fits(section: Section) -> object:
        return not action.fits or action.fits(section, **subject, **{one.name: given[one.name] for one in inputs})

    return [lambda section: not action.why_not(section), has_the_others, fits]


def _on(action: Action, given: Given, query: Any, state: Any) -> On:
    """The subject that a query names, or for a section the one that is meant."""
    name = given.get("section")
    match action.subject:
        case Subject.EVENT | Subject.CLUB:
            return On()
        case Subject.CLUB_MATCH:
            return On(numbers=[query])
        case Subject.SERIES:
            return On(numbers=[state.find_series(query).number])
        case Subject.MEMBER | Subject.PERSON:
            # Beside a match, the section is the match's.
            is_narrowed = name is not None and not given.get("match")
            return On(numbers=[(state.find_section(name) if is_narrowed else state).find(query).number])
        case Subject.SECTION:
            return On(choosing.section_named(state, query or name, *_section_tests(action, given, {})).number)
        case Subject.MATCH:
            id = choosing.match_id(state, name, query)
            return On(state.stage_of(id).section.number, [id])
        case Subject.PLAYER:
            tests = _section_tests(action, given, {"number": state.find(query).number}) if name is None else []
            section, number = choosing.of_player(state, name, query, *tests)
        case Subject.TEAM_PLAYER:
            section, number = choosing.of_team_player(state, name, query)
        case Subject.ANY_PLAYER:
            section, number = choosing.of_any_player(state, name, query)
    return On(section.number, [number])


def _value(one: Input, text: Any, holder: Any, given: Given) -> Any:
    match one.kind:
        case Subject.SECTION:
            return holder.event.find_section(text).number
        case Subject.MATCH:
            return choosing.match_id(holder.event, given.get("section"), text)
        case Subject():
            return holder.find(text).number
    return text


def _values(action: Action, given: Given, holder: Any) -> dict[str, Any]:
    """An input that was not given is left to the action's own default."""
    values: dict[str, Any] = {}
    for one in action.inputs or ():
        text = given[one.name]
        if one.kind is Typed.SETTINGS:
            values.setdefault("typed", {}).update(assignments(text))
        elif one.kind is Typed.SETTING:
            values.setdefault("typed", {}).update({} if text is None else {one.name: text})
        elif one.many:
            values[one.name] = [_value(one, part, holder, given) for part in text]
        elif text is not None:
            values[one.name] = _value(one, text, holder, given)
    return values


def _queries(action: Action, given: Given, state: Any) -> Sequence[Any]:
    """One for each time that the action is to be done."""
    if "sections" not in given:
        return _each(given.get("subject")) or [None]
    sections: Sequence[Section] = choosing.sections_named(state, given["sections"])
    if not given["sections"]:
        sections = choosing.fitting(sections, *_section_tests(action, given, {}))
    return [section.title for section in sections]


def _change(id: str, given: Given, state: Any) -> Change:
    action = table.action(id)

    def once(query: Any, current: Any) -> Change:
        on = _on(action, given, query, current)
        return table.change(id, on, _values(action, given, action.holder(current, on)), current)

    steps = [partial(once, query) for query in _queries(action, given, state)]
    return in_turn(state, steps) if isinstance(state, Event) and len(steps) > 1 else steps[0](state)


def _is_listed(id: str, given: Given, state: Any) -> bool:
    """Without any KEY=VALUE, a command lists what it could change."""
    action = table.action(id)
    if not action.form or CHANGES not in (action.inputs or ()) or given[CHANGES.name]:
        return False
    on = _on(action, given, given.get("subject"), state)
    list_values(action.form(action.holder(state, on), *on.numbers).values)
    return True


def _on_an_event(id: str, event: Path, preview: bool = False, **given: Any) -> None:
    desk, operation = EventDesk.open(event), partial(_change, id, given)
    if table.action(id).pairs:
        act_on_pairing(desk, operation)
    elif not _is_listed(id, given, desk.state):
        act_or_preview(desk, operation, preview)


def _on_the_club(id: str, place: Path, **given: Any) -> None:
    file = opened_club(place)
    if not _is_listed(id, given, file.state):
        with telling_who_moved(file):
            act(file, partial(_change, id, given))
