# A small PAT for a CPU, which reads object labels and boxes and learns its own word vectors.
extends: vivqa
paper: false
word_vectors: null
group_by_length: true
patience: 20
config:
  hidden_size: 128
  num_hidden_layers: 2
  num_attention_heads: 4
  intermediate_size: 256
  word_vector_size: 128
  dropout: 0.0
  input_dropout: 0.2
  label_smoothing: 0.1
  use_region_labels: true
  use_region_boxes: true
  use_region_counts: true
augmentation:
  hide_question_words: 0.1
training:
  learning_rate: 2e-3
  lr_scheduler_type: linear
  warmup_steps: 100
  weight_decay: 0.1
  max_grad_norm: 1.0
  num_train_epochs: 10
