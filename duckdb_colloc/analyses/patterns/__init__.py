"""Search queries. `reading` has `cql` or `simple` make a `tree` of one, and `compiler` writes the SQL for its hits.

A pattern of fixed length becomes a `chain` of joins, and any other a `walk` through its `automaton`. That SQL stands
by itself. `vocabulary` and `pieces` give quicker ways to the same rows, and `reasons` says why there are none.
"""
