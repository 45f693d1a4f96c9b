"""Recipes, and running them with `Trainer`."""
