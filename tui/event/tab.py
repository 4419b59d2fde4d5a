"""What the tabs of an event share."""

from typing import TYPE_CHECKING

from domain.event import Event
from domain.scorecard import scorecard
from reports import wording
from reports.render.cells import fit, width
from tui.lines import Line, paragraph
from tui.screen import Tab

if TYPE_CHECKING:
    from tui.event.screen import EventScreen


class EventTab(Tab):
    def __init__(self, screen: "EventScreen") -> None:
        super().__init__()
        self.screen = screen

    @property
    def event(self) -> Event:
        return self.screen.event

    def version(self) -> object:
        return self.screen.file.version

    def histories(self, numbers: tuple[int, ...], room: int, height: int, skip: int = -1) -> list[Line]:
        """Each player's rounds, latest last: on a line each, or one below the other where there is height."""
        event, lines = self.event, list[Line]()
        told = [
            [
                wording.round_told(event, met)
                for met in scorecard(event, n).encounters
                if met.match != skip and met.kind != "open"
            ]
            for n in numbers
        ]
        if height > 8:
            for number, rounds in zip(numbers, told, strict=True):
                lines += [
                    *paragraph(event.name(number), room, "bold", " "),
                    *([(f"   {text}", "")] for text in rounds[-(height // 2 - 2) :]),
                    [],
                ]
            return lines
        names = min(20, max((width(event.name(number)) for number in numbers), default=0))
        cell = min(15, max((width(text) for rounds in told for text in rounds), default=1)) + 2
        most = max(1, (room - names - 2) // cell)
        for number, rounds in zip(numbers, told, strict=True):
            shown = "".join(fit(text, cell - 2) + "  " for text in rounds[-most:]).rstrip()
            lines.append(
                [
                    (f" {fit(event.name(number), names)} ", "bold"),
                    ("…" if len(rounds) > most else " ", "faint"),
                    (shown, ""),
                ]
            )
        return lines
