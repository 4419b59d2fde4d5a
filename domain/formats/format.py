"""What a format is: rules, a schedule with its pairer, and a ranking."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from domain.basics import limits
from domain.basics.language import marked
from domain.criteria.criterion import Criterion
from domain.formats.reasons import Reasons
from domain.model.event import Stage
from domain.model.record import Record
from domain.model.setup import GameName, Rules
from domain.schedules.schedule import Schedule
from domain.schedules.seating import Seats
from domain.settings.setting import Setting

NO_TRF = "Only a chess Swiss, round robin or Keizer season can be written as a TRF."
NO_CHECK = "Only a FIDE Swiss has an outside engine to check its pairings with."

#: Pairs a round with the outside engine alone, for those who are given or else those who are due. May raise NoPairing.
Check = Callable[[Stage, int, list[int] | None], list[Seats]]


class FormatRules(Record, Rules, frozen=True, kw_only=True, tag_field="format"):
    """The base of a format's rules. A subclass's tag is the format's name in files."""


class TrfNotation(Struct, frozen=True, kw_only=True):
    """How a Tournament Report File describes a format."""

    title: str
    code: Callable[[Stage], str]
    #: The rounds that are planned, given the number of players.
    rounds: Callable[[Stage, int], int] = lambda stage, _: stage.setup.rounds
    #: The format's own records, given the starting order.
    records: Callable[[Stage, Sequence[int]], list[str]] = lambda *_: []
    #: The cell of a round in which a player was the odd one out.
    bye: str = "U"
    #: The starting order, where it is not by rating, title and name.
    order: Callable[[Stage], list[int]] | None = None
    #: The names of the rules that decide the standings but have no TRF record.
    table_rules: tuple[str, ...] = ()


class Format(Struct, frozen=True, kw_only=True):
    rules: type[Rules]
    schedule: Schedule
    #: The schedule when the set-up has a weekly check-in, for the formats that offer one.
    evenings: Schedule | None = None
    #: The criteria that come before the organiser's tie-breaks.
    ranking: tuple[str, ...]
    #: The criteria that only this format has, by their codes.
    criteria: Mapping[str, Criterion] = {}
    #: The settings that it adds to those of every format.
    settings: tuple[Setting, ...]
    player_fields: tuple[str, ...] = ()
    #: Whether the organiser chooses the number of rounds. If not, the field decides it.
    has_set_rounds: bool = True
    #: Players may have played very different numbers of matches, so a total says little without that number.
    has_uneven_attendance: bool = False
    #: Whether its single games of backgammon are duplicate ones where they may be drawn.
    has_duplicate_games: bool = False
    #: What the standings call a player's total.
    total_heading: str = marked("Points")
    #: The criterion that gives a player's total.
    total: str = "points"
    #: The games in which this format can be a later stage.
    follows_in: tuple[GameName, ...] = ("backgammon", "chess")
    #: Up to this many players the crosstable has a column for each opponent, in place of each round.
    grid_up_to: int = 0
    trf: TrfNotation | None = None
    #: A corrected rating gives a new starting rank until this round is paired.
    renumbers_until: int | None = None
    #: Why a set-up is against the format's rules, if it is.
    objection: Callable[[Stage], str | None] = lambda _: None
    #: The leavers whose games do not count in the standings.
    annulled: Callable[[Stage], set[int]] = lambda _: set()
    check: Check | None = None
    #: The reasons for a round and its pairs, given the stage as it stood when the round was paired.
    reasons: Callable[[Stage, int, Sequence[Seats]], Reasons] = Reasons
    most_players: int = limits.PLAYERS
    #: Up to this many players, pairing is too quick to need a process of its own.
    quick_up_to: int = 0
