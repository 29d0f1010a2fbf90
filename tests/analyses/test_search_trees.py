"""Tests on a token's head, lemma and document, beside a matcher that tries every place."""

import random
from itertools import pairwise

import pyarrow as pa
import pytest
from helpers import one_quick

import duckdb_colloc

GENRES = {"0": "news", "1": "food", "2": "news"}
VALUES = {"word": "abc", "lemma": "ab", "pos": "NV", "deprel": ["obj", "root"], "text_genre": ["news", "food"]}


def random_tree(chance, genre):
    """Each token is a dict, and its `head` another."""
    tokens = [{name: chance.choice(values) for name, values in VALUES.items()} for _ in range(chance.randint(1, 8))]
    attached = []
    for token in chance.sample(tokens, len(tokens)):
        head = chance.choice(attached) if attached else None
        token |= {"head": head, "deprel": chance.choice(["obj", "nsubj"]) if head else "root", "text_genre": genre}
        attached.append(token)
    for number, token in enumerate(tokens, 1):
        token["id"] = number
    return tokens


def as_conllu(tree):
    line = "{id}\t{word}\t{lemma}\t{pos}\t_\t_\t{0}\t{deprel}\t_\t_\n"
    return "".join(line.format(token["head"]["id"] if token["head"] else 0, **token) for token in tree) + "\n"


def value_of(token, attribute):
    for step in attribute.removeprefix("_.").split("."):
        token = token and token[step]
    return token


def random_test(chance, depth=1):
    """Its text, and a function of a token. The head of a root equals nothing."""
    if depth and chance.random() < 0.6:
        (left, first), (right, second), sign = random_test(chance, 0), random_test(chance, 0), chance.choice("&|")
        return f"{left} {sign} {right}", lambda token: (all if sign == "&" else any)([first(token), second(token)])
    name, is_equal = chance.choice(list(VALUES)), chance.random() < 0.75
    attribute = f"_.{name}" if name == "text_genre" else "head." * chance.choice([0, 1, 1, 2]) + name
    other = chance.choice(["lemma", "head.lemma"]) if name == "word" and chance.random() < 0.5 else None
    value = chance.choice(VALUES[name])

    def holds(token):
        left, right = value_of(token, attribute), value_of(token, other) if other else value
        return (left is not None and left == right) == is_equal

    return f"{attribute}{'=' if is_equal else '!='}{other or repr(value)}", holds


def random_query(chance, trees):
    """Its text, and the positions where its hits start."""
    (left, first), (right, second) = random_test(chance), random_test(chance)
    pairs = [(one, other) for tree in trees for one, other in pairwise(tree) if first(one) and second(other)]
    match chance.choice(["one", "two", "maybe", "constraint"]):
        case "one":
            return f"[{left}]", [token["position"] for tree in trees for token in tree if first(token)]
        case "two":
            return f"[{left}] [{right}]", [one["position"] for one, _ in pairs]
        case "maybe":
            # No token passes the middle test, but the pattern has no fixed length.
            return f'[{left}] [word="z"]? [{right}]', [one["position"] for one, _ in pairs]
    starts = [one["position"] for one, _ in pairs if one["text_genre"] == "news"]
    return f'[{left}] [{right}] :: match.text_genre="news"', starts


@pytest.mark.parametrize("seed", one_quick(0, 1, 2))
def test_random_tests_find_what_trying_every_place_does(new_file, write, seed):
    chance = random.Random(seed)
    documents = {name: [random_tree(chance, genre) for _ in range(12)] for name, genre in GENRES.items()}
    files = [write(f"{name}.conllu", "".join(map(as_conllu, trees))) for name, trees in documents.items()]
    trees = [tree for some in documents.values() for tree in some]
    for position, token in enumerate((token for tree in trees for token in tree), 1):
        token["position"] = position
    path = new_file(None, files, metadata=pa.table({"name": list(GENRES), "genre": list(GENRES.values())}))
    queries = [random_query(chance, trees) for _ in range(6 if seed == 0 else 60)]
    assert any(starts for _, starts in queries)
    with duckdb_colloc.connect(path, read_only=True) as corpus:
        for query, starts in queries:
            assert corpus.search(query)["position"].to_pylist() == starts, query
