"""Stored values, and how a recorded change applies to one."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from domain.basics.refusal import Conflict, need

S = TypeVar("S", bound=Struct)


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stored value. Defaults are left out of files, so a default can never change."""


@cache
def _field_types(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(kind)}


def amended(value: S, changes: Mapping[str, Any]) -> S:
    """A copy with the changes, which are in their stored form. A key such as `scoring.win` reaches into a part."""
    types = _field_types(type(value))
    for path, given in changes.items():
        name, _, rest = path.partition(".")
        need(name in types, f"'{name}' is not known")
        if rest:
            part = getattr(value, name)
            need(isinstance(part, Struct), f"'{name}' has no parts")
            new = amended(part, {rest: given})
        else:
            try:
                new = msgspec.convert(given, types[name], str_keys=True)
            except msgspec.ValidationError as error:
                raise Conflict(f"a value is not valid ({error})") from None
        value = replace(value, **{name: new})
    return value


def stored(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Changes in the form that a file holds them, so that they compare equal once read back."""
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(changes))
    return plain
