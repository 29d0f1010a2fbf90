"""What the analyses share: their source, their parameters, their statements and their hints."""
