"""What a model attended to in answering one question."""

from dataclasses import dataclass, field
from itertools import groupby, islice, pairwise
from typing import Any

import numpy as np
import torch

from ..core.answer import Answer
from ..core.geometry import Box, union
from ..core.question import question_words
from ..core.scene import Regions, Scene, Word
from ..inference.answering import answer
from ..models import ViConsFormerForTextVQA
from ..models.common.classification import ClassificationVQAModel
from ..processing.subwords import WordTokenizer

_EVEN_LINK = 0.5  # what equation 3 gives where no token prefers a neighbour
_SUBWORDS_SHOWN = 30


@dataclass
class Findings:
    """An answer, and what led the model to it. All but the first four fields depend on the kind of model."""

    question: str
    answer: Answer
    scene: Scene = field(default_factory=Scene)  # the page that was examined
    page: int | None = None  # its number from 1, in a document of several
    constituents: list[list[Word]] = field(default_factory=list)
    matrices: dict[str, np.ndarray] = field(default_factory=dict)  # A, C and S of the last block, averaged over heads
    subwords: list[str] = field(default_factory=list)  # their rows: each word at its first subword
    regions: list[tuple[str, Box | None, float]] = field(default_factory=list)  # label, box from 0 to 1, weight
    words: list[tuple[str, float]] = field(default_factory=list)  # of the question, with their weights

    @property
    def phrases(self) -> list[str]:
        """The text of each constituent."""
        return [" ".join(word.text for word in group) for group in self.constituents]

    @property
    def constituent_boxes(self) -> list[list[Box]]:
        """For each constituent, a box on each of its lines, from 0 to 1 in the picture as it is shown."""
        boxes = []
        for words in self.constituents:
            lines = groupby(words, key=lambda word: word.line)
            boxes.append([self.scene.as_shown(union(word.box for word in line)) for _, line in lines])
        return boxes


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


def _weighted(
    regions: Regions, kept: np.ndarray, weights: list[float], kind: str
) -> list[tuple[str, Box | None, float]]:
    """The label, box and weight of the regions that the model was given. Any further `weights` are of padding."""
    return [
        (
            regions.labels[index] if regions.labels else f"{kind} {index + 1}",
            None if regions.boxes is None else tuple(regions.boxes[index].tolist()),
            weight,
        )
        for index, weight in zip(kept, weights, strict=False)
    ]


def _weighted_words(question: str, weights: list[float], processor: Any) -> list[tuple[str, float]]:
    """With a pretrained encoder, a word has the weights of all its subwords, and the last weight is the end token's."""
    if not processor.use_subwords:
        return list(zip(processor.words(question), weights, strict=True))
    tokenizer, remaining = WordTokenizer(processor.tokenizer, lower_case=True), iter(weights)
    words = [(word, sum(islice(remaining, len(tokenizer.encode(word))))) for word in question_words(question)]
    return [*words, ("(end)", sum(remaining))]


def _add_weights(found: Findings, output: Any, inputs: Any, processor: Any) -> None:
    needs, scene = processor.scene_needs, found.scene
    if output.region_weights is not None:
        weights = output.region_weights[0].tolist()  # the regions', then the patches'
        regions, first_patch = needs.regions_of(scene), inputs["region_mask"].shape[1]
        found.regions = _weighted(regions, processor.regions_kept(regions), weights[:first_patch], "region")
        if needs.use_patches:
            found.regions += _weighted(scene.grid, processor.regions_kept(scene.grid), weights[first_patch:], "patch")
    if output.question_weights is not None and not processor.token_vectors:
        found.words = _weighted_words(found.question, output.question_weights[0].tolist(), processor)


@torch.inference_mode()
def examine(model: Any, processor: Any, question: str, scene: Scene, **options: Any) -> Findings:
    """Answer one question, and look inside the model.

    Args:
        model: any of this package's. Some have no constituents or weights, and show only their answer.
        processor: the model's.
        question: one question.
        scene: of a picture or a document.
        options: those of `answer`.

    Returns:
        The findings on the page that the answer is from, or on the first page if there is no answer.
    """
    (best,) = answer(model, processor, question, scene, **options)
    number = best.page or 1
    page = scene.pages[number - 1]
    found = Findings(question, best, scene=page, page=number if scene.later_pages else None)
    inputs = processor(question, page, return_tensors="pt").to(model.device)
    if isinstance(model, ViConsFormerForTextVQA) and (word_ids := processor.encode_scene(page).word_ids.tolist()):
        _add_constituents(found, model(**inputs, output_constituents=True), word_ids, page)
    elif isinstance(model, ClassificationVQAModel):
        _add_weights(found, model(**inputs, output_attentions=True), inputs, processor)
    return found
