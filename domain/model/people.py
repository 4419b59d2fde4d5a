"""A person has one record in the whole event. An entrant is a person's place in one stage of a section."""

from collections.abc import Iterable
from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta

from domain.basics.language import tr
from domain.basics.text import figure, fold
from domain.model.cash import Amount
from domain.model.record import Record

#: What a player has booked for a round: away, away on the club's duty, a half or full point, or the round's one bye.
Booking = Literal["absent", "duty", "half", "full", "bye"]


#: Teams have numbers of their own, from 1. Among the event's people they are stored above this.
TEAMS_ABOVE = 100_000

#: A team's players by board. None is an empty board.
LineUp = tuple[int | None, ...]

#: FIDE's titles, from the highest down.
TITLES = ("GM", "IM", "WGM", "FM", "WIM", "CM", "WFM", "WCM")
WOMENS_TITLES = ("WGM", "WIM", "WFM", "WCM")
_OLD_TITLES = dict(zip(("G", "M", "WG", "F", "WM", "C", "WF", "WC"), TITLES, strict=True))
_OLD_TITLES |= {"GF": "WGM", "MF": "WIM", "FF": "WFM", "CF": "WCM"}
_PARTICLES = frozenset("af av da de del della den der di do dos du la le ten ter van von zu".split())
#: What the club remembers of a member from one event to the next.
LASTING = ("surname", "born", "sex", "title", "federation", "fide_id", "national_id")


def title_by_letters(letters: str) -> str:
    """The title that some letters stand for. Older lists and reports write `g` for GM, and `wm` or `mf` for WIM."""
    return _OLD_TITLES.get(letters.upper(), letters.upper())


def shown_number(number: int) -> int:
    """The number by which people and scripts know a player or a team."""
    return number % TEAMS_ABOVE


class Person(Record, frozen=True):
    number: int
    name: Annotated[str, Meta(min_length=1)]
    rating: Annotated[float, Meta(ge=-(10**4), le=10**4)] | None = None
    #: The part of the name that is the surname, if an entry list gave it.
    surname: str = ""
    #: Their key in the club's file.
    member: str = ""
    #: Nothing but their name made them that member, so a year of birth or an id may yet show otherwise.
    member_by_name: bool = False
    #: The organiser has said that they are not the namesake whom the club knows.
    new_to_club: bool = False
    checked_in: bool = False
    #: The people whom they must not meet.
    avoid: tuple[int, ...] = ()
    #: A table that they need in every round.
    table: int | None = None
    club: str = ""
    labels: str = ""
    born: Annotated[str, Meta(pattern="^([0-9]{4}|$)")] = ""
    sex: str = ""
    title: str = ""
    #: A title that is held beside the one above, as WIM may be beside FM.
    womens_title: str = ""
    federation: str = ""
    fide_id: str = ""
    national_id: str = ""
    #: The rest of the person's national record in an imported rating report, kept for export.
    national_record: str = ""
    fide_rating: int | None = None
    rapid_rating: int | None = None
    blitz_rating: int | None = None
    national_rating: int | None = None
    #: FIDE's development coefficients.
    k: int | None = None
    rapid_k: int | None = None
    blitz_k: int | None = None
    #: The plain rating does not count as FIDE's: it is the club's, or the FIDE ratings are known and are above.
    not_fide: bool = False
    #: A pair or a team has a number and a name as a person has, and is made of these people, in the roster's order.
    made_of: tuple[int, ...] = ()
    #: A team's home night, such as `Tue 19:30`, and where it plays at home.
    night: Annotated[str, Meta(pattern="^((Mon|Tue|Wed|Thu|Fri|Sat|Sun)( ([01][0-9]|2[0-3]):[0-5][0-9])?)?$")] = ""
    venue: str = ""
    #: Whether the person was a member of the club when they entered, and not just known to it.
    belongs: bool = False

    @property
    def is_team(self) -> bool:
        return self.number > TEAMS_ABOVE

    @property
    def is_pair(self) -> bool:
        return bool(self.made_of) and not self.is_team

    @property
    def is_side(self) -> bool:
        """Whether this is a pair or a team, and not one person."""
        return self.is_team or bool(self.made_of)

    @property
    def bodies(self) -> tuple[int, ...]:
        """The people who are busy while this person, pair or team plays."""
        return self.made_of if self.is_side else (self.number,)

    @property
    def family_name(self) -> str:
        """The surname. If none was given: what stands before a comma, or else the last word."""
        before, comma, _ = self.name.partition(",")
        return self.surname or (before if comma else self.name.split()[-1])

    @property
    def surname_is_guessed(self) -> bool:
        """Whether the name has several words and nothing marks the surname, as in `Ada Lind`."""
        is_marked = self.surname or "," in self.name or self.is_side
        return not is_marked and " " in self.name and not any(char in "0123456789&()#" for char in self.name)

    @property
    def surname_first(self) -> str:
        """The name as `Aas, Zoe`. An unmarked surname is the last word, with any `van` or `de` before it."""
        surname = self.surname
        if self.surname_is_guessed:
            words = self.name.split()
            particles = (at for at, word in enumerate(words) if at and word in _PARTICLES)
            surname = " ".join(words[next(particles, -1) :])
        for given in (self.name.removesuffix(f" {surname}"), self.name.removeprefix(f"{surname} ")):
            if surname and given != self.name:
                return f"{surname}, {given}"
        return self.name

    @property
    def listed_name(self) -> str:
        """The name for a list by surname. An unmarked surname is taken to be the last word."""
        if self.surname or self.is_side or "," in self.name:
            return self.surname_first
        given, _, last = self.name.rpartition(" ")
        return f"{last}, {given}" if given and last[0].isalpha() and len(last.rstrip(".")) > 1 else self.name

    @property
    def birth_year(self) -> int | None:
        return int(self.born[:4]) if self.born else None


