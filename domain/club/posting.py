"""Posting a closed section, or a season so far, to the club. The event file decides; the club follows."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from domain.basics.change import Change
from domain.basics.text import count
from domain.club.club import Club
from domain.club.facts import ClubFact, MembersAdded, Posted, Unposted
from domain.club.posted_players import PostedPlayers
from domain.club.records import Member, Placing, Posting, Provenance, Rated
from domain.club.reposting import shortened
from domain.club.setup import ListName
from domain.club.wins import wins_and_byes
from domain.fide import time_control
from domain.formats import schedule_of
from domain.model.boards import boards_of
from domain.model.bracket import all_matches, section_matches
from domain.model.event import Event, Section, Stage
from domain.model.match import Match
from domain.model.memo import remembered
from domain.model.officials import Closing
from domain.model.people import Person
from domain.model.season import day_played, is_season
from domain.model.who_is_who import Particulars


def posting_key(section: Section) -> str:
    return section.event.id if section.number == 1 else f"{section.event.id}/{section.number}"


def _earns_a_ban(section: Section, number: int) -> bool:
    entrants = (stage.entrants[number] for stage in section.begun if number in stage.entrants)
    return any(entrant.walked_out and not entrant.is_spared for entrant in entrants)


def is_rated_as_played(section: Section) -> bool:
    """Whether an open section is a rated season that has a result."""
    is_rated = section.setup.rated and not section.setup.doubles
    if section.closing or not is_rated or not section.finished or not is_season(section):
        return False
    matches = (match for stage in section.stages.values() for match in stage.matches.values())
    return any(match.was_played and match.done for match in matches)


def _basis(section: Section) -> object:
    """What a posting is made from. It is only compared in memory, so no file holds a digest of these names."""
    event, closing, setup = section.event, section.closing, section.setup
    people = [event.people[number] for side in section.entrants for number in (side, *event.people[side].made_of)]
    people += [event.people[number] for line_up in section.line_ups for number in line_up if number]
    played = [(stage, match) for stage in section.stages.values() for match in stage.matches.values() if match.result]
    return (
        closing and (closing.time, closing.places, [_earns_a_ban(section, number) for number in section.entrants]),
        (section.full_name, event.setup.date, setup.rated, setup.weight, setup.coded_clock, section.line_ups),
        [(person.number, person.new_to_club, Particulars.of(person), closing or person.rating) for person in people],
        [(stage.setup.rated, stage.conventions.clock) for stage in section.begun],
        [(match.id, match.players, match.result, day_played(stage, match)) for stage, match in played],
    )


@remembered
def posting_bases(event: Event) -> dict[str, object]:
    """For each section that the club should hold, by posting key: a value that differs whenever its posting would."""

    def is_held(section: Section) -> bool:
        return not section.closing.inherited if section.closing else is_rated_as_played(section)

    return {posting_key(section): _basis(section) for section in event.sections.values() if is_held(section)}


def member_of(club: Club, person: Person) -> Member | None:
    """The member that a person surely is, going by their entry alone. A pair or a team is none."""
    if person.made_of or person.is_team:
        return None
    if person.new_to_club:
        return club.by_key(person.member)
    return club.members.get(club.known.recognise(club.as_known_here(Particulars.of(person))).same or 0)


def players_and_sides(section: Section) -> dict[int, int]:
    """Each person who took part -> the entrant that they played as, which may be their pair or their team."""
    seated = {number for match in section_matches(section) for number in match.players}
    people = section.event.people
    sides = {body: number for number in section.entrants if number in seated for body in people[number].bodies}
    if not section.has_teams:
        return sides
    entrants = (entrant for stage in section.leads for entrant in stage.entrants.values())
    line_ups = ((team.number, line_up) for team in entrants for line_up in team.line_ups.values())
    fielded = {player: team for team, line_up in line_ups for player in line_up if player}
    # A player from another section's team counts as one of the team that they played for.
    borrowed = {player: team for player, team in fielded.items() if player not in sides}
    return {player: team for player, team in sides.items() if player in fielded} | borrowed


def kind_played(stage: Stage, match: Match | None = None) -> ListName:
    """The kind of game that a stage or one of its matches is. Chess is rapid or blitz by FIDE's limits."""
    play = stage.conventions
    if not play.colours:
        return "backgammon"
    periods = time_control.written(match.terms.clock if match and play.tempos else play.clock)
    periods = (stage.is_first and time_control.coded(stage.section.setup.coded_clock)) or periods
    fide_list = time_control.list_for(periods) if periods else "standard"
    return "chess" if fide_list == "standard" else fide_list


def _rated(stage: Stage, member: dict[int, int], order: int) -> Iterator[Rated]:
    key = posting_key(stage.section)
    played = [match for match in all_matches(stage).values() if match.done and match.was_played]
    for match in schedule_of(stage).in_rating_order(stage, played):
        day, game_name = day_played(stage.section.stages[match.stage], match), kind_played(stage, match)
        for board in boards_of(stage, match) or [match]:
            games = board.result.games if board.result else ()
            for game in (game for game in games if game and game.is_rated):
                # A draw is listed in the order of the seats.
                won, lost = board.players[::-1] if game.winner == 1 else board.players
                drawn, length = game.winner is None, match.terms.length
                yield Rated(order, day, member[won], member[lost], length, game_name, "tournament", drawn, key)


