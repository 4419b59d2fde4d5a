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
    CommandGroup,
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
Arguments = Mapping[str, Any]
#: What a command's usage calls the argument that names its subject.
_SUBJECT_WORDS = {
    **dict.fromkeys((Subject.PERSON, Subject.PLAYER, Subject.TEAM_PLAYER, Subject.ANY_PLAYER), "PLAYER"),
    **dict.fromkeys((Subject.MATCH, Subject.CLUB_MATCH), "MATCH"),
    Subject.MEMBER: "MEMBER",
    Subject.SERIES: "SERIES",
}


def commands_of(subject: str, groups: Mapping[str, str] = {}) -> CommandGroup:
    """A command for each of a subject's actions whose inputs are declared. `groups` gives each group's help."""
    top = CommandGroup()
    for words, help in groups.items():
        group_at(top, words.rpartition(" ")[0]).add_command(CommandGroup(words.split()[-1], help=help))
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


def _parameter(input: Input) -> click.Parameter:
    kind: Any = click.Choice(input.choices) if input.choices else str
    if input.kind is Typed.NUMBER:
        kind = click.IntRange(1, input.most) if input.most else int
    if input.is_argument:
        word = input.word or "|".join(input.choices) or input.name.upper()
        usage = (word if input.required else f"[{word}]") + ("..." if input.many else "")
        return click.Argument(
            [input.name], type=kind, required=input.required, nargs=-1 if input.many else 1, metavar=usage
        )
    names = [f"--{input.word or input.name.replace('_', '-')}", input.name]
    if input.kind is Typed.FLAG:
        return click.Option(names, is_flag=True, help=input.help)
    metavar = "KEY=VALUE" if input.kind is Typed.SETTINGS else None
    return click.Option(
        names, type=kind, required=input.required, multiple=input.many, help=input.help, metavar=metavar
    )


def _command(id: str, action: Action, inputs: Sequence[Input]) -> click.Command:
    explained = [
        f"{input.word or input.name.upper()}: {input.help}" for input in inputs if input.is_argument and input.help
    ]
    command = Command(
        action.command.split()[-1],
        callback=partial(_on_the_club if action.subject.is_in_the_club else _on_an_event, id),
        help="\n\n".join([f"{action.title}.", *explained]),
        context_settings={"ignore_unknown_options": any(input.is_signed for input in inputs)},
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
    """The values of a parameter, whether it takes one or many."""
    if given is None:
        return ()
    return given if isinstance(given, tuple) else (given,)


def _section_tests(action: Action, given: Arguments, subject: Mapping[str, int]) -> list[choosing.Fits]:
    """The tests that pick out the section that a command means, where none is named."""
    inputs = action.inputs or ()
    others = [name for input in inputs if input.kind is Subject.PLAYER for name in _each(given[input.name])]

    def has_the_others(section: Section) -> bool:
        with suppress(Refusal):
            return all(section.event.find(name).number in section.entrants for name in others)
        return False

    def fits(section: Section) -> object:
        return not action.fits or action.fits(section, **subject, **{input.name: given[input.name] for input in inputs})

    return [lambda section: not action.why_not(section), has_the_others, fits]


def _on(action: Action, given: Arguments, query: Any, state: Any) -> On:
    """The subject that a query names. For an action on a section, the query is that section's number or None."""
    name = given.get("section")
    match action.subject:
        case Subject.EVENT | Subject.CLUB:
            return On()
        case Subject.CLUB_MATCH:
            return On(numbers=[query])
        case Subject.SERIES:
            return On(numbers=[state.find_series(query).number])
        case Subject.MEMBER | Subject.PERSON:
            # Where a match is given too, --section tells where the match is, and not the player.
            is_narrowed = name is not None and not given.get("match")
            return On(numbers=[(state.find_section(name) if is_narrowed else state).find(query).number])
        case Subject.SECTION:
            return On(query or choosing.section_named(state, name, *_section_tests(action, given, {})).number)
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


def _value(input: Input, text: Any, holder: Any, given: Arguments) -> Any:
    match input.kind:
        case Subject.SECTION:
            return holder.event.find_section(text).number
        case Subject.MATCH:
            return choosing.match_id(holder.event, given.get("section"), text)
        case Subject():
            return holder.find(text).number
    return text


def _values(action: Action, given: Arguments, holder: Any) -> dict[str, Any]:
    """The inputs to give to an action. An input that was not typed is left to the action's own default."""
    values: dict[str, Any] = {}
    for input in action.inputs or ():
        text = given[input.name]
        if input.kind is Typed.SETTINGS:
            values.setdefault("typed", {}).update(assignments(text))
        elif input.kind is Typed.SETTING:
            values.setdefault("typed", {}).update({} if text is None else {input.name: text})
        elif input.many:
            values[input.name] = [_value(input, part, holder, given) for part in text]
        elif text is not None:
            values[input.name] = _value(input, text, holder, given)
    return values


def _queries(action: Action, given: Arguments, state: Any) -> Sequence[Any]:
    """A query for each subject that the action is to be done to, or one None if the command names no subject."""
    if "sections" not in given:
        return _each(given.get("subject")) or [None]
    sections: Sequence[Section] = choosing.sections_named(state, given["sections"])
    if not given["sections"]:
        sections = choosing.fitting(sections, *_section_tests(action, given, {}))
    return [section.number for section in sections]


def _change(id: str, given: Arguments, state: Any) -> Change:
    action = table.action(id)

    def once(query: Any, current: Any) -> Change:
        on = _on(action, given, query, current)
        return table.change(id, on, _values(action, given, action.holder(current, on)), current)

    steps = [partial(once, query) for query in _queries(action, given, state)]
    return in_turn(state, steps) if isinstance(state, Event) and len(steps) > 1 else steps[0](state)


def _list_if_asked(id: str, given: Arguments, state: Any) -> bool:
    """Lists what a command could change, if it was given no KEY=VALUE. Gives whether it did."""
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
    elif not _list_if_asked(id, given, desk.state):
        act_or_preview(desk, operation, preview)


def _on_the_club(id: str, place: Path, **given: Any) -> None:
    file = opened_club(place)
    if not _list_if_asked(id, given, file.state):
        with telling_who_moved(file):
            act(file, partial(_change, id, given))
