"""The attributes of a vertical file's elements, as columns of the tokens in them."""

import numpy as np
import pyarrow as pa

from ...arrays import Numbers, strings
from ...text.coded import Coded
from .elements import Stretch


def element_columns(stretches: list[Stretch], lengths: Numbers) -> dict[str, pa.Array]:
    """In the order of the sentences that first have them, and then by name."""
    values: dict[str, dict[int, str]] = {}
    first_sentence: dict[str, int] = {}
    sentence = 0
    for place, stretch in enumerate(stretches):
        sentence += stretch.opens_sentence
        for name, value in stretch.columns.items():
            if name not in values:
                values[name], first_sentence[name] = {}, sentence
            values[name][place] = value
    columns = {}
    for name in sorted(values, key=lambda name: (first_sentence[name], name)):
        # A long value that many stretches share is copied only once.
        distinct = {value: index for index, value in enumerate(dict.fromkeys(values[name].values()))}
        indices = np.zeros(len(stretches), dtype=np.int32)
        is_missing = np.ones(len(stretches), dtype=bool)
        places = list(values[name])
        indices[places], is_missing[places] = [distinct[value] for value in values[name].values()], False
        coded = Coded(strings(distinct), np.repeat(indices, lengths))
        columns[name] = coded.composed().to_arrow(np.repeat(is_missing, lengths))
    return columns
