"""The package's version, which a corpus file records with the SQL and the scores that it was given."""

VERSION = "0.4.0"
