"""Finds which sentences, and which words, of two texts translate each other. It needs no model or dictionary."""
