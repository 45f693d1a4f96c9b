"""The models. Importing this registers them with the Auto classes of transformers."""

from ..processing.classification import PATProcessor
from ..processing.generative import ViConsFormerProcessor
from .baselines.blip2 import Blip2ForTextVQA
from .baselines.hiecoatt import HieCoAttForVQA
from .baselines.latr import LaTrForTextVQA
from .baselines.lstm import BiLSTMForVQA, LSTMForVQA
from .baselines.m4c import M4CForTextVQA
from .baselines.mcan import MCANForVQA
from .baselines.prestu import PreSTUForTextVQA
from .baselines.saaa import SAAAForVQA
from .baselines.sal import SaLForTextVQA
from .pat.configuration_pat import PATConfig
from .pat.modeling_pat import PATForVQA
from .registry import ARCHITECTURES, register
from .viconsformer.configuration_viconsformer import ViConsFormerConfig
from .viconsformer.modeling_viconsformer import ViConsFormerForTextVQA

__all__ = [
    "ARCHITECTURES",
    "PATConfig",
    "PATForVQA",
    "PATProcessor",
    "ViConsFormerConfig",
    "ViConsFormerForTextVQA",
    "ViConsFormerProcessor",
    "register",
]

_TEXT_MODELS = (ViConsFormerForTextVQA, M4CForTextVQA, LaTrForTextVQA, PreSTUForTextVQA, SaLForTextVQA, Blip2ForTextVQA)
_CLASSIFIERS = (PATForVQA, SAAAForVQA, MCANForVQA, HieCoAttForVQA, LSTMForVQA, BiLSTMForVQA)
for _model in (*_TEXT_MODELS, *_CLASSIFIERS):
    register(_model)
