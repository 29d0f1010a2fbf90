"""Writes the stored tables."""
