"""Data sets: their readers, the feature store, extraction, augmentation and synthetic scenes."""
