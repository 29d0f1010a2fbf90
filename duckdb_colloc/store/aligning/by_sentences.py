"""Makes segments of the sentences of texts that have no ids."""

from collections import Counter, defaultdict
from itertools import combinations

import numpy as np
import pyarrow as pa
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from ...arrays import Numbers, to_arrow
from ...database.engine import Engine
from ...text.parallel.keys import Keyed, ranges, starts_of
from ...text.parallel.lattice import Beads
from ...text.parallel.sentences import Side, align_sentences
from .rules import Member
from .stored import StoredWords, columns_of

_SENTENCES = """
    SELECT doc_id, first_position, last_position FROM _sentence_extents
    WHERE doc_id IN (SELECT unnest($doc_ids::BIGINT[])) ORDER BY doc_id, first_position
"""
_SIDES = """
    CREATE TEMP TABLE _new_sides AS
    SELECT segment, doc_id, min(first) AS first_position, max(last) AS last_position,
        round(min(min(score)) OVER (PARTITION BY segment), 4) AS score
    FROM _placed GROUP BY segment, doc_id
"""


def find_sides(engine: Engine, texts: list[list[Member]]) -> None:
    """Leaves them in the TEMP table _new_sides.

    Each text's first language is aligned with all others. Two of those then add what it lacks, and so on.
    """
    doc_ids = [member.doc_id for text in texts for member in text]
    words, (documents, firsts, lasts) = StoredWords(engine, doc_ids), columns_of(engine, _SENTENCES, doc_ids=doc_ids)
    # For each sentence, the turn in which it was placed, and the score of its worst bead.
    turns, scores, edges = np.full(len(firsts), np.inf), np.ones(len(firsts)), [np.empty((2, 0), np.int64)]
    for (turn, *_), pairs in sorted(_pairs(texts).items()):
        sides, numbers, stretches = [], [], []
        for own in np.array(pairs).T:
            starts, stops = np.array([documents.searchsorted(own), documents.searchsorted(own, "right")])
            numbers.append(ranges(starts, stops - starts))
            sides.append(_side(words, firsts[numbers[-1]], lasts[numbers[-1]]))
            stretches.append(list(map(range, starts_of(stops - starts), np.cumsum(stops - starts))))
        for beads in align_sentences(sides, list(zip(*stretches, strict=True))):
            if beads is not None:
                bead, sentence, leader = _sentences_of(beads, numbers)
                is_new = ~np.isin(bead, bead[turns[sentence] < turn])
                turns[sentence[is_new]] = turn
                np.minimum.at(scores, sentence[is_new], beads.probabilities[bead[is_new]])
                edges.append(np.stack([sentence, leader])[:, is_new])
    joined = np.concatenate(edges, axis=1)
    _, segments = connected_components(coo_array((np.ones(joined.shape[1]), tuple(joined)), (len(firsts),) * 2))
    columns = {"segment": segments, "doc_id": documents, "first": firsts, "last": lasts, "score": scores}
    with engine.lent("_placed", pa.table({name: to_arrow(one[turns < np.inf]) for name, one in columns.items()})):
        engine.rows(_SIDES)


def _pairs(texts: list[list[Member]]) -> dict[tuple[int, str, str], list[tuple[int, int]]]:
    """The pairs of documents by their turn and their languages. Those that are together learn from each other."""
    pairs, order = defaultdict(list), Counter(member.language for text in texts for member in text)
    turns = {language: turn for turn, language in enumerate(order)}
    for text in texts:
        uses = Counter(member.language for member in text)
        ordered = sorted(text, key=lambda member: (uses[member.language] > 1, turns[member.language]))
        for (turn, one), (_, other) in combinations(enumerate(ordered), 2):
            if uses[one.language] == 1:
                pairs[turn, one.language, other.language].append((one.doc_id, other.doc_id))
    return pairs


def _side(words: StoredWords, firsts: Numbers, lasts: Numbers) -> Side:
    text = words.between(firsts, lasts)
    characters = np.add.reduceat(words.lengths[text.keys], text.starts[:-1])
    return Side(Keyed(words.vocabulary.keys[text.keys], text.starts), characters)


def _sentences_of(beads: Beads, numbers: list[Numbers]) -> tuple[Numbers, Numbers, Numbers]:
    """Each sentence of both sides, with the number of its bead and that one's first sentence."""
    sizes = (beads.stops - beads.firsts).T
    bead = np.concatenate([np.repeat(np.arange(len(own)), own) for own in sizes])
    sentence = np.concatenate([numbers[side][ranges(beads.firsts[:, side], sizes[side])] for side in (0, 1)])
    return bead, sentence, numbers[0][beads.firsts[bead, 0]]
