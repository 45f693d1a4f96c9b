"""What a model attended to in answering one question."""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import numpy as np
import torch

from ..core.answer import Answer
from ..core.geometry import Box
from ..core.scene import Scene, Word
from ..inference.answering import answer
from ..models import ViConsFormerForTextVQA
from ..models.common.classification import ClassificationVQAModel

_EVEN_LINK = 0.5  # what equation 3 gives where no token prefers a neighbour
_SUBWORDS_SHOWN = 30


@dataclass
class Findings:
    question: str
    answer: Answer
    constituents: list[list[Word]] = field(default_factory=list)
    matrices: dict[str, np.ndarray] = field(default_factory=dict)  # A, C and S of the last block, averaged over heads
    subwords: list[str] = field(default_factory=list)  # their rows: each word at its first subword
    regions: list[tuple[str, Box | None, float]] = field(default_factory=list)  # label, box from 0 to 1, weight
    words: list[tuple[str, float]] = field(default_factory=list)  # of the question, with their weights

    @property
    def phrases(self) -> list[str]:
        return [" ".join(word.text for word in group) for group in self.constituents]


def group_words(word_ids: list[int], links: list[float]) -> list[list[int]]:
    """Runs of words. `links[k]` is P between subwords k and k + 1, and a weaker than even one ends a run."""
    groups = [word_ids[:1]] if word_ids else []
    for (before, after), link in zip(pairwise(word_ids), links, strict=True):
        if before != after:
            if link <= _EVEN_LINK:
                groups.append([])
            groups[-1].append(after)
    return groups


def _add_constituents(found: Findings, output: Any, word_ids: list[int], scene: Scene) -> None:
    parts = {"A": output.attention_scores, "C": output.constituent_scores, "S": output.combined_scores}
    count = len(word_ids)
    matrices = {
        name: blocks[-1].float().reshape(-1, count, count).mean(dim=0) for name, blocks in parts.items() if blocks
    }
    if "C" in matrices:
        groups = group_words(word_ids, matrices["C"].diagonal(1).tolist())
        found.constituents = [[scene.words[index] for index in group] for group in groups]
    in_answer = [box in found.answer.boxes for box in scene.boxes_of(scene.words)]
    first = next((at for at, index in enumerate(word_ids) if in_answer[index]), 0)
    start = max(0, min(first - _SUBWORDS_SHOWN // 3, count - _SUBWORDS_SHOWN))
    shown = slice(start, start + _SUBWORDS_SHOWN)
    found.matrices = {name: matrix[shown, shown].cpu().numpy() for name, matrix in matrices.items()}
    found.subwords = ["" if a == b else scene.words[b].text for a, b in pairwise([-1, *word_ids[shown]])]


def _add_weights(found: Findings, output: Any, processor: Any, scene: Scene) -> None:
    if output.region_weights is not None:
        regions = processor.scene_needs.regions_of(scene)
        found.regions = [
            (
                regions.labels[index] if regions.labels else f"region {index + 1}",
                None if regions.boxes is None else tuple(regions.boxes[index].tolist()),
                weight,
            )
            for index, weight in zip(processor.regions_kept(regions), output.region_weights[0].tolist(), strict=False)
        ]
    if output.question_weights is not None and not processor.token_vectors:
        found.words = list(zip(processor.words(found.question), output.question_weights[0].tolist(), strict=True))


@torch.inference_mode()
def examine(model: Any, processor: Any, question: str, scene: Scene, **options: Any) -> Findings:
    """`options` are those of `answer`. Some models have no constituents or weights, and show only their answer."""
    found = Findings(question, answer(model, processor, question, scene, **options)[0])
    inputs = processor(question, scene, return_tensors="pt").to(model.device)
    if isinstance(model, ViConsFormerForTextVQA) and (word_ids := processor.encode_scene(scene).word_ids.tolist()):
        _add_constituents(found, model(**inputs, output_constituents=True), word_ids, scene)
    elif isinstance(model, ClassificationVQAModel):
        _add_weights(found, model(**inputs, output_attentions=True), processor, scene)
    return found
