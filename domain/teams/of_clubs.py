"""Team standings from an individual event: a club's best N are its team A, the next N its team B."""

from collections.abc import Iterator
from itertools import pairwise
from string import ascii_uppercase

from msgspec import Struct

from domain.basics.text import fold
from domain.formats import criterion_of, format_of
from domain.model.setup import ClubTeams
from domain.places.standings import Standing, Standings


class ClubTeam(Struct):
    name: str
    players: list[Standing]
    is_complete: bool
    #: The sums of the players' totals and then of each tie-break.
    sums: dict[str, float]
    rank: int = 1


def summed_codes(ranked: Standings) -> list[str]:
    """The columns that are added up for a team. A place within a tie, as in direct encounter, has no useful sum."""
    total = format_of(ranked.field.stage).total
    tiebreaks = [code for code in ranked.field.stage.setup.tiebreaks if not criterion_of(code).is_place]
    return list(dict.fromkeys([total, *tiebreaks]))


def _teams(ranked: Standings, rows: list[Standing], rules: ClubTeams) -> Iterator[list[Standing]]:
    """One club's teams, best first. A place that is kept for one sex stays empty if the club has nobody for it."""
    left, person = list(rows), ranked.field.stage.person
    while left:
        kept = []
        for sex in "wm":
            kept += [row for row in left if person(row.number).sex == sex][: rules.each_sex]
        free = [row for row in left if row not in kept][: max(0, rules.size - 2 * rules.each_sex)]
        team = [row for row in left if row in kept or row in free]
        if not team:
            return
        left = [row for row in left if row not in team]
        yield team


def club_teams(ranked: Standings) -> list[ClubTeam]:
    """The clubs' teams in order of rank: complete teams first, then by the sums."""
    stage, codes = ranked.field.stage, summed_codes(ranked)
    rules, spelled = stage.section.setup.club_teams, dict[str, str]()
    by_club: dict[str, list[Standing]] = {}
    for row in ranked.rows:
        if club := getattr(stage.person(row.number), rules.by):
            by_club.setdefault(spelled.setdefault(fold(club), club), []).append(row)
    found = []
    for club, rows in by_club.items():
        teams = list(_teams(ranked, rows, rules))
        for at, team in enumerate(teams):
            letter = ascii_uppercase[at] if at < len(ascii_uppercase) else str(at + 1)
            sums = {code: round(sum(row.values[code] or 0 for row in team), 6) for code in codes}
            found.append(ClubTeam(f"{club} {letter}" if len(teams) > 1 else club, team, len(team) == rules.size, sums))

    def merit(team: ClubTeam) -> tuple[float, ...]:
        sums = (-value if criterion_of(code).lower_wins else value for code, value in team.sums.items())
        return team.is_complete, *sums

    found.sort(key=merit, reverse=True)
    for place, (above, below) in enumerate(pairwise(found), 2):
        below.rank = above.rank if merit(above) == merit(below) else place
    return found
