"""Running text, from a document's characters to batches of tokens."""
