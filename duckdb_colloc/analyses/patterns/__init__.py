"""Search queries. `cql` and `simple` read one into a `tree`, and `compiler` writes the SQL for its hits."""
