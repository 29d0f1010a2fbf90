"""Writes seeded Zipfian text: python -m benchmarks.zipf FILE TOKENS [SEED]."""

import sys

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# Zipf-Mandelbrot with no last rank, so that the vocabulary keeps growing as a real one does.
EXPONENT, SHIFT = 1.3, 8
MEAN_SENTENCE = 20
_TOKENS_AT_A_TIME = 2_000_000


def main(path: str, tokens: int, seed: int = 0) -> None:
    chance = np.random.default_rng(seed)
    with open(path, "wb") as file:
        for start in range(0, tokens, _TOKENS_AT_A_TIME):
            size = min(_TOKENS_AT_A_TIME, tokens - start)
            ranks = np.minimum(SHIFT * chance.pareto(EXPONENT - 1, size), 1e18).astype(np.int64)
            gaps = pc.if_else(chance.random(size) < 1 / MEAN_SENTENCE, "\n", " ")
            # Some are names.
            initials = pc.if_else(ranks % 20 == 7, "W", "w")
            pieces = pc.binary_join_element_wise(initials, pa.array(ranks).cast(pa.string()), gaps, "")
            file.write("".join(pieces.to_pylist()).encode())


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
