"""Faster ways to the tokens that stock `generate` writes. They know none of the model classes."""
