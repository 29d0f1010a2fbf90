"""How well the measures do, on true pairs and on other text."""
