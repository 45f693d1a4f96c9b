"""Showing what a model did: on one photo, and over a data set."""
