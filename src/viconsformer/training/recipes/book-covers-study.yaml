# The budget of the small studies. The layout features are off, since the baselines have no place for them.
extends: book-covers
config:
  use_layout: null
training:
  warmup_steps: 40
  max_steps: 400
  eval_steps: 400
