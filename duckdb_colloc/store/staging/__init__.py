"""Numbers the words and counts the pairs of new text, on disk where memory would not do."""
