"""Readers of the files that users bring: questions, scenes, pictures, features, vectors and answers."""
