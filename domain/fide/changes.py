"""What a section does to each player's FIDE rating, were it their only event of the month."""

from msgspec import Struct

from domain.criteria.fide import tables
from domain.fide import rating
from domain.fide.games import Outing, fide_list, fide_rating, outings
from domain.fide.unrated import why_not_rated
from domain.model.event import Section


class RatedGame(Struct, frozen=True, gc=False):
    outing: Outing
    against: int
    #: The expected score in hundredths of a point. None for a player who is unrated.
    expected: int | None


class Reckoning(Struct, frozen=True):
    number: int
    rating: int | None
    #: The player's K, before the limit on K times games.
    own_k: int | None
    k_is_estimated: bool
    games: list[RatedGame]
    #: The games against rated opponents that FIDE does not rate, by the reason.
    not_rated: dict[str, list[RatedGame]]

    @property
    def has_no_rated_game(self) -> bool:
        """Whether games were played, and FIDE rates none of them."""
        return bool(self.not_rated) and not self.games

    @property
    def k(self) -> int | None:
        return self.own_k and rating.k_for(self.own_k, len(self.games))

    @property
    def opponents(self) -> list[int]:
        return [game.against for game in self.games]

    @property
    def score(self) -> int:
        """The score of the rated games, in half points."""
        return sum([game.outing.score for game in self.games])

    @property
    def expected(self) -> int | None:
        """The expected score in hundredths of a point. The rating change is in hundredths too."""
        return sum([game.expected or 0 for game in self.games]) if self.rating and not self.has_no_rated_game else None

    @property
    def change(self) -> int | None:
        return self.k * (50 * self.score - self.expected) if self.k and self.expected is not None else None

    @property
    def performed(self) -> tuple[list[int], int]:
        """The opponents and the score of the performance, which counts a game whether or not FIDE rates it."""
        played = [*self.games, *(game for games in self.not_rated.values() for game in games)]
        return [game.against for game in played], sum([game.outing.score for game in played])

    @property
    def performance(self) -> int | None:
        return tables.performance(*self.performed) if self.games or self.not_rated else None

    @property
    def new_rating(self) -> int | None:
        if self.has_no_rated_game:
            return None
        if self.rating:
            return rating.new_rating(self.rating, self.change or 0)
        return rating.first_rating(self.opponents, self.score)


def reckoning(section: Section, number: int, through: int | None = None) -> Reckoning:
    """A player's rating change from the played games against rated opponents, up to a round of the latest stage."""
    person, rating_list, own_rating = section.event.people[number], fide_list(section), fide_rating(section, number)
    games, not_rated, latest = list[RatedGame](), dict[str, list[RatedGame]](), section.ranked[-1].key
    for outing in outings(section).get(number, ()):
        is_later = through is not None and outing.stage == latest and outing.round > through
        against = fide_rating(section, outing.opponent) if outing.kind == "played" and outing.opponent else None
        if against and not is_later and (not own_rating or rating.is_rated(own_rating, against, rating_list)):
            why = why_not_rated(section, outing, max(own_rating or 0, against))
            game = RatedGame(outing, against, rating.expected(own_rating, against, rating_list) if own_rating else None)
            if why:
                not_rated.setdefault(why, []).append(game)
            else:
                games.append(game)
    listed_k = {"standard": None, "rapid": person.rapid_k, "blitz": person.blitz_k}[rating_list] or person.k
    k = own_rating and (listed_k or rating.estimated_k(own_rating, person.birth_year, section.event.setup.date.year))
    return Reckoning(number, own_rating, k, not listed_k, games, not_rated)