def _placings(section: Section, closing: Closing, sides: dict[int, int], players: PostedPlayers) -> Iterator[Placing]:
    places, won = dict(closing.places), wins_and_byes(section, closing)
    sharing = Counter(places.values())
    for number, side in sides.items():
        yield replace(
            players.placings[number],
            place=places.get(side, 0),
            main_wins=won.wins[side, True],
            other_wins=won.wins[side, False],
            walked_out=_earns_a_ban(section, side),
            main_byes=won.byes[side, True],
            other_byes=won.byes[side, False],
            won_lengths=tuple(won.lengths.get(side, ())),
            shared_by=sharing[places[side]] if side in places else 1,
        )


def _posting(
    club: Club, section: Section, mark: str, source: Provenance, now: dt.datetime
) -> tuple[Posting, PostedPlayers]:
    key, closing, sides = posting_key(section), section.closing, players_and_sides(section)
    players = PostedPlayers(club, section.event, key, sides, now)
    member = {number: placing.member for number, placing in players.placings.items()}
    placings = tuple(_placings(section, closing, sides, players) if closing else players.placings.values())
    before = club.postings.get(key) or club.withdrawn.get(key)
    order = before.order if before else club.last_id + 1
    is_rated = section.setup.rated and (closing is None or closing.places) and not section.setup.doubles
    stages = [stage for stage in section.begun if is_rated and stage.setup.rated]
    rated = tuple(match for stage in stages for match in _rated(stage, member, order))
    day, game, entered = section.event.setup.date, section.conventions.game, {}
    from_club_start = before is not None and before.from_club_start
    if game == "chess" and not from_club_start:
        people = (section.event.people[number] for number in sides)
        entered = {member[person.number]: person.rating for person in people if person.rating}
    posting = Posting(key, mark, section.full_name, day, game, placings, rated, order, source, entered, from_club_start)
    has_own_days = is_season(section) and not (closing and closing.is_dated_by_round)
    posting = replace(posting, is_open=closing is None, is_a_season=has_own_days)
    return replace(posting, field_size=len(set(sides.values())), weight=section.setup.weight), players


def _news_of(posting: Posting, before: Posting | None, today: dt.date) -> Change:
    """What the organiser is told of a posting. A season's further results need no word."""
    matches = count(len(posting.matches), "match", "matches")
    new_days = {match.date for match in set(posting.matches).difference(before.matches if before else ())}
    first_day = min(new_days, default=today) if posting.is_open else posting.date
    later = f"the rating list counts from {first_day}" if posting.matches and first_day > today else ""
    if not posting.is_open:
        how = f": {matches}" if posting.matches else ", unrated"
        when = f", which {later}" if later else ""
        return Change(f"Posted {posting.name} to the club{how}{when}.")
    notes = [] if before else [f"{posting.name} is rated as it is played: the club's list has its {matches} so far."]
    notes += [f"That match is dated ahead, so {later}; say when it was played if that is wrong."] if later else []
    return Change(f"{posting.name} has {matches} so far.", notes=notes)


def post(club: Club, section: Section, mark: str, source: Provenance, now: dt.datetime) -> Change:
    """Brings the club in line with the section, whose `mark` is empty if the club should not hold it.

    It is safe to repeat, since a posting replaces the one before. It asks nothing, and joins nobody who is in doubt.
    """
    key = posting_key(section)
    posted = club.postings.get(key)
    if mark == (posted.closed if posted else ""):
        return Change()
    if not mark:
        return Change(f"Withdrew the posting of {section.full_name}.", [Unposted(key)])
    posting, players = _posting(club, section, mark, source, now)
    facts: list[ClubFact] = [MembersAdded(players.guests)] if players.guests else []
    facts.append(Posted(*shortened(club.as_posted[key], posting)) if posted and posting.is_open else Posted(posting))
    return _news_of(posting, posted, now.date()) + Change(facts=[*facts, *players.changes], notes=players.notes)


def wants_details(club: Club, posting: Posting) -> bool:
    """Whether a posting from before format 3 lacks something that the club now uses."""
    schemes = {series.scheme for series in club.series.values() if posting.event_id in series.events}
    return posting.field_size is None and ("master" in schemes or (club.setup.fast_lists and posting.game == "chess"))


def with_details(club: Club, section: Section, source: Provenance, now: dt.datetime) -> Change:
    """Adds the lengths of wins and the speeds of games to an old posting. Its players, days and results stay."""
    old = club.as_posted[posting_key(section)]
    fresh = _posting(club, section, old.closed, source, now)[0]
    known = {placing.player: placing for placing in fresh.entrants}
    details = ((placing, known.get(placing.player, placing)) for placing in old.entrants)
    entrants = [replace(was, won_lengths=now.won_lengths, shared_by=now.shared_by) for was, now in details]
    matches = old.matches
    if len(matches) == len(fresh.matches):
        matches = tuple(replace(was, game=now.game) for was, now in zip(matches, fresh.matches, strict=True))
    posting = replace(old, entrants=tuple(entrants), matches=matches, field_size=fresh.field_size, weight=fresh.weight)
    return Change(f"Read the lengths and time controls of {old.name} from its file.", [Posted(posting)])
