"""The set-up form."""

from domain.settings import SETUP, expand, setup_fields
from domain.setup import Setup
from tui.dialogs.form import Form


def _implied(key: str, text: str) -> dict[str, str]:
    """Choosing a scoring table or a round length fills in the values that it stands for."""
    values = expand({key: text}) if key in ("scoring", "round_length") else {}
    return {name: SETUP[name].kind.show(value) for name, value in values.items()}


def setup_form(title: str, setup: Setup) -> Form:
    unused = ("games", "clock") if setup.tempos else ("round_length", "clocks")
    form = Form.of(title, [field for field in setup_fields(setup) if field.key not in unused], setup)
    form.implies = _implied
    return form


def prize_form(setup: Setup) -> Form:
    keys = ("pool", "currency", "prizes", "consolation_prizes", "last_chance_prizes", "category_prizes")
    fields = {field.key: field for field in setup_fields(setup)}
    return Form.of("Prizes", [fields[key] for key in keys if key in fields], setup)
