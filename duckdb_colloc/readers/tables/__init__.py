"""Tables of documents, of tokens or of counts, whatever their format."""
