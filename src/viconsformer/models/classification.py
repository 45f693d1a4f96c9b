"""The base of models that pick one of the training answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput

from ..core.answer import Prediction
from ..processing.classification import PATProcessor
from ..processing.tokenizers import word_tokenizer
from .base import VQAConfig, VQAModel, per_label, summed_cross_entropy


class ClassificationConfig(VQAConfig):
    """`id2label` holds the answers.

    Args:
        vocab_size: words that questions may use.
        word_vector_size: the width of their vectors.
        hidden_size: the width of the fused vector.
        region_vocab_size: object labels, with one more for "unknown".
        label_smoothing: in the loss. Not in the paper.
    """

    vocab_size: int = 2000
    word_vector_size: int = 300
    hidden_size: int = 512
    region_feature_size: int = 2048
    region_vocab_size: int = 1
    label_smoothing: float = 0.0
    pad_token_id: int = 0
    eos_token_id: int = 1


@dataclass
class ClassificationOutput(ModelOutput):
    """With `output_attentions=True`, the last two say how much each region and each word counted."""

    loss: Tensor | None = None
    logits: Tensor | None = None  # (batch, answers)
    region_weights: Tensor | None = None  # (batch, regions)
    question_weights: Tensor | None = None  # (batch, words)


def _vocabulary_fields(processor: PATProcessor) -> dict[str, Any]:
    return {
        "vocab_size": len(processor.tokenizer),
        "region_vocab_size": len(processor.region_labels) + 1,
        "id2label": dict(enumerate(processor.answers)),
        "label2id": {answer: index for index, answer in enumerate(processor.answers)},
    }


class ClassificationVQAModel(VQAModel):
    """A subclass fuses the word vectors and the regions into one vector in `fuse`, and calls `post_init`."""

    def __init__(self, config: ClassificationConfig) -> None:
        super().__init__(config)
        self.words = nn.Embedding(config.vocab_size, config.word_vector_size, padding_idx=config.pad_token_id)
        self.classifier = nn.Linear(config.hidden_size, config.num_labels)

    @classmethod
    def from_scratch(
        cls,
        questions: Iterable[str],
        answers: Iterable[str],
        region_labels: Iterable[str] = (),
        word_vectors: Mapping[str, np.ndarray] | None = None,
        processor_settings: dict[str, Any] | None = None,
        **config_fields: Any,
    ) -> tuple[Self, PATProcessor]:
        """Start a model and its processor from the training split.

        Args:
            word_vectors: from `load_word_vectors`. Words without one start from a random vector.
            processor_settings: arguments of `PATProcessor`.
            config_fields: fields of the model's config.
        """
        vectors = word_vectors or {}
        processor = PATProcessor(word_tokenizer([]), **processor_settings or {})
        processor = processor.extended(questions, answers, region_labels, vectors)
        if vectors:
            config_fields["word_vector_size"] = len(next(iter(vectors.values())))
        config = cls.config_class(**config_fields | _vocabulary_fields(processor))
        processor.needs = config.scene_needs()
        model = cls(config)
        known = {index: vectors[word] for word, index in processor.tokenizer.get_vocab().items() if word in vectors}
        if known:
            table = torch.from_numpy(np.stack(list(known.values()))).float()
            with torch.no_grad():
                model.words.weight.mul_(table.std())
                model.words.weight[list(known)] = table
        return model, processor

    @torch.no_grad()
    def extended(
        self, processor: PATProcessor, texts: list[str], answers: list[str], region_labels: Iterable[str] = ()
    ) -> tuple[Self, PATProcessor]:
        """Make room for a new training split's words, answers and labels, before fine-tuning."""
        processor = processor.extended(texts, answers, region_labels)
        model = type(self)(self.config_class(**self.config.to_dict() | _vocabulary_fields(processor)))
        for grown, trained in zip(model.parameters(), self.parameters(), strict=True):
            grown[: len(trained)] = trained
        return model, processor

    def fuse(self, words: Tensor, word_mask: Tensor, **regions: Any) -> tuple[Tensor, Tensor, Tensor]:
        """Return the (batch, size) vector to classify, and the weights on regions and on words."""
        raise NotImplementedError

    def get_input_embeddings(self) -> nn.Embedding:
        return self.words

    def set_input_embeddings(self, embeddings: nn.Embedding) -> None:
        self.words = embeddings

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        region_mask: Tensor,
        region_features: Tensor | None = None,
        region_boxes: Tensor | None = None,
        region_name_ids: Tensor | None = None,
        labels: Tensor | None = None,
        num_items_in_batch: Tensor | int | None = None,
        output_attentions: bool | None = None,
        return_dict: bool | None = None,
    ) -> Any:
        """Take what the processor makes, and return a `ClassificationOutput`. `labels` are classes, or -100."""
        regions = {"features": region_features, "boxes": region_boxes, "name_ids": region_name_ids}
        fused, *weights = self.fuse(self.words(input_ids), attention_mask.bool(), mask=region_mask.bool(), **regions)
        logits, loss = self.classifier(fused), None
        if labels is not None:
            loss = summed_cross_entropy(logits, labels, self.config.label_smoothing)
            loss = per_label(loss, labels, num_items_in_batch)
        output = ClassificationOutput(loss, logits, *(weights if output_attentions else ()))
        return output.to_tuple() if return_dict is False else output

    @torch.no_grad()
    def predict(self, **inputs: Any) -> list[Prediction]:
        scores, classes = self(**inputs).logits.float().softmax(dim=-1).max(dim=-1)
        return [Prediction([index], score) for index, score in zip(classes.tolist(), scores.tolist(), strict=True)]
