"""Sheets of lines that someone has judged: as hits, and counted by their codes."""
