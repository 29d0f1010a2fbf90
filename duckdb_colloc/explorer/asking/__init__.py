"""Questions to a corpus, and the jobs that answer them."""
