"""Draws a picture, and saves it."""

import inspect
import json
import os
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from ... import door
from ...choices import Measure, NameRule, PairMeasure
from ...database.failures import plain_errors
from ...database.provenance import made_by
from ...errors import CollocError, require_known
from ...output.saving import replacing
from ...output.terminal import escaped, hint
from ..core.parameters import CONFIDENCE
from ..core.source import Source
from ..evaluation.gold import read_gold
from ..models.estimate import estimate
from ..rankings.collocations import collocations
from .dispersion import draw_dispersion
from .likeness import draw_map, draw_tree
from .rates import draw_rates
from .trends import draw_trends

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_BLUE, _ORANGE, _GREEN, _GREY = "#1f5fa8", "#d9730d", "#1b7f5c", "#b4b4b4"
_MOST_PAIRS = 200
_TITLES: dict[Measure, str] = {
    "pmi": "PMI",
    "signed_log_likelihood": "Signed G²",
    "conservative_mi": "Conservative MI",
    "robust_mi": "Robust MI",
}
_CURVES = """
    WITH judged AS (
        SELECT w1, w2, n12, pmi, signed_log_likelihood, log_dice, conservative_mi, robust_mi
        FROM collocations(
            $source, $confidence, top_n := 0, min_count := $min_count, min_docs := $min_docs, words_only := $words_only
        )
    )
    SELECT measure, list(n ORDER BY n) AS n, list(100 * precision ORDER BY n) AS percent
    FROM precision_curves('judged', 'gold', $limit) GROUP BY measure ORDER BY measure
"""


def plot(source: Source, kind: str, path: str | os.PathLike[str] | None, options: dict[str, Any]) -> "Figure":
    source.require_words()
    call = f"plot({', '.join([repr(kind), *(f'{name}={value!r:.200}' for name, value in options.items())])})"
    labels = {name: options.pop(name, None) for name in ("title", "xlabel", "ylabel")}
    draw = _KINDS[require_known("plot", kind.replace("-", "_"), _KINDS)]
    taken = list(inspect.signature(draw).parameters)[2:]
    if others := [name for name in options if name not in taken]:
        wrong, *right = map(_as_typed, [others[0], *taken])
        raise CollocError(f"The {kind} plot does not take {wrong}. It takes {', '.join(right)}.")
    if path is not None and os.path.splitext(path)[1].lower() not in (".png", ".svg", ".pdf"):
        raise CollocError(f"{path} is not a name for a picture. End it in .png, .svg or .pdf.")
    try:
        from matplotlib import rc_context
        from matplotlib.figure import Figure
    except ImportError as error:
        raise CollocError('Plots need matplotlib. Run `pip install "duckdb-colloc[plot]"`.') from error
    is_svg = str(path).lower().endswith(".svg")
    style = rc_context({"axes.spines.top": False, "axes.spines.right": False, "svg.fonttype": "none"})
    with style, warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph")
        figure = Figure(figsize=(8, 5), layout="constrained")
        draw(figure, source, **options)
        _label(figure, **labels)
        if path is not None:
            with plain_errors(), replacing(path) as draft:
                figure.savefig(draft, dpi=130, metadata=_about(source, call) if is_svg else None)
    if any("Glyph" in str(warning.message) for warning in caught) and not is_svg:
        hint("The font lacks some characters. Write .svg, or set font.family in matplotlibrc.")
    return figure


def _as_typed(option: str) -> str:
    return f"--{option.replace('_', '-')}" if door.command and option != "queries" else option


def _label(figure: "Figure", title: str | None, xlabel: str | None, ylabel: str | None) -> None:
    """Each takes the place of the plot's own, and "" leaves that out."""
    panels = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    if title is not None:
        figure.suptitle(escaped(title), parse_math=False)
        for legend in figure.legends if title else ():
            # The title would lie over one at the top.
            legend.set_loc("outside lower center")
    for text, labels in (xlabel, [one.xaxis.label for one in panels]), (ylabel, [one.yaxis.label for one in panels]):
        for label in () if text is None else [one for one in labels if one.get_text()] or labels[:1]:
            label.set(text=escaped(str(text)), parse_math=False)


def _about(source: Source, call: str) -> dict[str, str]:
    corpus = source.part._work.corpus
    record = made_by(
        [corpus] if corpus else [], "" if door.command else f"corpus.subset({source.sample.arguments}).{call}"
    )
    return {"Description": json.dumps(record, ensure_ascii=False)}


