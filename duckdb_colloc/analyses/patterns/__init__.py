"""Search queries. `reading` has `cql` or `simple` make a `tree` of one, and `compiler` writes the SQL for its hits.

A pattern of fixed length becomes a `chain` of joins, and any other a `walk` through its `automaton`. That SQL names
steps of the source, whose rows `vocabulary` and `pieces` find beforehand. `reasons` says why there are no hits.
"""
