"""Counts and scores made the slow way, from the definitions, with SciPy's beta distribution."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby

from helpers import count_by_hand
from scipy.stats import beta, norm, t


@cache
def lower(k, n, confidence=0.99):
    return beta.ppf((1 - confidence) / 2, k, n - k + 1) if k else 0.0


@cache
def upper(k, n, confidence=0.99):
    return beta.isf((1 - confidence) / 2, k + 1, n - k) if k < n else 1.0


def log2(x):
    return math.log2(x) if x else -math.inf


def conservative_mi(n12, n1, n2, n, witnesses=None, confidence=0.99):
    return log2(lower(n12, n2, confidence) / upper(n1, n, confidence))


def share(trials, n12, witnesses, confidence):
    return lower(witnesses - 1, math.ceil(Fraction(trials * witnesses, n12)) - 1, confidence)


def robust_mi(n12, n1, n2, n, witnesses, confidence=0.99):
    return log2(share(n2, n12, witnesses, confidence) / upper(n1, n, confidence))


def robust_log_dice(n12, n1, n2, n, witnesses, confidence=0.99):
    jaccard = share(n1 + n2 - n12, n12, witnesses, confidence)
    return 14 + log2(2 * jaccard / (1 + jaccard))


def widening(witnesses):
    return (t.ppf(0.995, witnesses - 1) / norm.ppf(0.995)) ** 2


def bounds_between(a, b):
    return lower(math.floor(a), math.floor(a) + math.ceil(b)), upper(math.ceil(a), math.ceil(a) + math.floor(b))


def share_bounds(successes, trials):
    """Korn and Graubard's, from the counts in each witness."""
    m, freq, size = len(trials), sum(successes), sum(trials)
    squares = sum((k - n * freq / size) ** 2 for k, n in zip(successes, trials, strict=True))
    effect = max(m / (m - 1) * squares / (freq * (1 - freq / size)), 1) * widening(m)
    return bounds_between(freq / effect, (size - freq) / effect)


class Repeated(list):
    """A sentence that copies an earlier one."""


def as_marked(corpus, documents):
    """With the sentences Repeated that its ingest took for copies, as short ones of few words may be by chance."""
    query = "SELECT bool_or(is_repeated) FROM tokens GROUP BY sentence_id ORDER BY min(position)"
    marks = iter(corpus.sql(query)[0].to_pylist())
    return [[Repeated(sentence) if next(marks) else sentence for sentence in document] for document in documents]


def passages(document, length=2000):
    """Even stretches, in which a sentence goes with its last token."""
    size = sum(map(len, document))
    count, ends = max(round(size / length), 1), accumulate(map(len, document))
    placed = groupby(zip(document, ends, strict=True), lambda pair: (pair[1] - 1) * count // size)
    return [[sentence for sentence, _ in stretch] for _, stretch in placed]


def are_few(documents):
    """A document that is mostly a copy does not count."""
    copied = [sum(len(one) for one in document if isinstance(one, Repeated)) for document in documents]
    return sum(2 * tokens <= sum(map(len, one)) for tokens, one in zip(copied, documents, strict=True)) < 10


class Spread:
    """How the items of some documents' sentences lie in their witnesses. A sentence has some number of `trials`."""

    def __init__(self, documents, items=list, trials=len, in_passages=None):
        in_passages = are_few(documents) if in_passages is None else in_passages
        pieces = [piece for document in documents for piece in (passages(document) if in_passages else [document])]
        repeats = [one for piece in pieces for one in piece if isinstance(one, Repeated)]
        pieces = [[one for one in piece if not isinstance(one, Repeated)] for piece in pieces] + [repeats]
        # The last of each is that of all the repeated text.
        self.counts = [Counter(item for sentence in piece for item in items(sentence)) for piece in pieces]
        self.sizes = [sum(map(trials, piece)) for piece in pieces]
        self.freq, self.size = sum(self.counts, Counter()), sum(self.sizes)
        self.docs = Counter({item: docs for item, (_, docs) in count_by_hand(documents, items).items()})
        self.all_witnesses = max(sum(map(bool, self.sizes[:-1])), 1)

    def witnesses(self, item):
        return max(sum(item in counts for counts in self.counts[:-1]), 1) if self.freq[item] else 0

    def dispersion(self, item):
        rate = Fraction(self.freq[item], self.size)
        squares = sum((counts[item] - size * rate) ** 2 for counts, size in zip(self.counts, self.sizes, strict=True))
        return squares / self.freq[item] if rate else 0

    def design_effect(self, item):
        copies = Fraction(self.freq[item], max(self.freq[item] - self.counts[-1][item], 1))
        return max(self.dispersion(item), copies, 1)

    def rate_bounds(self, item, confidence=0.99):
        events, trials = (Fraction(count) / self.design_effect(item) for count in (self.freq[item], self.size))
        return (
            lower(math.floor(events), math.ceil(trials), confidence),
            upper(math.ceil(events), math.floor(trials), confidence),
        )


def sides(target, reference, items=list):
    """If either needs passages, both get them."""
    in_passages = are_few(target) or are_few(reference)
    return [Spread(side, items, in_passages=in_passages) for side in (target, reference)]


def keyness(item, target, reference, confidence=0.99, sizes=None):
    """The conservative, the robust and the range log ratio, from two Spreads. A frequency list is a Counter."""
    is_list = isinstance(reference, Counter)
    counts = [target.freq, reference if is_list else reference.freq]
    freqs, sizes = [side[item] for side in counts], sizes or [side.total() for side in counts]
    seen_in = [target.witnesses(item), freqs[1] if is_list else reference.witnesses(item)]
    effect = Fraction(max(target.design_effect(item), 1 if is_list else reference.design_effect(item)))

    def bound(successes, failures, odds):
        low = lower(max(successes, 0), max(successes, 0) + failures, confidence)
        return max(log2(odds * low / (1 - low)), 0)

    for sign, one, other in ((1, 0, 1), (-1, 1, 0)):
        odds = sizes[other] / sizes[one]
        if conservative := bound(freqs[one], freqs[other], odds):
            by_bursts = bound(math.floor(freqs[one] / effect) - 1, math.ceil(freqs[other] / effect), odds)
            if not is_list:
                odds = min(odds, (reference.all_witnesses / target.all_witnesses) ** sign)
            by_range = min(bound(seen_in[one] - 1, seen_in[other], odds), conservative)
            return sign * conservative, sign * max(by_bursts, by_range), sign * by_range
    return 0, 0, 0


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


def with_witnesses(counts, spread):
    """The arguments of a robust measure: those counts, with each pair's witnesses for its docs."""
    return {pair: (*counted[:4], spread.witnesses(pair)) for pair, counted in counts.items()}
