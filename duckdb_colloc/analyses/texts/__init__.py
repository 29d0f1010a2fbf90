"""Whole texts: their counts as a matrix, and the distances between them."""
