"""The row of sections' names."""

from domain.model.event import Event, Section
from reports.render.cells import fit, width
from tui.lines import Line

_LONGEST_NAME = 16


def section_bar(event: Event, current: Section | None, room: int) -> Line:
    """The sections' names, after the overview's, for which `current` is None. If not all fit, the nearest show."""
    places: list[Section | None] = [None, *event.sections.values()]
    names = [fit(place.title, _LONGEST_NAME).rstrip() if place else "Overview" for place in places]
    at, first, last = places.index(current), 0, len(places)
    while last - first > 1 and sum(width(name) + 2 for name in names[first:last]) > room - 2:
        if at - first > last - 1 - at:
            first += 1
        else:
            last -= 1
    line: Line = [
        (f"[{names[index]}]", "key") if index == at else (f" {names[index]} ", "faint") for index in range(first, last)
    ]
    return [("‹" if first else "", "faint"), *line, ("›" if last < len(places) else "", "faint")]
