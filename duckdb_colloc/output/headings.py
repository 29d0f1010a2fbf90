"""What a person reads above a column, in a terminal and in the explorer."""

_BOUNDED = ("per_million", "share", "ratio", "difference")
# A name that is not here only loses its underscores and gains a capital.
_HEADINGS = {
    "n12": "Count",
    "freq": "Count",
    "reference_freq": "In reference",
    "reference_n12": "In reference",
    "versus_n12": "Versus",
    "w2": "Collocate",
    "pos": "Tag",
    "name": "Document",
    "left_context": "Before",
    "node": "Hit",
    "right_context": "After",
    "reference_per_million": "In reference",
    "reference_share": "In reference",
    **{f"{estimate}_lower": "At least" for estimate in _BOUNDED},
    **{f"{estimate}_upper": "At most" for estimate in _BOUNDED},
    "robust_mi": "Robust MI",
    "robust_log_dice": "Robust logDice",
    "conservative_mi": "Conservative MI",
    "conservative_mi_reverse": "Conservative MI, reversed",
    "conservative_log_dice": "Conservative logDice",
    "conservative_delta_p": "Conservative ΔP",
    "pmi": "PMI",
    "npmi": "Normalised PMI",
    "mi3": "MI³",
    "log_dice": "logDice",
    "node_log_dice": "Node logDice",
    "delta_p": "ΔP",
    "log_likelihood": "G²",
    "signed_log_likelihood": "Signed G²",
    "chi_squared": "χ²",
    "t_score": "t-score",
    "z_score": "z-score",
    "r": "Count",
    "n_r": "Types",
    "r_star": "Adjusted count",
    "p": "Probability",
    "alpha": "λ",
    "cross_entropy": "Cross-entropy",
    "observed_unseen_mass": "Really unseen",
}


def heading(column: str) -> str:
    return _HEADINGS.get(column) or column.replace("_", " ").capitalize()
