# A tiny ViConsFormer, trained on synthetic shop signs. It needs no data and no network.
architecture: viconsformer
made_up_scenes: 4000
batch_size: 32
config:
  use_pointer: true
  use_layout: true
  text_config:
    vocab_size: 1000
    d_model: 64
    d_kv: 16
    num_heads: 4
    d_ff: 128
    num_layers: 2
    num_decoder_layers: 1
    dropout_rate: 0.0
training:
  bf16: false  # so small a model gains nothing by it
  learning_rate: 5e-3
  lr_scheduler_type: linear
  warmup_steps: 30
  max_steps: 700
  eval_steps: 350
with:
  m4c:
    config: {hidden_size: 64, intermediate_size: 128, num_attention_heads: 4, num_hidden_layers: 2, question_layers: 1,
             word_vector_size: 32, dropout: 0.0}
  blip2:
    config: {qformer_size: 64, qformer_layers: 2, num_queries: 8}
