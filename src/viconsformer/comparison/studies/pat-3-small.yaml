title: The unigram convolution, on ViVQA
recipe: vivqa-study
seeds: [0, 1, 2]
rows:
  - {name: With the convolution of width 1}
  - {name: Without it, settings: {use_unigram_convolution: false}, seeds: [0]}
