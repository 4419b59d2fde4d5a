"""Several fields at once. Enter saves from any of them."""

from collections.abc import Callable, Mapping, Sequence

from domain.basics.fields import Field
from domain.basics.refusal import Refusal
from reports.render.cells import fit, width
from tui.dialogs.text_box import TextBox
from tui.flow import Answer, Dialog
from tui.grid import moved, scroll_mark, scrolled
from tui.lines import Line, padded, paragraph

_STEPS = {"down": 1, "tab": 1, "up": -1, "shift+tab": -1}
_NOT_IN_USE = ("", "no", "none")
#: In a number of so many digits, such as a rating, the arrows move the caret.
_TOO_LONG_TO_STEP = 4
_CHANGES_WORTH_A_WARNING = 3
_ESCAPE_AGAIN = "Nothing is saved yet. Enter saves; esc again drops your changes."


def _stepped(steps: range, text: str, key: str) -> str:
    """The next number up or down. An empty field begins at 1."""
    number = (int(text) if text.isdecimal() else 0) + (1 if key == "right" else -1)
    return str(number) if number in steps else text


class Form(Dialog):
    """Fields to fill in. The answer holds only the fields that were changed, and the `required` ones."""

    width = 76
    takes_typing = True

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        values: Mapping[str, str],
        required: Sequence[str] = (),
        implies: Callable[[str, str], Mapping[str, str]] | None = None,
    ) -> None:
        self.title, self.fields, self.required, self.implies = title, fields, required, implies
        self.before = {field.key: values.get(field.key, "") for field in fields}
        self.boxes = {key: TextBox(text) for key, text in self.before.items()}
        #: The number of digits after which typing goes on in the next field, by a field's key.
        self.advances: Mapping[str, int] = {}
        self.at = self.top = 0
        #: The start of a choice, as far as it has been typed.
        self._spelled = ""
        #: For a field's key: the keys of the fields that make it matter. It shows once any of them is in use.
        self.follows: Mapping[str, Sequence[str]] = {}
        #: For a field's key: what makes a list to choose its value from, given its text. The answer is the new text.
        self.lists: Mapping[str, Callable[[str], Dialog]] = {}
        self._list: Dialog | None = None

    @staticmethod
    def of(title: str, fields: Sequence[Field], holder: object, required: Sequence[str] = ()) -> "Form":
        return Form(title, fields, {field.key: field.show(holder) for field in fields}, required)

    def _go(self, at: int) -> None:
        self.at, self._spelled = at % len(self.fields), ""
        box = self.boxes[self.fields[self.at].key]
        box.set(box.text)

    def _shows(self, at: int) -> bool:
        """Whether a field is in sight. A changed field stays in sight, since it is going to be saved."""
        key = self.fields[at].key
        others = [self.boxes[other].text for other in self.follows.get(key, ()) if other in self.boxes]
        is_changed = self.boxes[key].text != self.before[key]
        return not others or at == self.at or is_changed or any(text not in _NOT_IN_USE for text in others)

    def _step(self, key: str) -> None:
        shown = list(filter(self._shows, range(len(self.fields))))
        here = shown.index(self.at)
        there = (here + _STEPS[key]) % len(shown) if key in _STEPS else moved(key, here, len(shown), 10)
        self._go(shown[there or 0])

    def steps_back(self) -> bool:
        """Escape closes an open list. Where it would drop several changes, it must be pressed twice."""
        if self._list:
            self._list = None
            return True
        if len(self._changed) < _CHANGES_WORTH_A_WARNING or self.error == _ESCAPE_AGAIN:
            return False
        self.error = _ESCAPE_AGAIN
        return True

    @property
    def _changed(self) -> list[str]:
        """The keys of the fields that have been changed."""
        return [key for key, box in self.boxes.items() if box.text != self.before[key]]

    def _still_to_fill(self) -> list[int]:
        """The positions of the empty required fields. The cursor's field alone does not hold up a save."""
        keys = (field.key for field in self.fields)
        empty = [at for at, key in enumerate(keys) if key in self.required and not self.boxes[key].text]
        return [] if empty == [self.at] else empty

    def _answer(self) -> dict[str, str]:
        wanted = {*self._changed, *self.required}
        return {key: box.text for key, box in self.boxes.items() if key in wanted}

    def refuse(self, refusal: Refusal) -> None:
        self.error = str(refusal)
        self._go(next((at for at, field in enumerate(self.fields) if field.key == refusal.field), self.at))

    def press(self, key: str) -> Answer | None:
        field = self.fields[self.at]
        box, choices = self.boxes[field.key], field.kind.choices
        if self._list:
            if answer := self._list.press(key):
                box.set(answer.value)
                self._list = None
            return None
        if key == "enter":
            if empty := self._still_to_fill():
                self._go(next((at for at in empty if at > self.at), empty[0]))
                return None
            return Answer(self._answer())
        jumps = key in ("pageup", "pagedown") or (key in ("home", "end") and bool(choices))
        is_untouched = box.selected or not box.text
        if key in _STEPS or jumps:
            self._step(key)
        elif key == "right" and is_untouched and field.key in self.lists:
            self._list = self.lists[field.key](box.text)
        elif key in ("left", "right") and is_untouched and field.kind.steps and len(box.text) < _TOO_LONG_TO_STEP:
            box.set(_stepped(field.kind.steps, box.text, key))
        elif not choices:
            box.press(key)
            if len(key) == 1 and box.text.isnumeric() and len(box.text) == self.advances.get(field.key):
                self._go(min(self.at + 1, len(self.fields) - 1))
        else:
            box.set(self._chosen(choices, box.text, key))
            if self.implies and box.text in choices:
                self._fill_in(self.implies(field.key, box.text))
        return None

    def _fill_in(self, texts: Mapping[str, str]) -> None:
        for key in texts.keys() & self.boxes.keys():
            self.boxes[key].set(texts[key])

    def _chosen(self, choices: Sequence[str], current: str, key: str) -> str:
        """The choice after a key: a word that is being typed out, or else the next that starts with that letter."""
        at = choices.index(current) if current in choices else -1
        onward = [choices[(at + step) % len(choices)] for step in range(1, len(choices) + 1)]
        spelled = [word for word in choices if word.startswith(self._spelled + key)]
        if self._spelled and spelled:
            self._spelled += key
            return current if current in spelled else spelled[0]
        self._spelled = key
        if key == "left":
            return choices[max(at, 0) - 1]
        if key in ("right", " "):
            return onward[0]
        return next((word for word in onward if word.startswith(key)), current)

    def paste(self, text: str) -> None:
        if not (self.fields[self.at].kind.choices or self._list):
            self.boxes[self.fields[self.at].key].paste(text)

    def _listed(self) -> list[int]:
        """The fields that show together with the one under the cursor."""
        return list(filter(self._shows, range(len(self.fields))))

    def draw(self, room: int, height: int) -> list[Line]:
        return self._list.draw(room, height) if self._list else self._draw_form(room, height)

    def _draw_form(self, room: int, height: int) -> list[Line]:
        return self._draw_fields(room, height, len(self.fields))

    def _draw_fields(self, room: int, height: int, most: int) -> list[Line]:
        listed = self._listed()
        labels = min(max(width(field.label) for field in self.fields), room // 2)
        hint_lines = max(len(paragraph(field.hint, room)) for field in self.fields)
        below = hint_lines + 1 if hint_lines else 0
        rows = max(1, min(most, height - below))
        self.top = scrolled(self.top, listed.index(self.at), len(listed), rows)
        shown = listed[self.top : self.top + rows]
        lines: list[Line] = []
        for at in shown:
            field, here = self.fields[at], at == self.at
            box, left = self.boxes[field.key], room - labels - 4
            value: Line = [(box.text, "")]
            if here:
                value = [(f"‹ {box.text} ›", "caret")] if field.kind.choices else box.draw(left)
            mark = "▸" if here else scroll_mark(at, shown, listed)
            lines.append([(f"{mark} {fit(field.label, labels)}  ", "key" if here else "faint"), *value])
        return padded(lines, rows) + padded([[], *paragraph(self.fields[self.at].hint, room, "faint")], below)

    def hints(self) -> list[tuple[str, str]]:
        return self._list.hints() if self._list else self._form_hints()

    def _form_hints(self) -> list[tuple[str, str]]:
        change = ("← →", "choose") if self.fields[self.at].kind.choices else ("type", "to change")
        moves = [("↑ ↓", "field")] if len(self.fields) > 1 else []
        return [("enter", "next" if self._still_to_fill() else "save"), *moves, change, ("esc", "cancel")]
