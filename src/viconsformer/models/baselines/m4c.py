"""M4C: one transformer over the question, objects and scene words, which picks the answer word by word."""

from collections.abc import Iterable, Mapping
from math import log
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid, normalize, one_hot, pad
from transformers.modeling_outputs import MaskedLMOutput
from transformers.utils import can_return_tuple

from ...core.answer import Prediction
from ...core.errors import InputError
from ...layers.attention import AttentionBlock
from ...layers.dropout import CheapDropout
from ...layers.embeddings import NormedProjections, required, start_from_vectors
from ...layers.unpadding import Tokens
from ...processing.m4c import PHOC_SIZE, M4CProcessor, m4c_vocabulary
from ...processing.padding import IGNORED
from ...processing.tokenizers import SPECIAL_TOKENS
from ..common.base import VQAModel
from ..common.configuration import VQAConfig
from ..common.losses import per_label

_QUESTION_POSITIONS = 64
_NEVER = -1e4


class M4CConfig(VQAConfig):
    """M4C's settings, besides those of `VQAConfig`.

    Args:
        use_region_boxes: read the objects' boxes.
        vocab_size: the number of words in the vocabulary of the questions and the scene text.
        answer_vocab_size: how many words, from the start of that vocabulary, the model can generate without copying
            them from the picture.
        word_vector_size: the width of the scene text's word vectors.
        scene_feature_size: the width of the OCR's feature vectors; 0 to read none.
        hidden_size: the transformer's width.
        intermediate_size: the width inside its feed-forward layers.
        num_attention_heads: the number of heads in each layer.
        num_hidden_layers: the layers that read the question, the picture and the answer so far together.
        question_layers: the layers that read the question before it joins the rest.
        dropout: the rate throughout the model.
        pad_token_id: the id of padding.
        eos_token_id: the id of the token that ends an answer.
        answer_steps: the most words in an answer, plus one. `train` raises it to fit the training answers.
    """

    model_type = "m4c"

    vocab_size: int = 8000
    answer_vocab_size: int = 5000
    word_vector_size: int = 300
    scene_feature_size: int = 0
    use_region_boxes: bool = True
    hidden_size: int = 768
    intermediate_size: int = 3072
    num_attention_heads: int = 12
    num_hidden_layers: int = 4
    question_layers: int = 3
    dropout: float = 0.1
    answer_steps: int = 12
    pad_token_id: int = 0
    eos_token_id: int = 1

    def __post_init__(self, **kwargs: Any) -> None:
        self.use_region_labels = False
        super().__post_init__(**kwargs)


class _Encoding(NamedTuple):
    """The inputs after every layer. They never see the answer, so they are worked out once."""

    contexts: list[Tensor]  # each layer's input, (batch, length, hidden), with the scene's words first
    mask: Tensor  # (batch, length)
    scene: Tensor  # (batch, scene words, hidden), before the first layer
    keys: Tensor  # (batch, scene words, hidden), which the answer points at


