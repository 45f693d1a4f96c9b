# The starter PAT. Its --model is a run of vivqa-small, and its --data is ViVQA, with COCO's labels and boxes.
extends: vivqa-small
decline_types: [colour]  # labels and boxes say nothing of colour
training:
  learning_rate: 5e-4
  warmup_steps: 10
  num_train_epochs: 1
