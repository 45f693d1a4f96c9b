"""Readers of questions, scenes and word vectors, augmentation, and made-up scenes."""
