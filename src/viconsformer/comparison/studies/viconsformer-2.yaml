title: ViConsFormer's table 2
recipe: vitextvqa
reference: A and C
seeds: [0, 1, 2]
rows:
  - {name: A alone, settings: {use_constituent_scores: false}}
  - {name: C alone, settings: {use_attention_scores: false}}
  - {name: A and C}
