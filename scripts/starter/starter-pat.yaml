# The starter PAT. Its --model is a run of vivqa-small, and its --data is what reword_vivqa.py writes.
extends: vivqa-small
decline_types: [colour]  # labels and boxes say nothing of colour
training:
  learning_rate: 1e-3
  warmup_steps: 10
  num_train_epochs: 2
