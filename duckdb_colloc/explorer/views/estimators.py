"""How much probability to leave for what was not seen."""

from typing import Any

import pyarrow as pa

from ..widgets.grid import Column, Grid, Row
from ..widgets.page import Page, Panel
from ..widgets.pictures import spectrum
from ..widgets.wording import for_the_browser

_METHODS = {
    "simple_good_turing": "Simple Good-Turing",
    "good_turing": "Good-Turing",
    "lidstone": "Lidstone",
    "laplace": "Laplace",
    "mle": "Maximum likelihood",
}
_ALL_METHODS = _METHODS | {"enhanced_good_turing": "Enhanced Good-Turing", "held_out": "Held out", "deleted": "Deleted"}
_TITLES = _ALL_METHODS | {"tuned_lidstone": "Lidstone, tuned"}
_SENTENCES = {
    "simple_good_turing": "Good-Turing with its noisy counts smoothed by a line. Trust this one if in doubt.",
    "good_turing": "Leaves for the unseen the share of what was seen once. Sound for low counts, but erratic above.",
    "lidstone": "Adds 0.5 to every count. With many possible phrases, that gives the unseen far too much.",
    "laplace": "Adds 1 to every count, which is worse still. It is here for comparison.",
    "mle": "The count over the total. Good for what is frequent, too high for what is rare, and 0 for the unseen.",
    "enhanced_good_turing": "Good-Turing among pairs whose words are about as common. The best for rare pairs.",
    "held_out": "Sees how often what has each count in half of the text comes back in the other half.",
    "deleted": "The held-out estimate both ways round. Reliable, but it learns from half of the text.",
    "tuned_lidstone": "Adds the amount that suits held-out text best. Better than 0.5, but still poor for the rare.",
}
_FROM_HALVES = ("held_out", "deleted")
_ADVICE = "Trust Simple Good-Turing, or for pairs the Enhanced one. The test on held-out text shows why."
_UNTESTED = "Tick “Test on held-out text” to work it out."
_UNSEEN = "This phrase was not seen, though each of its words was. The methods differ most on such phrases."
_UNKNOWN = "This has a word that the counted text lacks, in that spelling and case. It counts as unseen."
_UNKNOWN += " Lidstone and Laplace give it a probability by taking all unseen words for one."
_NO_SHARE = "This method cannot say how many unseen words share what it leaves for them."
_LENGTHS = {"1": "Words", "2": "Bigrams", "3": "Trigrams"}
_LOWEST_COUNTS = 10


def estimators(page: Page) -> None:
    page.lead = "How likely is what was seen rarely, or never?"
    length = page.form.choice("ngram", "Plot and table of", _LENGTHS, "2", "segments")
    phrase = page.form.text("phrase", "Probability of a phrase", kind="query", place="lead")
    is_tested = page.form.flag("test", "Test on held-out text", help="Train on odd sentences, test on even. Slower.")
    if phrase:
        page.panels.append(_probability(page, phrase, is_tested))
    smoothed, all_five = (
        page.scope.ask("estimate", method=name, ngram=int(length)) for name in ("simple_good_turing", "side_by_side")
    )
    note = "Good-Turing reads the chance of the unseen off the number of things seen once."
    page.panels += [
        Panel(
            "spectrum",
            "Frequencies of frequencies",
            [smoothed],
            lambda _: None,
            note,
            picture=lambda table: spectrum(table, _LENGTHS[length]),
            shows_picture=True,
        ),
        Panel(
            "methods",
            "The methods side by side",
            [all_five],
            _methods,
            "The adjusted count r* that each gives to what was seen r times.",
        ),
    ]
    if not phrase:
        described = {_TITLES[name]: sentence for name, sentence in _SENTENCES.items()}
        page.extras["glossary.html"] = {"heading": "What each method does", "advice": _ADVICE, "terms": described}
    if is_tested:
        note = "Trained on the odd sentences, and tested on the even. A lower cross-entropy is better."
        question = page.scope.ask("estimate", method="compare", ngram=int(length))
        page.panels.append(Panel("test", "On held-out text", [question], _tested, note))


