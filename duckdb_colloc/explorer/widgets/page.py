"""What a view fills in: its controls, its panels and its links."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple
from urllib.parse import urlencode

import pyarrow as pa
from werkzeug.datastructures import MultiDict

from ...analyses.rankings.ranking import ENDS_EARLY, UNSUPPORTED
from ...database.provenance import shell_word
from ...errors import CollocError
from ..asking.facts import Facts
from ..asking.jobs import Job, Jobs, wait_for
from ..asking.questions import Question, Scope
from .form import Form
from .grid import Pager, Row, paged
from .picks import Pairs, is_pick, picks
from .wording import for_the_browser

# The parameter that shows a list to its very end. It holds for one result, as another list may be far longer.
REST = "rest"

_UNITS = {"auto": "Automatic", "word": "Word", "lower": "Lower case", "lemma": "Lemma", "pos": "Tag"}
_MOST_PAGES = 10**9


class Link(NamedTuple):
    text: str
    address: str
    note: str = ""


@dataclass
class Panel:
    """`present` and `picture` take the table, and give something that names its `template`."""

    name: str
    title: str
    questions: Sequence[Question]
    present: Callable[[pa.Table], Any]
    note: str = ""
    # The field that a failure is shown beside.
    blame: str | None = None
    picture: Callable[[pa.Table], Any] | None = None
    shows_picture: bool = False
    # Makes one table of several answers, of which any but the first may be None.
    combine: Callable[[list[Any]], pa.Table] = lambda tables: tables[0]
    # Where a download has more than the page: its question, given the page's table, or None if that is too much.
    in_full: Callable[[pa.Table], Question | None] | None = None
    # Whether the table itself says what its questions' hints and failures would.
    is_self_explaining: bool = False
    # The word that was typed, for each query that a view made of one.
    typed_for: dict[str, str] = field(default_factory=dict)
    # What its rows are scored by, for a download to record.
    measure: str = ""
    # Raises an error if its table cannot be shown.
    check: Callable[[], object] = lambda: None
    jobs: list[Job] = field(default_factory=list)
    # Settled once, as the jobs go on while the page is drawn.
    is_pending: bool = False

    @property
    def failure(self) -> str | None:
        failure = self.jobs[0].failure if self.jobs and not self.is_pending else None
        if self.jobs and not self.is_pending and not failure:
            try:
                self.check()
            except CollocError as error:
                failure = str(error)
        return failure and for_the_browser(failure)

    @property
    def hints(self) -> list[str]:
        said = (message for job in self.jobs for message in [*job.hints, job.failure] if message)
        # A table says these two itself.
        others = (message for message in dict.fromkeys(said) if message not in (ENDS_EARLY, UNSUPPORTED))
        return [for_the_browser(self._in_words(message)) for message in others]

    @property
    def ends_early(self) -> bool:
        """Whether its rows stop short of the limit, with the last that the evidence supports."""
        return ENDS_EARLY in self.jobs[0].hints

    def _in_words(self, message: str) -> str:
        for query, word in self.typed_for.items():
            if (reason := message.removeprefix(f"{query!r} has no hits.")) != message:
                return f"“{word}” does not occur here.{reason}"
        return message

    @cached_property
    def table(self) -> pa.Table:
        return self.combine([job.answer and job.answer.table for job in self.jobs])

    def recipes(self, path: str) -> dict[str, str]:
        answered = [(one, job.answer) for one, job in zip(self.questions, self.jobs, strict=True) if job.answer]
        calls = "".join(f"\n    print({question.as_python()})" for question, _ in answered)
        return {
            "Command": "\n".join(question.as_command(path) for question, _ in answered),
            "SQL": "\n\n".join(answer.sql for _, answer in answered if answer.sql),
            "Python": f"import duckdb_colloc\n\nwith duckdb_colloc.connect({path!r}, read_only=True) as corpus:{calls}",
        }


class Page:
    def __init__(self, facts: Facts, path: str, given: MultiDict[str, str]) -> None:
        self.facts, self.path, self.form = facts, path, Form(given)
        self.section = self.title = self.lead = ""
        # Corpus text that the title is about.
        self.subject = ""
        # The path of each section's first view, and the link of each tab by its path.
        self.menu: dict[str, str] = {}
        self.tabs: dict[str, Link] = {}
        # A spreadsheet has every page of a table.
        self.has_pages = True
        # How many times as long as usual it waits for its answers, before it shows their progress.
        self.extra_patience = 1
        self.panels: list[Panel] = []
        # Templates, each with its values, that stand between the controls and the panels.
        self.extras: dict[str, Any] = {}
        # The parameters of “Only in”, which narrows the scope of one search.
        self.only: Pairs = []
        self.subcorpus = picks(self.form, facts.columns, "in", "Subcorpus", "All the text", place="scope")
        self.scope = Scope(self.subcorpus.condition, self._unit(), self._spread(), self._skips_repeats())

    @property
    def shell(self) -> str:
        return f"duckdb -readonly {shell_word(self.facts.path)}"

    @cached_property
    def scope_pairs(self) -> Pairs:
        """What holds in every view."""
        shown = [(name, one) for name, one in self.form.fields.items() if one.place == "scope" and name != "in"]
        chosen = [(name, one.typed) for name, one in shown if one.typed != one.default and not one.error]
        return [*self.kept("corpus"), *self.subcorpus.pairs(), *chosen, *self.kept("confidence")[-1:]]

    @property
    def settings(self) -> Pairs:
        """The other parameters, which go along to the next tab. Those of a single result do not."""
        shared = {"corpus", "confidence", *(name for name, one in self.form.fields.items() if one.place == "scope")}
        return [
            (key, value)
            for key, value in self.form.given.items(multi=True)
            if key not in (*shared, "via", "download", REST) and not is_pick(key, "in")
            if not key.startswith("only") and not key.endswith("page")
        ]

    @property
    def resumption(self) -> str:
        """Where the menu may lead back to, with the scope of that time added."""
        return _address(self.path, self.settings)

    @property
    def reset(self) -> str:
        """This view of the same word or query, with its usual settings."""
        typed = self.kept(*(one.name for one in self.form.at("lead")))
        return _address(self.path, [*typed, *(pair for pair in self.scope_pairs if pair[0] != "confidence")])

    @property
    def with_the_rest(self) -> str:
        return self.changed(**{REST: 1})

    @property
    def carried(self) -> Pairs:
        """The parameters that no control shows, and that a change of one keeps."""
        shown = [name for name, one in self.form.fields.items() if one.kind != "hidden"]
        return [
            (key, value)
            for key, value in self.form.given.items(multi=True)
            if not key.endswith("page") and not any(key == name or is_pick(key, name) for name in (*shown, REST))
        ]

    def link(self, path: str, pairs: Iterable[tuple[str, str]] = (), /, **parameters: Any) -> str:
        """To another view, with the same scope."""
        given = [(name, value) for name, value in parameters.items() if value is not None]
        return _address(path, [*given, *pairs, *self.scope_pairs])

    def changed(self, **changes: Any) -> str:
        kept = [pair for pair in self.form.given.items(multi=True) if pair[0] not in changes]
        return _address(self.path, [*kept, *(pair for pair in changes.items() if pair[1] is not None)])

    def kept(self, *names: str) -> Pairs:
        return [pair for pair in self.form.given.items(multi=True) if pair[0] in names]

    def page_number(self, name: str = "page") -> int:
        typed = self.form.given.get(name, "")
        return min(max(int(typed), 1), _MOST_PAGES) if typed.isdecimal() and len(typed) < 19 else 1

    def paged(self, table: pa.Table, parameter: str = "page") -> tuple[list[Row], Pager]:
        rows, pager = paged(table, self.page_number(parameter), parameter)
        return (rows, pager) if self.has_pages else (table.to_pylist(), pager._replace(number=1))

    def lacks(self, what: str, remedy: str, command: str = "") -> None:
        self.extras["lack.html"] = {"what": what, "remedy": remedy, "command": command}

    def answer(self, jobs: Jobs, patience: float) -> None:
        if self.form.has_errors:
            self.panels = []
        for panel in self.panels:
            panel.jobs = [jobs.ask(question) for question in panel.questions]
        wait_for([job for panel in self.panels for job in panel.jobs], patience)
        for panel in self.panels:
            panel.is_pending = not all(job.done.is_set() for job in panel.jobs)
            if (failure := panel.failure) and (blamed := self._blamed(panel, failure)):
                self.form.fields[blamed].error = failure

    def is_beside_a_field(self, failure: str) -> bool:
        return any(one.error == failure for one in self.form.fields.values())

    def _blamed(self, panel: Panel, failure: str) -> str | None:
        if failure.startswith(("No document matches", "Conversion Error")):
            names = ("reference", "target", "in")
            picked = [name for name in names if getattr(self.form.fields.get(name), "chosen", ())]
            # With several, it is how they combine, and the panel says so.
            return picked[0] if len(picked) == 1 else None
        return panel.blame if self.facts.has_text else None

    def _unit(self) -> str | None:
        known = ["auto", "word", *["lower"] * self.facts.has_text, *self.facts.annotations]
        options = {name: label for name, label in _UNITS.items() if name in known}
        meaning = "What counts as one word. Automatic takes words as written, but keywords and trends ignore case."
        unit = self.form.choice("unit", "Count by", options, "auto", place="scope", help=meaning)
        return None if unit == "auto" else unit

    def _skips_repeats(self) -> bool:
        if not self.facts.has_text:
            return False
        options, meaning = {"keep": "Count all", "once": "Count once"}, "Copies, quoted mail, menus and footers."
        return self.form.choice("repeats", "Repeats", options, "keep", place="scope", help=meaning) == "once"

    def _spread(self) -> str | None:
        options = {"auto": "Automatic", "documents": "Documents", "passages": "Passages"}
        columns = {f"by.{name}": name for name in self.facts.metadata if name.lower() not in ("name", *options)}
        options |= {key: f"Each {name}" for key, name in columns.items()}
        meaning = "What counts as one piece of evidence. Automatic takes documents, or passages if there are under ten."
        spread = self.form.choice("spread", "Spread over", options, "auto", place="scope", help=meaning)
        return None if spread == "auto" else columns.get(spread, spread)


def _address(path: str, pairs: Sequence[tuple[str, Any]]) -> str:
    return f"{path}?{urlencode(pairs)}" if pairs else path
