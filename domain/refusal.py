"""The one way Rondel says no."""


class Refusal(Exception):
    """Something cannot be done. The message is one sentence for the organiser."""


class Conflict(Refusal):
    """A recorded fact does not fit the state that it is applied to."""
