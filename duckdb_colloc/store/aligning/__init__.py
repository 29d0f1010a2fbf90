"""Keeps the segments of a parallel corpus, and the links between their words, true to its text."""
