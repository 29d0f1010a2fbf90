"""A module for each analysis: its parameters, with their defaults and help, and its call to sql/.

`duckdb-colloc --help` imports these modules, so they import DuckDB, Arrow and the readers only when they run.
"""
