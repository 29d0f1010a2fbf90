"""What a corpus file says about itself: the view `help`, and the comments on its views' columns.

The SQL reference is made of the same headers, under the same tasks.
"""

import re
from functools import cache

from . import catalog
from .catalog import SqlFile
from .engine import literal

# Each has files of sql/public/, as FOLDER/NAME, and then what is left of whole folders. The shell shows only the first
# and the last twenty rows of a long result, so the first task must be enough to start with.
_TASKS = {
    "Start": "views/help scores/best_pairs analyses/keywords analyses/collocates analyses/concordance hits/frequency "
    "estimators/good_turing views/documents views/tokens",
    "Read the corpus": "views",
    "Rank pairs": "analyses/window_collocations analyses/pattern_collocations analyses/dependency_collocations "
    "analyses/group_collocates scores sketches",
    "Find keywords": "analyses/group_keywords analyses/terms analyses/language_list analyses/whole_phrases",
    "Find phrases": "analyses/best_phrases analyses/phrases analyses/phrase_model",
    "Count": "analyses/dispersion counts dictionaries",
    "Compare and discover": "hits/compare hits/collocate_difference analyses texts",
    "Translate": "views/alignments parallel",
    "Work with hits": "hits search spans",
    "Make a source": "analyses/sentence_lines sources text",
    "Judge the measures": "analyses/evaluate analyses/precision_curves analyses/replicate",
    "Score four counts": "measures bounds",
    "Model language": "models",
    "Estimate probabilities": "estimators",
}
_EXAMPLE = "\nExample: "
# A sentence ends, or goes on to list columns.
_END_OF_SUMMARY = re.compile(r"(?<!\beq)\.(?: |$)|: (?=\w+, \w+,)")


@cache
def by_task() -> dict[str, list[SqlFile]]:
    """A folder that no task names is a task of its own."""
    places = {place: task for task, named in _TASKS.items() for place in named.split()}
    order = {place: number for number, place in enumerate(places)}

    def place_of(file: SqlFile) -> str:
        folder = file.path.parent.name
        return own if (own := f"{folder}/{file.name}") in places else folder

    tasks: dict[str, list[SqlFile]] = {}
    for file in sorted(catalog.folder("sql/public"), key=lambda file: order.get(place_of(file), len(order))):
        tasks.setdefault(places.get(place_of(file), place_of(file).capitalize()), []).append(file)
    return tasks


def explanation(file: SqlFile) -> str:
    return file.header.partition(_EXAMPLE)[0]


def example(file: SqlFile) -> str:
    return " ".join(file.header.partition(_EXAMPLE)[2].split())


def summary(file: SqlFile) -> str:
    return _END_OF_SUMMARY.split(" ".join(explanation(file).split()))[0] + "."


def help_query() -> str:
    rows = ((task, file.name, summary(file), example(file)) for task, files in by_task().items() for file in files)
    values = ",\n".join(f"({', '.join(map(literal, row))})" for row in rows)
    return f"FROM (VALUES {values}) AS entries (task, name, description, example)"


@cache
def column_comments() -> dict[str, str]:
    """By the column's name, or by VIEW.NAME where that means something else."""
    listed = re.findall(r"(?m)^-- ([\w.]+): (.+)$", catalog.statement("column_comments"))
    return {file.name: summary(file) for file in catalog.folder("sql/public/measures")} | dict(listed)
