"""The bounds of rates, codes, trends and contrasted sketches allow for bursts, repeats and few documents."""

import math

import pyarrow as pa
import pytest
import reference
from helpers import one_quick, rows
from reference import Spread
from scipy import stats
from shelves import SHELVES, YEARS, modified

EACH_SHELF = pytest.mark.parametrize("shelf", one_quick("many", "few", "copied"))


def rate(word, spread):
    bounds = (1e6 * bound for bound in spread.rate_bounds(word))
    return pytest.approx((word, spread.freq[word], spread.docs[word], 1e6 * spread.freq[word] / spread.size, *bounds))


def rates(table):
    return rows(table, "item", "freq", "docs", "per_million", "per_million_lower", "per_million_upper")


def test_each_group_of_a_frequency_has_its_own_witnesses(shelved):
    words = ["zork", "acme", "blip", "ladle", "tea"]
    expected = [
        rate(word, Spread(SHELVES[shelf])) for word in words for shelf in ("copied", "few", "many", "other", None)
    ]
    assert rates(shelved.frequency(words, group="shelf")) == expected


@pytest.mark.slow
@pytest.mark.parametrize("shelf", ["many", "few", "copied"])
def test_a_word_list(shelved, shelf):
    spread, table = Spread(SHELVES[shelf]), shelved.subset(f"shelf = '{shelf}'").frequency()
    assert rates(table) == [rate(word, spread) for word in sorted(spread.freq, key=lambda w: (-spread.freq[w], w))]


@pytest.mark.slow
def test_a_burst_widens_the_interval_of_one_long_text(shelved):
    text = shelved.subset("shelf = 'few' AND year = 1900")
    assert rates(text.frequency("blip")) == [rate("blip", Spread(SHELVES["few"][:1]))]
    [(low, high)], [(naive_low, naive_high)] = (
        rows(part.frequency("blip"), "per_million_lower", "per_million_upper")
        for part in (text, text.subset(spread="documents"))
    )
    assert high - low > 3 * (naive_high - naive_low)


@EACH_SHELF
def test_the_shares_of_two_codes_mirror_each_other(shelved, shelf):
    """Three documents are enough to be the witnesses of a share. All repeated text is one more term of the variance."""

    def codes(words):
        return ["milk" if noun == "milk" else "not" for word, noun in modified(words) if word == "strong"]

    part = shelved.subset(f"shelf = '{shelf}'")
    spread = Spread(SHELVES[shelf], codes, lambda words: len(codes(words)), in_passages=False)
    coded = [code for document in SHELVES[shelf] for words in document for code in codes(words)]
    table = part.codes(part.search("strong").append_column("code", pa.array(coded)))
    found = {code: tuple(rest) for code, *rest in rows(table, "code", "freq", "docs", "share_lower", "share_upper")}
    freq, size, m = spread.freq["milk"], spread.size, spread.all_witnesses
    clustering = m / (m - 1) * spread.dispersion("milk") / (1 - freq / size)
    effect = max(clustering, size / (size - spread.sizes[-1])) * reference.widening(m)
    low, high = reference.bounds_between(freq / effect, (size - freq) / effect)
    assert found == {
        "milk": pytest.approx((freq, spread.docs["milk"], low, high)),
        "not": pytest.approx((size - freq, spread.docs["not"], 1 - high, 1 - low)),
    }


@EACH_SHELF
def test_two_sketches_are_compared_as_keywords_are(shelved, shelf):
    def spread(adjective):
        def nouns(words):
            return [noun for word, noun in modified(words) if word == adjective]

        return Spread(SHELVES[shelf], nouns, lambda words: words.count(adjective))

    strong, weak = spread("strong"), spread("weak")
    table = shelved.subset(f"shelf = '{shelf}'").sketch("strong", versus="weak", confidence=0.9)
    found = {
        noun: tuple(rest) for noun, *rest in rows(table, "collocate", "conservative_log_ratio", "robust_log_ratio")
    }
    assert found == {
        noun: pytest.approx(reference.keyness(noun, strong, weak, 0.9)[:2]) for noun in strong.freq + weak.freq
    }
    if shelf == "many":
        assert found["zork"][0] > 0
        preferred = {"tea": "strong", "milk": "weak", "zork": "cannot tell", "offers": "cannot tell"}
        assert dict(rows(table, "collocate", "prefers")) == preferred


def trend(word, documents, years, in_passages=None):
    """freq, docs, witnesses, and the slope per year and its bound at a confidence of 0.7."""
    in_passages = reference.are_few(documents) if in_passages is None else in_passages
    spread = Spread(documents, in_passages=in_passages)
    pieces = [
        ([token for words in piece for token in words], year)
        for document, year in zip(documents, years, strict=True)
        for piece in (reference.passages(document) if in_passages else [document])
    ]
    freq, size = spread.freq[word], spread.size
    middle = sum(len(tokens) * year for tokens, year in pieces) / size
    variance = sum(len(tokens) * (year - middle) ** 2 for tokens, year in pieces) / size
    slope = sum(tokens.count(word) * (year - middle) for tokens, year in pieces) / freq / variance
    sign = math.copysign(1, slope)
    having = [
        (tokens.count(word), len(tokens) / size, sign * (year - middle)) for tokens, year in pieces if word in tokens
    ]
    count, share, offset = max(having, key=lambda piece: (piece[0] - piece[1]) * piece[2])
    error = max(
        math.sqrt(spread.design_effect(word) / freq / variance), (count - share * freq) * offset / freq / variance
    )
    margin = stats.t.ppf(0.85, max(spread.all_witnesses - 2, 1)) * error
    expected = (freq, spread.docs[word], spread.witnesses(word), slope, sign * max(abs(slope) - margin, 0))
    return pytest.approx(expected, abs=1e-7)


def trends(table):
    return {
        item: tuple(rest) for item, *rest in rows(table, "item", "freq", "docs", "witnesses", "slope", "robust_slope")
    }


@EACH_SHELF
def test_trends_over_the_only_number(shelved, shelf):
    found = trends(shelved.subset(f"shelf = '{shelf}'").trends(per=1, confidence=0.7))
    assert found == {word: trend(word, SHELVES[shelf], YEARS[shelf]) for word in found}
    if shelf == "many":
        assert found["kettle"][-1] > 0 == found["acme"][-1]


@pytest.mark.slow
def test_an_author_of_many_years_is_one_document_at_his_mean_date(shelved):
    starts = range(0, len(SHELVES["many"]), 3)
    authors = [sum(SHELVES["many"][start : start + 3], []) for start in starts]
    years = [stats.tmean(YEARS["many"][start : start + 3]) for start in starts]
    found = trends(shelved.subset("shelf = 'many'", spread="author").trends(per=1, confidence=0.7))
    assert found == {word: trend(word, authors, years, in_passages=False) for word in found}
    assert (found["zork"][1], found["tea"][1]) == (1, 5)
