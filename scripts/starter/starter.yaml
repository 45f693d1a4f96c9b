# The next starter: ViConsFormer on the first six layers of a multilingual MiniLM. Its --data is what build_data.py writes.
architecture: viconsformer
backbone: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
trim_vocabulary: true
backbone_learning_rate: 2e-4
batch_size: 32
patience: 20  # the rate falls to the end, so the last checkpoints are usually the best
config:
  use_pointer: true
  use_layout: true
  must_copy: true
  text_config:
    num_hidden_layers: 6
    dropout_rate: 0.0  # hardly an example is seen twice
training:
  learning_rate: 1e-3
  lr_scheduler_type: linear
  warmup_steps: 300
  weight_decay: 0.01
  adam_beta2: 0.98
  max_steps: 8000
  eval_steps: 500
