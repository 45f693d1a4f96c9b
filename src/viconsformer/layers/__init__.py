"""Building blocks shared by the models. They take sizes and tensors, never configs."""
