"""The SciPy body of theta_lower and theta_upper, as Arrow UDFs. sql/bounds/ has the same in SQL."""

from typing import TYPE_CHECKING

import duckdb

if TYPE_CHECKING:
    import numpy as np
    import pyarrow as pa
    from numpy.typing import NDArray


def register_udfs(connection: duckdb.DuckDBPyConnection) -> None:
    double = duckdb.sqltype("DOUBLE")
    # DuckDB keeps a UDF after its connection closes, and only a module-level function survives that.
    for function in (_scipy_theta_lower, _scipy_theta_upper):
        try:
            connection.create_function(function.__name__, function, [double] * 3, double, type="arrow")  # type: ignore[call-overload]
        except duckdb.Error as error:
            # Connections to one file share their UDFs.
            if "already" not in str(error):
                raise


def _scipy_theta_lower(k: "pa.ChunkedArray", n: "pa.ChunkedArray", confidence: "pa.ChunkedArray") -> "pa.Array":
    import numpy as np
    from scipy.special import betaincinv

    successes, trials, tail = _numbers(k), _numbers(n), (1 - _numbers(confidence)) / 2
    bound = betaincinv(_shape(successes), _shape(trials - successes + 1), tail)
    return _column(np.where(successes == 0, 0.0, bound))


def _scipy_theta_upper(k: "pa.ChunkedArray", n: "pa.ChunkedArray", confidence: "pa.ChunkedArray") -> "pa.Array":
    import numpy as np
    from scipy.special import betainccinv

    successes, trials, tail = _numbers(k), _numbers(n), (1 - _numbers(confidence)) / 2
    bound = betainccinv(_shape(successes + 1), _shape(trials - successes), tail)
    return _column(np.where(successes == trials, 1.0, bound))


def _shape(parameter: "NDArray[np.float64]") -> "NDArray[np.float64]":
    import numpy as np

    # SciPy's inverses are wrong when a shape parameter is exactly 1000.
    return np.where(parameter == 1000, np.nextafter(1000, 1001), parameter)


def _numbers(column: "pa.ChunkedArray") -> "NDArray[np.float64]":
    from .arrays import to_numpy

    return to_numpy(column)


def _column(numbers: "NDArray[np.float64]") -> "pa.Array":
    from .arrays import to_arrow

    return to_arrow(numbers)
