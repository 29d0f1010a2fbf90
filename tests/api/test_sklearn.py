import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from duckdb_colloc import CollocError
from duckdb_colloc.sklearn import PhraseMerger

pytestmark = pytest.mark.slow
# The two classes have the same words, so only their phrases tell them apart.
PHRASES = ["Hot dog", "long-term debt", "dog hot", "debt long-term"]
TEXTS = [
    f"{PHRASES[n % 2 * 2]} a{n}. B{n} {PHRASES[n % 2 * 2 + 1]} " + " ".join(f"w{n}x{k}" for k in range(40))
    for n in range(40)
]
LABELS = [n % 2 for n in range(40)]


@pytest.fixture(scope="module")
def merger():
    return PhraseMerger(lowercase=True, min_score=2).fit(iter(TEXTS))


def test_strings_and_token_lists_become_what_a_vectorizer_takes(merger):
    given = ["A HOT dog, on long-term debt.", ["hot", "Dog", "!"], np.array(["dog"]), ""]
    expected = ["a hot_dog , on long_term_debt .", "hot_dog !", "dog", ""]
    assert merger.transform(given) == pickle.loads(pickle.dumps(merger)).transform(pd.Series(given)) == expected
    assert [*TfidfVectorizer().fit(expected).get_feature_names_out()] == ["dog", "hot_dog", "long_term_debt", "on"]
    cased = clone(merger).set_params(lowercase=False)
    assert cased.fit_transform(text.split() for text in TEXTS)[0].startswith("Hot_dog a0. B0 long_term_debt")


def test_a_grid_search_finds_that_the_phrases_matter():
    pipeline = make_pipeline(PhraseMerger(lowercase=True), TfidfVectorizer(), MultinomialNB())
    search = GridSearchCV(pipeline, {"phrasemerger__min_score": [50, 1]}, cv=2).fit(TEXTS, LABELS)
    assert [*search.cv_results_["mean_test_score"]] == [0.5, 1]
    assert "hot_dog" in search.best_estimator_[:-1].get_feature_names_out()


@pytest.mark.parametrize(
    "check",
    [
        "estimator_cloneable",
        "estimator_repr",
        "no_attributes_set_in_init",
        "parameters_default_constructible",
        "set_params",
        "get_params_invariance",
        "do_not_raise_errors_in_init_or_set_params",
        "mixin_order",
        "valid_tag_types",
        "estimator_tags_renamed",
    ],
)
def test_the_checks_of_scikit_learn_that_need_no_numbers(check):
    getattr(estimator_checks, f"check_{check}")("PhraseMerger", PhraseMerger())


@pytest.mark.parametrize("given", ["hot dog", {"a": "hot dog"}, pd.DataFrame({"text": ["a"]}), [None], [float("nan")]])
def test_what_is_no_series_of_documents_is_refused(merger, given):
    with pytest.raises(CollocError, match="Give a"):
        merger.transform(given)
    with pytest.raises(NotFittedError):
        clone(merger).transform(["hot dog"])
