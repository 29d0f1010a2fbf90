"""Pairs, collocates, keywords and word sketches, best first."""
