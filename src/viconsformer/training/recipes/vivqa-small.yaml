# A small PAT for a CPU, which reads object labels and boxes and learns its own word vectors.
extends: vivqa
paper: false
word_vectors: null
dev_share: 0.04
group_by_length: true
patience: 20
config:
  hidden_size: 112
  word_vector_size: 112
  num_hidden_layers: 1
  num_attention_heads: 4
  intermediate_size: 112
  dropout: 0.0
  vector_dropout: 0.2
  word_dropout: 0.1
  label_smoothing: 0.1
  consistency_weight: 0.7
  use_answer_words: true
  use_region_labels: true
  use_region_boxes: true
  use_region_counts: true
training:
  learning_rate: 4e-3
  lr_scheduler_type: linear
  warmup_steps: 100
  weight_decay: 0.1
  max_grad_norm: 1.0
  num_train_epochs: 12
  eval_strategy: steps
  eval_steps: 0.5  # a small dev split cannot tell neighbouring epochs apart
