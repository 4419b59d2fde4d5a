"""The one rule for who is who. Entry lists, the register, posting, match logs and phones all use it.

A name is only a label. A person is known, in this order, by their membership, by a FIDE or national id,
or by a name that nothing contradicts.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from domain.basics.refusal import Refusal
from domain.basics.text import figure, first_name_first, fold, listing
from domain.model.event import Event

#: What the organiser has said about people in doubt, such as `Per Hansen (Bergen)=member 12` or `Bo Ek=new player`.
Answers = Collection[str]


class Particulars(Struct, frozen=True, gc=False):
    """Whatever is known of someone that can tell them from other people."""

    name: str
    #: Their key in the club's file.
    member: str = ""
    fide_id: str = ""
    national_id: str = ""
    federation: str = ""
    born: str = ""
    club: str = ""
    #: A rating contradicts nothing, since it changes. Within one event it tells which of two namesakes is meant.
    rating: float | None = None

    @staticmethod
    def of(holder: object) -> "Particulars":
        """The particulars of a person, of a member, or of a row of details."""
        keys = Particulars.__struct_fields__
        given: Mapping[str, Any] = holder if isinstance(holder, Mapping) else {k: getattr(holder, k, "") for k in keys}
        return Particulars(**{key: given[key] for key in keys if given.get(key)})

    @property
    def described(self) -> str:
        """The name with what tells namesakes apart, such as `Per Hansen (Bergen, born 1999)`."""
        born, rating = self.born and f"born {self.born[:4]}", self.rating and f"rated {figure(self.rating)}"
        details = ", ".join(str(detail) for detail in (self.club, born, rating) if detail)
        return f"{self.name} ({details})" if details else self.name

    def has_another_id_than(self, other: "Particulars") -> bool:
        if self.fide_id and other.fide_id:
            return self.fide_id != other.fide_id
        return self._same_federation(other) and _differ(self.national_id, other.national_id)

    def shares_an_id_with(self, other: "Particulars") -> bool:
        if self.fide_id and other.fide_id:
            return self.fide_id == other.fide_id
        return self._same_federation(other) and bool(self.national_id) and self.national_id == other.national_id

    def _same_federation(self, other: "Particulars") -> bool:
        """Each federation numbers its own players, so ids from two federations say nothing about each other."""
        return not _differ(self.federation, other.federation)

    def is_somebody_else_than(self, other: "Particulars") -> bool:
        """Whether a membership, an id or a year of birth shows that two namesakes are two people."""
        if self.member and other.member:
            return self.member != other.member
        if self.shares_an_id_with(other):
            return False
        return self.has_another_id_than(other) or _differ(self.born[:4], other.born[:4])


def _differ(one: str, other: str) -> bool:
    """A blank differs from nothing."""
    return bool(one and other) and fold(one) != fold(other)


class Recognition(Struct, frozen=True):
    """Who someone is. With neither field set, they are new."""

    same: int | None = None
    #: Those who may be meant, where only the organiser can tell.
    perhaps: tuple[int, ...] = ()


class WhoIsIt(Refusal):
    """Only the organiser can tell who someone is. A yes never settles it."""

    def __init__(self, arrival: str, options: Mapping[str, str]) -> None:
        """`options` gives each possible answer, for `Answers`, with the words for it."""
        self.arrival, self.options = arrival, options
        self.cause = f"{arrival} could be {listing(options.values(), 'or', 12)}"
        super().__init__(f"{self.cause}.")


class KnownPeople:
    """The members of a club or the people of an event, by number, for recognising those who arrive."""

    def __init__(self, noun: Literal["member", "player"], people: Iterable[tuple[int, Particulars]] = ()) -> None:
        self.noun = noun
        self.particulars: dict[int, Particulars] = {}
        self._numbers: dict[tuple[str, str], list[int]] = defaultdict(list)
        for number, particulars in people:
            self.add(number, particulars)

    def add(self, number: int, particulars: Particulars) -> None:
        self.particulars[number] = particulars
        self._numbers["name", first_name_first(particulars.name)].append(number)
        for key in ("member", "fide_id", "national_id"):
            if value := getattr(particulars, key):
                self._numbers[key, value].append(number)

    def _having(self, key: str, value: str, taken: Container[int]) -> list[int]:
        return [number for number in self._numbers.get((key, value), ()) if number not in taken]

    def _those(self, numbers: Iterable[int], test: Callable[[Particulars], object]) -> list[int]:
        return [number for number in dict.fromkeys(numbers) if test(self.particulars[number])]

    def namesakes(self, name: str, taken: Container[int] = ()) -> list[int]:
        """Those who have this name, with the surname first or last."""
        return self._having("name", first_name_first(name), taken)

    def recognise(self, arrival: Particulars, taken: Container[int] = ()) -> Recognition:
        """Who this is. `taken` are those who cannot be meant, such as the people that a list has named already."""
        if members := self._having("member", arrival.member, taken):
            return Recognition(members[0])
        holders = self._having("fide_id", arrival.fide_id, taken)
        holders += self._having("national_id", arrival.national_id, taken)
        if holders := self._those(holders, arrival.shares_an_id_with):
            return self._one_of(holders, arrival)
        namesakes = self.namesakes(arrival.name, taken)
        possible = self._those(namesakes, lambda known: not arrival.is_somebody_else_than(known))
        if len(possible) == 1 and _differ(arrival.club, self.particulars[possible[0]].club):
            return Recognition(perhaps=tuple(possible))
        return self._one_of(possible, arrival) if possible else Recognition()

    def _one_of(self, possible: list[int], arrival: Particulars) -> Recognition:
        """Which of the possible people the arrival is. Of several, one is sure only if their clubs tell them apart."""
        if len(possible) == 1:
            return Recognition(possible[0])
        left = self._those(possible, lambda known: not _differ(arrival.club, known.club))
        if len(left) == 1 and self.particulars[left[0]].club:
            return Recognition(left[0])
        return Recognition(perhaps=tuple(possible))

    def is_known_by_id(self, number: int, arrival: Particulars) -> bool:
        known = self.particulars[number]
        return arrival.shares_an_id_with(known) or bool(arrival.member and arrival.member == known.member)

    def surely(self, arrival: Particulars, taken: Container[int] = ()) -> int | None:
        """The person whom more than a name shows the arrival to be: an id, or the same rating or lack of one."""

        def is_sure(number: int) -> bool:
            known = self.particulars[number]
            is_alike = arrival.rating == known.rating and not _differ(arrival.club, known.club)
            return is_alike or self.is_known_by_id(number, arrival)

        recognition = self.recognise(arrival, taken)
        sure = list(filter(is_sure, recognition.perhaps if recognition.same is None else [recognition.same]))
        return sure[0] if len(sure) == 1 else None

    def identify(self, arrival: Particulars, who: Answers, taken: Container[int] = ()) -> int | None:
        """The number of the person who is meant, or None for someone new. In doubt it raises `WhoIsIt`."""
        return self._settle(self.recognise(arrival, taken), arrival.described, who)

    def identify_each(
        self, arrivals: Sequence[Particulars], who: Answers, taken: Iterable[int] = ()
    ) -> list[int | None]:
        """Identifies arrivals who are different people, such as the rows of a list. The surest choose first."""
        claimed, meant = set(taken), dict[int, int | None]()
        for at, arrival in enumerate(arrivals):
            number = self.surely(arrival, claimed)
            if number is not None and (arrival.rating or self.is_known_by_id(number, arrival)):
                meant[at] = number
                claimed.add(number)
        others = {at: arrival for at, arrival in enumerate(arrivals) if at not in meant}
        claims = Counter(self.recognise(arrival, claimed).same for arrival in others.values())
        seen = Counter[str]()
        for at, arrival in others.items():
            recognition = self.recognise(arrival, claimed)
            if recognition.same is not None and claims[recognition.same] > 1:
                claims[recognition.same] -= 1
                recognition = Recognition(perhaps=(recognition.same,))
            label = arrival.described
            seen[label] += 1
            if seen[label] > 1:
                label += f" no. {seen[label]}"
            number = meant[at] = self._settle(recognition, label, who)
            if number is not None:
                claimed.add(number)
        return [meant[at] for at in range(len(arrivals))]

    def _settle(self, recognition: Recognition, label: str, who: Answers) -> int | None:
        """Who is meant, by the organiser's answer if the recognition is in doubt. `label` names the arrival."""
        if not recognition.perhaps:
            return recognition.same
        return self.choose(label, recognition.perhaps, who)

    def choose(self, label: str, perhaps: Iterable[int], who: Answers) -> int | None:
        """Which of these the organiser has said that `label` is, or None for someone new. Else it raises `WhoIsIt`."""
        answers = {answer.casefold() for answer in who}
        meanings: dict[str, int | None] = {f"{label}={self.noun} {number}": number for number in perhaps}
        meanings[f"{label}=new {self.noun}"] = None
        for answer, number in meanings.items():
            if answer.casefold() in answers:
                return number
        raise WhoIsIt(label, {answer: self._called(number) for answer, number in meanings.items()})

    def _called(self, number: int | None) -> str:
        if number is None:
            return "another person"
        known = self.particulars[number]
        return f"the {self.noun} {replace(known, name=f'{known.name} #{number}').described}"


def people_of(event: Event) -> KnownPeople:
    """The individuals in an event, without its pairs and teams."""
    individuals = (person for person in event.people.values() if not person.is_side)
    return KnownPeople("player", ((person.number, Particulars.of(person)) for person in individuals))
