# A small ViConsFormer for a CPU, trained from scratch on the text of book covers.
architecture: viconsformer
batch_size: 32
patience: 10
config:
  use_pointer: true
  use_layout: true
  text_config:
    vocab_size: 2000
    d_model: 128
    d_kv: 32
    num_heads: 4
    d_ff: 256
    num_layers: 3
    num_decoder_layers: 1
    dropout_rate: 0.0
augmentation:
  swap_answers: 0.6
  swap_words: 0.08
  change_case: 0.1
  drop_lines: 0.15
  add_lines: 0.5
  move_boxes: 0.2
training:
  bf16: false  # so small a model gains nothing by it
  learning_rate: 2e-3
  lr_scheduler_type: linear
  warmup_steps: 100
  weight_decay: 0.05
  adam_beta2: 0.98
  max_steps: 2500
  eval_steps: 500
with:
  m4c:
    config: {hidden_size: 128, intermediate_size: 256, num_attention_heads: 4, num_hidden_layers: 3, question_layers: 1,
             word_vector_size: 64, dropout: 0.0}
  blip2:
    config: {qformer_size: 64, qformer_layers: 2, num_queries: 8}
