title: PAT's table II
recipe: vivqa
seeds: [0, 1, 2]
rows:
  - {name: PAT}
  - {name: No n-grams, settings: {question_encoder: none}}
  - {name: An LSTM in their place, settings: {question_encoder: lstm}}
  - {name: Sequential attention, settings: {parallel: false}}
