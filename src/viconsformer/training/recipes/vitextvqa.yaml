# ViConsFormer's headline row on ViTextVQA (table 1), with none of this package's additions.
architecture: viconsformer
paper: true
backbone: VietAI/vit5-base
data: minhquan6203/ViTextVQA
extract_regions: true
batch_size: 32
group_by_length: false
patience: 5
config:
  use_region_labels: true  # the text says that labels are unused, but table 3's headline row has them
training:
  learning_rate: 1e-4
  lr_scheduler_type: constant
  weight_decay: 0.0  # which makes AdamW the paper's Adam
  max_grad_norm: 0.0
  num_train_epochs: 50
with:
  m4c:
    backbone: null
    word_vectors: facebook/fasttext-vi-vectors
    training: {max_grad_norm: 0.25}
