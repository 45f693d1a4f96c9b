"""M4C: one transformer over the question, objects and scene words, which picks the answer word by word."""

from collections.abc import Iterable, Mapping
from math import log
from typing import Any, Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, logsigmoid, normalize, one_hot, pad
from transformers.modeling_outputs import MaskedLMOutput

from ...core.answer import Prediction
from ...core.errors import InputError
from ...layers.attention import AttentionBlock
from ...layers.dropout import CheapDropout
from ...layers.embeddings import start_from_vectors
from ...layers.packing import RealTokens
from ...processing.base import IGNORED
from ...processing.m4c import PHOC_SIZE, M4CProcessor, m4c_vocabulary
from ...processing.tokenizers import CONTROL_TOKENS
from ..common.base import VQAConfig, VQAModel, per_label
from ..common.terms import Terms

_QUESTION_POSITIONS = 64
_NEVER = -1e4


class M4CConfig(VQAConfig):
    """
    Args:
        vocab_size: words of questions and scenes.
        answer_vocab_size: the first so many of them can be written without being in the picture.
        word_vector_size: of the scene's words.
        question_layers: before the question joins the rest.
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


class M4CForTextVQA(VQAModel):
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
        self.region_terms = Terms(size, features=config.region_feature_size, boxes=4 * config.use_region_boxes)
        self.word_vectors = nn.Embedding(config.vocab_size, config.word_vector_size)
        self.scene_terms = Terms(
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

    def extended(self, processor: M4CProcessor, *_: Any) -> tuple[Self, M4CProcessor]:
        """Fine-tuning keeps the vocabulary. New words can still be copied."""
        return self, processor

    def get_input_embeddings(self) -> nn.Embedding:
        return self.words

    def _embed_question(self, ids: Tensor, mask: Tensor) -> Tensor:
        places = torch.arange(ids.shape[1], device=ids.device).clamp(max=_QUESTION_POSITIONS - 1)
        real = RealTokens(mask, self.is_fast)
        states = self.dropout(self.question_norm(real.take(self.words(ids) + self.positions(places))))
        for layer in self.question_layers:
            states = layer(states, real, states, real)
        return real.put(states)

    def read(self, input_ids: Tensor, attention_mask: Tensor, scene_ids: Tensor, **inputs: Tensor) -> dict[str, Any]:
        """Run the inputs, which never see the answer, through every layer once."""
        parts = [self.word_vectors(scene_ids.clamp(min=0)), inputs["scene_phoc"]]
        parts += [inputs["scene_features"]] if self.config.scene_feature_size else []
        features = torch.cat([normalize(part.float(), dim=-1) for part in parts], dim=-1)
        scene = self.dropout(self.scene_terms({"features": features, "boxes": inputs["scene_boxes"]}))
        sequence, masks = (
            [scene, self._embed_question(input_ids, attention_mask.bool())],
            [scene_ids >= 0, attention_mask.bool()],
        )
        if self.region_terms:
            regions = {name: inputs[f"region_{name}"] for name in self.region_terms}
            regions |= {"features": normalize(regions["features"], dim=-1)} if "features" in regions else {}
            sequence.append(self.dropout(self.region_terms(regions)))
            masks.append(inputs["region_mask"].bool())
        real = RealTokens(torch.cat(masks, dim=1), self.is_fast)
        states, contexts = real.take(torch.cat(sequence, dim=1)), []
        for layer in self.layers:
            contexts.append(real.put(states))
            states = layer(states, real, states, real)
        keys = self.key(real.put(states)[:, : scene.shape[1]])
        return {"contexts": contexts, "mask": real.mask, "scene": scene, "keys": keys}

    def score(self, previous: Tensor, contexts: list[Tensor], mask: Tensor, scene: Tensor, keys: Tensor) -> Tensor:
        """(batch, steps, vocabulary + scene words), given the label that comes before each step."""
        size, count = self.config.answer_vocab_size, previous.shape[1]
        copies, places = previous >= size, torch.arange(count, device=previous.device)
        known = self.vocabulary_norm(self.classifier.weight[previous.clamp(max=size - 1)])
        copied = self.copy_norm(scene.take_along_dim((previous - size).clamp(min=0)[..., None], dim=1))
        kinds = self.steps(places.clamp(max=self.config.answer_steps - 1)) + self.sources(copies.long())
        states = torch.where(copies[..., None], copied, known) + self.dropout(self.step_norm(kinds))
        steps, every = RealTokens(previous >= 0), RealTokens(pad(mask, (0, count), value=True), skip_padding=False)
        seen = pad(places[None] <= places[:, None], (mask.shape[1], 0), value=True)
        for layer, context in zip(self.layers, contexts, strict=True):
            states = layer(states, steps, torch.cat([context, states], dim=1), every, seen)
        pointed = (self.query(states) @ keys.mT * keys.shape[-1] ** -0.5).float()
        # Each score is a yes or no of its own. Starting near "no" saves the steps that would learn it.
        pointed = (pointed - 3).masked_fill(~mask[:, None, : keys.shape[1]], _NEVER)
        return torch.cat([self.classifier(states).float() - log(size), pointed], dim=-1)

    def forward(
        self,
        input_ids: Tensor,
        labels: Tensor | None = None,
        start_ids: Tensor | None = None,
        num_items_in_batch: Tensor | int | None = None,
        return_dict: bool | None = None,
        **inputs: Tensor,
    ) -> Any:
        """Take what the processor makes. `start_ids` are all the right labels of the first step."""
        given = torch.zeros_like(input_ids[:, :1]) if labels is None else labels
        logits, loss = self.score(pad(given.clamp(min=0), (1, -1)), **self.read(input_ids, **inputs)), None
        if labels is not None:
            targets = one_hot(labels.clamp(min=0), logits.shape[-1]).float()
            if start_ids is not None:
                targets[:, 0].scatter_(1, torch.where(start_ids < 0, labels[:, :1].clamp(min=0), start_ids), 1.0)
            losses = binary_cross_entropy_with_logits(logits, targets, reduction="none").sum(dim=-1)
            loss = per_label((losses * (labels != IGNORED)).sum(), labels, num_items_in_batch)
        output = MaskedLMOutput(loss=loss, logits=logits)
        return output.to_tuple() if return_dict is False else output

    @torch.inference_mode()
    def predict(self, **inputs: Any) -> list[Prediction]:
        if unknown := [name for name, value in inputs.items() if not isinstance(value, Tensor)]:
            raise InputError(f"M4C decodes greedily, and has no option {unknown[0]}. Leave it out.")
        memory, end = self.read(**inputs), self.config.eos_token_id
        written = torch.zeros_like(inputs["input_ids"][:, :1])
        totals, going = torch.zeros(len(written), device=written.device), written[:, 0] == 0
        while going.any() and written.shape[1] <= self.config.answer_steps:
            logits = self.score(written, **memory)[:, -1]
            logits[:, [index for index in range(len(CONTROL_TOKENS)) if index != end]] = _NEVER
            values, best = logits.max(dim=-1)
            totals += logsigmoid(values) * going
            written = torch.cat([written, best.masked_fill(~going, end)[:, None]], dim=1)
            going &= best != end
        pairs = zip(written[:, 1:].tolist(), totals.exp().tolist(), strict=True)
        return [Prediction([index for index in ids if index != end], chance) for ids, chance in pairs]
