# Short answers from OCR text without boxes: ViConsFormer on the first six layers of a multilingual MiniLM.
extends: openvivqa-text
open_ended: false
batch_size: 64
max_device_batch_size: 64
max_device_batch_tokens: 16384
config:
  text_config:
    num_hidden_layers: 6
    dropout_rate: 0.1
processor:
  max_scene_subwords: 160
generation: null
training:
  warmup_steps: 50
  max_steps: 500
  save_steps: 1000
