# An ensemble of small PATs for a CPU, which read object labels and boxes and learn their own word vectors.
extends: vivqa
paper: false
word_vectors: null
dev_share: 0.04
group_by_length: true
config:
  hidden_size: 96
  word_vector_size: 96
  num_hidden_layers: 1
  num_attention_heads: 4
  intermediate_size: 96
  dropout: 0.0
  vector_dropout: 0.2
  word_dropout: 0.1
  label_smoothing: 0.1
  ensemble_size: 6
  use_answer_words: true
  use_region_labels: true
  use_region_boxes: true
  use_region_counts: true
training:
  bf16: false  # so small a model gains nothing by it
  learning_rate: 4e-3
  lr_scheduler_type: linear
  warmup_steps: 100
  weight_decay: 0.1
  max_grad_norm: 1.0
  num_train_epochs: 10
  eval_strategy: "no"  # the rate falls to zero, and so small a dev split cannot tell the last epochs apart
