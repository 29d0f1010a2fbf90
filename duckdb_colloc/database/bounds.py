"""The SciPy body of theta_lower and theta_upper, as Arrow UDFs. sql/private/numerics/ has the same in SQL."""

import sys
import threading
from importlib import import_module

import duckdb
import duckdb.func
import numpy as np
import pyarrow as pa

from ..arrays import Numbers, to_arrow, to_numpy


def register_udfs(connection: duckdb.DuckDBPyConnection) -> None:
    double = duckdb.sqltype("DOUBLE")
    # DuckDB keeps a UDF after its connection closes, and only a module-level function survives that.
    for udf in (_scipy_theta_lower, _scipy_theta_upper):
        try:
            connection.create_function(udf.__name__, udf, [double] * 3, double, type=duckdb.func.ARROW)
        except duckdb.Error as error:
            # Connections to one file share their UDFs.
            if "already" not in str(error):
                raise


def preload_scipy() -> None:
    """Import it while DuckDB plans a query, which leaves a core idle."""
    if "scipy.special" not in sys.modules:
        threading.Thread(target=import_module, args=["scipy.special"]).start()


def _scipy_theta_lower(k: pa.ChunkedArray, n: pa.ChunkedArray, confidence: pa.ChunkedArray) -> pa.Array:
    from scipy.special import betaincinv

    successes, trials, tail = to_numpy(k), to_numpy(n), (1 - to_numpy(confidence)) / 2
    bound = betaincinv(_shape(successes), _shape(trials - successes + 1), tail)
    return to_arrow(np.where(successes == 0, 0.0, bound))


def _scipy_theta_upper(k: pa.ChunkedArray, n: pa.ChunkedArray, confidence: pa.ChunkedArray) -> pa.Array:
    from scipy.special import betainccinv

    successes, trials, tail = to_numpy(k), to_numpy(n), (1 - to_numpy(confidence)) / 2
    bound = betainccinv(_shape(successes + 1), _shape(trials - successes), tail)
    return to_arrow(np.where(successes == trials, 1.0, bound))


def _shape(parameter: Numbers) -> Numbers:
    # SciPy's inverses are wrong when a shape parameter is exactly 1000.
    return np.where(parameter == 1000, np.nextafter(1000, 1001), parameter)
