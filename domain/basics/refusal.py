"""The one way Rondel says no."""


class Refusal(Exception):
    """Something cannot be done. The message is one sentence for the organiser."""

    #: The key of the typed value that is at fault, so that a form can go to it.
    field: str | None = None


class Conflict(Refusal):
    """A recorded fact does not fit the state that it is applied to."""


def need(condition: object, otherwise: str) -> None:
    if not condition:
        raise Conflict(otherwise)
