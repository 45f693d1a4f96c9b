"""Plumbing that knows nothing of pictures or models: files, logging, escaping and versions. No torch."""
