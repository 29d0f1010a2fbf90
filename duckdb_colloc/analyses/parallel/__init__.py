"""Translations, and the one language that other analyses keep to."""
