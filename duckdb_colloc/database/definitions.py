"""Reads the view or macro in a file of sql/, with DuckDB's own tokenizer, and orders them by what they refer to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from graphlib import TopologicalSorter

from ..errors import CollocError
from .catalog import SqlFile
from .lexer import Token, closing_bracket, tokens_of


@dataclass(frozen=True)
class Definition:
    # VIEW, MACRO or MACRO TABLE, as DROP and COMMENT ON name them.
    kind: str
    name: str
    comment: str = ""
    # The parameter list as it is written, and the names in it.
    signature: str = ""
    parameters: tuple[str, ...] = ()
    body: str = ""

    def creation(self, temporary: bool) -> str:
        head = f"VIEW {self.name} AS" if self.kind == "VIEW" else f"MACRO {self.name}({self.signature}) AS"
        return f"CREATE OR REPLACE {'TEMP ' * temporary}{head}{' TABLE' * (self.kind == 'MACRO TABLE')}\n{self.body}"


@cache
def parse(file: SqlFile) -> Definition:
    tokens = [token for token in tokens_of(file.text) if token.text != ";"]
    words = [token.text.lower() for token in tokens]
    if words[:5] not in (["create", "or", "replace", kind, file.name] for kind in ("view", "macro")):
        raise CollocError(f"{file.path} must be CREATE OR REPLACE VIEW or MACRO {file.name}.")
    body = file.text[: tokens[-1].end]
    if words[3] == "view":
        return Definition("VIEW", file.name, file.header, body=body[tokens[words.index("as")].end :].strip())
    end = closing_bracket(tokens, 5)
    is_table = words[end + 2] == "table"
    return Definition(
        "MACRO TABLE" if is_table else "MACRO",
        file.name,
        file.header,
        file.text[tokens[5].end : tokens[end].start].strip(),
        _parameter_names(tokens[6:end]),
        body[tokens[end + 1 + is_table].end :].strip(),
    )


def in_loading_order(files: Iterable[SqlFile]) -> list[Definition]:
    """Each after those that it refers to. A later file replaces an earlier one of its name and kind."""
    by_key = {_key(definition): definition for definition in map(parse, files)}
    needs = {key: sorted(references(definition.body) & by_key.keys() - {key}) for key, definition in by_key.items()}
    return [by_key[key] for key in TopologicalSorter(needs).static_order()]


def needed_by(sql: str, files: Iterable[SqlFile]) -> list[Definition]:
    """The definitions that some SQL refers to, directly or through others."""
    wanted, needed = set(references(sql)), []
    for definition in reversed(in_loading_order(files)):
        if _key(definition) in wanted:
            wanted |= references(definition.body)
            needed.append(definition)
    return needed[::-1]


@cache
def references(sql: str) -> frozenset[tuple[bool, str]]:
    """(is a view, name) for whatever is called, read with FROM or JOIN, or handed to a macro by name."""
    words = [token.text.lower() for token in tokens_of(sql)]
    return frozenset(
        (following != "(", word.strip("'"))
        for preceding, word, following in zip(["", *words], words, [*words[1:], ""], strict=False)
        if following == "(" or preceding in ("from", "join") or word.startswith(("'_", "'word_ids'"))
    )


def untyped(definition: Definition) -> Definition:
    """With casts in the body in place of the parameters' types, which a file from before DuckDB 1.4 cannot store."""
    typed = r"(\w+) ([A-Z]+)\b"
    types, body = dict(re.findall(typed, definition.signature)), definition.body
    tokens = tokens_of(body) if types else []
    for place, token in reversed(list(enumerate(tokens))):
        is_a_name = (place and tokens[place - 1].text == ".") or body[token.end :].lstrip().startswith(":=")
        if token.text in types and not is_a_name:
            body = f"{body[: token.start]}CAST({token.text} AS {types[token.text]}){body[token.end :]}"
    return replace(definition, signature=re.sub(typed, r"\1", definition.signature), body=body)


def _key(definition: Definition) -> tuple[bool, str]:
    return definition.kind == "VIEW", definition.name


def _parameter_names(tokens: list[Token]) -> tuple[str, ...]:
    names, place = [token.text for token in tokens[:1]], 0
    while place < len(tokens):
        if tokens[place].text == ",":
            names.append(tokens[place + 1].text)
        place = closing_bracket(tokens, place) + 1
    return tuple(names)
