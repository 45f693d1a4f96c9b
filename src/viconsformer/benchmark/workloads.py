"""Models of the papers' sizes, and inputs as long as real ones."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch import Tensor

from ..core.errors import InputError
from ..data.readers.questions import read_questions
from ..data.synthetic import make_data_set
from ..inference.checkpoints import load_checkpoint
from ..models import PATConfig, PATForVQA, ViConsFormerConfig, ViConsFormerForTextVQA
from ..processing.padding import pad_examples
from .cases import Case, Settings

Batch = dict[str, Tensor]

# The middles of eight equal shares of real data. Subwords are those of a BPE learnt on Vietnamese text.
SCENE_SUBWORDS = (12, 15, 19, 23, 28, 35, 43, 57)  # the text of book covers
QUESTION_SUBWORDS = (6, 7, 8, 9, 10, 11, 13, 15)  # OpenViVQA
ANSWER_SUBWORDS = (2, 3, 5, 6, 7, 9, 10, 15)  # OpenViVQA
QUESTION_WORDS = (5, 6, 7, 8, 10, 11, 13, 16)  # ViVQA
OBJECTS = (1, 2, 2, 3, 5, 7, 10, 18)  # COCO's, in ViVQA's pictures

_VIT5_BASE = {"vocab_size": 36096, "d_model": 768, "d_ff": 3072, "num_layers": 12, "num_heads": 12}
_TINY_T5 = {"vocab_size": 2000, "d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2}
_TINY_PAT = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1}
_REGION_FEATURES, _SCENE_FEATURES, _CLASSES = 2048, 256, 350
_PAT_BATCH = 64
_TRAINED_QUESTIONS, _TRAINED_BATCHES = 24, 6


def save_random_model(name: str, tiny: bool, folder: Path, device: str = "cpu") -> None:
    """Save `pat` or `viconsformer`, as `name` says, in `folder`: at its paper's size, or `tiny` for a test."""
    torch.manual_seed(0)
    with torch.device(device):  # a GPU draws the weights much sooner
        if name == "pat":
            sizes: dict[str, Any] = _TINY_PAT if tiny else {}
            model: Any = PATForVQA(PATConfig(num_labels=_CLASSES, **sizes))
        else:
            features: dict[str, Any] = {"region_feature_size": _REGION_FEATURES, "scene_feature_size": _SCENE_FEATURES}
            config = ViConsFormerConfig(text_config=_TINY_T5 if tiny else _VIT5_BASE, **features)
            model = ViConsFormerForTextVQA(config)
    model.save_pretrained(folder)


def _dealt(lengths: Sequence[int], count: int, rng: Random) -> list[int]:
    """Each run of eight holds every length once."""
    return [length for _ in range(0, count, len(lengths)) for length in rng.sample(lengths, len(lengths))][:count]


def _ids(length: int) -> Tensor:
    return torch.randint(3, 2000, (length,))


def _ones(length: int) -> Tensor:
    return torch.ones(length, dtype=torch.long)


def _example(case: Case, regions: int, scene: int, question: int, answer: int) -> Batch:
    example = {"region_mask": _ones(regions), "region_features": torch.rand(regions, _REGION_FEATURES)}
    if case.model == "pat":
        label = {"labels": torch.randint(_CLASSES, ())} if case.trains else {}
        return example | label | {"input_ids": _ids(question), "attention_mask": _ones(question)}
    return example | {
        "region_boxes": torch.rand(regions, 4),
        "input_ids": _ids(scene + question + 1),
        "attention_mask": _ones(scene + question + 1),
        "scene_word_ids": torch.arange(scene),
        "scene_boxes": torch.rand(scene, 4),
        "scene_features": torch.rand(scene, _SCENE_FEATURES),
        "labels": _ids(answer + 1),
    }


def _stacked(examples: list[Batch]) -> Batch:
    arrays = [{name: values.numpy() for name, values in example.items()} for example in examples]
    return {name: torch.from_numpy(values) for name, values in pad_examples(arrays, pad_token_id=0).items()}


def _real_batches(case: Case, settings: Settings) -> list[Batch]:
    """Questions of like length share a batch, as in `predict`. That spares stock most of its padding too."""
    model, processor = load_checkpoint(settings.model)
    if not model.can_generate():
        raise InputError(f"{settings.model} picks its answers from a list. Give a --model that writes them.")
    size = settings.batch_size if case.batched else 1
    count = size * _TRAINED_BATCHES if case.batched else _TRAINED_QUESTIONS
    if settings.tiny:
        count = 2 * size
    if settings.data:
        from ..data.readers.scenes import load_scenes  # it needs pyarrow, and `selftest` runs without that

        questions, scenes = read_questions(settings.data, "dev"), load_scenes(settings.data)
        pairs = [(each.question, scenes.find(each.image_id, each.file_name)) for each in questions]
    else:
        questions, made_up = make_data_set(count, seed=0)
        pairs = [(each.question, made_up[each.image_id]) for each in questions]
    chosen = sorted(Random(0).sample(pairs, min(len(pairs), count)), key=lambda pair: processor.length(*pair))
    batches = (zip(*chosen[start : start + size], strict=True) for start in range(0, len(chosen), size))
    return [dict(processor(texts, of_texts, return_tensors="pt")) for texts, of_texts in batches]


def make_batches(case: Case, settings: Settings) -> list[Batch]:
    """Return a case's batches, each padded to its longest. The mean length of `labels` is the tokens to generate."""
    if case.model == "trained":
        return _real_batches(case, settings)
    torch.manual_seed(0)
    is_pat, rng = case.model == "pat", Random(0)
    size = _PAT_BATCH if is_pat else settings.batch_size if case.batched else 1
    objects = (settings.regions,) if settings.regions else OBJECTS
    answers = (settings.answer_tokens - 1,) if settings.answer_tokens else ANSWER_SUBWORDS
    parts = objects, SCENE_SUBWORDS, QUESTION_WORDS if is_pat else QUESTION_SUBWORDS, answers
    lengths = zip(*(_dealt(part, size * -(-8 // size), rng) for part in parts), strict=True)
    examples = [_example(case, *each) for each in lengths]
    return [_stacked(examples[start : start + size]) for start in range(0, len(examples), size)]
