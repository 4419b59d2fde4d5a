"""`python -m reports.languages.update` brings the catalogues in line with the messages in the source."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from domain.formats.presets import PRESETS

HERE = Path(__file__).parent
_PACKAGES = ("domain", "reports", "desk", "tui", "web")
_KEYWORDS = {"tr": None, "marked": None, "plural": (1, 2), "tr_as": ((1, "c"), 2)}


def _calls(source: IO[bytes], *_: Any, **__: Any) -> Iterator[tuple[int, str, list[str | None], list[str]]]:
    """Finds the messages in Python for Babel, whose own reader misses those within an f-string."""
    for node in ast.walk(ast.parse(source.read())):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _KEYWORDS:
            texts = [str(argument.value) if isinstance(argument, ast.Constant) else None for argument in node.args]
            yield node.lineno, node.func.id, texts, []


def in_the_source() -> Catalog:
    """Every message of the source, and the titles of the presets."""
    methods: Any = [("**.py", _calls), ("**.html", "jinja2.ext:babel_extract")]
    found = Catalog(project="Rondel")
    for package in _PACKAGES:
        extracted = extract_from_dir(HERE.parents[1] / package, methods, keywords=_KEYWORDS)
        for _, _, text, _, context in sorted(extracted, key=lambda message: message[:2]):
            found.add(text, context=context)
    for preset in PRESETS.values():
        found.add(preset.title)
    return found


def write(catalogue: Catalog, path: Path) -> None:
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True, ignore_obsolete=True)


if __name__ == "__main__":
    messages = in_the_source()
    for path in sorted(HERE.glob("*.po")):
        with path.open("rb") as file:
            catalogue = read_po(file, path.stem)
        catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
        write(catalogue, path)
        print(f"{path.name}: {sum(not all(message.string or ['']) for message in catalogue)} to translate")
