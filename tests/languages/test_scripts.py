"""A name in a PDF is shaped in a font that has it, or else written in Latin letters. It is never a box."""

import pytest
from pypdf import PdfReader

from reports.render.pdf import fonts, scripts

NAMES = {"Hindi": "विश्वनाथन आनंद", "Chinese": "丁立人", "Korean": "김민준", "Thai": "สมชาย ใจดี"}


def forget():
    for remembered in (fonts._system_files, scripts.runs, scripts.measure):
        remembered.cache_clear()


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_folders", list)
    forget()
    yield
    forget()


def glyph_names(text):
    shaped = [run for run in scripts.runs(text, fonts.REGULAR) if isinstance(run, scripts.Shaped)]
    return [fonts.opened(run.font).glyph_to_string(glyph) for run in shaped for glyph, _, _ in run.glyphs]


def test_arabic_is_joined_and_hebrew_is_read_from_the_right(no_system_fonts):
    # From the left: the last letter of the second word, to the first of the first, in its form that joins onward.
    assert glyph_names("بن علي") == ["uniFEF2", "uniFEE0", "uniFECB", "uniFEE6", "uniFE91"]
    assert glyph_names("אב גד") == ["uni05D3", "uni05D2", "uni05D1", "uni05D0"]
    team = scripts.runs("Table: فريق 12", fonts.REGULAR)
    assert [run.text if isinstance(run, scripts.Plain) else "word" for run in team] == ["Table: ", "12", " ", "word"]


@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
def test_a_name_is_shaped_in_a_font_of_the_system(name):
    if not fonts.font_for(name.split()[0], fonts.REGULAR):
        pytest.skip("this machine has no font for the script")
    names = glyph_names(name)
    assert names and not {".notdef", "gid0"} & set(names)
    assert not any(run.stands_for for run in scripts.runs(name, fonts.REGULAR) if isinstance(run, scripts.Plain))


def test_without_a_font_a_name_is_in_latin_letters_and_the_organiser_is_told(rondel, no_system_fonts):
    rondel.event("narde", [*NAMES.values(), "محمد علي", "Ada 🙂"])
    said = rondel("show", "e.json", "starting-rank", "-o", "list.pdf")
    assert "丁立人 as Ding Li Ren" in said and "محمد" not in said
    text = PdfReader("list.pdf").pages[0].extract_text()
    assert "Ding Li Ren" in text and "Gim Min Jun" in text and "\x00" not in text
