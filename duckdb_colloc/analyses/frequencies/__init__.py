"""How often words, phrases and hits occur."""
