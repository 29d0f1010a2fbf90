"""A word's grammar, alone or beside another word's."""

from collections import Counter
from typing import Any

import pyarrow as pa

from ..widgets.grid import Column, Grid, Intervals, Row
from ..widgets.measures import pair_measures
from ..widgets.page import Link, Page, Panel
from ..widgets.pictures import as_picture
from . import rates
from .collocations import lacks_dependencies
from .ranking import collocates_panel, count_column, minimums, names, ranking, reach, rows_in_each
from .word import lead_to_lines, the_word

_ROWS = 6
_COMPARED_COLLOCATES = 25
_OF_ONE_LEMMA = " They are forms of one lemma, so their collocates are compared, and not their relations."
_UNPARSED = " With a parsed corpus, the collocates below are compared relation by relation."


def sketch(page: Page) -> None:
    lemma = the_word(page, "Lemma")
    if not (page.facts.relations or page.facts.tags):
        page.extras.clear()
        return lacks_dependencies(page)
    if not lemma:
        return None
    options, ([lemma], remark) = _options(page), _as_lemmas(page, lemma)
    lead_to_lines(page, rates.head_query(page, lemma, options["pos"] or ""))
    examples = page.form.flag("examples", "Examples", True)
    measure = pair_measures(True)["robust_log_dice"]

    def lines(row: Row) -> str:
        relation = {"sketch": lemma, "pos": row["pos"], "relation": row["relation"]}
        return page.link("/lines", w=row["collocate"], **relation)

    def present(table: pa.Table) -> Grid:
        columns = [_collocate(page), count_column(page, "n12", "Count", lines)]
        columns.append(Column("robust_log_dice", "Score", "number score", help=measure.title))
        intervals = Intervals(*measure.drawn, (f"{measure.title}, {100 * options['confidence']:.10g}%", "logDice"))
        columns.append(Column("log_dice", "logDice", "number filed"))
        columns += [Column("ref", "Reference", "filed")] * examples
        aside = "marked_example" if examples else None
        return Grid(
            table.to_pylist(), columns, intervals, cards="relation", aside=aside, folds=True, remark=_tagged(table)
        )

    question = page.scope.ask("sketch", lemma=lemma, examples=int(examples), **options)
    note = f"{remark}{measure.title}: h{measure.explanation[1:]}"
    panel = Panel("sketch", "Sketch", [question], present, note, "w", as_picture(present), measure=measure.title)
    return page.panels.append(panel)


def compare(page: Page) -> None:
    if not (word := the_word(page, "Lemma" if page.facts.relations else "Word or phrase")):
        return
    other = page.form.text("versus", "Against", kind="query", place="lead")
    if other == word:
        page.form.fields["versus"].error = "That is the same word. Give another."
    lemmas, remark = _as_lemmas(page, word, other) if other and page.facts.relations else ([], "")
    if not other:
        links = [Link(one, page.changed(versus=one)) for one in page.facts.suggestions if one != word]
        page.extras["suggestions.html"] = {"heading": "Type a second word, or try one of these", "links": links}
    elif len({lemma.lower() for lemma in lemmas}) == 2:
        options = _options(page)
        lead_to_lines(page, rates.head_query(page, lemmas[0], options["pos"] or ""))
        page.panels += [
            rates.side_by_side(page, lemmas, options["confidence"], True, options["pos"] or ""),
            _difference(page, lemmas[0], lemmas[1], options),
        ]
        page.panels[0].note = remark + page.panels[0].note
    else:
        window, ranked = reach(page), ranking(page, "collocates", rows=_COMPARED_COLLOCATES)
        page.panels.append(rates.side_by_side(page, [word, other], ranked.options["confidence"]))
        page.panels[0].note += _OF_ONE_LEMMA if lemmas else _UNPARSED
        for name, field, node in (("first", "w", word), ("second", "versus", other)):
            more: dict[str, Any] = {"blame": field, "paged_by": f"{name}_page", "note": ""}
            page.panels.append(collocates_panel(ranked, name, f"Near “{node}”", {"node": node, **window}, **more))


def _difference(page: Page, word: str, other: str, options: dict[str, Any]) -> Panel:
    def count(key: str, lemma: str) -> Column:
        def lines(row: Row) -> str:
            # The title of a prepositional relation has both lemmas in it.
            title, both = row["relation"], f"{word}/{other}"
            if title.startswith("... "):
                title = title.removesuffix(both) + lemma
            elif title.endswith(" ..."):
                title = lemma + title.removeprefix(both)
            return page.link("/lines", w=row["collocate"], sketch=lemma, pos=row["pos"], relation=title)

        return count_column(page, key, lemma, lines)

    def present(table: pa.Table) -> Grid:
        columns = [_collocate(page), count("n12", word), count("versus_n12", other)]
        columns.append(Column("robust_log_ratio", "Ratio", "number score", help="Robust log ratio"))
        intervals = Intervals("robust_log_ratio", None, (f"Prefers {word}", f"Prefers {other}"))
        return Grid(table.to_pylist(), columns, intervals, cards="relation", folds=True, remark=_tagged(table))

    question = page.scope.ask("sketch", lemma=word, versus=other, **options)
    note = "The log ratio nearest to 0 that the evidence supports, in bits. At 0 it cannot tell which word it prefers."
    title, measure = "What each goes with", "Robust log ratio"
    return Panel("difference", title, [question], present, note, "versus", as_picture(present), measure=measure)


def _tagged(table: pa.Table) -> str:
    return "" if (tags := table["pos"][0].as_py()) == "*" else f"Only where it is tagged {tags}."


def _as_lemmas(page: Page, *words: str) -> tuple[list[str], str]:
    """The other tabs are about forms. The sentences say which of the words were not lemmas."""
    lemmas = [page.facts.lemma_of(word) if rates.has_lemmas(page) else word for word in words]
    changed = [(word, lemma) for word, lemma in zip(words, lemmas, strict=True) if word != lemma]
    return lemmas, "".join(f"“{word}” is taken as its lemma, “{lemma}”. " for word, lemma in changed)


def _options(page: Page) -> dict[str, Any]:
    # A sketch takes tags that begin alike, such as NN and NNS, for one part of speech.
    families = [f"{start}*" for start, size in Counter(tag[:2] for tag in page.facts.tags).items() if size > 1]
    tags = {"": "Its commonest", "*": "Any"} | {tag: tag for tag in sorted({*page.facts.tags, *families} - {"*"})}
    return {
        "pos": page.form.choice("pos", "Tagged", tags, "") or None,
        "confidence": page.form.confidence(),
        "names": names(page),
        **minimums(page, "sketch"),
        "limit": rows_in_each(page, _ROWS),
    }


def _collocate(page: Page) -> Column:
    kept = [pair for pair in page.settings if pair[0] not in ("w", "pos", "versus")]
    return Column("collocate", "Collocate", "word", lambda row: page.link("/word/sketch", kept, w=row["collocate"]))
