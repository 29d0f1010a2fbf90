"""What Python programs use: Corpus, Subset, plots and Spark."""
