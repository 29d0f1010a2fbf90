"""A job for every public macro, view, saved query and command, through each door that has it."""

import re
import shlex
from collections.abc import Iterator
from typing import NamedTuple

from duckdb_colloc.analyses.saved_queries import variable_names
from duckdb_colloc.cli import commands
from duckdb_colloc.database import catalog
from duckdb_colloc.database.definitions import Definition, parse

from .analyses import COMMAND_ROWS

# A macro gets an argument for each parameter without a default. These are relations, of the parameter's name.
_RELATIONS = {
    "target": "FROM lower_ids WHERE doc_id % 4 = 1",
    "reference test": "FROM lower_ids WHERE doc_id % 4 = 2",
    "hits other_hits inner_hits reference_hits matches": """
        SELECT *, first_position AS target_position, row_number() OVER () AS place, first_position % 3 AS code
        FROM phrase_hits('water')
    """,
    "outer_hits regions": "FROM sentence_extents()",
    "placed": "FROM word_ids",
    "groups": "SELECT doc_id, genre AS part FROM documents",
    "stretches": "FROM stretches(['speaker'])",
    "sheet": "SELECT place AS line, ref, left_context, node, right_context, 'a' AS code FROM hit_lines('hits')",
    "dictionary": "SELECT freq % 20 AS category, word || '*' AS entry FROM word_counts WHERE freq > 1000",
    "texts": "SELECT doc_id, text FROM document_texts",
    "scores": "FROM collocations",
    "key_words": "FROM keywords('target', 'reference', top_n := 400)",
    "key_hits": "FROM ngram_hits((SELECT list(word) FROM key_words), 1, 'target')",
    "pairs": "FROM bigram_counts",
    "counts": "FROM bigram_freq_of_freq",
    "chosen": "SELECT [w1, w2] AS words FROM gold",
    "baskets": "SELECT sentence_id AS basket, word AS item FROM tokens WHERE position % 4 = 0",
    "shares": "SELECT word, freq / sum(freq) OVER () AS share FROM word_counts",
    "model": "FROM language_model()",
    "lexicon": "FROM model_words()",
    "entries": "FROM model_entries('lexicon')",
}
_ARGUMENTS = {name: f"'{name}'" for names in _RELATIONS for name in names.split()} | {
    name: argument
    for names, argument in {
        "node phrase keyword lemma w2": "'water'",
        "versus w1": "'the'",
        "phrases items": "['water', 'the']",
        "gold": "'gold'",
        "to_language in_language code": "'de'",
        "relation": "'obj'",
        "first_pos second_pos": "'*'",
        "group_column": "'genre'",
        "time_column": "'year'",
        "attributes": "['speaker']",
        "leftwards rightwards": "TRUE",
        "step starts": "1",
        "ends": "8",
        "ngram": "3",
    }.items()
    for name in names.split()
}
_OWN_ARGUMENTS = {
    "score_counts": {"counts": "'margins'"},
    "translations": {"phrase": "'water'", "to_language": "'de'"},
    "whole_phrases": {"scores": "'key_words'", "hits": "'key_hits'"},
    # A dictionary has headwords in other scripts.
    "tokenize": {"strict": "strict := FALSE"},
}
_MARGINS = "SELECT w1, w2, n12, n1, n2, n, docs FROM collocations"
# A scalar macro is called for each pair that was seen 50 times.
_SCALAR_ARGUMENTS = {name: name for name in ("n12", "n1", "n2", "n", "docs")} | {
    **dict.fromkeys(("k", "top_n", "candidates"), "n12"),
    **dict.fromkeys(("item", "given", "word", "token", "raw_text"), "w1"),
    "confidence": "0.99",
    "years": "50",
}
_VARIABLES = {"node": "water", "phrase": "of the", "field": "genre", "value": "g1", "gold": "gold"}
# A manual has elapsed_time beside the phrase "elapsed time".
_VARIABLES |= {"separator": "‿"}

