# Short answers from OCR text without boxes, for a CPU: one epoch on the first three layers of a multilingual MiniLM.
extends: openvivqa-text
open_ended: false
batch_size: 16
config:
  text_config:
    num_hidden_layers: 3
processor:
  max_scene_subwords: 128
generation: null
training:
  warmup_steps: 30
  save_steps: 200
