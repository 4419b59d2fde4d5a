"""The journal of an event of format 1, as the translation of format 2 takes it. A club's is the same in both.

This is frozen, and uses none of today's records. Entries keep their numbers, so that undo reaches across the upgrade.
"""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal

import msgspec
from msgspec import Struct

Stored = dict[str, Any]

#: A format 1 event is one section.
_SECTION = 1


class _Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class _Setup(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str = ""
    date: dt.date = dt.date(2000, 1, 1)
    preset: str = ""
    game: str = "backgammon"
    system: str = "freeroll"
    rounds: int = 7
    seed: int = 0
    rated: bool = False
    start: str = ""
    registration: int = 30
    length: int = 1
    minutes: int = 0
    cube: bool = False
    gammon: bool = False
    backgammon: bool = False
    gammon_name: str = "gammon"
    games: int = 1
    clock: str = ""
    win: float = 1
    gammon_win: float = 1
    draw: float = 0.5
    loss: float = 0
    gammon_loss: float = 0
    bye: float = 1
    draws: bool = True
    missed: str = "zero"
    forfeits_score: bool = True
    early_byes: bool = False
    tiebreaks: tuple[str, ...] = ()
    tempos: bool = False
    round_length: str = "40m"
    clocks: tuple[str, ...] = ()
    chess960: bool = False
    unrated: float = 1400
    cycles: int = 1
    baku: bool = False
    first_colour: str = "lot"
    city: str = ""
    federation: str = ""
    arbiter: str = ""
    seeding: str = "lot"
    consolation: str = "none"
    last_chance: bool = False
    main_lengths: tuple[int, ...] = (7,)
    consolation_lengths: tuple[int, ...] = (5,)
    last_chance_lengths: tuple[int, ...] = (3,)
    tables: int = 0
    pool: int = 0
    currency: str = ""
    prizes: str = "50%, 30%, 20%"
    consolation_prizes: str = ""
    last_chance_prizes: str = ""
    category_prizes: str = ""
    page: str = ""


class _Match(_Record, frozen=True):
    id: int
    round: int
    board: int = 0
    first: int | None = None
    second: int | None = None
    result: str | None = None
    games: int = 1
    clock: str = ""
    chess960: bool = False
    positions: dict[int, int] = {}
    length: int = 1
    flight: str = ""
    seats: tuple[Any, Any] = (None, None)
    started: bool = False
    walkover: bool = False


# Where each value of the flat set-up went: its owner, and its path there.
_EVENT, _OF_SECTION, _MAIN = "event", "section", "main"


def _at(owner: str, part: str, *keys: str) -> dict[str, tuple[str, str]]:
    return {key: (owner, f"{part}{key}") for key in keys}


_COMMON = (
    _at(_EVENT, "", "name", "date", "currency", "page", "city", "federation", "arbiter")
    | _at(_OF_SECTION, "", "preset", "seed", "rated", "unrated", "start", "registration", "tables")
    | _at(_OF_SECTION, "", "pool", "prizes", "category_prizes")
    | _at(_OF_SECTION, "conventions.", "game", "minutes", "draws", "length", "cube", "gammon", "backgammon")
    | _at(_OF_SECTION, "conventions.", "gammon_name", "games", "clock", "tempos", "round_length", "clocks", "chess960")
    | _at(_MAIN, "", "rounds", "tiebreaks")
    | _at(_MAIN, "scoring.", "win", "gammon_win", "draw", "loss", "gammon_loss", "bye")
    | _at(_MAIN, "scoring.", "missed", "forfeits_score", "early_byes")
)
_BY_SYSTEM = {
    "freeroll": {},
    "fairpair": {},
    "dutch": _at(_MAIN, "rules.", "baku", "first_colour"),
    "round-robin": _at(_MAIN, "rules.", "cycles", "seeding"),
    "knockout": {
        "seeding": (_MAIN, "rules.seeding"),
        "main_lengths": (_MAIN, "rules.lengths"),
        "consolation": ("consolation", "intake.rule"),
        "consolation_lengths": ("consolation", "rules.lengths"),
        "consolation_prizes": ("consolation", "prizes"),
        "last_chance": ("last-chance", "intake.rule"),
        "last_chance_lengths": ("last-chance", "rules.lengths"),
        "last_chance_prizes": ("last-chance", "prizes"),
    },
}

#: Values that are written differently now. Mostly 0 or an empty text meant "none".
_REWRITTEN: dict[str, Callable[[Any], Any]] = {
    "tables": lambda count: {"last": count} if count else None,
    "consolation": lambda rule: None if rule == "none" else rule,
    "last_chance": lambda wanted: "pooled" if wanted else None,
    **dict.fromkeys(("joined", "table", "board", "decision"), lambda value: value or None),
}
_OF_ENTRANT = ("joined", "left", "walked_out", "booked", "tempo", "chess960", "flights", "series_points")
_TERMS = ("games", "clock", "chess960", "length")


def _rewritten(values: Stored) -> Stored:
    return {key: _REWRITTEN[key](value) if key in _REWRITTEN else value for key, value in values.items()}


def _by_owner(values: Stored, system: str) -> dict[str, Stored]:
    """A value that the event's system never used is left behind."""
    places, found = _COMMON | _BY_SYSTEM[system], dict[str, Stored]()
    for key, value in _rewritten(values).items():
        if key in places:
            owner, path = places[key]
            found.setdefault(owner, {})[path] = value
    return found


def _nested(values: Stored) -> Stored:
    whole: Stored = {}
    for path, value in values.items():
        part, _, key = path.rpartition(".")
        (whole.setdefault(part, {}) if part else whole)[key] = value
    return whole


def _split(player: Stored) -> tuple[Stored, Stored]:
    """What belongs to the person, and what to the entrant."""
    values = _rewritten(player)
    entrant = {key: value for key, value in values.items() if key in _OF_ENTRANT}
    return {key: value for key, value in values.items() if key not in entrant}, entrant


class _Fact(_Record, frozen=True, tag_field="fact"):
    def translated(self, system: str) -> list[Stored]:
        """Unless a fact says otherwise, it is the same in both formats."""
        return [msgspec.to_builtins(self)]


class _OfTheSection(_Fact, frozen=True):
    def translated(self, system: str) -> list[Stored]:
        return [msgspec.to_builtins(self) | {"section": _SECTION}]


class _Created(_Fact, frozen=True, tag="created"):
    id: str
    setup: _Setup

    def translated(self, system: str) -> list[Stored]:
        parts = {owner: _nested(values) for owner, values in _by_owner(msgspec.to_builtins(self.setup), system).items()}
        event, section = parts.pop(_EVENT), parts.pop(_OF_SECTION)
        for name, stage in parts.items():
            stage["name"] = name
            stage["rules"] = {"format": system, **stage.get("rules", {})}
            if name != _MAIN:
                stage["intake"] |= {"from": "losers", "stage": _MAIN}
        parts[_MAIN]["head_to_head_needs_all"] = True
        added = {"fact": "section-added", "section": _SECTION, "setup": section, "stages": list(parts.values())}
        return [{"fact": "created", "id": self.id, "setup": event}, added]


class _SetupChanged(_Fact, frozen=True, tag="setup-changed"):
    changes: Stored

    def translated(self, system: str) -> list[Stored]:
        msgspec.convert(self.changes, _Setup)
        facts: list[Stored] = []
        for owner, changes in _by_owner(self.changes, system).items():
            if owner == _EVENT:
                facts.append({"fact": "event-changed", "changes": changes})
            elif owner == _OF_SECTION:
                facts.append({"fact": "section-changed", "section": _SECTION, "changes": changes})
            else:
                facts.append({"fact": "stage-changed", "section": _SECTION, "stage": owner, "changes": changes})
        return facts


class _PlayersAdded(_Fact, frozen=True, tag="players-added"):
    players: list[Stored]

    def translated(self, system: str) -> list[Stored]:
        both = [_split(player) for player in self.players]
        entrants = [{"number": person.get("number"), **entrant} for person, entrant in both]
        return [
            {"fact": "people-added", "people": [person for person, _ in both]},
            {"fact": "entered", "section": _SECTION, "entrants": entrants},
        ]


class _PlayerChanged(_Fact, frozen=True, tag="player-changed"):
    player: int
    changes: Stored

    def translated(self, system: str) -> list[Stored]:
        person, entrant = _split(self.changes)
        facts: list[Stored] = []
        if person:
            facts.append({"fact": "person-changed", "person": self.player, "changes": person})
        if entrant:
            facts.append({"fact": "entrant-changed", "section": _SECTION, "entrant": self.player, "changes": entrant})
        return facts


class _PlayerRemoved(_Fact, frozen=True, tag="player-removed"):
    player: int

    def translated(self, system: str) -> list[Stored]:
        return [
            {"fact": "entrant-removed", "section": _SECTION, "entrant": self.player},
            {"fact": "person-removed", "person": self.player},
        ]


class _Seeded(_OfTheSection, frozen=True, tag="seeded"):
    order: tuple[int, ...]


def _match(old: _Match) -> Stored:
    match: Stored = {"id": old.id, "round": old.round, "first": old.first, "second": old.second}
    # An award is taken whole, so any result can pass as one.
    match |= {"board": old.board or None, "award": old.result, "terms": {key: getattr(old, key) for key in _TERMS}}
    match |= {"positions": old.positions, "started": old.started, "walkover": old.walkover}
    return match | {"stage": old.flight, "seats": old.seats} if old.flight else match


class _Paired(_Fact, frozen=True, tag="paired"):
    matches: list[_Match] = []
    removed: dict[int, str | None] = {}

    def translated(self, system: str) -> list[Stored]:
        return [
            {"fact": "paired", "section": _SECTION, "matches": list(map(_match, self.matches)), "removed": self.removed}
        ]


class _MatchChanged(_Fact, frozen=True, tag="match-changed"):
    match: int
    changes: Stored

    def translated(self, system: str) -> list[Stored]:
        changes = {f"terms.{key}" if key in _TERMS else key: value for key, value in _rewritten(self.changes).items()}
        return [{"fact": "match-changed", "match": self.match, "changes": changes}]


class _Result(_Fact, frozen=True, tag="result"):
    match: int
    first: int
    second: int
    result: str | None
    was: str | None = None
    walkover: bool = False


class _Closed(_OfTheSection, frozen=True, tag="closed"):
    closing: Stored


class _Reopened(_OfTheSection, frozen=True, tag="reopened"):
    pass


class _Complained(_Fact, frozen=True, tag="complaint"):
    complaint: Stored


class _ComplaintDecided(_Fact, frozen=True, tag="complaint-decided"):
    complaint: int
    changes: dict[Literal["decision", "reason"], str]


class _ClockSet(_Fact, frozen=True, tag="clock"):
    clock: Stored | None


class _Announced(_Fact, frozen=True, tag="announced"):
    text: str


class _Entry(_Record, frozen=True):
    time: str
    desk: str
    text: str
    facts: list[
        _Created
        | _SetupChanged
        | _PlayersAdded
        | _PlayerChanged
        | _PlayerRemoved
        | _Seeded
        | _Paired
        | _MatchChanged
        | _Result
        | _Closed
        | _Reopened
        | _Complained
        | _ComplaintDecided
        | _ClockSet
        | _Announced
    ] = []
    undoes: int = 0
    redoes: int = 0
    fixed: bool = False


#: Format 1 has no field for a pairing's origin, but its entries for these two always begin so.
_ORIGINS = {"Round": "hand", "Imported": "import"}


def translated(documents: Iterable[bytes | msgspec.Raw]) -> Iterator[Stored]:
    system = ""
    for document in documents:
        entry = msgspec.json.decode(document, type=_Entry)
        if not system and entry.facts and isinstance(entry.facts[0], _Created):
            system = entry.facts[0].setup.system
        if system not in _BY_SYSTEM:
            raise ValueError("its pairing system is unknown" if system else "the event was never created")
        facts = [new for fact in entry.facts for new in fact.translated(system)]
        if origin := _ORIGINS.get(entry.text.partition(" ")[0]):
            facts = [fact | {"origin": origin} if fact["fact"] == "paired" else fact for fact in facts]
        yield msgspec.structs.asdict(entry) | {"facts": facts}
