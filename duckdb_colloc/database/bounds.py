"""The SciPy body of theta_lower and theta_upper, as Arrow UDFs. sql/private/numerics/ has the same in SQL."""

import sys
import threading
from collections.abc import Callable
from importlib import import_module

import duckdb
import duckdb.func
import numpy as np
import pyarrow as pa

from ..arrays import Numbers, to_arrow, to_numpy
from .nearest import _numpy_nearest

_RARITY = 40
# Past this, SciPy's gamma quantiles lose digits in the far tails.
_MOST_RARE_EVENTS = 1e6


def register_udfs(connection: duckdb.DuckDBPyConnection) -> None:
    # DuckDB keeps a UDF after its connection closes, and only a module-level function survives that.
    signatures: dict[Callable[..., pa.Array], list[str]] = {
        _scipy_theta_lower: ["DOUBLE"] * 4,
        _scipy_theta_upper: ["DOUBLE"] * 4,
        _numpy_nearest: ["DOUBLE[][]", "BIGINT[]", "BIGINT", "BIGINT[][]"],
    }
    for udf, signature in signatures.items():
        *parameters, result = map(duckdb.sqltype, signature)
        try:
            connection.create_function(udf.__name__, udf, [*parameters], result, type=duckdb.func.ARROW)
        except duckdb.Error as error:
            # Connections to one file share their UDFs.
            if "already" not in str(error):
                raise


def preload_scipy() -> None:
    """Import it while DuckDB plans a query, which leaves a core idle."""
    if "scipy.special" not in sys.modules:
        threading.Thread(target=import_module, args=["scipy.special"]).start()


def _scipy_theta_lower(k: pa.ChunkedArray, n: pa.ChunkedArray, confidence: pa.ChunkedArray) -> pa.Array:
    from scipy.special import betaincinv, gammaincinv

    successes, trials, tail = to_numpy(k), to_numpy(n), (1 - to_numpy(confidence)) / 2
    bound = _quantiles(successes, trials - successes + 1, tail, betaincinv, gammaincinv)
    return to_arrow(np.where(successes == 0, 0.0, bound))


def _scipy_theta_upper(k: pa.ChunkedArray, n: pa.ChunkedArray, confidence: pa.ChunkedArray) -> pa.Array:
    from scipy.special import betainccinv, gammainccinv

    successes, trials, tail = to_numpy(k), to_numpy(n), (1 - to_numpy(confidence)) / 2
    bound = _quantiles(successes + 1, trials - successes, tail, betainccinv, gammainccinv)
    return to_arrow(np.where(successes == trials, 1.0, bound))


def _quantiles(a: Numbers, b: Numbers, tail: Numbers, of_beta: np.ufunc, of_gamma: np.ufunc) -> Numbers:
    """Of the beta distribution. Most words are rare, and then -ln(1 - theta) is nearly a gamma variable, whose quantile
    is solved once for each distinct `a`. Two terms of a series in a / b correct it."""
    is_rare = (b >= _RARITY * (a + 30)) & (a <= _MOST_RARE_EVENTS) & (tail == tail[:1])
    quantiles = np.empty(len(a))
    quantiles[~is_rare] = of_beta(_shape(a[~is_rare]), _shape(b[~is_rare]), tail[~is_rare])
    a, scale = a[is_rare], b[is_rare] + (a[is_rare] - 1) / 2
    distinct, places = np.unique(a, return_inverse=True)
    y = of_gamma(distinct, tail[:1])[places]
    correction = (a - 1) * (y + a + 1) / (24 * scale**2)
    quantiles[is_rare] = -np.expm1(-y / scale * (1 + correction + 1.8 * correction**2))
    return quantiles


def _shape(parameter: Numbers) -> Numbers:
    # SciPy's inverses are wrong when a shape parameter is exactly 1000.
    return np.where(parameter == 1000, np.nextafter(1000, 1001), parameter)
