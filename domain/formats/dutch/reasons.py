"""Why a round of the FIDE Swiss is paired as it is, in words for someone who knows no articles."""

from collections.abc import Sequence
from functools import cached_property

from domain.basics.language import marked, plural, tr, worded
from domain.formats.dutch.pairer import instead
from domain.formats.dutch.pairer.colours import allotted
from domain.formats.dutch.pairer.criteria import may_meet
from domain.formats.dutch.pairer.players import OPPOSITE, Colour, Float, Player, Strength, colour_difference
from domain.formats.dutch.pairer.unproven import Unproven
from domain.formats.reasons import HIGHER_BYE, Reason, Reasons, undecided
from domain.model.event import Stage
from domain.schedules.seating import Seats

_UP_AGAIN = marked("more players would meet someone with a higher score, so soon after the last time")
_DOWN_AGAIN = marked("more players would be moved down, so soon after the last time")
_FURTHER_DOWN = marked("someone who was moved down lately would be moved further down")
_FURTHER_UP = marked("someone who lately met a higher score would meet one that is further above them")
#: What is worse, by the number of FIDE's criterion.
_WORSE = {
    6: marked("more players would have to be moved down to a lower score"),
    7: marked("a player with a higher score would have to be moved down"),
    8: marked("the next group would have to move down more players, or higher ones"),
    9: marked("the bye would go to someone who has missed more games"),
    10: marked("more players would have had one colour far more often than the other"),
    11: marked("more players would have the same colour three times in a row"),
    12: marked("more players would not get the colour that they are due"),
    13: marked("more players would not get the colour that they have had less often"),
    14: _DOWN_AGAIN,
    15: _UP_AGAIN,
    16: _DOWN_AGAIN,
    17: _UP_AGAIN,
    18: _FURTHER_DOWN,
    19: _FURTHER_UP,
    20: _FURTHER_DOWN,
    21: _FURTHER_UP,
}


def _named(colour: Colour) -> str:
    return tr("White") if colour == "white" else tr("Black")


def _claim(player: Player) -> Reason:
    """The colour that a player was due, and why."""
    assert player.preference.colour
    due, had = _named(player.preference.colour), _named(OPPOSITE[player.preference.colour])
    if player.preference.strength == Strength.MILD or len(player.colours) == 1:
        text = tr("You were due {due}, because you had {had} in your last game.", due=due, had=had)
    elif player.preference.strength == Strength.ABSOLUTE and abs(colour_difference(player.colours)) < 2:
        text = tr("You were due {due}, because you had {had} in your last two games.", due=due, had=had)
    else:
        text = tr("You were due {due}, because you have had {had} more often.", due=due, had=had)
    return Reason("preference", text)


