title: ViConsFormer's table 3
recipe: vitextvqa
seeds: [0, 1, 2]
rows:
  - {name: Labels and tokens}
  - {name: No object labels, settings: {use_region_labels: false}}
  - {name: No scene-text tokens, settings: {use_scene_tokens: false}}