class Adjustment(Record, frozen=True):
    """A penalty or a bonus. It counts from the standings after its round."""

    round: int
    points: Annotated[float, Meta(ge=-100, le=100)]
    reason: str

    @property
    def told(self) -> str:
        points = figure(abs(self.points))
        if self.points > 0 and self.round:
            what = tr("a bonus of {points} in round {round}", points=points, round=self.round)
        elif self.points > 0:
            what = tr("a bonus of {points} before play", points=points)
        elif self.round:
            what = tr("a penalty of {points} in round {round}", points=points, round=self.round)
        else:
            what = tr("a penalty of {points} before play", points=points)
        return f"{what} ({self.reason})" if self.reason else what


class Bar(Record, frozen=True):
    """Somebody who must not be met in these rounds."""

    other: int
    first: int
    last: int


class Entrant(Record, frozen=True):
    #: The person's number.
    number: int
    #: The first round that they could be paired in. None while they are left out for not checking in.
    joined: int | None = 1
    #: The round after which they withdrew.
    left: int | None = None
    walked_out: bool = False
    #: Whether the players of a team that walked out are spared the ban.
    is_spared: bool = False
    booked: dict[int, Booking] = {}
    tempo: Literal[1, 2, 3] = 2
    chess960: bool = False
    #: The stages that they have checked in to, or left.
    flights: dict[str, Literal["in", "out"]] = {}
    series_points: float = 0
    group: str = ""
    #: The round that they have checked in for, where each round has its own check-in.
    here_for: int | None = None
    #: The lost matches after which they took a new line in the draw.
    re_entered: tuple[int, ...] = ()
    #: A team's line-ups, by round or by match of a bracket. Without one, the first of the roster play.
    line_ups: dict[str, LineUp] = {}
    #: The entrant's own entry fee, in place of the section's.
    fee: Amount | None = None
    #: What a refund or a move has left of their price. It holds for this event only.
    reduced_fee: Amount | None = None
    #: What was refunded beyond that price, of further entries and of stakes.
    waived: Amount = 0
    #: Whether they entered at the desk, on the day.
    late: bool = False
    #: The numbers of the side pools that they are in.
    side_pools: tuple[int, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()
    bars: tuple[Bar, ...] = ()
    #: In an accelerated Swiss, whether this is the last entrant who gets virtual points.
    ends_group_a: bool = False

    def afresh(self) -> "Entrant":
        """The entrant for another stage or event: with their wishes, and nothing done yet."""
        fee = None if self.fee_is_for_once else self.fee
        return Entrant(self.number, tempo=self.tempo, chess960=self.chess960, fee=fee)

    @property
    def fee_is_for_once(self) -> bool:
        """Whether their own price is only what a refund has left."""
        return self.fee is not None and self.fee == self.reduced_fee

    @property
    def active(self) -> bool:
        return self.joined is not None and self.left is None

    def has_joined_by(self, round: int) -> bool:
        return self.joined is not None and self.joined <= round

    def is_booked_off(self, round: int) -> bool:
        """Whether they are booked not to play. A volunteer for the bye is not, since the field may be even."""
        return self.booked.get(round, "bye") != "bye"


def alike(people: Iterable[Person], by: Literal["club", "family", "federation"]) -> set[frozenset[int]]:
    """Every pair of people who share a club, a family name or a federation."""
    sharing: dict[str, list[int]] = {}
    for person in people:
        if shared := {"club": person.club, "family": person.family_name, "federation": person.federation}[by]:
            sharing.setdefault(fold(shared), []).append(person.number)
    return {frozenset(two) for numbers in sharing.values() for two in combinations(numbers, 2)}
