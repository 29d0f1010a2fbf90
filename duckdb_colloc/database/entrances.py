"""The thin macros through which users reach the public ones. They check the arguments, so that the bodies need not.

A measure's entrance refuses impossible counts. The rankings call its body, as DuckDB cannot skip the rows of a top-N
under an expression that may raise an error.

A table macro's entrance refuses a source that would be miscounted, and mends two habits of DuckDB. It refuses a macro
inside itself, so a view built on one analysis could not be the source of another that shares a helper with it. A CTE is
bound where it is defined, so an entrance puts each relation in one before any helper runs. And it looks up a macro's
names in the caller's database, so `b.collocations()` would count the current corpus. Each change to a corpus gives it a
new stamp, and an entrance checks that the stamp in its own text is the current corpus's.

Where no corpus is current, a macro finds none of its helpers, and DuckDB gives the name of the first that it misses.
So the first that each public macro calls has the remedy for its name.
"""

import secrets
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import get_args

from ..choices import LogRatio, PairMeasure, PhraseMeasure
from . import catalog
from .definitions import Definition, references
from .lexer import tokens_of

_SOURCES = ("source", "target", "reference", "train", "test", "one", "other", "tuning")
_OTHER_RELATIONS = "model counts pairs scores gold chosen candidates hits groups texts baskets metadata"
_OTHER_RELATIONS += " margins shares reference_hits dictionary matched other_hits"
_WHOLE_NUMBERS = "before after span width ngram top_n min_count min_docs shortest longest examples parts size"
_WHOLE_NUMBERS += " max_n max_r"
_OTHER_NUMBERS = "confidence alpha z bins threshold min_score"
_COUNTS = ("n12", "n1", "n2", "n")
_COUNTING = "analyses counts estimators models scores sketches texts"
_ALSO_COUNTING = {"frequency", "hit_collocates"}
_NOT_COUNTING = {"concordance", "sentence_lines", "duplicates", "repeated_passages", "variety"}
_BODY = "_body_of_"
STAMP_MACRO = "_corpus_stamp"
_SIGNPOST = "_run_use_on_the_attached_corpus_first"
SIGNPOST_DEFINITION = Definition("MACRO", _SIGNPOST, "Its name is a message.", "given", ("given",), "given")
# Any other target or reference may be a list of words.
_SIDES_OF_TEXT = "terms.target hits_of_term.target compare.target compare.reference sketch_difference.reference"
_SIDES_OF_TEXT += " collocate_difference.target collocate_difference.reference"
# The columns that a relation must have, by its parameter or by MACRO.PARAMETER.
_COLUMNS = {
    **{name: "doc_id sentence_id position" for name in _SOURCES if name not in ("target", "reference")},
    **dict.fromkeys(_SIDES_OF_TEXT.split(), "doc_id sentence_id position"),
    **dict.fromkeys(("hits", "reference_hits"), "first_position"),
    **dict.fromkeys(("gold", "best_pairs.scores", "evaluate.scores", "precision_curves.scores"), "w1 w2"),
    "counts": "r n_r",
    "score_counts.counts": "n12 n1 n2 n",
    "pairs": "w1 w2 n12",
    "baskets": "basket item",
    "dictionary": "category entry",
    "shares": "word share",
    "merge_phrases.chosen": "words",
    "groups": "part",
    "model": "words p",
}
# The other macros that take a measure refuse a wrong one themselves.
_MEASURES = {
    "collocations": get_args(PairMeasure),
    **dict.fromkeys(
        ("best_pairs", "collocates", "hit_collocates", "group_collocates"), (*get_args(PairMeasure), "node_log_dice")
    ),
    "collocate_difference": get_args(LogRatio),
    "best_phrases": get_args(PhraseMeasure),
}


def new_stamp() -> str:
    return secrets.token_hex(8)


def stamp_definition(stamp: str) -> Definition:
    """It is empty in a database that is no corpus."""
    return Definition("MACRO", STAMP_MACRO, "Tells this state of this corpus from any other.", body=f"'{stamp}'")


def relation_parameters(definition: Definition) -> list[str]:
    if definition.kind != "MACRO TABLE" or definition.name.startswith("_"):
        return []
    # Beside a source, a context is one too. Beside a model it is words.
    names = [*_SOURCES, *_OTHER_RELATIONS.split(), *["context"] * ("source" in definition.parameters)]
    return [name for name in definition.parameters if name in names]


