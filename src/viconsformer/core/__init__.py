"""Plain types and helpers that every other part builds on. Nothing here imports torch."""
