title: A and C on people's questions, with a pretrained encoder
recipe: openvivqa-short
reference: A and C
seeds: [0, 1, 2]
rows:
  - {name: A and C}
  - {name: A alone, settings: {use_constituent_scores: false}}
  - {name: C alone, settings: {use_attention_scores: false}}
  - {name: No constituent module, settings: {constituent_layers: 0}}
