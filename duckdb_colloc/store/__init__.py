"""Changes a corpus file. Each change is one transaction, caches included."""
