# PAT's headline row on ViVQA (table I), with none of this package's additions.
architecture: pat
paper: true
word_vectors: facebook/fasttext-vi-vectors
dev_share: 0.08
dev_by_picture: false  # like the test split, which shares half its pictures with train
aggregate: mean
batch_size: 64
max_device_batch_size: 64
group_by_length: false
patience: 5
training:
  learning_rate: 1e-4  # the paper says 0.01, but the authors' scheduler multiplies the rate by itself
  lr_scheduler_type: constant
  adam_beta2: 0.98
  weight_decay: 0.0
  max_grad_norm: 0.0
  num_train_epochs: 50