class M4CForTextVQA(VQAModel):
    """The multimodal multi-copy mesh (Hu et al., 2020)."""

    config_class = M4CConfig
    processor_class = M4CProcessor
    supports_gradient_checkpointing = True
    unquantized_layers = ("classifier",)  # its rows are also the words' embeddings

    def __init__(self, config: M4CConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        sizes = size, config.num_attention_heads, config.intermediate_size, config.dropout
        self.words, self.positions = nn.Embedding(config.vocab_size, size), nn.Embedding(_QUESTION_POSITIONS, size)
        self.question_layers = nn.ModuleList(AttentionBlock(*sizes) for _ in range(config.question_layers))
        self.region_terms = NormedProjections(
            size, features=config.region_feature_size, boxes=4 * config.use_region_boxes
        )
        self.word_vectors = nn.Embedding(config.vocab_size, config.word_vector_size)
        self.scene_terms = NormedProjections(
            size, features=config.word_vector_size + PHOC_SIZE + config.scene_feature_size, boxes=4
        )
        self.steps, self.sources = nn.Embedding(config.answer_steps, size), nn.Embedding(2, size)
        self.question_norm, self.vocabulary_norm, self.copy_norm, self.step_norm = (
            nn.LayerNorm(size) for _ in range(4)
        )
        self.layers = nn.ModuleList(AttentionBlock(*sizes) for _ in range(config.num_hidden_layers))
        self.classifier = nn.Linear(size, config.answer_vocab_size)
        self.query, self.key = nn.Linear(size, size), nn.Linear(size, size)
        self.dropout = CheapDropout(config.dropout)
        self.post_init()

    @classmethod
    def from_scratch(
        cls,
        texts: Iterable[str],
        answers: Iterable[str],
        word_vectors: Mapping[str, np.ndarray] | None = None,
        processor_settings: dict[str, Any] | None = None,
        **config_fields: Any,
    ) -> tuple[Self, M4CProcessor]:
        """Start a model and its processor from the training split's questions and scene `texts`, and its `answers`."""
        cls.config_class.check_fields(config_fields)
        answers, config = list(answers), cls.config_class(**config_fields)
        tokenizer, config.answer_vocab_size = m4c_vocabulary(texts, answers, config.answer_vocab_size)
        config.vocab_size = len(tokenizer)
        config.answer_steps = max(config.answer_steps, *(len(answer.split()) + 1 for answer in answers))
        if word_vectors:
            config.word_vector_size = len(next(iter(word_vectors.values())))
        model = cls(config)
        start_from_vectors(model.word_vectors, tokenizer.get_vocab(), word_vectors or {})
        return model.mark_untrained(), M4CProcessor(
            tokenizer, config.answer_vocab_size, config.scene_needs(), **processor_settings or {}
        )

    def with_vocabulary_of(self, processor: M4CProcessor, *_: Any) -> tuple[Self, M4CProcessor]:
        """Fine-tuning keeps the vocabulary. New words can still be copied."""
        return self, processor

    def get_input_embeddings(self) -> nn.Embedding:
        """Return the table of the question's words."""
        return self.words

    def _embed_question(self, ids: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(ids.shape[1], device=ids.device).clamp(max=_QUESTION_POSITIONS - 1)
        question = self.tokens(self.words(ids) + self.positions(places), mask)
        question = question.with_states(self.dropout(self.question_norm(question.states)))
        for layer in self.question_layers:
            question = layer(question, question)
        return question.padded()

    def encode(
        self,
        input_ids: Tensor,
        attention_mask: Tensor,
        scene_ids: Tensor,
        scene_phoc: Tensor,
        scene_boxes: Tensor,
        scene_features: Tensor | None = None,
        region_mask: Tensor | None = None,
        region_features: Tensor | None = None,
        region_boxes: Tensor | None = None,
    ) -> _Encoding:
        """Run the processor's tensors through every layer. Boxes are x0, y0, x1, y1, from 0 to 1.

        Args:
            input_ids: (batch, length), the question's words.
            attention_mask: (batch, length), 1 at real words.
            scene_ids: (batch, words), the scene text's words, padded with -1.
            scene_phoc: (batch, words, 504), the PHOC features, which say where each letter is in a word.
            scene_boxes: (batch, words, 4), the box of each word.
            scene_features: (batch, words, scene_feature_size), from the OCR.
            region_mask: (batch, regions), 1 at real objects.
            region_features: (batch, regions, region_feature_size), from the object detector.
            region_boxes: (batch, regions, 4), the box of each object.

        Returns:
            The states that the decoder attends to.
        """
        parts = [self.word_vectors(scene_ids.clamp(min=0)), scene_phoc]
        if self.config.scene_feature_size:
            parts.append(required(scene_features, "scene_features"))
        features = torch.cat([normalize(part.float(), dim=-1) for part in parts], dim=-1)
        scene = self.scene_terms.embed("features", features) + self.scene_terms.embed("boxes", scene_boxes)
        scene = self.dropout(scene)
        sequence = [scene, self._embed_question(input_ids, attention_mask)]
        masks = [scene_ids >= 0, attention_mask.bool()]
        if self.region_terms:
            unit_features = None if region_features is None else normalize(region_features, dim=-1)
            appearance = self.region_terms.embed("features", unit_features)
            sequence.append(self.dropout(appearance + self.region_terms.embed("boxes", region_boxes)))
            masks.append(required(region_mask, "region_mask").bool())
        tokens, contexts = self.tokens(torch.cat(sequence, dim=1), torch.cat(masks, dim=1)), []
        for layer in self.layers:
            contexts.append(tokens.padded())
            tokens = layer(tokens, tokens)
        return _Encoding(contexts, tokens.mask, scene, keys=self.key(tokens.padded()[:, : scene.shape[1]]))

    def score(self, previous: Tensor, encoding: _Encoding) -> Tensor:
        """Return (batch, steps, vocabulary + scene words) logits, given the `previous` label before each step."""
        contexts, mask, scene, keys = encoding
        size, count = self.config.answer_vocab_size, previous.shape[1]
        is_copy, places = previous >= size, torch.arange(count, device=previous.device)
        known = self.vocabulary_norm(self.classifier.weight[previous.clamp(max=size - 1)])
        copied = self.copy_norm(scene.take_along_dim((previous - size).clamp(min=0)[..., None], dim=1))
        kinds = self.steps(places.clamp(max=self.config.answer_steps - 1)) + self.sources(is_copy.long())
        states = torch.where(is_copy[..., None], copied, known) + self.dropout(self.step_norm(kinds))
        # Each step sees all of the inputs, and the steps up to itself.
        context_mask = pad(mask, (0, count), value=True)
        allowed = pad(places[None] <= places[:, None], (mask.shape[1], 0), value=True)
        for layer, inputs in zip(self.layers, contexts, strict=True):
            steps = Tokens.of(states, previous >= 0, skip_padding=False)
            context = Tokens.of(torch.cat([inputs, states], dim=1), context_mask, skip_padding=False)
            states = layer(steps, context, allowed).states
        pointed = (self.query(states) @ keys.mT * keys.shape[-1] ** -0.5).float()
        # Each score is a yes or no of its own. Starting near "no" saves the steps that would learn it.
        pointed = (pointed - 3).masked_fill(~mask[:, None, : keys.shape[1]], _NEVER)
        return torch.cat([self.classifier(states).float() - log(size), pointed], dim=-1)

    @can_return_tuple
    def forward(
        self,
        input_ids: Tensor,
        labels: Tensor | None = None,
        start_ids: Tensor | None = None,
        num_items_in_batch: Tensor | int | None = None,
        **inputs: Any,
    ) -> MaskedLMOutput:
        """Score each step of the answer.

        Args:
            input_ids: (batch, length), the question's words.
            labels: (batch, steps), words of the vocabulary or of the scene, padded with -100.
            start_ids: (batch, choices), all the right labels of the first step, padded with -1.
            num_items_in_batch: the number of labels in the whole update, which `Trainer` gives.
            inputs: the other arguments of `encode`.

        Returns:
            The logits of `score`, and the loss if there are `labels`.
        """
        given = torch.zeros_like(input_ids[:, :1]) if labels is None else labels
        logits, loss = self.score(pad(given.clamp(min=0), (1, -1)), self.encode(input_ids, **inputs)), None
        if labels is not None:
            targets = one_hot(labels.clamp(min=0), logits.shape[-1]).float()
            if start_ids is not None:
                targets[:, 0].scatter_(1, torch.where(start_ids < 0, labels[:, :1].clamp(min=0), start_ids), 1.0)
            losses = binary_cross_entropy_with_logits(logits, targets, reduction="none").sum(dim=-1)
            loss = per_label((losses * (labels != IGNORED)).sum(), labels, num_items_in_batch)
        return MaskedLMOutput(loss=loss, logits=logits)

    def _decode(self, encoding: _Encoding, first_rank: int) -> list[Prediction]:
        """Greedy search, which starts from the word that is so many places behind the likeliest."""
        eos = self.config.eos_token_id
        generated = torch.zeros(len(encoding.mask), 1, dtype=torch.long, device=encoding.mask.device)
        log_probs, is_running = torch.zeros(len(generated), device=generated.device), generated[:, 0] == 0
        while is_running.any() and generated.shape[1] <= self.config.answer_steps:
            logits = self.score(generated, encoding)[:, -1]
            logits[:, [index for index in range(len(SPECIAL_TOKENS)) if index != eos]] = _NEVER
            rank = min(first_rank, logits.shape[1] - 1) if generated.shape[1] == 1 else 0
            values, labels = (part[:, rank] for part in logits.topk(rank + 1, dim=-1))
            labels = labels.masked_fill(~is_running | (values <= _NEVER), eos)
            log_probs += logsigmoid(values) * is_running
            generated = torch.cat([generated, labels[:, None]], dim=1)
            is_running &= labels != eos
        pairs = zip(generated[:, 1:].tolist(), log_probs.exp().tolist(), strict=True)
        return [Prediction([index for index in ids if index != eos], probability) for ids, probability in pairs]

    def predict(self, **inputs: Any) -> list[Prediction]:
        """Take the arguments of `encode`, and return each question's answer by greedy search."""
        return [best for (best,) in self.predict_several(1, **inputs)]

    @torch.inference_mode()
    def predict_several(self, count: int, **inputs: Any) -> list[list[Prediction]]:
        """Take the arguments of `encode`, and return an answer from each of the `count` likeliest first words."""
        if unknown := [name for name, value in inputs.items() if not isinstance(value, Tensor)]:
            raise InputError(f"M4C decodes greedily, and has no option {unknown[0]}. Leave it out.")
        encoding = self.encode(**inputs)
        by_rank = [self._decode(encoding, first_rank) for first_rank in range(count)]
        return [list(predictions) for predictions in zip(*by_rank, strict=True)]
