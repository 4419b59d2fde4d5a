"""Who in a section has a norm, or is near one."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from domain.fide import norms, time_control, unrated
from domain.fide.games import Outing, fide_list, fide_rating, outings, periods
from domain.fide.norms import NORMS, Applicant, Condition, Norm, NormGame
from domain.formats import schedule_of
from domain.model.event import Section
from domain.model.memo import remembered
from domain.model.people import Person
from domain.model.results import DRAW, LOSS, WIN

#: A player is listed from so many games, with a performance within so much of the norm's.
_FROM_GAMES, _WITHIN = 3, 100


class Prospect(Struct, frozen=True):
    number: int
    norm: Norm
    met: bool
    #: The games that count, and those that are left out to make the norm.
    games: Sequence[NormGame]
    left_out: list[NormGame]
    conditions: list[Condition]
    rounds_left: int
    #: What the player needs in the last round, when only that is left.
    needs: str = ""
    #: The last of the games is a forfeit win, counted as a loss.
    forfeit_counts: bool = False


@remembered
def why_no_norms(section: Section) -> str | None:
    """What rules out a norm for everybody (1.1.3)."""
    if fide_list(section) != "standard" or section.conventions.tempos:
        return "Norms are made only at a standard time control."
    if fault := unrated.fault_of_the_clock(section):
        return f"No norm can be made, since {fault}."
    if (known := periods(section)) and (minutes := time_control.minutes(known)) < norms.MINUTES:
        return f"No norm can be made, since {unrated.time_told(minutes)}, and a norm needs {norms.MINUTES}."
    days = section.setup.round_dates or [time.date() for time in section.setup.round_times]
    for day, rounds in Counter(filter(None, days)).items():
        if (in_a_day := rounds * section.conventions.games) > norms.ROUNDS_A_DAY:
            return f"No norm can be made, since {day} has {in_a_day} games, and a norm allows {norms.ROUNDS_A_DAY}."
    return None


def _title(person: Person) -> str:
    """The title that counts for an opponent: someone who is FM and WIM counts as WIM."""
    return next((title for title in norms.BY_WORTH if title in (person.title, person.womens_title)), person.title)


@remembered
def _as_opponents(section: Section) -> dict[int, tuple[int | None, str, str]]:
    """Each player's rating, title and federation, as they count in an opponent's norm."""
    people = (section.event.people[number] for number in outings(section))
    return {
        person.number: (fide_rating(section, person.number), _title(person), person.federation.upper())
        for person in people
    }


def _game(section: Section, outing: Outing) -> NormGame:
    assert outing.opponent
    return NormGame(outing.round, outing.score, *_as_opponents(section)[outing.opponent])


@remembered
def _is_a_large_open(section: Section) -> bool:
    """Whether each round has 20 rated foreigners from three federations, ten of them GM, IM, WGM or WIM (1.4.3d).

    Whoever misses more than one round is not counted.
    """
    stage, host = section.main, section.event.setup.federation.upper()
    if not host or schedule_of(stage).predetermined or not stage.paired:
        return False
    by_round: list[list[Person]] = [[] for _ in range(stage.paired)]
    for number, games in outings(section).items():
        person = section.event.people[number]
        rounds_present = {
            game.round for game in games if game.stage == stage.key and (game.kind != "forfeit" or game.score)
        }
        is_foreign = person.federation.upper() not in (host, *norms.NO_FEDERATION)
        if is_foreign and fide_rating(section, number) and len(rounds_present) >= stage.paired - 1:
            for round in rounds_present:
                by_round[round - 1].append(person)
    return all(
        len(people) >= 20
        and len({person.federation.upper() for person in people}) >= 3
        and sum(_title(person) in NORMS[-1].holders for person in people) >= 10
        for people in by_round
    )


def _waiver(section: Section, person: Person) -> str:
    kind, host = section.setup.norm_event, section.event.setup.federation.upper()
    if kind == "zonal":
        return "a zonal"
    if kind == "national" and host and person.federation.upper() == host:
        return "a home player in a national event"
    return "a Swiss with 20 rated foreigners" if _is_a_large_open(section) else ""


def _is_counted(section: Section, outing: Outing) -> bool:
    """Whether a game against this opponent counts (1.4.2a and b).

    In a round robin, a game does not count if the opponent is unrated and scored nothing against the rated.
    """
    if outing.opponent is None:
        return False
    rating, _, federation = _as_opponents(section)[outing.opponent]
    if federation == norms.OUTSIDE_FIDE:
        return False
    if rating or not schedule_of(section.main).predetermined:
        return True
    their_games = (game for game in outings(section)[outing.opponent] if game.kind == "played" and game.opponent)
    return any(game.score and fide_rating(section, game.opponent or 0) for game in their_games)


def _last_round_forfeit(section: Section, number: int) -> NormGame | None:
    """A player's forfeit win in the last round, as if they had lost the game."""
    stage, last = section.ranked[-1], outings(section)[number][-1]
    rounds = stage.paired if section.closing else schedule_of(stage).planned_rounds(stage)
    if (last.stage, last.round, last.kind, last.score) != (stage.key, rounds, "forfeit", WIN):
        return None
    return replace(_game(section, last), score=LOSS) if _is_counted(section, last) else None


