"""ViConsFormer."""
