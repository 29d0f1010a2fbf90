"""The order of lines."""

import re
from collections.abc import Sequence

from ...errors import CollocError
from ...output.terminal import hint

_MOST_KEYS = 8


def sort_keys(
    keys: Sequence[str], metadata: dict[str, str], unread: dict[str, str], has_target: bool
) -> tuple[list[str], list[str]]:
    """The joins that they need, and the terms of the ORDER BY. `unread` says why a column has no order."""
    from ...database.engine import quoted

    if len(keys) > _MOST_KEYS:
        raise CollocError(f"Lines can be sorted by {_MOST_KEYS} keys. Give fewer.")
    joins, order = [], []
    for number, key in enumerate(map(str.lower, keys), 1):
        is_target = key == "target" and has_target
        if not (is_target or re.fullmatch(r"node|[lr][1-9][0-9]?", key)):
            if (key := key.removeprefix("documents.")) not in metadata:
                known = ", ".join(
                    ["L1", "L2", "R1", "R2", "node", "target (if the query has an @)", *metadata.values()]
                )
                raise CollocError(f"Lines cannot be sorted by {keys[number - 1]!r}. Choose from {known}.")
            if key in unread:
                raise CollocError(unread[key])
            column = f"documents.{quoted(metadata[key])}"
            # Numbers keep their order, though a word among them has made the column text.
            order += [f"try_cast({column}::VARCHAR AS DOUBLE)", f"alphabetical({column})", column]
            continue
        if key in metadata:
            hint(f"{key.upper()} sorts by the context. For the metadata, write documents.{metadata[key]}.")
        step = 0 if key in ("node", "target") else int(key[1:]) * (-1 if key[0] == "l" else 1)
        hits = "targets" if is_target else "keyed"
        joins.append(f"\n    LEFT JOIN sort_keys('{hits}', {step}) AS key_{number} USING (place)")
        order += [f"alphabetical(key_{number}.sort_key) NULLS FIRST", f"key_{number}.sort_key"]
    return joins, order
