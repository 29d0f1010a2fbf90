"""Turns files and Python objects into batches of tokens or counts."""
