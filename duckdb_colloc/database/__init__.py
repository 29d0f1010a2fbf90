"""Connections, the SQL catalog, versions and migrations, and the SciPy bounds."""
