# Teach the starter, or any --model, your own pictures and questions.
model: starter
dev_share: 0.1
batch_size: 16
patience: 3
rehearsal: 0.3
augmentation:
  swap_answers: 0.3
  swap_words: 0.05
  drop_lines: 0.1
  move_boxes: 0.15
training:
  learning_rate: 3e-4
  lr_scheduler_type: linear
  warmup_steps: 20
  weight_decay: 0.01
  max_steps: 200
  eval_steps: 100