class DutchReasons(Reasons):
    def __init__(
        self, stage: Stage, round: int, pairs: Sequence[Seats], players: list[Player], initial: Colour
    ) -> None:
        super().__init__(stage, round, pairs)
        self._players, self._initial = players, initial
        self._by_number = {player.number: player for player in players}
        self._whites = {first for first, _ in pairs}

    def _opponent(self, player: Player) -> Player | None:
        return self._by_number.get(self.opponents[player.number] or 0)

    @cached_property
    def _steps(self) -> list[instead.Step]:
        return list(instead.steps(self._players, {player: self._opponent(player) for player in self._players}))

    def float_of(self, number: int) -> Float | None:
        player = self._by_number[number]
        opponent = self._opponent(player)
        if opponent is None or opponent.score < player.score:
            return "down"
        return "up" if opponent.score > player.score else None

    def why(self, number: int) -> list[Reason]:
        player = self._by_number[number]
        reasons, opponent = self._group(player), self._opponent(player)
        if opponent is None:
            rule = tr(
                "You have the bye. It goes to as low a score as it can, and never to someone who has had "
                "a bye or a win without playing."
            )
            return [*reasons, Reason("bye", rule)]
        name, score = self.stage.name(opponent.number), self.points(opponent.score)
        if opponent.score < player.score:
            text = tr(
                "No opponent was left for you on that score, so you were moved down to {name}, who had {score}.",
                name=name,
                score=score,
            )
            reasons.append(Reason("float-down", text))
        elif opponent.score > player.score:
            text = tr("{name}, on {score}, was moved down to your group, and meets you.", name=name, score=score)
            reasons.append(Reason("float-up", text))
        return reasons + self._in_the_order(player, opponent) + self._colour(player, opponent)

    def _group(self, player: Player) -> list[Reason]:
        size, score = sum(other.score == player.score for other in self._players), self.points(player.score)
        text = plural(
            "Your score was {score}, in a group of {n} player.",
            "Your score was {score}, in a group of {n} players.",
            size,
            score=score,
        )
        reasons = [Reason("group", text)]
        if virtual := player.score - self.cards[player.number].points:
            text = tr(
                "Of that, {points} counts only for the pairing, to make strong players meet sooner.",
                points=self.points(virtual),
            )
            reasons.append(Reason("acceleration", text))
        return reasons

    def _natural_opponent(self, player: Player, opponent: Player) -> Player | None:
        """The opponent in the first candidate of 3.3: the moved-down meet the top, and then top half meets bottom."""
        step = next(step for step in self._steps if step.bracket.score == min(player.score, opponent.score))
        with_mdps = {mdp: resident for mdp, resident in step.made.pairs if step.bracket.is_mdp(mdp)}
        if player in with_mdps:
            return step.bracket.residents[list(with_mdps).index(player)]
        remainder = [resident for resident in step.bracket.residents if resident not in with_mdps.values()]
        if player not in remainder:
            return None
        at, half = remainder.index(player), len(remainder) // 2
        return remainder[(at + half) % (2 * half)] if at < 2 * half else None

    def _in_the_order(self, player: Player, opponent: Player) -> list[Reason]:
        try:
            natural = self._natural_opponent(player, opponent)
        except Unproven:
            return []
        if natural is None:
            return []
        name = self.stage.name(natural.number)
        if natural is opponent and opponent.score == player.score:
            text = tr("The group's top half meets its bottom half, which gives you {name}.", name=name)
            return [Reason("natural", text)]
        if natural is opponent:
            return [Reason("natural", tr("Those who are moved down meet the first of the group below, in order."))]
        in_order = Reason("natural", tr("Going by the order alone, you would meet {name}.", name=name))
        against = self.why_not(player.number, natural.number)
        return [in_order, *(reason for reason in against if not reason.is_private and reason != undecided())]

    def _colour(self, player: Player, opponent: Player) -> list[Reason]:
        higher, lower = sorted((player, opponent), key=lambda seated: seated.place)
        of_higher, article = allotted(higher, lower, self._initial)
        colour = of_higher if player is higher else OPPOSITE[of_higher]
        if (colour == "white") != (player.number in self._whites):
            return []
        words = {"name": self.stage.name(opponent.number), "colour": _named(colour)}
        if article == "5.2.1":
            text = tr("You have {colour}, which suits you both.", **words)
        elif article == "5.2.2":
            text = tr("{name} was due the same colour. Whoever needs it more gets it, so you have {colour}.", **words)
        elif article == "5.2.3":
            text = tr(
                "{name} was due the same colour. You swap from the last time that your colours differed, "
                "so you have {colour}.",
                **words,
            )
        elif article == "5.2.4":
            text = tr(
                "{name} was due the same colour. Whoever is first by score and then by starting rank gets it, "
                "so you have {colour}.",
                **words,
            )
        else:
            text = tr("Neither of you had played yet. Colours alternate down the list, so you have {colour}.", **words)
        return [*([_claim(player)] if player.preference.colour else []), Reason(article, f"{text} ({article})")]

    def _obstacle(self, player: Player, other: Player | None) -> Reason | None:
        """The absolute criterion that rules a pair out."""
        if other is None:
            text = tr("You have had a bye or a win without playing, so you cannot have the bye.")
            return None if player.may_have_bye else Reason("C2", text)
        if met := self.met_before(player.number, other.number):
            return Reason("C1", f"{met.text} {tr('Nobody meets the same opponent twice.')}")
        if may_meet(player, other):
            return None
        if forbidden := self.forbidden(player.number, other.number):
            return forbidden
        assert player.preference.colour
        name, colour = self.stage.name(other.number), _named(player.preference.colour)
        return Reason("C3", tr("You and {name} both had to have {colour}.", name=name, colour=colour))

    def why_not(self, number: int, other: int | None) -> list[Reason]:
        player, wished = self._by_number[number], self._by_number.get(other or 0)
        if obstacle := self._obstacle(player, wished):
            return [obstacle]
        try:
            verdict = instead.verdict(self._players, self._steps, player, wished)
        except Unproven:
            return [undecided()]
        code = f"C{verdict.criterion}"
        if verdict.score is None:
            incomplete = tr("With that pairing, the others could not all be paired.")
            return [Reason(code, f"{incomplete if verdict.criterion == 4 else worded(HIGHER_BYE)} ({code})")]
        if verdict.criterion == instead.LATER:
            text = tr(
                "That pairing is just as good. FIDE's rules try pairings in a fixed order, and this one came first."
            )
            return [Reason("order", text)]
        score, worse = self.points(verdict.score), worded(_WORSE[verdict.criterion])
        text = tr("That pairing is worse for the group whose score is {score}: {worse}.", score=score, worse=worse)
        return [Reason(code, f"{text} ({code})")]
