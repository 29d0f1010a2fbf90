"""Arrow batches that DuckDB reads one at a time."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa


class Stream:
    """DuckDB would wrap a RecordBatchReader in a pyarrow dataset, which reads ahead without limit."""

    def __init__(self, schema: pa.Schema, batches: Iterator[pa.RecordBatch]) -> None:
        self._schema, self._batches = schema, batches

    def __arrow_c_schema__(self) -> Any:
        return self._schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: Any = None) -> Any:
        return pa.RecordBatchReader.from_batches(self._schema, self._batches).__arrow_c_stream__()
