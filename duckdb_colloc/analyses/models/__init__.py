"""Estimators, language models, phrase models and matrices."""
