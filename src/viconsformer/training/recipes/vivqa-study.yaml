# The budget of the small studies: one model, not an ensemble.
extends: vivqa-small
config:
  ensemble_size: 1
training:
  num_train_epochs: 6
