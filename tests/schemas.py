"""python -m tests.schemas records today's stored dataclasses as the schema of `rules.core.stored.VERSION`."""

import json
import sys
from pathlib import Path

import rules.core.stored
from builder.storage import formats
from rules.core.stored import VERSION, Stored
from rules.core.stored.schema import describe
from rules.formats.file import FILE
from rules.library.files import SETTINGS

RELEASED = 2  # the newest version that users may hold


def todays():
    return describe(each.kind for each in (*vars(formats).values(), FILE, SETTINGS) if isinstance(each, Stored))


def as_text(schema):
    """A field to a line, for a readable diff."""
    kinds = []
    for kind, fields in schema.items():
        lines = ",\n".join(f'    "{name}": {json.dumps(field)}' for name, field in fields.items())
        kinds.append(f'  "{kind}": {{\n{lines}\n  }}')
    return "{\n" + ",\n".join(kinds) + "\n}\n"


if __name__ == "__main__":
    if VERSION <= RELEASED:
        sys.exit(f"Version {VERSION} is released. Raise VERSION in rules/core/stored/schema.py first.")
    Path(rules.core.stored.__file__).with_name("schemas").joinpath(f"{VERSION}.json").write_text(as_text(todays()))
