title: ViConsFormer's table 1
recipe: vitextvqa
reference: ViConsFormer
seeds: [0, 1, 2]
rows:
  - {name: M4C, settings: {architecture: m4c}}
  - {name: BLIP-2, settings: {architecture: blip2}}
  - {name: LaTr, settings: {architecture: latr}}
  - {name: LaTr with layout pre-training, settings: {architecture: latr}, pretraining: {objective: layout, num_train_epochs: 5}}
  - {name: PreSTU, settings: {architecture: prestu}}
  - {name: PreSTU with split-OCR pre-training, settings: {architecture: prestu}, pretraining: {objective: split_ocr, num_train_epochs: 5}}
  - {name: SaL, settings: {architecture: sal}}
  - {name: ViConsFormer}
