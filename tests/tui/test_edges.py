"""Places where two features meet."""

from pathlib import Path


def a_trf(rondel):
    rondel("new", "e.json", "--preset", "chess-swiss")
    for name in ("Ada Lind", "Bo Ek"):
        rondel("add", "e.json", name)
    rondel("export", "e.json", "e.trf")
    return "e.trf"


def test_the_preview_of_a_trf_creates_no_event(rondel):
    rondel("import", "new.json", a_trf(rondel), "--preview")
    assert "Preview, not saved" in rondel.out and "Imported 2 players" in rondel.out
    assert not Path("new.json").exists()


def test_the_preview_of_a_trf_adds_no_section(rondel):
    trf = a_trf(rondel)
    before = Path("e.json").read_bytes()
    rondel("import", "e.json", trf, "--section", "Blitz", "--preview", "--yes")
    assert "Preview, not saved: Added the section Blitz." in rondel.out
    assert Path("e.json").read_bytes() == before
