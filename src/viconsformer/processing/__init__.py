"""From questions and scenes to tensors, and from model output back to answers."""
