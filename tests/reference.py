"""Counts and scores made the slow way, from the definitions, with SciPy's beta distribution."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache

from helpers import count_by_hand
from scipy.stats import beta


@cache
def lower(k, n, confidence=0.99):
    return beta.ppf((1 - confidence) / 2, k, n - k + 1) if k else 0.0


@cache
def upper(k, n, confidence=0.99):
    return beta.isf((1 - confidence) / 2, k + 1, n - k) if k < n else 1.0


def log2(x):
    return math.log2(x) if x else -math.inf


def conservative_mi(n12, n1, n2, n, docs=None, confidence=0.99):
    return log2(lower(n12, n2, confidence) / upper(n1, n, confidence))


def share(trials, n12, docs, confidence):
    return lower(docs - 1, math.ceil(Fraction(trials * docs, n12)) - 1, confidence)


def robust_mi(n12, n1, n2, n, docs, confidence=0.99):
    return log2(share(n2, n12, docs, confidence) / upper(n1, n, confidence))


def robust_log_dice(n12, n1, n2, n, docs, confidence=0.99):
    jaccard = share(n1 + n2 - n12, n12, docs, confidence)
    return 14 + log2(2 * jaccard / (1 + jaccard))


def design_effect(term, documents):
    """`documents` are Counters."""
    freq, size = sum(counts[term] for counts in documents), sum(counts.total() for counts in documents)
    squares = sum((counts[term] - Fraction(counts.total() * freq, size)) ** 2 for counts in documents)
    return max(squares / freq, 1) if freq else 1


def robust_log_ratio(term, target, reference, reference_is_a_list=False):
    effect = max(design_effect(term, target), 1 if reference_is_a_list else design_effect(term, reference))
    a, b = (Fraction(sum(counts[term] for counts in side)) / effect for side in (target, reference))
    odds = sum(map(Counter.total, reference)) / sum(map(Counter.total, target))
    low, high = lower(math.floor(a), math.floor(a) + math.ceil(b)), upper(math.ceil(a), math.ceil(a) + math.floor(b))
    return max(log2(odds * low / (1 - low)), 0) + (min(log2(odds * high / (1 - high)), 0) if high < 1 else 0)


def range_log_ratio(term, target, reference, reference_is_a_list=False):
    freqs = [sum(counts[term] for counts in side) for side in (target, reference)]
    docs = [sum(term in counts for counts in side) for side in (target, reference)]
    sizes = [sum(map(Counter.total, side)) for side in (target, reference)]
    if reference_is_a_list:
        docs[1] = freqs[1]
    for sign, one, other in ((1, 0, 1), (-1, 1, 0)):
        odds = sizes[other] / sizes[one]
        low = lower(freqs[one], sum(freqs))
        if (conservative := log2(odds * low / (1 - low))) > 0:
            if not reference_is_a_list:
                odds = min(odds, len((target, reference)[other]) / len((target, reference)[one]))
            low = lower(docs[one] - 1, sum(docs) - 1)
            return sign * min(max(log2(odds * low / (1 - low)), 0), conservative)
    return 0


def ngrams(length):
    return lambda words: [tuple(words[start : start + length]) for start in range(len(words) - length + 1)]


def within(span):
    return lambda words: [(w, v) for place, w in enumerate(words) for v in words[place + 1 : place + 1 + span]]


def with_word_margins(documents):
    """{pair: (n12, n1, n2, n, docs)}. None is a gap."""
    words = Counter(word for document in documents for sentence in document for word in sentence if word)
    pairs = count_by_hand(documents).items()
    return {p: (n12, words[p[0]], words[p[1]], words.total(), docs) for p, (n12, docs) in pairs if None not in p}


def with_summed_margins(counts):
    counts = {pair: counted for pair, counted in counts.items() if None not in pair}
    firsts, seconds = Counter(), Counter()
    for (w1, w2), (n12, _) in counts.items():
        firsts[w1] += n12
        seconds[w2] += n12
    return {p: (n12, firsts[p[0]], seconds[p[1]], firsts.total(), docs) for p, (n12, docs) in counts.items()}
