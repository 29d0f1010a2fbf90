"""Finds files, opens archives, and decodes their bytes."""
