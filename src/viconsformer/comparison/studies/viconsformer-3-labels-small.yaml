title: Object labels, on made-up scenes
recipe: quickstart
settings: {made_up_objects: true, made_up_scenes: 6000, use_layout: false, use_region_labels: true, eval_steps: 700}
rows:
  - {name: With labels, note: Made-up scenes}
  - {name: Without, settings: {use_region_labels: false}, note: Made-up scenes}