def needs_entrance(definition: Definition) -> bool:
    is_measure = definition.parameters[:4] == _COUNTS and not definition.name.startswith("_")
    return is_measure or bool(relation_parameters(definition))


def behind_entrances(definition: Definition, entered: set[str], public: Container[str] = ()) -> Definition:
    """Under the name of its body if it has an entrance, and calling the bodies of those that have one."""
    body = definition.body
    if any((False, name) in references(body) for name in entered):
        for token, following in reversed(list(pairwise(tokens_of(body)))):
            if token.text in entered and following.text == "(":
                body = body[: token.start] + _BODY + body[token.start :]
    if needs_entrance(definition):
        return replace(definition, name=_BODY + definition.name, body=body, comment=f"What {definition.name} does.")
    is_public = definition.kind != "VIEW" and not definition.name.startswith("_")
    needs_home = is_public and any(name.startswith("_") or name in public for _, name in references(body))
    return _signposted(definition, body) if needs_home else replace(definition, body=body)


def entrance_to(definition: Definition, stamp: str | None) -> Definition:
    """A TEMP entrance belongs to no file, and has no stamp."""
    if not relation_parameters(definition):
        arguments = ", ".join(definition.parameters)
        check = f"_possible_robust({arguments})" if "docs" in arguments else f"_possible_counts({', '.join(_COUNTS)})"
        return _signposted(definition, f"CASE WHEN {check} THEN {_BODY}{definition.name}({arguments}) END")
    ctes = {name: f"_{name}_of_{definition.name}" for name in relation_parameters(definition)}
    given = ", ".join(f"{cte} AS NOT MATERIALIZED ({_checked(definition, name)})" for name, cte in ctes.items())
    passed = {name: f"_whole_number({name})" for name in _WHOLE_NUMBERS.split()}
    passed |= {
        name: f"_via({name}, '{cte}', {name in (*_SOURCES, 'context', 'candidates')})" for name, cte in ctes.items()
    }
    arguments = ", ".join(passed.get(name, name) for name in definition.parameters)
    numbers = [name for name in definition.parameters if name in f"{_WHOLE_NUMBERS} {_OTHER_NUMBERS}".split()]
    guards = [f"_unsound_source({name}, '{cte}')" for name, cte in ctes.items() if name in _SOURCES]
    guards += ["_mixed_languages(source)"] * (
        "source" in definition.parameters and definition.name in _counting_macros()
    )
    guards += [f"_wrong_numbers({numbers}, {_as_texts(numbers)})"] * bool(numbers)
    guards += [f"_other_corpus('{stamp}', {_as_texts(ctes)})"] * bool(stamp)
    body = f"WITH {given}\nFROM {_BODY}{definition.name}({arguments})"
    return _signposted(definition, body + "".join(f"\nANTI JOIN {guard} ON TRUE" for guard in guards))


def _checked(definition: Definition, parameter: str) -> str:
    """A query for the relation. DuckDB's error for a missing column quotes the alias, and comes before the body's."""
    query = f"FROM query_table(_relation_name({parameter}, '{parameter}'))"
    if not (needed := _COLUMNS.get(f"{definition.name}.{parameter}", _COLUMNS.get(parameter, "")).split()):
        return query
    alias = f'"the argument {parameter}, which needs {", ".join(needed)}"'
    return f"{query} AS {alias} WHERE typeof(row({', '.join(f'{alias}.{name}' for name in needed)})) IS NOT NULL"


def _signposted(definition: Definition, body: str) -> Definition:
    if definition.kind == "MACRO":
        return replace(definition, body=f"CASE WHEN {_SIGNPOST}(TRUE) THEN {body} END")
    rows = f"_rows_of_{definition.name}"
    known = _MEASURES.get(definition.name)
    named = f"_if_measure(measure, {list(known)}, '{rows}')" if known else f"'{rows}'"
    return replace(definition, body=f"WITH {rows} AS NOT MATERIALIZED ({body})\nFROM query_table({_SIGNPOST}({named}))")


@cache
def _counting_macros() -> set[str]:
    """What only finds, shows or reshapes text may read all the languages of a parallel corpus."""
    counting = (file.name for folder in _COUNTING.split() for file in catalog.folder(f"sql/public/{folder}"))
    return {*counting, *_ALSO_COUNTING} - _NOT_COUNTING


def _as_texts(parameters: Iterable[str]) -> str:
    return f"[{', '.join(f'{name}::VARCHAR' for name in parameters)}]"
