import pytest

from web import live


@pytest.fixture(autouse=True)
def prompt_server(monkeypatch):
    """The server's pauses spare a busy hall, and would only make these tests wait."""
    monkeypatch.setattr(live, "_LOOK_SECONDS", 0.03)
    monkeypatch.setattr(live, "_BATCH_SECONDS", 0.1)
