# Run with: --architectures examples/nonlinear_links.py:NonlinearLinks --split dev
title: Kinds of link on the book covers
recipe: book-covers-study
seeds: [0, 1, 2]
rows:
  - {name: Bilinear}
  - {name: Bilinear with gaps, settings: {use_link_gaps: true}}
  - {name: Non-linear, settings: {architecture: nonlinearlinks}}
