"""Phrases as features for classifying Brown's genres: python -m benchmarks.genres brown.tar.gz."""

import sys
import tarfile

from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import StratifiedKFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from duckdb_colloc.sklearn import PhraseMerger


class GensimMerger(TransformerMixin, BaseEstimator):
    def fit(self, texts, labels=None):
        self.model_ = Phrases((text.split() for text in texts), connector_words=ENGLISH_CONNECTOR_WORDS).freeze()
        return self

    def transform(self, texts):
        return [" ".join(self.model_[text.split()]) for text in texts]


def main(archive: str) -> None:
    with tarfile.open(archive) as files:
        genres = dict(line.split() for line in files.extractfile("brown/cats.txt").read().decode().splitlines())
        tagged = [files.extractfile(f"brown/{name}").read().decode() for name in genres]
    texts = [" ".join(token.rpartition("/")[0].lower() for token in text.split()) for text in tagged]
    features = {
        "words": [TfidfVectorizer(sublinear_tf=True)],
        "words and all bigrams": [TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2))],
        "gensim's Phrases": [GensimMerger(), TfidfVectorizer(sublinear_tf=True)],
        "PhraseMerger": [PhraseMerger(), TfidfVectorizer(sublinear_tf=True)],
    }
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    for name, steps in features.items():
        pipeline = make_pipeline(*steps, LinearSVC(class_weight="balanced", random_state=0))
        found = cross_validate(pipeline, texts, list(genres.values()), cv=folds, return_estimator=True)
        accuracy, size = found["test_score"], len(found["estimator"][0][-2].vocabulary_)
        print(f"{name:24} accuracy {accuracy.mean():.1%} ± {accuracy.std(ddof=1) / 5**0.5:.1%}, {size:,} features")


if __name__ == "__main__":
    main(*sys.argv[1:])
