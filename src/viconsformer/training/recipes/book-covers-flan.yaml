# A short fine-tuning of a pretrained T5 on the book covers, which a CPU can manage.
extends: book-covers
backbone: google/flan-t5-small
batch_size: 8
training:
  learning_rate: 5e-4
  warmup_steps: 15
  max_steps: 150
  eval_steps: 150
  logging_steps: 25
