"""The thin macros through which relations reach the public table macros. They mend two habits of DuckDB.

It refuses a macro inside itself, so a view built on one analysis could not be the source of another that shares a
helper with it. A CTE is bound where it is defined, so an entrance puts each relation in one before any helper runs.

It looks up a macro's names in the caller's database, so `b.collocations()` would count the current corpus. Each
change to a corpus gives it a new stamp, and an entrance checks that the stamp in its own text is the current corpus's.
"""

import secrets
from dataclasses import replace
from itertools import pairwise

from .definitions import Definition, references
from .lexer import tokens_of

_RELATIONS = """
    source target reference train test one other tuning model counts pairs scores gold chosen candidates hits groups
    texts baskets
"""
_BODY = "_body_of_"
STAMP_MACRO = "_corpus_stamp"


def new_stamp() -> str:
    return secrets.token_hex(8)


def stamp_definition(stamp: str) -> Definition:
    return Definition("MACRO", STAMP_MACRO, "Tells this state of this corpus from any other.", body=f"'{stamp}'")


def relation_parameters(definition: Definition) -> list[str]:
    """Empty for a definition that needs no entrance."""
    if definition.kind != "MACRO TABLE" or definition.name.startswith("_"):
        return []
    # Beside a source, a context is one too. Beside a model it is words.
    names = _RELATIONS.split() + ["context"] * ("source" in definition.parameters)
    return [name for name in definition.parameters if name in names]


def behind_entrances(definition: Definition, entered: set[str]) -> Definition:
    """Under the name of its body if it has an entrance, and calling the bodies of those that have one."""
    body = definition.body
    if any((False, name) in references(body) for name in entered):
        for token, following in reversed(list(pairwise(tokens_of(body)))):
            if token.text in entered and following.text == "(":
                body = body[: token.start] + _BODY + body[token.start :]
    if relation_parameters(definition):
        return replace(definition, name=_BODY + definition.name, body=body, comment=f"What {definition.name} does.")
    return replace(definition, body=body)


def entrance_to(definition: Definition, stamp: str | None) -> Definition:
    """A TEMP entrance belongs to no file, and has no stamp."""
    ctes = {name: f"_{name}_of_{definition.name}" for name in relation_parameters(definition)}
    given = ", ".join(f"{cte} AS NOT MATERIALIZED (FROM query_table({name}))" for name, cte in ctes.items())
    arguments = ", ".join(f"_via({name}, '{ctes[name]}')" if name in ctes else name for name in definition.parameters)
    body = f"WITH {given}\nFROM {_BODY}{definition.name}({arguments})"
    if stamp:
        body += f"\nANTI JOIN _other_corpus('{stamp}', [{', '.join(ctes)}]::VARCHAR[]) ON TRUE"
    return replace(definition, body=body)