def _probability(page: Page, phrase: str, is_tested: bool) -> Panel:
    """Five of the methods go by the count alone, so their table for each count serves any phrase of that length."""
    length = len(page.facts.as_counted(phrase).split())
    own = ["enhanced_good_turing"] * (length == 2) + [*_FROM_HALVES] * is_tested
    # The first gives the count, and so must not fail where another would answer.
    questions = [page.scope.ask("estimate", method=name, phrases=(phrase,)) for name in ["mle", *own]]
    questions.append(page.scope.ask("estimate", method="side_by_side", ngram=length))

    def combine(tables: list[Any]) -> pa.Table:
        [seen], found = tables[0].to_pylist(), {}
        for names, table, job in zip([*([name] for name in own), _METHODS], tables[1:], panel.jobs[1:], strict=True):
            alike = [row for row in table.to_pylist() if row["r"] == seen["r"]] if table else []
            for name in names:
                row: Row = next((row for row in alike if row.get("estimator", name) == name), {})
                found[name] = _estimate(seen, row.get("p"), job.failure or row.get("note"))
        rows = []
        for name, title in _ALL_METHODS.items():
            p, reason = found.get(name) or (None, _UNTESTED if name in _FROM_HALVES else "It is for pairs only.")
            rows.append(seen | {"method": title, "p": p, "note": f"{_SENTENCES[name]} {reason}".strip()})
        return pa.Table.from_pylist(rows)

    def lines(row: Row) -> str | None:
        return page.link("/lines", w=row["phrase"], ngram=length) if row["r"] and page.facts.has_text else None

    def present(table: pa.Table) -> Grid:
        columns = [
            Column("phrase", "Phrase", "filed"),
            Column("method", "Method", "name"),
            Column("r", "Count", "number count", lines),
            Column("p", "Probability", "number score", keeps_digits=True),
        ]
        rows = table.to_pylist()
        remark = "" if rows[0]["r"] else _UNSEEN if rows[0]["in_vocabulary"] else _UNKNOWN
        return Grid(rows, columns, aside="note", remark=remark)

    title, note = f"The probability of “{phrase}”", f"Among all phrases of its length. {_ADVICE}"
    panel = Panel("probability", title, questions, present, note, "phrase", combine=combine, is_self_explaining=True)
    return panel


def _estimate(seen: Row, p: float | None, objection: str | None) -> tuple[float | None, str]:
    """A probability, or why there is none."""
    if objection:
        return None, f"It does not apply here. {for_the_browser(objection)}"
    return p, "" if p is not None else _NO_SHARE if not seen["in_vocabulary"] else "The text is too small for it."


def _methods(table: pa.Table) -> Grid:
    by_count: dict[int, Row] = {}
    for row in table.slice(0, _LOWEST_COUNTS * len(_METHODS)).to_pylist():
        by_count.setdefault(row["r"], {"r": row["r"], "n_r": row["n_r"]})[row["estimator"]] = row["r_star"]
    rows = [dict.fromkeys(_METHODS) | row for row in by_count.values()][:_LOWEST_COUNTS]
    methods = [Column(name, title, places=3, keeps_digits=True) for name, title in _METHODS.items()]
    notes = dict.fromkeys(filter(None, table["note"].to_pylist()))
    columns = [Column("r", "r", "number score"), Column("n_r", "Nᵣ", places=0), *methods]
    return Grid(rows, columns, remark=for_the_browser(" ".join(notes)))


def _tested(table: pa.Table) -> Grid:
    rows = [row | {"title": _TITLES[row["estimator"]], "note": _remark(row)} for row in table.to_pylist()]
    columns = [
        Column("title", "Estimator", "label"),
        Column("cross_entropy", "Cross-entropy", "number score", help="In bits.", places=3),
        Column("unseen_mass", "Left for the unseen", places=3),
        Column("observed_unseen_mass", "Really unseen", places=3),
    ]
    return Grid(rows, columns, aside="note")


def _remark(row: Row) -> str:
    return for_the_browser(row["note"]) if row["note"] else _SENTENCES[row["estimator"]]
