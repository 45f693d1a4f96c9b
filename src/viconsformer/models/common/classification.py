"""The base of models that pick one of the training answers."""

from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers.utils import ModelOutput

from ...core.answer import Prediction
from ...core.errors import InputError
from ...layers.answer_words import AnswerWords
from ...layers.dropout import CheapDropout
from ...layers.embeddings import start_from_vectors
from ...processing.classification import PATProcessor
from ...processing.tokenizers import word_tokenizer
from .base import VQAConfig, VQAModel, per_label, summed_cross_entropy


class ClassificationConfig(VQAConfig):
    """`id2label` holds the answers.

    Args:
        vocab_size: words that questions may use.
        word_vector_size: the width of their vectors.
        use_token_vectors: the processor gives a vector for each token, and the model has no table of its own.
        hidden_size: the model's width.
        longest_answer: in words.
        region_vocab_size: object labels, with one more for "unknown".
        use_answer_words: also score answers by their words' vectors, and by how much of them the question says.
        use_region_counts: tell each region how many share its label.
        vector_dropout: on the word vectors, the embedded regions and the fused vector.
        word_dropout: the chance, in training, that a word is read as unknown.
        label_smoothing: in the loss.
        ensemble_size: train this many models side by side, and average their probabilities.

    The last six are not in the papers.
    """

    vocab_size: int = 2000
    word_vector_size: int = 300
    use_token_vectors: bool = False
    hidden_size: int = 512
    region_feature_size: int = 2048
    region_vocab_size: int = 1
    longest_answer: int = 1
    use_answer_words: bool = False
    use_region_counts: bool = False
    vector_dropout: float = 0.0
    word_dropout: float = 0.0
    label_smoothing: float = 0.0
    ensemble_size: int = 1
    pad_token_id: int = 0
    eos_token_id: int = 1
    unk_token_id: int = 2

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if not (self.region_feature_size or self.use_region_labels or self.use_region_boxes):
            raise InputError(
                "this model reads regions. Set region_feature_size, use_region_labels or use_region_boxes."
            )
        if self.use_region_counts and not self.use_region_labels:
            raise InputError("use_region_counts counts labels. Turn it off, or give regions with labels.")
        if self.use_answer_words and (self.use_token_vectors or self.word_vector_size != self.hidden_size):
            raise InputError(f"use_answer_words needs a table of word vectors that is {self.hidden_size} wide.")


@dataclass
class ClassificationOutput(ModelOutput):
    """With `output_attentions=True`, the last two say how much each region and word counted, if the model knows."""

    loss: Tensor | None = None
    logits: Tensor | None = None  # (batch, answers)
    region_weights: Tensor | None = None  # (batch, regions)
    question_weights: Tensor | None = None  # (batch, words)


def _vocabulary_fields(processor: PATProcessor) -> dict[str, Any]:
    return {
        "vocab_size": len(processor.tokenizer),
        "region_vocab_size": len(processor.region_labels) + 1,
        "longest_answer": processor.spell_answers().shape[1],
        "id2label": dict(enumerate(processor.answers)),
        "label2id": {answer: index for index, answer in enumerate(processor.answers)},
    }


