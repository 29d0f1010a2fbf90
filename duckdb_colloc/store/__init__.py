"""Changes a corpus file. Each change is whole, caches included, or does not happen."""
