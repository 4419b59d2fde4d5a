"""What the tests of released file formats share."""

import msgspec
import pytest
from msgspec import inspect

from domain.basics.journal import Entry
from domain.club.facts import AnyClubFact
from domain.formats import REGISTRY, format_tagged
from domain.model.facts import EventFact

REQUIRED = "(required)"


def holds(rows, expected):
    """Later versions may add fields."""
    assert len(rows) == len(expected)
    for row, wanted in zip(rows, expected, strict=True):
        for key, value in wanted.items():
            assert row[key] == (pytest.approx(value) if key == "tiebreaks" or isinstance(value, float) else value)


def _fields(kind, path):
    if isinstance(kind, inspect.StructType):
        path = f"{path}[{kind.tag}]" if kind.tag else path
        if kind.tag:
            yield path, None
        for field in kind.fields:
            default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
            name = f"{path}.{field.encode_name}"
            yield name, REQUIRED if field.required else msgspec.json.decode(msgspec.json.encode(default))
            yield from _fields(field.type, name)
    parts = [*getattr(kind, "types", ()), *getattr(kind, "item_types", ())]
    for part in [*parts, *(getattr(kind, name) for name in ("type", "item_type", "value_type") if hasattr(kind, name))]:
        yield from _fields(part, path)


def stored_fields():
    """Every field that a file can hold, such as `event.facts[result].was`, with its default."""
    roots = [
        ("event", Entry[EventFact]),
        ("club", Entry[AnyClubFact]),
        *(("rules", format_tagged(tag).rules) for tag in REGISTRY),
    ]
    return {name: default for path, kind in roots for name, default in _fields(inspect.type_info(kind), path)}


def broken_fields(now, then):
    """The fields that have gone or changed their default since `then`, and new ones that an old file would lack."""
    changed = [name for name, default in then.items() if name not in now or default not in (REQUIRED, now[name])]
    records = {name.rpartition(".")[0] for name in then}
    new = [name for name in now.keys() - then.keys() if name.rpartition(".")[0] in records]
    return changed + [name for name in new if now[name] == REQUIRED]
