"""Pairing systems. A new one is a `Format` in a file here and a line in this registry."""

from domain.event import Event
from domain.formats import dutch, fairpair, freeroll, knockout, round_robin
from domain.formats.format import Format

FORMATS: dict[str, Format] = {
    "freeroll": freeroll.FREEROLL,
    "fairpair": fairpair.FAIRPAIR,
    "round-robin": round_robin.ROUND_ROBIN,
    "dutch": dutch.DUTCH,
    "knockout": knockout.KNOCKOUT,
}


def format_of(event: Event) -> Format:
    return FORMATS[event.setup.system]
