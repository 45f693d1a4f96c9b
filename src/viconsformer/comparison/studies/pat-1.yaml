# Put the three files of vectors in a folder named `vectors`, under the working one.
title: PAT's table I
recipe: vivqa
reference: PAT
seeds: [0, 1, 2]
rows:
  - {name: LSTM + word2vec, settings: {architecture: lstm, word_vectors: vectors/baomoi.model.bin}}
  - {name: LSTM + fastText, settings: {architecture: lstm}}
  - {name: LSTM + ELMo, settings: {architecture: lstm, word_vectors: null, token_vectors: vectors/elmo.npz}}
  - {name: LSTM + PhoW2V, settings: {architecture: lstm, word_vectors: vectors/word2vec_vi_syllables_300dims.txt}}
  - {name: Bi-LSTM + word2vec, settings: {architecture: bilstm, word_vectors: vectors/baomoi.model.bin}}
  - {name: Bi-LSTM + fastText, settings: {architecture: bilstm}}
  - {name: Bi-LSTM + ELMo, settings: {architecture: bilstm, word_vectors: null, token_vectors: vectors/elmo.npz}}
  - {name: Bi-LSTM + PhoW2V, settings: {architecture: bilstm, word_vectors: vectors/word2vec_vi_syllables_300dims.txt}}
  - {name: Hierarchical Co-Attention, settings: {architecture: hiecoatt}}
  - {name: SAAA, settings: {architecture: saaa}}
  - {name: MCAN, settings: {architecture: mcan}}
  - {name: PAT}
