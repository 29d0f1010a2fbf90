"""Hits as lines of text."""
