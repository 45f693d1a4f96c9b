title: The question's encoder and the order of attention, on ViVQA
recipe: vivqa-study
seeds: [0, 1, 2]
rows:
  - {name: PAT}
  - {name: No n-grams, settings: {question_encoder: none}, seeds: [0]}
  - {name: An LSTM in their place, settings: {question_encoder: lstm}}
  - {name: Sequential attention, settings: {parallel: false}}