class ClassificationVQAModel(VQAModel):
    """A subclass fuses the word vectors and the regions into one vector in `fuse`, and calls `post_init`."""

    processor_class = PATProcessor
    fused_widths = 1  # the fused vector's size, in units of `hidden_size`

    def __init__(self, config: ClassificationConfig) -> None:
        super().__init__(config)
        self.words: Any = None
        if not config.use_token_vectors:
            self.words = nn.Embedding(config.vocab_size, config.word_vector_size, padding_idx=config.pad_token_id)
        self.vector_dropout = CheapDropout(config.vector_dropout)
        self.classifier = nn.Linear(self.fused_widths * config.hidden_size, config.num_labels)
        self.answer_words = None
        if config.use_answer_words:
            self.answer_words = AnswerWords(config.num_labels, config.longest_answer, config.hidden_size)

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
        processor = processor.extended(
            questions, answers, region_labels, vectors, config_fields.get("use_answer_words", False)
        )
        if vectors:
            config_fields["word_vector_size"] = len(next(iter(vectors.values())))
        if processor.token_vectors:
            config_fields |= {"use_token_vectors": True, "word_vector_size": processor.token_vector_size}
        config = cls.config_class(**config_fields | _vocabulary_fields(processor))
        processor.needs = config.scene_needs()
        model = cls(config)._with_answers_of(processor)
        for member in () if config.use_token_vectors else model.members:
            start_from_vectors(member.words, processor.tokenizer.get_vocab(), vectors)
        return model.mark_untrained(), processor

    @torch.no_grad()
    def extended(
        self, processor: PATProcessor, texts: list[str], answers: list[str], region_labels: Iterable[str] = ()
    ) -> tuple[Self, PATProcessor]:
        """Make room for a new training split's words, answers and labels, before fine-tuning."""
        processor = processor.extended(texts, answers, region_labels, None, self.config.use_answer_words)
        model = type(self)(self.config_class(**self.config.to_dict() | _vocabulary_fields(processor)))
        for grown, trained in zip(model.parameters(), self.parameters(), strict=True):
            grown[: len(trained)] = trained
        return model._with_answers_of(processor), processor

    def _with_answers_of(self, processor: PATProcessor) -> Self:
        for member in self.members if self.config.use_answer_words else ():
            member.answer_words.word_ids.copy_(torch.from_numpy(processor.spell_answers()))
        return self

    def fuse(self, words: Tensor, word_mask: Tensor, **regions: Any) -> tuple[Tensor, Any, Any]:
        """Return the (batch, size) vector to classify, and the weights on regions and on words, or `None`."""
        raise NotImplementedError

    def get_input_embeddings(self) -> nn.Embedding:
        return self.words

    def set_input_embeddings(self, embeddings: nn.Embedding) -> None:
        self.words = embeddings

    def post_init(self) -> None:
        single = copy(self.config)
        single.ensemble_size = 1
        self.peers = nn.ModuleList(type(self)(single) for _ in range(self.config.ensemble_size - 1))
        super().post_init()

    @property
    def members(self) -> list[Any]:
        return [self, *self.peers]

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, nn.Embedding):
            # At torch's size of 1, a rare word would stay mostly noise.
            nn.init.normal_(module.weight, std=0.5)

    def _embed_words(self, ids: Tensor) -> Tensor:
        if self.training and self.config.word_dropout:
            dropped = torch.rand(ids.shape, device=ids.device) < self.config.word_dropout
            ids = ids.masked_fill(dropped, self.config.unk_token_id)
        return self.words(ids)

    def _classify(self, input_ids: Tensor, mask: Tensor, vectors: Any, regions: dict[str, Any]) -> tuple[Any, ...]:
        words = vectors.to(self.dtype) if self.words is None else self._embed_words(input_ids)
        fused, region_weights, word_weights = self.fuse(self.vector_dropout(words), mask, **regions)
        fused = self.vector_dropout(fused)
        logits = self.classifier(fused)
        if self.answer_words is not None:
            logits = logits + self.answer_words(fused[:, : self.config.hidden_size], input_ids, self.words)
        return logits, region_weights, word_weights

    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        region_mask: Tensor,
        region_features: Tensor | None = None,
        region_boxes: Tensor | None = None,
        region_name_ids: Tensor | None = None,
        token_vectors: Tensor | None = None,
        labels: Tensor | None = None,
        num_items_in_batch: Tensor | int | None = None,
        output_attentions: bool | None = None,
        return_dict: bool | None = None,
    ) -> Any:
        """Take what the processor makes, and return a `ClassificationOutput`. `labels` are classes, or -100."""
        regions = {
            "mask": region_mask.bool(),
            "features": region_features,
            "boxes": region_boxes,
            "name_ids": region_name_ids,
        }
        outputs = [
            member._classify(input_ids, attention_mask.bool(), token_vectors, regions) for member in self.members
        ]
        found, *each_weights = zip(*outputs, strict=True)
        each_logits, loss = torch.stack(found), None  # (members, batch, answers)
        weights = [None if part[0] is None else torch.stack(part).mean(dim=0) for part in each_weights]
        logits = each_logits.log_softmax(dim=-1).logsumexp(dim=0) if self.peers else each_logits[0]
        if labels is not None:
            # Each member has a loss of its own. One loss on their mean would make them a single large model.
            loss = summed_cross_entropy(each_logits, labels.expand(len(outputs), -1), self.config.label_smoothing)
            loss = per_label(loss / len(outputs), labels, num_items_in_batch)
        output = ClassificationOutput(loss, logits, *(weights if output_attentions else ()))
        return output.to_tuple() if return_dict is False else output

    @torch.no_grad()
    def predict(self, **inputs: Any) -> list[Prediction]:
        scores, classes = self(**inputs).logits.float().softmax(dim=-1).max(dim=-1)
        return [Prediction([index], score) for index, score in zip(classes.tolist(), scores.tolist(), strict=True)]
