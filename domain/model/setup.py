"""What is decided before play: for the event, for each section, and for each of its stages."""

import datetime as dt
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from domain.basics import limits
from domain.basics.language import marked, tr
from domain.model.cash import Amount, SidePool
from domain.model.eligibility import Limits
from domain.model.rating_lists import RatingList
from domain.model.record import Record

GameName = Literal["backgammon", "chess"]
GAMES: tuple[GameName, ...] = ("backgammon", "chess")

#: The flights of a stage. A knockout's losers may fill those after the main one.
MAIN, CONSOLATION, LAST_CHANCE = FLIGHTS = (marked("main"), marked("consolation"), marked("last-chance"))

#: A team's match points or its game points.
TeamScore = Literal["MP", "GP"]

Boards = Annotated[int, Meta(ge=2, le=limits.BOARDS)]
_PERIODS = r"([0-9]{1,3}/)?[0-9]{1,5}(\+[0-9]{1,3})?(:([0-9]{1,3}/)?[0-9]{1,5}(\+[0-9]{1,3})?){0,3}"
#: FIDE's code for a time control, such as 40/5400+30:1800+30. In Armageddon, White's and then Black's.
CODED_CLOCK = f"{_PERIODS}|W{_PERIODS}-B{_PERIODS}"

LANGUAGE_CODE = "[a-z]{2,3}(_[A-Z]{2})?"
LanguageCode = Annotated[str, Meta(pattern=f"^{LANGUAGE_CODE}$")]
GameCount = Annotated[int, Meta(ge=1, le=limits.GAMES)]
Length = Annotated[int, Meta(ge=1, le=limits.MATCH_LENGTH)]
Points = Annotated[float, Meta(ge=-100, le=100)]
RoundNumber = Annotated[int, Meta(ge=1, le=limits.ROUNDS)]
TableNumber = Annotated[int, Meta(ge=1, le=limits.TABLES)]
# Not written in `SectionSetup`, where Python 3.14 and later would take `limits` for the field of that name.
_Rating = Annotated[float, Meta(ge=0, le=limits.RATING)]


class RoundTitle(Struct, frozen=True):
    text: str
    #: The title needs no flight's name before it, as with `upper final`.
    stands_alone: bool = False


class Rules:
    """What is particular to one format. Each format has a small record that derives from this."""

    __slots__ = ()

    def afresh(self) -> Self:
        """The rules for a copy of the set-up, without what was drawn by lot in play."""
        return self

    def round_title(self, round: int, lines: int) -> RoundTitle | None:
        """A round's name in a flight drawn with so many lines, where its distance from the last does not give one."""
        return None


class Scoring(Record, frozen=True, kw_only=True):
    """The points for each outcome. They are multiples of a quarter, which floats hold exactly."""

    win: Points = 1
    gammon_win: Points = 1
    draw: Points = 0.5
    loss: Points = 0
    gammon_loss: Points = 0
    bye: Points = 1
    missed: Literal["loss", "zero"] = "zero"
    #: The points for a forfeit loss or a missed round, where an imported file scores them apart from a loss.
    absence: Points | None = None
    forfeits_score: bool = True
    early_byes: bool = False
    #: A match of several games scores its share of them, each of them, or as one win or loss.
    count: Literal["share", "games", "match"] = "share"
    #: The score that pairs and ranks teams. Their match points are the values above.
    primary: TeamScore = "MP"
    #: The game points of a team's bye. None gives those of a drawn match.
    bye_games: Points | None = None

    @property
    def secondary(self) -> TeamScore:
        return "GP" if self.primary == "MP" else "MP"

    def worth(self, outcome: int) -> float:
        """The points for a loss, a draw or a win, given as 0, 1 or 2."""
        return (self.loss, self.draw, self.win)[outcome]

    @property
    def can_be_negative(self) -> bool:
        return min(self.loss, self.gammon_loss) < 0


class Conventions(Record, frozen=True, kw_only=True):
    """The game, and how a match of it is played."""

    game: GameName = "backgammon"
    minutes: int = 0
    draws: bool = True

    length: Length = 1
    cube: bool = False
    gammon: bool = False
    backgammon: bool = False
    gammon_name: str = "gammon"

    games: GameCount = 1
    clock: str = ""
    #: Each player picks a tempo, which decides their games and clock in place of the two above.
    tempos: bool = False
    round_length: str = "40m"
    clocks: tuple[str, ...] = ()
    chess960: bool = False

    #: The number of boards in a match between teams. None is for individuals.
    boards: Boards | None = None
    #: The first team's colour on each board, repeated as far as it takes.
    board_colours: Annotated[str, Meta(pattern="^W[WB]*$")] = "WB"

    @property
    def gammon_word(self) -> str:
        return tr("mars") if self.gammon_name == "mars" else tr("gammon")

    @property
    def colours(self) -> bool:
        return self.game == "chess"


class Everyone(Record, frozen=True, tag="everyone", tag_field="from"):
    """The stage is for all the section's entrants."""


class Losers(Record, frozen=True, tag="losers", tag_field="from"):
    """The stage is a flight for those who lose in another."""

    stage: str
    #: Without a rule the flight is not played, but it keeps its settings.
    rule: Literal["first-match", "pooled", "progressive"] | None = None
    #: Whether a loss by forfeit also leads to the flight.
    forfeits: bool = False


class SignUp(Record, frozen=True, tag="sign-up", tag_field="from"):
    """The stage is one of several flights alike, each with its own prizes, for whoever signs up to it."""

    #: The first of those flights.
    stage: str = MAIN


