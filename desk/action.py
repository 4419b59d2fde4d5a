"""What an action is. Each is declared once, and keys, help, commands and phones all read that declaration."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any

from msgspec import Struct

from domain.basics.change import Change
from domain.basics.fields import Field
from domain.basics.refusal import Refusal
from domain.model.event import Section
from domain.rounds.settle import in_turn, labelled


class Subject(Enum):
    """What an action is done to. Each comment gives the first arguments of the action's `run`."""

    EVENT = auto()  # event
    PERSON = auto()  # event, number: someone, whatever their sections
    SECTION = auto()  # section
    PLAYER = auto()  # section, number: a player, a pair or a team that is entered
    TEAM_PLAYER = auto()  # section, number: someone on a team's roster
    ANY_PLAYER = auto()  # section, number: a PLAYER or a TEAM_PLAYER
    MATCH = auto()  # section, id
    CLUB = auto()  # club
    MEMBER = auto()  # club, number
    SERIES = auto()  # club, number
    CLUB_MATCH = auto()  # club, id

    @property
    def is_in_a_section(self) -> bool:
        return self in (Subject.SECTION, Subject.PLAYER, Subject.TEAM_PLAYER, Subject.ANY_PLAYER, Subject.MATCH)

    @property
    def is_in_the_club(self) -> bool:
        return self in (Subject.CLUB, Subject.MEMBER, Subject.SERIES, Subject.CLUB_MATCH)


class Typed(Enum):
    """The kinds of input that name nothing in the event or the club."""

    TEXT = auto()
    NUMBER = auto()
    FLAG = auto()
    #: A text that `run` gets in its mapping `typed`, under the input's name.
    SETTING = auto()
    #: Any number of KEY=VALUE, which `run` gets in its mapping `typed`.
    SETTINGS = auto()


class Input(Struct, frozen=True):
    """A value that an action takes. `run` gets it by name; a player, a section or a match comes as its number."""

    name: str
    kind: Typed | Subject = Typed.TEXT
    help: str = ""
    required: bool = False
    many: bool = False
    choices: Sequence[str] = ()
    #: The highest number that is allowed. The lowest is then 1.
    most: int | None = None
    #: Whether the value may begin with a minus sign, which a command must then not take for an option.
    is_signed: bool = False
    #: Whether a command takes the input as an argument, rather than as an option.
    is_argument: bool = False
    #: The argument's word in a command's usage, or the option's flag, where that differs from `name`.
    word: str = ""
    #: The title under which a screen asks for a player or a member. `{name}` stands for the subject's name.
    question: str = ""


def argument(
    name: str, kind: Typed | Subject = Typed.TEXT, help: str = "", required: bool = True, **more: Any
) -> Input:
    return Input(name, kind, help, required, is_argument=True, **more)


#: `[KEY=VALUE]...` after the arguments.
CHANGES = argument("typed", Typed.SETTINGS, required=False, many=True, word="KEY=VALUE")
#: The organiser's answers about people in doubt. A screen asks for each one when the action needs it.
WHO = Input("who", Typed.TEXT, "Who someone in doubt is, in the words that the refusal gives.", many=True)
#: `--set KEY=VALUE`, any number of times.
SET = Input("typed", Typed.SETTINGS, "Any key that 'rondel set' lists.", many=True, word="set")


class Prefilled(Struct, frozen=True):
    """The fields of an action's `typed`, with their present values. A screen shows a form; a command lists them."""

    title: str
    fields: Sequence[Field]
    values: Mapping[str, str]
    #: The keys that the action is always given. It gets the other fields only if they were changed.
    required: Sequence[str] = ()

    @staticmethod
    def of(title: str, fields: Sequence[Field], holder: object, required: Sequence[str] = ()) -> "Prefilled":
        return Prefilled(title, fields, {field.key: field.show(holder) for field in fields}, required)


class On(Struct, frozen=True):
    """An action's subject by its numbers, which still hold if another desk changes the event meanwhile."""

    section: int | None = None
    #: The players, members or matches. The action is done to each in turn, as one step.
    numbers: Sequence[int] = ()


class Action(Struct, frozen=True):
    #: The name is unique within the folder that declares the action. The action's id is `folder.name`.
    name: str
    title: str
    subject: Subject
    run: Callable[..., Change]
    #: The words of the action's command, such as `repair bye`.
    command: str
    #: The inputs, or None if they are too intricate to declare. The command and the screen then each gather them.
    inputs: Sequence[Input] | None = ()
    #: Makes the action's form. It takes the same first arguments as `run`.
    form: Callable[..., Prefilled] | None = None
    #: Gives a reason if the action makes no sense in a section. The action is then neither offered nor done.
    why_not: Callable[[Section], str | None] = lambda _: None
    #: Tests whether a command could mean a section. It takes the section, the subject's `number` and the inputs.
    fits: Callable[..., object] | None = None
    #: Whether the command takes several subjects.
    takes_many: bool = False
    #: Whether the command has `--preview`.
    has_preview: bool = False
    #: Whether the action makes a pairing, which is worked out with the file unlocked and then accepted.
    pairs: bool = False
    #: The kind of request by which a player may ask for the action from a phone.
    request: str = ""
    #: Whether a volunteer may do it in helper mode.
    for_helpers: bool = False

    def holder(self, state: Any, on: On) -> Any:
        """The event, the section or the club that `run` is given first."""
        return state.section(on.section) if self.subject.is_in_a_section else state

    def change(self, state: Any, on: On, values: Mapping[str, Any]) -> Change:
        """What the action would do to an event or a club as it stands."""
        holder = self.holder(state, on)
        if self.subject.is_in_a_section and (why := self.why_not(holder)):
            raise Refusal(why)
        if len(on.numbers) > 1:
            change = in_turn(holder, [partial(self._on_one, number, values) for number in on.numbers])
        else:
            change = self.run(holder, *on.numbers, **values)
        return labelled(holder, change) if self.subject.is_in_a_section else change

    def _on_one(self, number: int, values: Mapping[str, Any], holder: Any) -> Change:
        return self.run(holder, number, **values)
