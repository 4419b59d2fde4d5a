"""The set-up form."""

from domain.settings import SETUP, expand, setup_fields
from domain.setup import Setup
from tui.dialogs.form import Form


def _implied(key: str, text: str) -> dict[str, str]:
    """Choosing a scoring table or a round length fills in the values that it stands for."""
    values = expand({key: text}) if key in ("scoring", "round_length") else {}
    return {name: SETUP[name].kind.show(value) for name, value in values.items()}


def setup_form(title: str, setup: Setup) -> Form:
    form = Form.of(title, setup_fields(setup), setup)
    form.implies = _implied
    return form
