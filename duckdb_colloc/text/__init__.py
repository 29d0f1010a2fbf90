"""Cuts text into tokens and sentences."""
