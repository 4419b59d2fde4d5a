"""A long form in named pages. Enter saves all of them."""

from collections.abc import Callable, Mapping, Sequence

from domain.basics.fields import Field
from tui.dialogs.choices import values_line
from tui.dialogs.form import Form
from tui.flow import Answer
from tui.lines import Line


class PagedForm(Form):
    def __init__(
        self,
        title: str,
        pages: Mapping[str, Sequence[Field]],
        values: Mapping[str, str],
        required: Sequence[str] = (),
        implies: Callable[[str, str], Mapping[str, str]] | None = None,
    ) -> None:
        fields: list[Field] = []
        #: The positions of each page's fields among all the fields.
        self.pages: dict[str, range] = {}
        for name, on_page in pages.items():
            self.pages[name] = range(len(fields), len(fields) + len(on_page))
            fields += on_page
        super().__init__(title, fields, values, required, implies)

    @property
    def page(self) -> str:
        return next(name for name, positions in self.pages.items() if self.at in positions)

    def _listed(self) -> list[int]:
        return list(filter(self._shows, self.pages[self.page]))

    def _beside(self, step: int) -> str:
        names = [name for name, positions in self.pages.items() if any(map(self._shows, positions))]
        return names[(names.index(self.page) + step) % len(names)]

    def press(self, key: str) -> Answer | None:
        if key not in ("pagedown", "pageup") or self._list:
            return super().press(key)
        self._go(next(filter(self._shows, self.pages[self._beside(1 if key == "pagedown" else -1)])))
        return None

    def _draw_form(self, room: int, height: int) -> list[Line]:
        longest = max(map(len, self.pages.values()))
        return [values_line(list(self.pages), self.page, room), [], *self._draw_fields(room, height - 2, longest)]

    def _form_hints(self) -> list[tuple[str, str]]:
        *first, change, cancel = super()._form_hints()
        return [*first, ("PgDn", self._beside(1)), change, cancel]
