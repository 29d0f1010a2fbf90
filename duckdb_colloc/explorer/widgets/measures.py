"""The measures as the explorer names, explains and draws them. sql/public/measures defines them."""

from typing import NamedTuple

from ...database import catalog
from ...output.headings import heading

_MI = ("robust_mi", "pmi")


class Measure(NamedTuple):
    explanation: str
    # The bound and the plain score between which a row's interval is drawn.
    drawn: tuple[str, str] = _MI
    title: str = ""


def _titled(measures: dict[str, Measure]) -> dict[str, Measure]:
    return {name: measure._replace(title=heading(name)) for name, measure in measures.items()}


_PAIRS = _titled(
    {
        "robust_mi": Measure(
            "How many times more often than chance the words meet, in bits, as far as separate documents or passages "
            "confirm it.",
        ),
        "robust_log_dice": Measure(
            "How much of their use the two words share, up to 14, as far as separate documents or passages confirm it.",
            ("robust_log_dice", "log_dice"),
        ),
        "conservative_mi": Measure(
            "The lowest mutual information that the counts support, with each occurrence as independent evidence.",
            ("conservative_mi", "pmi"),
        ),
        "conservative_mi_reverse": Measure(
            "Conservative MI that asks how well the first word predicts the second, and not the other way round.",
            ("conservative_mi_reverse", "pmi"),
        ),
        "conservative_log_dice": Measure(
            "The lowest logDice that the counts support, with each occurrence as independent evidence.",
            ("conservative_log_dice", "log_dice"),
        ),
        "conservative_delta_p": Measure(
            "The least that the first word raises the chance of the second, as far as the counts can tell.",
            ("conservative_delta_p", "delta_p"),
        ),
        "conservative_log_ratio": Measure(
            "The log ratio nearest to 0 that the counts support, and 0 where they cannot tell its direction.",
            ("conservative_log_ratio", "log_ratio"),
        ),
        "pmi": Measure("How many times more often than chance the words meet, in bits, which favours rare pairs."),
        "log_dice": Measure(
            "How much of their use the two words share, up to 14, whatever the size of the corpus.",
            ("robust_log_dice", "log_dice"),
        ),
        "delta_p": Measure(
            "How far the first word raises the chance of the second.", ("conservative_delta_p", "delta_p")
        ),
        "log_ratio": Measure(
            "How many times more common the second word is with the first than elsewhere, in bits.",
            ("conservative_log_ratio", "log_ratio"),
        ),
        "log_likelihood": Measure("How sure it is that the pair is not chance, which favours frequent pairs."),
        "signed_log_likelihood": Measure("G², negative for words that avoid each other."),
        "chi_squared": Measure("Pearson's test of independence, which overrates pairs of rare words."),
        "t_score": Measure("The count's excess over chance, for its own noise, which favours frequent pairs."),
        "z_score": Measure("The count's excess over chance, for the noise of chance, which favours rare pairs."),
        "npmi": Measure("PMI scaled so that 1 means that the words occur only together."),
        "mi3": Measure("PMI with the count cubed, to give frequent pairs more weight."),
        "n12": Measure("How often the words occur together, with no regard to chance."),
    }
)

KEYNESS = _titled(
    {
        "robust_log_ratio": Measure(
            "How many times more common it surely is in the target, in bits, allowing for bursts and repeated text.",
            ("robust_log_ratio", "log_ratio"),
        ),
        "range_log_ratio": Measure(
            "How many times more of the target's documents surely have it, in bits, however often each repeats it.",
            ("range_log_ratio", "log_ratio"),
        ),
        "conservative_log_ratio": Measure(
            "The lowest log ratio that the counts support, with each occurrence as independent evidence.",
            ("conservative_log_ratio", "log_ratio"),
        ),
        "log_ratio": Measure(
            "How many times more common it is in the target, in bits, which is infinite if the reference lacks it.",
            ("robust_log_ratio", "log_ratio"),
        ),
        "signed_log_likelihood": Measure(
            "How sure it is that the difference is not chance, which favours frequent words.",
            ("robust_log_ratio", "log_ratio"),
        ),
        "freq": Measure("How often it occurs in the target.", ("robust_log_ratio", "log_ratio")),
    }
)

# Terms have no plain score, so the ring is the bound that does not allow for bursts.
TERMHOOD = {
    name: KEYNESS[name]._replace(drawn=(name if "range" in name else "robust_log_ratio", "conservative_log_ratio"))
    for name in ("robust_log_ratio", "conservative_log_ratio", "range_log_ratio", "freq")
}


def pair_measures(has_documents: bool) -> dict[str, Measure]:
    """A measure that is not named above is explained by its header."""
    others = [name for name in catalog.measure_names() if name not in _PAIRS]
    every = _PAIRS | _titled({name: Measure(catalog.named(name).header.splitlines()[0]) for name in others})
    if has_documents:
        return every
    return {
        name: one._replace(drawn=(one.drawn[0].replace("robust", "conservative"), one.drawn[1]))
        for name, one in every.items()
        if not name.startswith("robust")
    }
