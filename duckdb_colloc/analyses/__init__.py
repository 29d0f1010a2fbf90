"""A module for each analysis: its parameters, and its call to sql/."""
