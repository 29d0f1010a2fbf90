"""One call of an analysis, as a value: to run, to remember, and to hand over as a command or as Python."""

import inspect
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

import pyarrow as pa

from ...analyses.coding.hits import file_and_part, names_a_file
from ...analyses.core.parameters import Argument
from ...analyses.core.script import with_script
from ...analyses.core.source import Source
from ...api.corpus import Corpus
from ...api.subset import UNAFFECTED_BY, Subset
from ...database.provenance import command_line
from .kept_hits import KeepingSource, Shelf

_COMMANDS = {"collocations": "top"}
# SQL that spells out a longer list, such as a language's words, is too long for a page.
_MOST_LISTED_ROWS = 5000


class Scope(NamedTuple):
    """The arguments of `subset`. The explorer writes `where` itself, and takes the others from fixed lists."""

    where: str | None = None
    unit: str | None = None
    spread: str | None = None
    skip_repeats: bool = False

    def within(self, *conditions: str | None) -> "Scope":
        return self._replace(where=" AND ".join(filter(None, [self.where, *conditions])) or None)

    def ask(self, analysis: str, /, **options: Any) -> "Question":
        return Question(self, analysis, tuple(options.items()))

    def as_python(self) -> str:
        given = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items() if value)
        return f"corpus.subset({given})" if given else "corpus"


class Answer(NamedTuple):
    table: pa.Table
    sql: str | None


@dataclass(frozen=True)
class Question:
    """`analysis` is a method of Subset. The `reference` of keywords is a Scope."""

    scope: Scope
    analysis: str
    options: tuple[tuple[str, Any], ...]

    @property
    def saved_work(self) -> list[str]:
        """The names of the codings and dictionaries that its answer depends on."""
        options = dict(self.options)
        queries = [options.get("query"), options.get("search"), *options.get("queries", ())]
        return [
            *filter(None, [options.get("sheet"), options.get("dictionary")]),
            *(file_and_part(str(one))[0] for one in queries if names_a_file(one)),
        ]

    def but(self, **changes: Any) -> "Question":
        return self.scope.ask(self.analysis, **dict(self.options) | changes)

    def answered_by(self, corpus: Corpus, shelf: Shelf) -> Answer:
        options: dict[str, Any] = {
            name: corpus.subset(*value) if isinstance(value, Scope) else value for name, value in self.options
        }
        if self.analysis == "sql":
            return Answer(corpus.sql(options["query"]), f"{options['query']};")
        analysis, queries = getattr(Subset, self.analysis).__wrapped__, options.pop("queries", ())

        def answer(source: Source) -> Answer:
            # An excerpt is one hit, and must not push a search's off the shelf.
            source = source if self.analysis == "show" else KeepingSource(**vars(source), shelf=shelf)
            return Answer(*with_script(source, lambda kept: analysis(kept, *queries, **options), _MOST_LISTED_ROWS))

        return corpus.subset(*self.scope)._read(answer)

    def as_command(self, path: str) -> str:
        options = dict(self.options)
        if options.get("by") is None:
            # They only add the columns that are drawn.
            options.pop("measures", None)
        name, *rest = self.scope.ask(self.analysis, **options).command_words()
        return command_line(["duckdb-colloc", name, path, *rest])

    def command_words(self) -> list[str]:
        """The name of the command that gives just this table, and what follows its corpus."""
        options, arguments, flags = dict(self.options), list[str](), list[list[str]]()
        if self.analysis == "sql":
            arguments.append(options.pop("query"))
        if reference := options.pop("reference", None):
            flags.append(["--reference-where", reference.where])
        scope = [one for one in self.scope._asdict().items() if one[0] not in UNAFFECTED_BY.get(self.analysis, ())]
        flags += [[f"--{name.replace('_', '-')}", *_typed(name, value)] for name, value in scope if value]
        for name, value in options.items():
            parameter = _parameter(self.analysis, name)
            declared = get_args(parameter.annotation)[1]
            if isinstance(declared, Argument):
                arguments += value if isinstance(value, tuple) else [str(value)] * (value is not None)
            elif value != (parameter.default if declared.typed is None else declared.parse(declared.typed)):
                flag = "no-" * (value is False) + (declared.flag or name).replace("_", "-")
                flags.append([f"--{flag}", *_typed(name, value)])
        is_plain = not any(argument.startswith("-") for argument in arguments)
        ends = [word for flag in flags for word in flag]
        ends = [*arguments, *ends] if is_plain else [*ends, "--", *arguments]
        return [_COMMANDS.get(self.analysis, self.analysis), *ends]

    def as_python(self) -> str:
        options = dict(self.options)
        given = [repr(query) for query in options.pop("queries", ())]
        given += [repr(options.pop("query"))] if "query" in options else []
        given += [
            f"{name}={value.as_python() if isinstance(value, Scope) else repr(value)}"
            for name, value in options.items()
            if value != default_of(self.analysis, name)
        ]
        return f"{self.scope.as_python()}.{self.analysis}({', '.join(given)})"


def takes(analysis: str, name: str) -> bool:
    return name in inspect.signature(getattr(Subset, analysis)).parameters


def default_of(analysis: str, name: str) -> Any:
    return _parameter(analysis, name).default


def help_of(analysis: str, name: str) -> str:
    return str(get_args(_parameter(analysis, name).annotation)[1].help)


def _typed(name: str, value: Any) -> list[str]:
    if isinstance(value, tuple):
        return [(" " if name == "pattern" else ",").join(value)]
    return [] if isinstance(value, bool) else ["0" if value is None else str(value)]


def _parameter(analysis: str, name: str) -> inspect.Parameter:
    return inspect.signature(getattr(Subset, analysis).__wrapped__).parameters[name]