# What follows each command's name, besides the rows of the section `analyses`. Capitals stand for the corpus's files,
# COPY for a copy of DB, NEW for a free path, BLANK for an empty database, INSTALLED for one with our macros, and GROUP
# for the column to group by.
_COMMANDS = {
    "demo": [""],
    "ingest": ["NEW FILES --format FORMAT"],
    "annotate": ["COPY lemmas"],
    "align": ["COPY --pair parallel_text"],
    "segments": ["DB --limit 1000", "DB -o NEW.tmx"],
    "translations": ["DB water --to de", "DB the --to de --group name", "DB --to de"],
    "info": ["DB"],
    "remove": ["COPY --where 'doc_id = 2'"],
    "upgrade": ["COPY"],
    "search": ["DB water", """DB '"of" []{0,3} "water"' --sort R1""", "DB water --show GROUP"],
    "show": ["DB 1000"],
    "evidence": ["DB of the"],
    "codes": ["DB SHEET", "DB SHEET --group GROUP"],
    "frequency": ["DB", "DB the --group GROUP", "DB the of --shares --group GROUP", "DB --wide -o NEW.csv"],
    "distances": ["DB --group GROUP"],
    "places": ["DB water"],
    "profiles": ["DB --group GROUP"],
    "compare": ["""DB the of --shares --where "GROUP = 'g1'" """],
    "top": ["DB --spread GROUP", """DB --where "GROUP <> 'g1'" """],
    "collocates": ["DB water --group GROUP", """DB water --reference-where "GROUP = 'g1'" """],
    "keywords": ["DB --group GROUP", """DB --where "GROUP = 'g1'" """],
    "sketch": ["DB water", "DB --search 'the water'", """DB water --reference-where "GROUP = 'g1'" """],
    "plot": ["DB -o NEW.png", "DB good_turing -o NEW.png", "DB rates water --group GROUP -o NEW.png"]
    + ["DB dispersion water -o NEW.png", "DB tree --group GROUP -o NEW.png", "DB map -o NEW.png"],
    "sql": ["DB 'FROM documents'"],
    "queries": [""],
    "report": ["DB NEW"],
    "learn-phrases": ["DB -o NEW.tsv"],
    "merge-phrases": ["PHRASES TEXT"],
    "estimate": ["DB", "DB 'of the' --method enhanced_good_turing", "DB 'of the' --method deleted"],
    "score": ["DB TEXT"],
    "evaluate": ["DB GOLD"],
    "install": ["BLANK"],
    "uninstall": ["INSTALLED"],
    "spark": ["TEXT NEW --master local[*]"],
}
# The section `explorer` times the pages of `serve`.
_ELSEWHERE = {"serve"}
# For these, DB is some of the text with a translation.
PARALLEL = {"align", "segments", "alignments", *(file.name for file in catalog.folder("sql/public/parallel"))}


class Job(NamedTuple):
    name: str
    # `shell` is the stock shell, and `--sql` is the shell with the query that a command prints. A command calls the
    # Python method of its name, and `python` runs SQL on a Python connection.
    door: str
    label: str
    arguments: list[str]


def every_job() -> list[Job]:
    return [*_of_macros(), *_of_saved_queries(), *_of_commands()]


def _of_macros() -> Iterator[Job]:
    relations = {name: query for names, query in _RELATIONS.items() for name in names.split()} | {"margins": _MARGINS}
    # A model's words have arbitrary ids, which must stay the same.
    ctes = ", ".join(
        f'"{name}" AS {"NOT " * (name != "lexicon")}MATERIALIZED ({query})' for name, query in relations.items()
    )
    for definition in map(parse, catalog.folder("sql/public")):
        # The hashes make it work out every column, and leave little to print.
        query = f"WITH {ctes} SELECT max(hash(COLUMNS(*))) FROM ({_call(definition)})"
        label = definition.name + "()" * (definition.kind != "VIEW")
        yield Job(definition.name, "shell", label, [query])
        yield Job(definition.name, "python", label, ["sql", "DB", query])


def _call(definition: Definition) -> str:
    if definition.kind == "VIEW":
        return f"FROM {definition.name}"
    is_scalar = definition.kind == "MACRO"
    known = _SCALAR_ARGUMENTS if is_scalar else _ARGUMENTS | _OWN_ARGUMENTS.get(definition.name, {})
    required = [name for name in definition.parameters if not re.search(rf"\b{name}( \w+)? :=", definition.signature)]
    required += [name for name in _OWN_ARGUMENTS.get(definition.name, ()) if name not in required]
    if unknown := set(required) - set(known):
        raise SystemExit(f"The sweep has no argument for {unknown} of {definition.name}. Add one to {__file__}.")
    call = f"{definition.name}({', '.join(known[name] for name in required)})"
    return f"SELECT {call} FROM collocations WHERE n12 >= 50" if is_scalar else f"FROM {call}"


def _of_saved_queries() -> Iterator[Job]:
    for query in catalog.folder("queries"):
        given = {name: _VARIABLES[name] for name in variable_names(query.text) if name in _VARIABLES}
        settings = "".join(f"SET VARIABLE {name} = '{text}';" for name, text in given.items())
        flags = [f"-p{name}={text}" for name, text in given.items()]
        flags += [f"--output=NEW{ending}" for ending in re.findall(r"-o FILE(\.\w+)", query.header)]
        yield Job(query.name, "shell", f".read {query.name}", [f" {settings}{query.text}"])
        yield Job(query.name, "command", f"run {query.name}", ["run", "DB", query.name, *flags])


def _of_commands() -> Iterator[Job]:
    lines = [f"{name} {rest}".strip() for name, some in _COMMANDS.items() for rest in some]
    lines += [line.replace(" ", " DB ", 1) if " " in line else f"{line} DB" for line in COMMAND_ROWS]
    if unknown := set(commands.commands) - {line.split()[0] for line in lines} - _ELSEWHERE:
        raise SystemExit(f"The sweep does not know the command {unknown}. Add it to {__file__}.")
    for line in lines:
        name, *_ = arguments = shlex.split(line)
        if name != "run":
            yield Job(name, "command", line, arguments)
        if "-o" not in arguments and any(parameter.name == "as_sql" for parameter in commands.commands[name].params):
            yield Job(name, "--sql", line, arguments)
