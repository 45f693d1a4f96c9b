# The starter ViConsFormer. Its --data is what build_data.py writes.
architecture: viconsformer
batch_size: 32
patience: 20
config:
  use_pointer: true
  use_layout: true
  must_copy: true
  text_config:
    vocab_size: 3000
    d_model: 128
    d_kv: 32
    num_heads: 4
    d_ff: 256
    num_layers: 4
    num_decoder_layers: 1
    dropout_rate: 0.0
training:
  bf16: false
  learning_rate: 2e-3
  lr_scheduler_type: linear
  warmup_steps: 200
  weight_decay: 0.05
  adam_beta2: 0.98
  max_steps: 8000
  eval_steps: 1000
