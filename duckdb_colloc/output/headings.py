"""What a person reads above a column, in a terminal and in the explorer."""

# A name that is not here only loses its underscores and gains a capital.
_HEADINGS = {
    "n12": "Count",
    "freq": "Count",
    "reference_freq": "In reference",
    "versus_n12": "Versus",
    "w2": "Collocate",
    "pos": "Tag",
    "name": "Document",
    "left_context": "Before",
    "node": "Hit",
    "right_context": "After",
    "per_million_lower": "At least",
    "per_million_upper": "At most",
    "share_lower": "At least",
    "share_upper": "At most",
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
