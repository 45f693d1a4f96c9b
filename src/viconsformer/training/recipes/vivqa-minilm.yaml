# One PAT on object labels and boxes, which reads the question with a multilingual MiniLM and trains it too.
extends: vivqa-small
backbone: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
trim_vocabulary: true
backbone_learning_rate: 1e-4
dev_share: 0.08
batch_size: 128
max_device_batch_size: 128
max_device_batch_tokens: 32768
config:
  hidden_size: 256
  intermediate_size: 512
  dropout: 0.1
  ensemble_size: 1
training:
  bf16: null
  learning_rate: 1e-3
  num_train_epochs: 12
  save_steps: 2000
