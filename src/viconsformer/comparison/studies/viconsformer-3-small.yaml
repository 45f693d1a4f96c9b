title: Object labels and scene-text tokens, on made-up scenes
recipe: quickstart
settings: {made_up_objects: true, made_up_scenes: 6000, use_pointer: false, use_layout: false, use_region_labels: true, eval_steps: 700}
rows:
  - {name: Labels and tokens, note: Made-up scenes}
  - {name: No object labels, settings: {use_region_labels: false}, note: Made-up scenes}
  - {name: No scene-text tokens, settings: {use_scene_tokens: false}, note: "Made-up scenes, which have no features to read in their place"}
