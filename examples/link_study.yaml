# Run with: --split dev --architectures examples/link_variants.py:GapLinks examples/link_variants.py:NonlinearLinks
title: Kinds of link on the book covers
recipe: book-covers-study
seeds: [0, 1, 2]
rows:
  - {name: Bilinear}
  - {name: Bilinear with gaps, settings: {architecture: gaplinks}}
  - {name: Non-linear, settings: {architecture: nonlinearlinks}}
