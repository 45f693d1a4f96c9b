title: Classifiers on ViVQA
recipe: vivqa-study
reference: PAT
rows:
  - {name: "LSTM and Bi-LSTM + word2vec, fastText, ELMo, PhoW2V", skip: they need pretrained Vietnamese vectors}
  - {name: LSTM, settings: {architecture: lstm}}
  - {name: Bi-LSTM, settings: {architecture: bilstm}}
  - {name: Hierarchical Co-Attention, settings: {architecture: hiecoatt}}
  - {name: SAAA, settings: {architecture: saaa}}
  - {name: MCAN, settings: {architecture: mcan}}
  - {name: PAT, seeds: [0, 1, 2]}
