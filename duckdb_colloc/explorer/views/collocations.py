"""The best pairs: adjacent, in a window, by tags or by relation."""

from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any

from ..widgets.grid import Row
from ..widgets.page import Page
from .ranking import DOCUMENTS, count_column, ranking, word_column

ANNOTATE = "annotate my.duckdb en_core_web_sm"

_KINDS = {"adjacent": "Adjacent", "window": "Window", "pattern": "Pattern", "relation": "Relation"}
_USUAL_PATTERNS = (("ADJ", "NOUN"), ("jj*", "nn*"), ("JJ*", "NN*"), ("ADJA", "NN"))


def collocations(page: Page) -> None:
    page.lead = "Pairs of words that belong together."
    kind = page.form.choice("kind", "Pairs", _KINDS, "adjacent", "segments")
    if (pairing := _pairing(page, kind)) is None:
        return
    ranked = ranking(page, "collocations")

    def lines(row: Row) -> str:
        tags = zip(("first", "second"), pairing.get("pattern", ()), strict=False)
        others = {name: pairing.get(name) for name in ("window", "relation")}
        return page.link("/lines", [("w", row["w1"]), ("w", row["w2"]), *tags], **others)

    heading, sign = {"relation": ("Head › dependent", " › "), "window": ("Pair", " … ")}.get(kind, ("Pair", " "))
    pair = word_column(page, "w1", heading)._replace(partner=(sign, word_column(page, "w2", "")))
    columns = [pair, count_column(page, "n12", "Count", lines), DOCUMENTS]
    question = page.scope.ask("collocations", **pairing, **ranked.of_pairs)
    page.panels.append(ranked.panel("pairs", "Best pairs", question, columns))


def _pairing(page: Page, kind: str) -> dict[str, Any] | None:
    form, facts = page.form, page.facts
    if kind == "window":
        return {"window": form.number("window", "Up to", 5, 1, 100, help="How many tokens apart the words may be.")}
    if kind == "pattern" and not facts.tags:
        remedy = "Patterns need them. Ingest a tagged or CoNLL-U version, or have a spaCy model tag the text:"
        page.lacks("This corpus has no part-of-speech tags.", remedy, ANNOTATE)
        return None
    if kind == "relation" and not facts.relations:
        lacks_dependencies(page)
        return None
    if kind == "pattern":
        known = (pair for pair in _USUAL_PATTERNS if all(tag.rstrip("*") in facts.tags for tag in pair))
        usual = next(known, ("*", facts.tags[0]))
        looks: dict[str, Any] = {"suggestions": facts.tags, "help": "A tag, in which * stands for any ending."}
        first, second = (
            form.text("first", "First tag", usual[0], **looks),
            form.text("second", "Second tag", usual[1], **looks),
        )
        for name, tag in (("first", first), ("second", second)):
            if not any(fnmatchcase(known, tag) for known in facts.tags):
                nearest = get_close_matches(tag.lower(), by_lower := {known.lower(): known for known in facts.tags}, 1)
                remedy = f"Did you mean {by_lower[nearest[0]]}?" if nearest else "Pick one from the list."
                form.fields[name].error = f"The corpus has no tag {tag}. {remedy}"
        return {"pattern": (first, second)}
    if kind == "relation":
        common = next((name for name in ("obj", "dobj") if name in facts.relations), facts.relations[0])
        return {
            "relation": form.choice("relation", "Relation", {name: name for name in sorted(facts.relations)}, common)
        }
    return {}


def lacks_dependencies(page: Page) -> None:
    remedy = "Relations need them, and sketches them or tags. Ingest CoNLL-U, or have a spaCy model parse the text:"
    page.lacks("This corpus has no dependencies.", remedy, ANNOTATE)
