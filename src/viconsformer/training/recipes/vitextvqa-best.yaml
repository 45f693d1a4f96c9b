# The paper's model on ViTextVQA, with the additions that help on the book covers.
extends: vitextvqa
paper: false
group_by_length: true
config:
  use_pointer: true
  use_layout: true
augmentation:
  move_boxes: 0.1
training:
  lr_scheduler_type: linear
  warmup_steps: 500
  weight_decay: 0.01
  max_grad_norm: 1.0
  num_train_epochs: 15
