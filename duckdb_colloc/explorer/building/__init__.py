"""Making and changing the corpora of a folder, from files that a browser sends."""
