# The pointer would bring the tokens back, so neither row has it.
title: Scene-text tokens on the book covers, without the pointer
recipe: book-covers-study
settings: {use_pointer: false, max_steps: 600, eval_steps: 600}
rows:
  - {name: With tokens}
  - {name: Without, settings: {use_scene_tokens: false}, note: These scenes have no features to read in their place}
