"""What the models return."""

from dataclasses import dataclass
from typing import Any

from torch import Tensor
from transformers.modeling_outputs import BaseModelOutput, Seq2SeqLMOutput
from transformers.utils import ModelOutput

from ...decoding.drafting import Drafter
from ...layers.pointer import PointerSource


@dataclass
class TextVQAOutput(Seq2SeqLMOutput):
    """The output of a model that generates its answer. It has the fields of transformers' `Seq2SeqLMOutput`.

    Attributes:
        loss: the mean cross-entropy of the answers' tokens, plus the pointer's selection loss, if `labels` were given.
        logits: (batch, answer length, vocabulary). With the pointer, these are log-probabilities.
        cache: the decoder's keys and values, with `use_cache=True`.
        encoder_last_hidden_state: (batch, fused length, hidden), the encoder's output.
        encoder_hidden_states: the same after every layer, with `output_hidden_states=True`.
        decoder_hidden_states: (batch, answer length, hidden) after every layer, with `output_hidden_states=True`.
        encoder_attentions: each layer's (batch, heads, fused length, fused length), with `output_attentions=True`.
        decoder_attentions: each layer's (batch, heads, answer length, answer length), likewise.
        cross_attentions: each layer's (batch, heads, answer length, fused length), likewise.
    """


@dataclass
class ClassificationOutput(ModelOutput):
    """The output of a model that picks its answer.

    Args:
        loss: the mean cross-entropy, if `labels` were given.
        logits: (batch, answers). An ensemble's are the logs of its mean probabilities.
        region_weights: (batch, regions and patches), how much each counted, with `output_attentions=True`.
        question_weights: (batch, words), likewise. Some baselines have no such weights.
    """

    loss: Tensor | None = None
    logits: Tensor | None = None
    region_weights: Tensor | None = None
    question_weights: Tensor | None = None


@dataclass
class FusedEncoding(BaseModelOutput):
    """The encoder's output, with all else that the decoder reads. Stock `generate` repeats these tensors for beams.

    Args:
        mask: (batch, length), 1 at the fused sequence's real positions.
        origins: (batch, length), each position's place in `input_ids`, or -1.
        token_ids: (batch, length), each position's token, or -1.
        pointer_keys: this and the next three are those of `PointerSource`, if the model has a pointer.
    """

    mask: Any = None
    origins: Any = None
    token_ids: Any = None
    pointer_keys: Any = None
    selection: Any = None
    jumps: Any = None
    repeats: Any = None

    def pointer_source(self, rows: Tensor | slice = slice(None)) -> PointerSource:
        """Return what the pointer reads, for some `rows` of the batch."""
        return PointerSource(
            ids=self.token_ids[rows],
            keys=self.pointer_keys[rows],
            selection=self.selection[rows],
            jumps=self.jumps[rows],
            repeats=self.repeats[rows],
        )

    def of_tokens(self, values: Tensor) -> list[list[Any]]:
        """Return each row of `values` (batch, length), less its regions and padding."""
        return [
            [value for value, token in zip(row, tokens, strict=True) if token >= 0]
            for row, tokens in zip(values.tolist(), self.token_ids.tolist(), strict=True)
        ]

    def in_input_order(self, values: Tensor) -> list[list[Any]]:
        """Move `values` (batch, length) to their tokens' places in `input_ids`."""
        places = self.origins + 1  # whatever is not a token lands in a first column, which is dropped
        ordered = values.new_zeros(len(values), int(places.max()) + 1).scatter_(1, places, values)
        return ordered[:, 1:].tolist()

    def drafters(self) -> list[Drafter]:
        """Return what makes each question's drafts for speculative decoding."""
        sources = self.of_tokens(self.token_ids)
        if self.selection is None:
            return [Drafter(source) for source in sources]
        return [
            Drafter(source, chosen=[at for at, logit in enumerate(logits) if logit > 0])
            for source, logits in zip(sources, self.of_tokens(self.selection), strict=True)
        ]