def _intervals(
    figure: "Figure",
    source: Source,
    by: PairMeasure | None = None,
    confidence: float = CONFIDENCE,
    limit: int = 25,
    min_count: int = 1,
    min_docs: int = 1,
    words_only: bool = True,
    names: NameRule | None = None,
) -> None:
    if limit > _MOST_PAIRS:
        raise CollocError(f"This plot shows at most {_MOST_PAIRS} pairs. Lower the limit.")
    filters: dict[str, Any] = {"min_count": min_count, "min_docs": min_docs, "words_only": words_only, "names": names}
    pairs = collocations(source, by=by, confidence=confidence, limit=limit, measures=list(_TITLES), **filters)
    _require_rows(pairs)
    bound, pmi, places = pairs["conservative_mi"].to_pylist(), pairs["pmi"].to_pylist(), range(len(pairs))
    figure.set_size_inches(8, 1.4 + 0.24 * len(pairs))
    axes = figure.subplots()
    axes.hlines(places, bound, pmi, color=_GREY)
    if (by or "robust").startswith("robust") and pairs["robust_mi"].null_count < len(pairs):
        # A pair in one document has no robust bound to draw.
        robust = np.nan_to_num(pairs["robust_mi"].to_pylist(), neginf=np.nan)
        axes.hlines(places, robust, bound, color=_GREY)
        axes.plot(robust, places, "D", color=_GREEN, markersize=5, label=f"Robust MI at {confidence}")
    axes.plot(bound, places, "o", color=_BLUE, label=f"Conservative MI at {confidence}")
    axes.plot(pmi, places, "o", color=_ORANGE, markerfacecolor="white", label="PMI")
    labels = [escaped(f"{row['w1']} {row['w2']}")[:40] + f" ({row['n12']:,})" for row in pairs.to_pylist()]
    axes.set_yticks(places, labels, parse_math=False)
    axes.set(xlabel="Bits", ylabel="Pair (count)", ylim=(len(pairs) - 0.3, -0.7))
    figure.legend(loc="outside upper center", ncols=3, frameon=False)


def _frequency(
    figure: "Figure", source: Source, confidence: float = CONFIDENCE, limit: int = 100, words_only: bool = True
) -> None:
    points = source.table(
        f"SELECT n12, {', '.join(_TITLES)} FROM collocations($source, $confidence) "
        "WHERE NOT $words_only OR is_word(w1) AND is_word(w2) ORDER BY hash(w1, w2) / n12 LIMIT 40000",
        confidence=confidence,
        words_only=words_only,
    )
    _require_rows(points)
    has_docs = points["robust_mi"].null_count < len(points)
    titles = {name: title for name, title in _TITLES.items() if has_docs or name != "robust_mi"}
    figure.set_size_inches(3.5 * len(titles), 4)
    for axes, (measure, title) in zip(figure.subplots(1, len(titles), sharex=True), titles.items(), strict=True):
        best = collocations(source, by=measure, confidence=confidence, limit=limit, words_only=words_only, measures=[])
        axes.scatter(points["n12"], points[measure], s=3, color=_GREY, linewidths=0, rasterized=True)
        axes.scatter(best["n12"], best[measure], s=12, color=_ORANGE, linewidths=0)
        winner = best.to_pylist()[0]
        axes.set_title(f"{title}\nfirst: {escaped(winner['w1'] + ' ' + winner['w2'])[:36]}", parse_math=False)
        axes.set(xscale="log", xlabel="Times seen", yscale="symlog" if "likelihood" in measure else "linear")
    figure.suptitle(f"Where each measure finds its best {limit} pairs (orange)")


def _good_turing(figure: "Figure", source: Source, ngram: int = 2) -> None:
    seen = estimate(source, "simple_good_turing", ngram=ngram).slice(1)
    r, on_line = np.array(seen["r"]), np.array(seen["uses_line"])
    axes = figure.subplots()
    axes.plot(r, seen["n_r"], ".", color=_GREY, label="$N_r$")
    axes.plot(r, seen["z_r"], ".", color=_BLUE, label="$Z_r$: $N_r$ averaged over its gap")
    axes.plot(r, seen["fitted"], color=_ORANGE, label=f"Fitted line, slope {seen['slope'][0].as_py():.2f}")
    axes.axvline(r[on_line][0], color=_ORANGE, linestyle=":", label=f"The line is used from r = {r[on_line][0]}")
    axes.set(xscale="log", yscale="log", xlabel="Count r", ylabel=f"{ngram}-grams seen r times")
    axes.legend(frameon=False)


def _precision(
    figure: "Figure",
    source: Source,
    gold: Any = None,
    confidence: float = CONFIDENCE,
    limit: int = 1000,
    min_count: int = 1,
    min_docs: int = 1,
    words_only: bool = True,
) -> None:
    if gold is None:
        raise CollocError("The precision plot needs the true pairs. Give a file of them with --gold.")
    options = {"confidence": confidence, "limit": limit, "min_count": min_count, "min_docs": min_docs}
    with source.given("gold", read_gold(gold, source)):
        curves = source.table(_CURVES, words_only=words_only, **options)
    _require_rows(curves)
    axes = figure.subplots()
    for curve in curves.to_pylist():
        axes.plot(
            curve["n"], curve["percent"], label=(_TITLES | {"n12": "Frequency"}).get(curve["measure"], "log Dice")
        )
    axes.set(xlabel="Length of the list", ylabel="True pairs in the list (%)", ylim=(0, None))
    axes.legend(frameon=False)


def _require_rows(table: pa.Table) -> None:
    if not len(table):
        raise CollocError("There are no pairs to plot. Use more text, or fewer filters.")


_KINDS: dict[str, Callable[..., None]] = {
    "intervals": _intervals,
    "frequency": _frequency,
    "rates": draw_rates,
    "dispersion": draw_dispersion,
    "tree": draw_tree,
    "map": draw_map,
    "good_turing": _good_turing,
    "precision": _precision,
    "trends": draw_trends,
}
