"""The tuned pairer's one way of giving up."""


class Unproven(Exception):
    """The round must go to gacrux. The text says why, for the benchmark's count."""


class Incomplete(Unproven):
    """The players cannot all be paired (C4)."""