def _applicant(section: Section, person: Person) -> Applicant:
    stage, rounds = section.main, outings(section)[person.number]
    schedule = schedule_of(stage)
    side = (section.has_teams and section.team_of(person.number)) or person
    # A player who is lent by another section's team has no entry here.
    entrant = section.entrants.get(side.number)
    is_over = section.closing or (entrant and not entrant.active)
    planned = schedule.planned_rounds(stage)
    left = 0 if is_over else sum(outing.kind == "open" for outing in rounds) + max(0, planned - stage.paired)
    won_by_forfeit = any(outing.score == WIN and outing.kind == "forfeit" for outing in rounds)
    had_the_bye = not schedule.predetermined and any(outing.kind == "bye" for outing in rounds)
    opponents = [outing.opponent for outing in rounds if outing.opponent]
    is_double = schedule.predetermined and not section.has_teams and len(opponents) == 2 * (len(section.entrants) - 1)
    return Applicant(
        person.federation.upper(),
        _waiver(section, person),
        (won_by_forfeit or had_the_bye) and planned == norms.GAMES,
        schedule.predetermined,
        left,
        len(section.entrants) if is_double else None,
    )


def _in_the_last_round(section: Section, number: int, norm: Norm, games: list[NormGame], applicant: Applicant) -> str:
    """What a player needs in the last round, in words."""
    last = next((outing for outing in outings(section)[number] if outing.kind == "open" and outing.opponent), None)
    # The rounds so far have made no norm, so there is no use in leaving out the last.
    applicant = replace(applicant, rounds_left=0, uses_all_rounds=True)
    if last is None:
        return _before_the_last_pairing(norm, games, applicant)
    game, opponent = _game(section, last), section.name(last.opponent)
    if game.federation == norms.OUTSIDE_FIDE:
        return f"The game against {opponent} will not count."
    score = norms.least_score(norm, games, game, applicant)
    if score is None:
        return f"Not even a win against {opponent} will do."
    needs = {LOSS: "only to play", DRAW: "a draw against", WIN: "a win against"}
    return f"Needs {needs[score]} {opponent}."


def _before_the_last_pairing(norm: Norm, games: list[NormGame], applicant: Applicant) -> str:
    ways = []
    for score, result in ((WIN, "a win"), (DRAW, "a draw"), (LOSS, "a loss")):
        if rating := norms.least_opponent(norm, games, score, applicant):
            opponent = "anyone" if rating == norms.UNRATED else f"{rating} or more"
            ways.append(f"{result} against {opponent}")
    if not ways:
        return "No result in the last round will do."
    return f"Needs {', or '.join(ways)}, if the opponent's title and federation suit."


def _open_to(person: Person) -> list[Norm]:
    """The norms that a player may seek: a women's norm only for a woman, and none for a title held or passed."""
    if person.title == "GM":
        return []
    held = {person.title, person.womens_title}
    if held & {"IM", "WGM"}:
        held.add("WIM")
    return [norm for norm in NORMS if norm.title not in held and (person.sex == "w" or norm.title[0] != "W")]


def _is_near(norm: Norm, games: list[NormGame]) -> bool:
    # A norm may be made by round 9, and the performance then fall.
    best = max(norms.performance(norm, games[:end]) for end in range(min(norms.GAMES, len(games)), len(games) + 1))
    return len(games) >= _FROM_GAMES and best >= norm.performance - _WITHIN


def _prospect(section: Section, person: Person, norm: Norm, played: list[NormGame], games: list[NormGame]) -> Prospect:
    """How a player stands with one norm. `games` are those of the `played` games that may count."""
    number, applicant = person.number, _applicant(section, person)
    chosen, as_lost = norms.achieved(norm, games, applicant), _last_round_forfeit(section, number)
    # A norm of nine games is worth more than one of eight, of which a title takes only one.
    if as_lost and len(chosen or ()) < norms.GAMES:
        chosen = norms.achieved_with_a_forfeit(norm, games, as_lost, applicant) or chosen
    counted, needs = chosen or games, ""
    if not chosen and applicant.rounds_left == 1:
        needs = _in_the_last_round(section, number, norm, games, applicant)
    left_out = [game for game in played if not any(game is kept for kept in counted)]
    conditions, forfeit_counts = norms.conditions(norm, counted, applicant), counted[-1] is as_lost
    return Prospect(
        number, norm, bool(chosen), counted, left_out, conditions, applicant.rounds_left, needs, forfeit_counts
    )


def prospects(section: Section, number: int, however_far: bool = False) -> list[Prospect]:
    """The highest norm that a player has made, and any above it that they are near."""
    if why_no_norms(section) or number not in outings(section):
        return []
    person, listed = section.event.people[number], []
    at_the_board = [outing for outing in outings(section)[number] if outing.kind == "played"]
    played = [_game(section, outing) for outing in at_the_board]
    games = [game for outing, game in zip(at_the_board, played, strict=True) if _is_counted(section, outing)]
    for norm in _open_to(person) if games else ():
        if however_far or _is_near(norm, games):
            listed.append(_prospect(section, person, norm, played, games))
            if listed[-1].met and not however_far and norm.title != "IM":
                break
    return listed
