"""Which files are new, changed, unchanged or unreadable."""
