"""The few columns of a result that a person is shown in a terminal, or in a paper."""

import textwrap
from collections.abc import Mapping
from typing import Any, NamedTuple

import click
import pyarrow as pa
from click.core import ParameterSource

from ..analyses.core.groups import each_group
from ..analyses.core.parameters import names_in_list
from ..analyses.frequencies.verdict import verdict
from ..arrays import strings
from ..database.catalog import measure_names
from ..output.headings import heading
from ..output.spreadsheets import rows_of
from ..output.terminal import escaped
from .layout import table_lines, with_one_example

_MARK = "?"
_PROSE_WIDTH = 80
_LEGEND = f"{_MARK} marks a row with no evidence beyond chance."
_LINES = "name position left_context node right_context target aligned"


class _Screen(NamedTuple):
    """It is for a result that has the column `key`. It shows those of `columns` that the result has."""

    key: str
    columns: str
    # The default of --by. The measure ranked by comes after the columns.
    by: str | None = None
    # An empty column is left out, unless it is this one.
    answer: str | None = None


_SCREENS = {
    "top": [_Screen("w1", "pair n12 docs", "robust_mi")],
    "collocates": [
        _Screen("prefers", "w2 n12 reference_n12 prefers", "robust_log_ratio"),
        _Screen("w1", "w2 n12 docs", "robust_mi"),
    ],
    "distances": [_Screen("a", "a b distance shared_words")],
    "profiles": [_Screen("profile", "name colour oddness is_outlier")],
    "phrases": [_Screen("phrase", "phrase freq docs", "robust_mi")],
    "keywords": [_Screen("word", "word freq reference_freq docs", "robust_log_ratio")],
    "terms": [_Screen("term", "term freq reference_freq docs", "robust_log_ratio")],
    "trends": [_Screen("item", "item freq docs slope robust_slope per")],
    "sketch": [
        _Screen("versus_n12", "pos relation collocate n12 versus_n12 prefers", "robust_log_ratio"),
        _Screen("collocate", "pos relation collocate n12 docs", "robust_log_dice"),
    ],
    "frequency": [
        _Screen("per_million_lower", "item freq docs per_million per_million_lower per_million_upper"),
        _Screen("share_lower", "item freq docs share share_lower share_upper"),
    ],
    "compare": [
        _Screen("ratio", "item per_million reference_per_million ratio ratio_lower ratio_upper"),
        _Screen("difference", "item share reference_share difference difference_lower difference_upper"),
    ],
    "translations": [_Screen("translation", "word translation freq share share_lower share_upper")],
    "similar": [_Screen("word", "word similarity freq contexts")],
    "codes": [
        _Screen("share", "code freq docs share share_lower share_upper"),
        _Screen("code", "code state left_context node right_context"),
    ],
    **{command: [_Screen("node", _LINES)] for command in ("search", "concordance", "evidence")},
    "estimate": [
        _Screen("phrase", "phrase r p", answer="p"),
        _Screen("r", "estimator bin r n_r r_star observed p mass alpha note"),
        _Screen("estimator", "estimator cross_entropy unseen_mass observed_unseen_mass note"),
    ],
    "evaluate": [_Screen("measure", "measure confidence precision_at_n average_precision")],
    "replicate": [_Screen("measure", "measure pairs recurs holds")],
    "duplicates": [_Screen("copy_of", "name copy_of shared"), _Screen("copies", "docs copies ref text")],
    "score": [_Screen("perplexity", "name perplexity unknown_words sentence")],
}


class Shown(NamedTuple):
    table: pa.Table
    headings: list[str]
    legend: str = ""


def show_first_screen(table: pa.Table) -> bool:
    """Whether the command that is running has one for this table."""
    if not (shown := _first_screen(table)):
        return False
    lines = list(table_lines(shown.table.column_names, list(rows_of(shown.table)), True, shown.headings))
    click.echo("\n".join([*lines, shown.legend] if shown.legend else lines).encode())
    if (context := click.get_current_context()).command.name == "compare":
        click.echo(f"\n{textwrap.fill(escaped(verdict(table, context.params['confidence'])), _PROSE_WIDTH)}".encode())
    if {*_filled(table)} - {*shown.table.column_names}:
        click.echo(f"For all {table.num_columns} columns, add --to table.", err=True)
    return True


def for_a_reader(table: pa.Table) -> Shown:
    """Its first screen or, where it has none, all of it."""
    whole = with_one_example(table)
    return _first_screen(table) or Shown(whole, whole.column_names)


def _first_screen(table: pa.Table) -> Shown | None:
    context = click.get_current_context()
    screens = (one for one in _SCREENS.get(str(context.command.name), ()) if one.key in table.column_names)
    if not (screen := next(screens, None)):
        return None
    source_of = context.get_parameter_source
    typed = {name: value for name, value in context.params.items() if source_of(name) is ParameterSource.COMMANDLINE}
    groups = table.column_names[: len(each_group(typed.get("group")))]
    whole = _with_joined_columns(table)
    shown = whole.select(list(dict.fromkeys([*groups, *_chosen(whole, screen, typed), *_asked_for(whole, typed)])))
    headings = [name if name in groups else heading(name) for name in shown.column_names]
    supported = table["supported"].to_pylist() if "supported" in table.column_names else []
    if False not in supported:
        return Shown(shown, headings)
    marks = strings(_MARK * (one is False) for one in supported)
    return Shown(shown.append_column("", marks), [*headings, ""], _LEGEND)


def _with_joined_columns(table: pa.Table) -> pa.Table:
    if {"w1", "w2"} <= {*table.column_names} and "pair" not in table.column_names:
        table = table.append_column("pair", strings(map(" ".join, rows_of(table.select(["w1", "w2"])))))
    return with_one_example(table)


def _filled(table: pa.Table) -> list[str]:
    return [name for name in table.column_names if table[name].null_count < max(len(table), 1)]


def _chosen(table: pa.Table, screen: _Screen, typed: Mapping[str, Any]) -> list[str]:
    filled = _filled(table)
    by = typed.get("by") or screen.by or ""
    # Counts without their text have no documents, and so no robust measure.
    by = by if by in filled else by.replace("robust", "conservative")
    return [name for name in [*screen.columns.split(), by] if name in filled or name == screen.answer]


def _asked_for(table: pa.Table, typed: Mapping[str, Any]) -> list[str]:
    measures = typed.get("measures", ())
    asked = [*(measure_names() if measures is None else measures), *map(str.lower, names_in_list(typed.get("show")))]
    asked += [column for option, column in (("examples", "example"), ("excerpt", "excerpt")) if typed.get(option)]
    return [name for name in table.column_names if name.lower() in asked or name.startswith("aligned_")]
