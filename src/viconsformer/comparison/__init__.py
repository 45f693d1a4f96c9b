"""Studies: variants of a recipe, run over seeds and set side by side."""
