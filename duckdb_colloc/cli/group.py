"""Gathers the commands, and lists them and their options by task, with the rare ones last."""

import click

from ..api.subset import UNAFFECTED_BY
from . import (
    analyses,
    corpus_commands,
    database_commands,
    model_commands,
    phrase_commands,
    query_commands,
    report_command,
    serve_command,
)
from .options import READING, RESOURCES, SUBSETTING

# A command that is not named here comes under the last heading.
TASKS = {
    "Start": ("demo", "serve", "report"),
    "Build a corpus": ("ingest", "annotate", "info", "duplicates", "remove", "upgrade"),
    "Read the text": ("search", "concordance", "show", "evidence", "codes"),
    "Count and rank": ("frequency", "top", "collocates", "phrases", "keywords", "terms", "sketch", "plot"),
    "Compare": ("compare", "distances", "places", "profiles"),
    "Translate": ("align", "segments", "translations"),
    "Discover": ("trends", "similar"),
    "Use SQL": ("sql", "run", "queries"),
    "Model phrases and language": ("learn-phrases", "merge-phrases", "estimate", "score"),
    "Judge the measures": ("evaluate", "replicate"),
    "Work elsewhere": ("install", "uninstall", "spark"),
}
# A command's other options come first.
_PURPOSES = {
    "Which text, and how it is counted": (*SUBSETTING, "reference", "reference_where", "reference_language"),
    "Which rows": ("limit", "offset", "sample", "seed", "min_count", "min_docs", "words_only", "stop_words", "names"),
    "Output": ("to", "output", "as_sql"),
    "Reading files": READING,
    "Confidence": ("confidence", "confidences", "bonferroni"),
    "Memory, cores and locks": RESOURCES,
}
# The shared options that a command has no use for.
_WITHOUT = UNAFFECTED_BY | {"score": ("spread", "metadata", "metadata_columns", "date_order", "entities", "aligned")}
_WITHOUT |= dict.fromkeys(("compare", "collocates", "sketch"), ("reference",))


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click would keep the last value of a repeated option, and say nothing."""
        *_, given = self.make_parser(ctx).parse_args(list(args))
        for option in given:
            has_one_value = isinstance(option, click.Option) and (option.secondary_opts or not option.is_flag)
            if has_one_value and not option.multiple and given.count(option) > 1:
                raise click.UsageError(f"{option.opts[-1]} takes one value. Give it once.", ctx)
        return super().parse_args(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in ("Options", *_PURPOSES, "Help")}
        for option in self.get_params(ctx):
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx)):
                sections[self._heading(option)].append(record)
        _write(sections, formatter)

    def _heading(self, option: click.Option) -> str:
        if option not in self.params:
            return "Help"
        # What ingest and spark do is read, and what a command cannot do without is never rare.
        if option.required or (self.name in ("ingest", "spark", "remove") and option.name not in RESOURCES):
            return "Options"
        # Here --aligned and --to name languages.
        if option.metavar in ("L,L", "L|FORMAT"):
            return "Options"
        return next((heading for heading, names in _PURPOSES.items() if option.name in names), "Options")


class _Group(click.Group):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {heading: [] for heading in TASKS}
        width = max(map(len, self.commands))
        for name, command in self.commands.items():
            heading = next((heading for heading, names in TASKS.items() if name in names), list(TASKS)[-1])
            sections[heading].append((name.ljust(width), (command.help or "").partition("\n")[0]))
        _write(sections, formatter)
        click.Command.format_options(self, ctx, formatter)


def _write(sections: dict[str, list[tuple[str, str]]], formatter: click.HelpFormatter) -> None:
    for heading, rows in sections.items():
        if rows:
            with formatter.section(heading):
                formatter.write_dl(rows)


def _listed(command: click.Command) -> click.Command:
    taken = [one for one in command.params if one.name not in _WITHOUT.get(str(command.name), ())]
    return _Command(command.name, callback=command.callback, params=taken, help=command.help)


_MODULES = (
    *(corpus_commands, serve_command, report_command, analyses, phrase_commands),
    *(model_commands, query_commands, database_commands),
)
_FOUND = {str(command.name): command for module in _MODULES for command in module.COMMANDS}
_IN_ORDER = dict.fromkeys([*(name for names in TASKS.values() for name in names), *_FOUND])


@click.group(
    cls=_Group,
    commands=[_listed(_FOUND[name]) for name in _IN_ORDER],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100, "show_default": True},
)
@click.version_option(package_name="duckdb-colloc")
def commands() -> None:
    """Collocations and keywords ranked by confidence bounds, as SQL on DuckDB. Start with `demo`."""
