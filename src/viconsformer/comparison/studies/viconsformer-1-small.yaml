title: Text VQA systems on the book covers
recipe: book-covers-study
reference: ViConsFormer
rows:
  - {name: M4C, settings: {architecture: m4c}, note: Its own pointer}
  - {name: BLIP-2, skip: it needs pictures and a frozen ViT5}
  - {name: LaTr, settings: {architecture: latr}, note: No patches}
  - {name: PreSTU, settings: {architecture: prestu}, note: No patches}
  - {name: SaL, settings: {architecture: sal}, note: No objects}
  - {name: ViConsFormer, seeds: [0, 1, 2], note: No objects}
