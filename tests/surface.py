"""What users' programs can rely on. `python tests/surface.py CORPUS.duckdb.gz` prints it, for a release's fixture."""

import gzip
import inspect
import json
import re
import sys
import tempfile
from pathlib import Path

import duckdb_colloc
from duckdb_colloc.cli import commands

QUERIES = Path(duckdb_colloc.__file__).parent.parent / "queries"
NEEDED = {"node": "fox", "phrase": "red fox", "value": "tale", "gold": "bigram_counts", "relation": "nsubj"}
NEEDED |= {"first_pos": "*", "second_pos": "*", "min_count": 1, "shortest": 2, "method": "laplace"}
SPECTRUM, MODEL = "'bigram_freq_of_freq'", "'model'"
ARGUMENTS = {
    **dict.fromkeys(["mle", "laplace", "lidstone", "good_turing", "simple_good_turing"], SPECTRUM),
    **dict.fromkeys(["collocates", "concordance"], "'fox'"),
    **dict.fromkeys(["evaluate", "precision_curves"], "'pairs', 'bigram_counts'"),
    **dict.fromkeys(["arpa", "next_words"], MODEL),
    "perplexity": f"{MODEL}, 'tokens'",
    "keywords": "'odd_sentences', 'even_sentences'",
    "dependency_collocations": "'nsubj'",
    "pattern_collocations": "'*', '*'",
    "ngram_probability": "'red fox', 'laplace'",
    "ngram_probabilities": "'laplace'",
    "merge_phrases": "'chosen'",
    "score_counts": "'counts'",
    "score_pairs": "'bigram_counts'",
    "phrases": "shortest := 2",
    **dict.fromkeys(["hit_lines", "hit_collocates"], "'hits'"),
    **dict.fromkeys(["word_sketch", "sketch_hits"], "'sleep'"),
    "sketch_difference": "'sleep', 'hen'",
    "basket_pairs": "'baskets'",
    "tokenize": "'texts'",
    "sentence_scores": f"{MODEL}, 'tokens'",
}
GIVEN = """
    WITH model AS (FROM interpolated_model(2)), chosen AS (SELECT ['red', 'fox'] AS words),
    counts AS (SELECT 10 AS n12, 40 AS n1, 25 AS n2, 10000 AS n), pairs AS (SELECT w1, w2, n12, pmi FROM collocations),
    hits AS (SELECT *, position AS first_position, position AS last_position FROM tokens WHERE word = 'fox'),
    baskets AS (SELECT sentence_id AS basket, word AS item FROM tokens), texts AS (SELECT 1 AS doc_id, 'A b.' AS text)
"""
READS = {
    "collocations": lambda corpus: corpus.collocations(),
    "window": lambda corpus: corpus.subset("year = 1851", "lower").collocations(window=2, limit=2, by="pmi"),
    "relation": lambda corpus: corpus.subset(unit="lemma").collocations(relation="nsubj", confidence=0.9),
    "collocates": lambda corpus: corpus.collocates("fox", measures=["t_score"]),
    "keywords": lambda corpus: corpus.subset("year = 1851").keywords(),
    "concordance": lambda corpus: corpus.concordance("red fox", width=1),
    "estimate": lambda corpus: corpus.estimate("laplace"),
    "evaluate": lambda corpus: corpus.evaluate(["red fox"], top_n=1),
    "search": lambda corpus: corpus.search("fox", width=3, sort="R1", show="year"),
    "show": lambda corpus: corpus.show(3),
    "frequency": lambda corpus: corpus.frequency("fox", group="year"),
    "sketch": lambda corpus: corpus.subset(spread="documents").sketch("sleep"),
    "evidence": lambda corpus: corpus.evidence(["red", "fox"], sentence=True),
    "info": lambda corpus: corpus.info().drop_columns("format_version"),
}


def python_names():
    def described(function):
        parameters = inspect.signature(function).parameters.values()
        return [
            [one.name, one.kind.name, None if one.default is one.empty else repr(one.default)] for one in parameters
        ]

    names = {}
    with duckdb_colloc.connect() as corpus:
        for name in duckdb_colloc.__all__:
            names[name] = described(found) if inspect.isfunction(found := getattr(duckdb_colloc, name)) else []
        for owner, instance in (("Corpus", corpus), ("Subset", corpus.subset())):
            for name in (name for name in dir(instance) if not name.startswith("_")):
                names[f"{owner}.{name}"] = (
                    described(found) if inspect.ismethod(found := getattr(instance, name)) else []
                )
    return names


def flags():
    """For each command, its arguments in order, and each flag with what it gives when it is left out."""
    found = {}
    for name, command in commands.commands.items():
        found[name] = [one.human_readable_name for one in command.params if one.param_type_name == "argument"]
        for one in (one for one in command.params if one.param_type_name == "option"):
            default = one.default if isinstance(one.default, str | int | float) else None
            found |= {f"{name} {flag}": [one.type.name, one.is_flag, one.multiple, default] for flag in one.opts}
    return found


def macros(corpus):
    query = """
        SELECT DISTINCT function_type || ' ' || function_name, parameters FROM duckdb_functions()
        WHERE NOT internal AND function_type LIKE '%macro' AND NOT starts_with(function_name, '_')
    """
    return dict(corpus.connection.execute(query).fetchall())


def saved_parameters():
    return {
        path.stem: sorted({*re.findall(r"getvariable\('(\w+)", path.read_text())}) for path in QUERIES.glob("*.sql")
    }


def answer(corpus, question):
    """Its columns and rows. What the corpus is too small for has no rows, but a macro still has its columns."""
    kind, name = question.split(" ")
    query = f"FROM {name}" if kind == "view" else f"{GIVEN} FROM {name}({ARGUMENTS.get(name, '')})"
    try:
        if kind == "saved":
            table = corpus.run(name, **{key: value for key, value in NEEDED.items() if key in saved_parameters()[name]})
        else:
            table = READS[name](corpus) if kind == "read" else corpus.sql(query)
    except duckdb_colloc.CollocError:
        return {"columns": corpus.sql(f"DESCRIBE {query}")[0].to_pylist() if kind == "table_macro" else [], "rows": []}
    return {"columns": table.column_names, "rows": [list(row.values()) for row in table.to_pylist()]}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "corpus.duckdb")).write_bytes(gzip.decompress(Path(sys.argv[1]).read_bytes()))
        with duckdb_colloc.connect(path) as opened:
            views = opened.sql("SELECT 'view ' || view_name FROM duckdb_views() WHERE NOT internal")[0].to_pylist()
            asked = [*views, *(name for name in macros(opened) if name.startswith("table_macro"))]
            asked += [*(f"saved {name}" for name in saved_parameters()), *(f"read {name}" for name in READS)]
            surface = {
                "python": python_names(),
                "flags": flags(),
                "macros": macros(opened),
                "saved": saved_parameters(),
            }
            surface["answers"] = {question: answer(opened, question) for question in asked}
    lines = (
        f'"{part}": {{\n' + ",\n".join(f"{json.dumps(k)}: {json.dumps(v)}" for k, v in sorted(found.items())) + "\n}"
        for part, found in surface.items()
    )
    print("{\n" + ",\n".join(lines) + "\n}")
