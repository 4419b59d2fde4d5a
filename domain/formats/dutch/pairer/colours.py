"""Article 5: who has White."""

from domain.formats.dutch.pairer.players import OPPOSITE, Colour, Player, Strength, colour_difference


def colour_by_preference(higher: Player, lower: Player) -> Colour | None:
    """The higher-ranked player's colour by 5.2.1 to 5.2.4. None if neither has played a game."""
    own, theirs = higher.preference, lower.preference
    if theirs.colour is None:
        return own.colour
    if own.colour != theirs.colour:  # 5.2.1
        return OPPOSITE[theirs.colour]
    granted, denied = theirs.colour, OPPOSITE[theirs.colour]
    if own.strength != theirs.strength:  # 5.2.2
        return granted if own.strength > theirs.strength else denied
    if own.strength == Strength.ABSOLUTE:
        own_width, their_width = abs(colour_difference(higher.colours)), abs(colour_difference(lower.colours))
        if own_width != their_width:
            return granted if own_width > their_width else denied
    for had, other_had in zip(reversed(higher.colours), reversed(lower.colours), strict=False):  # 5.2.3
        if had != other_had:
            return other_had
    return granted  # 5.2.4


def colour_of_higher(higher: Player, lower: Player, initial: Colour) -> Colour:
    by_pairing_number = initial if higher.tpn % 2 else OPPOSITE[initial]  # 5.2.5
    return colour_by_preference(higher, lower) or by_pairing_number
