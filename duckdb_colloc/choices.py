"""The values that options take, as types, so that editors and type checkers know them."""

from typing import Literal

# The files of sql/public/measures/. A test holds the two equal.
Measure = Literal[
    "robust_mi",
    "robust_log_dice",
    "conservative_mi",
    "conservative_mi_reverse",
    "conservative_log_dice",
    "conservative_delta_p",
    "conservative_log_ratio",
    "pmi",
    "npmi",
    "mi3",
    "log_dice",
    "delta_p",
    "log_ratio",
    "log_likelihood",
    "signed_log_likelihood",
    "chi_squared",
    "t_score",
    "z_score",
]
ShownMeasure = Literal[Measure, "expected", "node_log_dice", "all"]
PairMeasure = Literal[Measure, "expected", "n12", "docs"]
LogRatio = Literal[
    "robust_log_ratio", "conservative_log_ratio", "range_log_ratio", "log_ratio", "signed_log_likelihood"
]
CollocateMeasure = Literal[PairMeasure, "node_log_dice", LogRatio]
KeyMeasure = Literal[LogRatio, "freq"]
TermMeasure = Literal["robust_log_ratio", "conservative_log_ratio", "range_log_ratio", "freq"]
PhraseMeasure = Literal["robust_mi", "conservative_mi", "robust_log_dice"]
MergingMeasure = Literal["robust_mi", "conservative_mi"]
MatrixMeasure = Literal["pmi", "conservative_mi", "robust_mi"]

NameRule = Literal["show", "hide", "only"]
Direction = Literal["both", "rising", "falling"]
DateOrder = Literal["dmy", "mdy", "ymd"]
Model = Literal["kneser_ney", "katz", "interpolated"]
Estimator = Literal[
    "mle",
    "laplace",
    "lidstone",
    "tuned_lidstone",
    "good_turing",
    "simple_good_turing",
    "held_out",
    "deleted",
    "enhanced_good_turing",
    "side_by_side",
    "compare",
    "compare_by_count",
]
PlotKind = Literal["intervals", "frequency", "rates", "dispersion", "tree", "map", "trends", "good_turing", "precision"]