class Top(Record, frozen=True, tag="top", tag_field="from"):
    """The stage is for the best of an earlier one, or of each of its groups."""

    stage: str
    take: Annotated[int, Meta(ge=1, le=limits.PLAYERS)]


class Tied(Record, frozen=True, tag="tied", tag_field="from"):
    """The stage is a play-off between some who ended level in an earlier one."""

    stage: str


class Ordering(Record, frozen=True):
    """Players who ended level, as the organiser has placed them."""

    order: tuple[int, ...]
    reason: str


class StageSetup(Record, frozen=True, kw_only=True):
    #: The flight, after the stage's number unless that is 1: `main`, `consolation`, `2/main`.
    name: str = MAIN
    #: The stage's name for people, where the flight's name will not do.
    title: str = ""
    rules: Rules
    intake: Everyone | Losers | SignUp | Top | Tied = Everyone()
    #: The planned number of rounds. A bracket has as many as its draw needs instead.
    rounds: RoundNumber = 7
    scoring: Scoring = Scoring()
    tiebreaks: tuple[str, ...] = ()
    by_hand: tuple[Ordering, ...] = ()
    #: A flight's own prizes.
    prizes: str = ""
    #: Whether prize winners may play a later flight too. None, from an upgraded file, is yes; a copy gets no.
    winners_drop: bool | None = False
    #: The conventions of a later stage that is not played as the section is.
    conventions: Conventions | None = None
    #: Whether its matches count, in a section that the club rates.
    rated: bool = True
    #: Every round is an evening of its own, which begins with a check-in.
    weekly: bool = False
    #: Round -> the day of that evening.
    days: dict[int, dt.date] = {}

    def afresh(self) -> Self:
        """The set-up for a copy, in which nothing has been drawn or decided."""
        return replace(self, rules=self.rules.afresh(), winners_drop=bool(self.winners_drop), by_hand=(), days={})


class Tables(Record, frozen=True):
    """A section's tables: a range that is kept for it, or without `first`, a hall of `last` tables for all."""

    last: TableNumber
    first: TableNumber | None = None

    @property
    def numbers(self) -> range:
        return range(self.first or 1, self.last + 1)


class ClubTeams(Record, frozen=True, kw_only=True):
    """How an individual event gives team standings: the best so many of a club are its team."""

    size: Annotated[int, Meta(ge=1, le=limits.ROSTER)] = 4
    by: Literal["club", "federation"] = "club"
    #: The least number of women in a team, and of men.
    each_sex: Annotated[int, Meta(ge=0, le=limits.ROSTER)] = 0


class ImportedFrom(Record, frozen=True):
    """What is kept of the rating report that a section was imported from."""

    #: The number of rounds in the report.
    rounds: int
    #: What the file said of itself, by the record's code, to be written again.
    records: dict[str, str] = {}


class SectionSetup(Record, frozen=True, kw_only=True):
    #: An event's only section needs no name.
    name: str = ""
    preset: str = ""
    seed: int = 0
    rated: bool = False
    #: What a player without a rating counts as.
    unrated: _Rating = 1400
    #: The lists whose ratings it uses, in order. Without any, it uses each player's plain rating.
    ratings: tuple[RatingList, ...] = ()
    start: str = ""
    registration: Annotated[int, Meta(ge=1, le=100_000)] = 30
    round_times: tuple[dt.datetime, ...] = ()
    #: The dates for the rating report, where the round times do not give them.
    round_dates: tuple[dt.date | None, ...] = ()
    coded_clock: str = ""
    #: In national and zonal events, FIDE waives its rules on the federations of a norm's opponents.
    norm_event: Literal["ordinary", "national", "zonal"] = "ordinary"
    imported: ImportedFrom | None = None
    tables: Tables | None = None
    limits: Limits = Limits()
    #: Whether the entrants are pairs.
    doubles: bool = False
    conventions: Conventions = Conventions()
    #: Players who have this in common must not meet.
    keep_apart: Literal["club", "family", "federation"] | None = None
    #: The last round in which they are kept apart. None is throughout.
    apart_until: RoundNumber | None = None
    club_teams: ClubTeams = ClubTeams()
    #: The prize table for each board of a team event.
    board_prizes: str = ""
    fee: Amount = 0
    #: Prices such as `U18: 20; member: 30`. The first that fits a player is their price.
    other_fees: str = ""
    #: The fee for a re-entry. None is the same as for the first entry.
    re_entry_fee: Amount | None = None
    side_pools: tuple[SidePool, ...] = ()
    #: The prize pool is this much, and this percentage of the fees.
    pool: Annotated[int, Meta(ge=0)] = 0
    pool_percent: Annotated[float, Meta(ge=0, le=100)] = 0
    #: For each fixed pool, what counts for it beyond the fees that are due now. See `money.prizes.paid_into`.
    pool_offsets: dict[str, int] = {}
    #: How players on equal points share prizes.
    sharing: Literal["tiebreak", "equal", "hort"] = "tiebreak"
    #: Prizes are whole multiples of this amount.
    rounding: Amount = 0
    prizes: str = "50%, 30%, 20%"
    category_prizes: str = ""
    #: What the section is worth in a series of master points.
    weight: Annotated[float, Meta(ge=0, le=100)] = 1
    #: A web page of this section alone.
    page: str = ""


class EventSetup(Record, frozen=True, kw_only=True):
    name: str
    date: dt.date
    end_date: dt.date | None = None
    currency: str = ""
    #: The language of what the players read.
    language: LanguageCode = "en"
    page: str = ""
    city: str = ""
    federation: str = ""
    arbiter: str = ""
    #: The deputy arbiters, with semicolons between.
    deputies: str = ""
