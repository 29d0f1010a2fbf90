"""Writes the call of a public macro, as short as a person would."""

import re
from typing import Any

from .statement import Values, with_literals


def call(values: Values, macro: str, /, *positional: Any, **named: Any) -> str:
    """Each argument is bound in `values`. One that is None, or the macro's own default, is left out."""
    from ...database import catalog
    from ...database.definitions import parse

    defaults = dict(re.findall(r"(\w+) := ([^,\n]+)", parse(catalog.named(macro)).signature))
    chosen = [
        f"{name} := {values.bind(value)}"
        for name, value in named.items()
        if value is not None and with_literals("$value", {"value": value}) != defaults.get(name)
    ]
    return f"{macro}({', '.join([*map(values.bind, positional), *chosen])})"
