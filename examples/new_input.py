"""A variant of ViConsFormer with one more input: the OCR's confidence in each word.

viconsformer train quickstart --architecture examples/new_input.py:WithConfidence --output runs/confidence
"""

import numpy as np

from viconsformer import ViConsFormerForTextVQA, ViConsFormerProcessor
from viconsformer.layers.linear import ZeroLinear


class ConfidenceProcessor(ViConsFormerProcessor):
    def encode(self, question, scene, answer):
        scores = np.ones(len(scene.texts), dtype=np.float32) if scene.scores is None else scene.scores
        return super().encode(question, scene, answer) | {"scene_scores": scores[self.encode_scene(scene).sources]}


class WithConfidence(ViConsFormerForTextVQA):
    processor_class = ConfidenceProcessor

    def __init__(self, config, backbone=None):
        super().__init__(config, backbone)
        self.confidence = ZeroLinear(1, config.text_config.hidden_size)

    def fuse(self, scene_scores, **inputs):
        return super().fuse(**inputs).add_to_text(self.confidence(scene_scores[..., None].to(self.dtype)))
