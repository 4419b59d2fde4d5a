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
    """What an action is done to. The comments give the arguments that its `run` begins with."""

    EVENT = auto()  # event
    PERSON = auto()  # event, number: someone, whatever their sections
    SECTION = auto()  # section
    PLAYER = auto()  # section, number: a player, a pair or a team that is entered
    TEAM_PLAYER = auto()  # section, number: someone on a team's roster
    ANY_PLAYER = auto()  # section, number: either of those two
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
    #: Any number of KEY=VALUE, which `run` gets in `typed` too.
    SETTINGS = auto()


class Input(Struct, frozen=True):
    """Something that an action is told. `run` gets it by its name, and a player, section or match as a number."""

    name: str
    kind: Typed | Subject = Typed.TEXT
    help: str = ""
    required: bool = False
    many: bool = False
    choices: Sequence[str] = ()
    #: A number runs from 1 to this.
    most: int | None = None
    #: It may begin with a minus sign, and is then no option.
    is_signed: bool = False
    #: In a command it is an argument. Any other input is an option.
    is_argument: bool = False
    #: What a command's usage calls it, or for an option its flag, where that is not its name.
    word: str = ""
    #: How a screen asks for a player or a member. `{name}` is the subject's.
    question: str = ""


def argument(
    name: str, kind: Typed | Subject = Typed.TEXT, help: str = "", required: bool = True, **more: Any
) -> Input:
    return Input(name, kind, help, required, is_argument=True, **more)


#: `[KEY=VALUE]...` after the arguments, and `--set KEY=VALUE`.
CHANGES = argument("typed", Typed.SETTINGS, required=False, many=True, word="KEY=VALUE")
SET = Input("typed", Typed.SETTINGS, "Any key that 'rondel set' lists.", many=True, word="set")


class Prefilled(Struct, frozen=True):
    """The fields that an action takes as `typed`, as they stand. A screen shows a form, and a command lists them."""

    title: str
    fields: Sequence[Field]
    values: Mapping[str, str]
    #: Those that the action is always given. It gets the others only if they were changed.
    required: Sequence[str] = ()

    @staticmethod
    def of(title: str, fields: Sequence[Field], holder: object, required: Sequence[str] = ()) -> "Prefilled":
        return Prefilled(title, fields, {field.key: field.show(holder) for field in fields}, required)


class On(Struct, frozen=True):
    """An action's subject by its numbers, which still hold if another desk changes the event meanwhile."""

    section: int | None = None
    #: With several, the action is done to each in turn, as one step.
    numbers: Sequence[int] = ()


class Action(Struct, frozen=True):
    #: Unique within its subject's folder. The table knows it as `folder.name`.
    name: str
    title: str
    subject: Subject
    run: Callable[..., Change]
    #: Its command, such as `repair bye`.
    command: str
    #: None where its input is too intricate to declare, so that the command and the screen each gather it.
    inputs: Sequence[Input] | None = ()
    #: Given its subject, as `run` is.
    form: Callable[..., Prefilled] | None = None
    #: Why it makes no sense in a section, if it does not. It is then neither offered nor done.
    why_not: Callable[[Section], str | None] = lambda _: None
    #: Which of several sections a command means. It is given the section, the subject's `number` and the inputs.
    fits: Callable[..., object] | None = None
    #: Its command takes several subjects.
    takes_many: bool = False
    #: Its command has `--preview`.
    has_preview: bool = False
    #: It makes a pairing, which is worked out with the file unlocked and then accepted.
    pairs: bool = False
    #: The kind of request by which a player may ask for it from a phone.
    request: str = ""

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
