# OpenViVQA from its OCR text alone, for a CPU: ViConsFormer on the first four layers of a multilingual MiniLM.
architecture: viconsformer
backbone: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
trim_vocabulary: true
backbone_learning_rate: 2e-4
dev_share: 0.03
open_ended: true
batch_size: 24
config:
  use_pointer: true
  text_config:
    num_hidden_layers: 4
    dropout_rate: 0.0  # no example is seen twice
processor:
  max_scene_subwords: 56
generation:
  num_beams: 4
training:
  learning_rate: 1e-3
  lr_scheduler_type: linear
  warmup_steps: 100
  weight_decay: 0.01
  adam_beta2: 0.98
  num_train_epochs: 1
  eval_strategy: "no"  # the rate falls to zero, so the last step is the best
  save_steps: 100
