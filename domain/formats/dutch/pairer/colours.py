"""Article 5: who has White."""

from domain.formats.dutch.pairer.players import OPPOSITE, Colour, Player, Strength, colour_difference


def colour_by_preference(higher: Player, lower: Player) -> tuple[Colour, str] | None:
    """The higher-ranked player's colour, and the article that gives it. None if neither has played a game."""
    higher_wish, lower_wish = higher.preference, lower.preference
    if lower_wish.colour is None:
        return (higher_wish.colour, "5.2.1") if higher_wish.colour else None
    granted, denied = lower_wish.colour, OPPOSITE[lower_wish.colour]
    if higher_wish.colour != lower_wish.colour:
        return denied, "5.2.1"
    if higher_wish.strength != lower_wish.strength:
        return granted if higher_wish.strength > lower_wish.strength else denied, "5.2.2"
    if higher_wish.strength == Strength.ABSOLUTE:
        higher_width, lower_width = abs(colour_difference(higher.colours)), abs(colour_difference(lower.colours))
        if higher_width != lower_width:
            return granted if higher_width > lower_width else denied, "5.2.2"
    for had, other_had in zip(reversed(higher.colours), reversed(lower.colours), strict=False):
        if had != other_had:
            return other_had, "5.2.3"
    return granted, "5.2.4"


def allotted(higher: Player, lower: Player, initial: Colour) -> tuple[Colour, str]:
    by_pairing_number = initial if higher.tpn % 2 else OPPOSITE[initial]
    return colour_by_preference(higher, lower) or (by_pairing_number, "5.2.5")
