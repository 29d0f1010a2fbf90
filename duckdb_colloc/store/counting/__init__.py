"""Reads the stored tokens back as arrays, to mark what is repeated and to count the pairs."""
