"""Input that is aligned already: a document for each language, whose translation units have the same numbers."""
