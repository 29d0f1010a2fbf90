"""Where the rows of `profiles` stand in a tree and on a map, and those of `places` in a dispersion plot."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Numbers, strings, to_arrow, to_numpy
from ...database.nearest import as_matrix
from ...errors import CollocError

MOST_LEAVES, MOST_COLOURS = 500, 20
DISTANCE = "Mean distance between the branches (Cosine Delta)"


class Tree(NamedTuple):
    # The row of each text, from the top.
    rows: Numbers
    # The distance at which the leaves stand.
    start: float
    # The four corners of each fork: their distances, and their rows.
    heights: Numbers
    places: Numbers


class Map(NamedTuple):
    x: Numbers
    y: Numbers
    x_label: str
    y_label: str


class Strokes(NamedTuple):
    # The numbers of each one's document and item, from 0.
    row: Numbers
    item: Numbers
    place: Numbers
    freq: Numbers


def strokes_of(places: pa.Table, items: list[str]) -> tuple[dict[int, str], Strokes]:
    """With the name of each document, by its doc_id."""
    doc_ids, firsts = np.unique(to_numpy(places["doc_id"]), return_index=True)
    names = dict(zip(doc_ids.tolist(), places["name"].take(to_arrow(firsts)).to_pylist(), strict=True))
    hits = places.filter(places["item"].is_valid())
    columns = (hits["doc_id"], pc.index_in(hits["item"], strings(items).cast(pa.string())), hits["place"], hits["freq"])
    doc_id, *others = map(to_numpy, columns)
    return names, Strokes(np.searchsorted(doc_ids, doc_id), *others)


def tree_of(texts: pa.Table) -> Tree:
    from scipy.cluster.hierarchy import dendrogram, linkage
    from scipy.spatial.distance import squareform

    if len(texts) > MOST_LEAVES:
        raise CollocError(f"A tree shows at most {MOST_LEAVES} texts. Draw a map, or give --group or --where.")
    profiles = _matrix(texts)
    apart = squareform(np.maximum(1 - profiles @ profiles.T, 0), checks=False)
    tree = dendrogram(linkage(apart, "average"), no_plot=True)
    # Most distances lie near 1, and from 0 the branches would be hard to tell apart.
    start = max(apart.min() - 0.1, 0)
    # SciPy puts the leaves at 5, 15 and so on.
    places = (np.array(tree["icoord"]) - 5) / 10
    return Tree(np.argsort(np.array(tree["leaves"])), start, np.maximum(tree["dcoord"], start), places)


def map_of(texts: pa.Table) -> Map:
    from scipy.sparse.linalg import svds

    profiles = _matrix(texts)
    centred = profiles - profiles.mean(axis=0)
    if min(centred.shape) < 3 or not centred.any():
        raise CollocError("These texts do not differ in enough words for a map. Use longer ones.")
    directions, lengths, _ = svds(centred, k=2, v0=np.cos(np.arange(min(centred.shape))))
    # Either sign is right, and this one always gives the same picture.
    y, x = (directions * lengths * np.where(directions[0] > 0, -1, 1)).T
    second, first = lengths**2 / np.sum(centred**2)
    return Map(x, y, f"First component ({first:.0%} of the variance)", f"Second component ({second:.0%})")


def _matrix(texts: pa.Table) -> Numbers:
    if not len(texts):
        raise CollocError("There are no words to compare. Choose other text.")
    return as_matrix(texts["profile"].combine_chunks())
