"""The base of models that pick one of the training answers."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Self

import numpy as np
import torch
from torch import Tensor, nn
from transformers.utils import can_return_tuple

from ...core.answer import Prediction
from ...decoding.paths import fast_paths_are_on, fastest_attention
from ...layers.answer_words import AnswerWords
from ...layers.dropout import CheapDropout, cheapen_dropout
from ...layers.embeddings import required, start_from_vectors
from ...layers.unpadding import RealTokens, Tokens
from ...processing.classification import PATProcessor
from ...processing.tokenizers import whole_word_tokenizer, wrap_subword_tokenizer
from .backbone import ENCODER_FAMILY, build_backbone, load_backbone
from .base import VQAModel
from .configuration import ClassificationConfig
from .encoders import encode_in_windows
from .ensemble import build_peers, ensembled
from .losses import per_label, summed_cross_entropy
from .outputs import ClassificationOutput
from .regions import PatchEmbedding, RegionEmbedding
from .vocabulary import adapt_vocabulary, add_letters


def _vocabulary_fields(processor: PATProcessor) -> dict[str, Any]:
    return {
        "vocab_size": len(processor.tokenizer),
        "region_vocab_size": len(processor.region_labels) + 1,
        "longest_answer": processor.encode_answers().shape[1],
        "id2label": dict(enumerate(processor.answers)),
        "label2id": {answer: index for index, answer in enumerate(processor.answers)},
    }


def mask_of(input_ids: Tensor, attention_mask: Tensor | None) -> Tensor:
    """Return the (batch, length) mask of real tokens. Without an `attention_mask`, there is no padding."""
    return torch.ones_like(input_ids, dtype=torch.bool) if attention_mask is None else attention_mask.bool()


class ClassificationVQAModel(VQAModel):
    """The base of PAT, MCAN, SAAA, hierarchical co-attention and the LSTMs.

    A subclass makes a `RegionEmbedding` named `regions`, turns the words and the regions into one vector in `fuse`,
    and ends its `__init__` with `post_init`.

    Attributes:
        words: the table of word vectors, or `None` if they come from elsewhere.
        backbone: a pretrained encoder of the question, or `None`.
        peers: the other members of its ensemble.
    """

    processor_class: ClassVar[Any] = PATProcessor
    backbone_families: ClassVar[tuple[str, ...]] = ENCODER_FAMILY
    fused_widths = 1  # the fused vector's size, in units of `hidden_size`
    regions: RegionEmbedding
    _supports_sdpa = True

    def __init__(self, config: ClassificationConfig) -> None:
        super().__init__(config)
        self.words: Any = None
        if config.has_word_table:
            self.words = nn.Embedding(config.vocab_size, config.word_vector_size, padding_idx=config.pad_token_id)
        self.backbone: Any = None
        if config.text_config is not None:
            self.backbone = build_backbone(config.text_config)
            cheapen_dropout(self.backbone)
        self.vector_dropout = CheapDropout(config.vector_dropout)
        self.classifier = nn.Linear(self.fused_widths * config.hidden_size, config.num_labels)
        self.answer_words = None
        if config.use_answer_words:
            self.answer_words = AnswerWords(config.num_labels, config.longest_answer, config.hidden_size)

    def post_init(self) -> None:
        """Add any patches and ensemble, and start the weights. A subclass calls this at the end of its `__init__`."""
        self.patches = PatchEmbedding(self.config, self.regions.size) if self.config.use_patches else None
        self.peers = build_peers(self)
        super().post_init()

    @property
    def members(self) -> list[Any]:
        """The models of its ensemble, of which it is the first."""
        return [self, *self.peers]

    def _init_weights(self, module: nn.Module) -> None:
        super()._init_weights(module)
        if isinstance(module, nn.Embedding):
            # At torch's size of 1, a rare word would stay mostly noise.
            nn.init.normal_(module.weight, std=0.5)

    # Starting a model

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
        """Start a model with random weights.

        Args:
            questions: of the training split. Their words are the vocabulary.
            answers: of the training split. They are the classes.
            region_labels: of the training split's objects.
            word_vectors: from `load_word_vectors`. Words without one start from a random vector.
            processor_settings: arguments of `PATProcessor`.
            config_fields: fields of the model's config.

        Returns:
            The model and its processor.
        """
        cls.config_class.check_fields(config_fields)
        vectors = word_vectors or {}
        processor = cls.processor_class(whole_word_tokenizer([]), **processor_settings or {}).with_vocabulary_of(
            questions,
            answers,
            region_labels,
            compounds=vectors,
            answer_words=config_fields.get("use_answer_words", False),
        )
        if vectors:
            config_fields["word_vector_size"] = len(next(iter(vectors.values())))
        if processor.token_vectors:
            config_fields |= {"use_token_vectors": True, "word_vector_size": processor.token_vector_size}
        model = cls._for(processor, config_fields)
        if model.config.has_word_table:
            for member in model.members:
                start_from_vectors(member.words, processor.tokenizer.get_vocab(), vectors)
        return model.mark_untrained(), processor

    @classmethod
    def from_backbone(
        cls,
        name: str,
        questions: Iterable[str],
        answers: Iterable[str],
        region_labels: Iterable[str] = (),
        processor_settings: dict[str, Any] | None = None,
        hub_options: dict[str, Any] | None = None,
        trim_vocabulary: bool = False,
        **config_fields: Any,
    ) -> tuple[Self, PATProcessor]:
        """Start a model whose word vectors come from a pretrained encoder, which is trained and saved with it.

        Args:
            name: a Hub id or a folder of an encoder, such as PhoBERT, XLM-R, MiniLM or BERT.
            questions: of the training split. Their letters are added to the tokenizer if it lacks them.
            answers: of the training split. They are the classes.
            region_labels: of the training split's objects.
            processor_settings: arguments of `PATProcessor`.
            hub_options: `revision`, `token` and the like.
            trim_vocabulary: keep only the tokens that Vietnamese, English and `questions` need.
            config_fields: fields of the model's config. `text_config` changes some of the encoder's.

        Returns:
            The model and its processor.
        """
        cls.config_class.check_fields(config_fields)
        name, hub_options = str(name), hub_options or {}
        backbone = load_backbone(name, cls, config_fields.pop("text_config", None) or {}, **hub_options)
        tokenizer = adapt_vocabulary(backbone, name, questions, trim_vocabulary, lower_case=True, **hub_options)
        processor = cls.processor_class(tokenizer, use_subwords=True, **processor_settings or {})
        processor = processor.with_vocabulary_of((), answers, region_labels)
        config_fields |= {role: getattr(tokenizer, role) for role in ("pad_token_id", "eos_token_id", "unk_token_id")}
        config_fields |= {"text_config": backbone.config, "use_token_vectors": bool(processor.token_vectors)}
        model = cls._for(processor, config_fields)
        model.backbone.load_state_dict(backbone.state_dict())
        return model.mark_new_layers_untrained(), processor

    @classmethod
    def _for(cls, processor: PATProcessor, config_fields: dict[str, Any]) -> Self:
        """A new model with the vocabularies of `processor`, which is told in turn what the model reads."""
        model = cls(cls.config_class(**config_fields | _vocabulary_fields(processor)))
        processor.needs = model.config.scene_needs() | {"extractors": processor.needs.get("extractors", {})}
        if model.config.use_answer_words:
            for member in model.members:
                member.answer_words.word_ids.copy_(torch.from_numpy(processor.encode_answers()))
        return model

    @torch.no_grad()
    def with_vocabulary_of(
        self, processor: PATProcessor, texts: list[str], answers: list[str], region_labels: Iterable[str] = ()
    ) -> tuple[Self, PATProcessor]:
        """Add a new training split's words (in `texts`), `answers` and `region_labels`, before fine-tuning.

        Returns:
            A new model, which keeps all that this one has learnt, and a new `processor`.
        """
        if self.backbone is not None:
            tokenizer = add_letters(self.backbone, processor.tokenizer.backend_tokenizer, texts)
            processor = processor.replace(tokenizer=wrap_subword_tokenizer(tokenizer))
        processor = processor.with_vocabulary_of(
            texts, answers, region_labels, answer_words=self.config.use_answer_words
        )
        model = self._for(processor, self.config.to_dict())
        for grown, trained in zip(model.parameters(), self.parameters(), strict=True):
            grown[: len(trained)] = trained
        return model, processor

    def get_input_embeddings(self) -> nn.Embedding:
        """Return the table of word vectors, or the pretrained encoder's."""
        return self.words if self.backbone is None else self.backbone.get_input_embeddings()

    def set_input_embeddings(self, embeddings: nn.Embedding) -> None:
        """Replace the table of word vectors, or the pretrained encoder's."""
        if self.backbone is None:
            self.words = embeddings
        else:
            self.backbone.set_input_embeddings(embeddings)

    # From the inputs to the logits

    def _drop_words(self, input_ids: Tensor) -> Tensor:
        if not (self.training and self.config.word_dropout):
            return input_ids
        dropped = torch.rand(input_ids.shape, device=input_ids.device) < self.config.word_dropout
        return input_ids.masked_fill(dropped, self.config.unk_token_id)

    def encode_question(self, input_ids: Tensor, attention_mask: Tensor | None) -> Tensor:
        """Return the pretrained encoder's (batch, length, word_vector_size) states of the question."""
        mask = mask_of(input_ids, attention_mask)
        embeddings = self.get_input_embeddings()(self._drop_words(input_ids))
        with fastest_attention(self, self.backbone):
            encoded = encode_in_windows(self.backbone, embeddings, mask, is_question=torch.zeros_like(mask))
        return encoded.last_hidden_state

    def embed_words(self, input_ids: Tensor, word_mask: Tensor, token_vectors: Tensor | None) -> Tensor:
        """Return the question's (batch, length, word_vector_size) vectors, from wherever the config takes them."""
        if self.words is not None:
            vectors = self.words(self._drop_words(input_ids))
        elif self.backbone is not None and token_vectors is None:
            vectors = self.encode_question(input_ids, word_mask)
        else:
            vectors = required(token_vectors, "token_vectors").to(self.dtype)
        return self.vector_dropout(vectors)

    def embed_picture(
        self,
        region_mask: Tensor | None,
        region_features: Tensor | None,
        region_boxes: Tensor | None,
        region_name_ids: Tensor | None,
        patch_mask: Tensor | None,
        patch_features: Tensor | None,
        patch_boxes: Tensor | None,
    ) -> Tokens:
        """Return the regions, followed by any patches, from the processor's tensors."""
        mask = required(region_mask, "region_mask").bool()
        real = RealTokens(mask, skip_padding=fast_paths_are_on(self.fast, mask.device))
        regions = self.regions(real, region_features, region_boxes, region_name_ids)
        if self.patches is None:
            return regions
        patches = self.patches(patch_features, patch_boxes)
        both = torch.cat([regions.padded().to(patches.dtype), patches], dim=1)
        return self.tokens(both, torch.cat([mask, required(patch_mask, "patch_mask").bool()], dim=1))

    def fuse(self, words: Tensor, word_mask: Tensor, vision: Tokens) -> tuple[Tensor, Any, Any]:
        """Turn the question and the picture into one vector.

        Args:
            words: (batch, length, word_vector_size), from `embed_words`.
            word_mask: (batch, length), true at real words.
            vision: from `embed_picture`.

        Returns:
            The (batch, size) vector to classify, then the weights on the regions and on the words, or `None` for each.
        """
        raise NotImplementedError

    def answer_word_scores(self, fused: Tensor, input_ids: Tensor) -> Any:
        """Return what `use_answer_words` adds to the (batch, answers) logits, or 0. Not in the papers."""
        if self.answer_words is None:
            return 0
        return self.answer_words(fused[:, : self.config.hidden_size], input_ids, self.words)

    def classification_loss(
        self, logits: Tensor, labels: Tensor | None, num_items_in_batch: Tensor | int | None
    ) -> Tensor | None:
        """Return the mean cross-entropy of `logits` on `labels`, or `None` if there are no labels."""
        if labels is None:
            return None
        return per_label(summed_cross_entropy(logits, labels, self.config.label_smoothing), labels, num_items_in_batch)

    @can_return_tuple
    @ensembled
    def forward(
        self,
        input_ids: Tensor,
        attention_mask: Tensor | None = None,
        region_mask: Tensor | None = None,
        region_features: Tensor | None = None,
        region_boxes: Tensor | None = None,
        region_name_ids: Tensor | None = None,
        token_vectors: Tensor | None = None,
        labels: Tensor | None = None,
        num_items_in_batch: Tensor | int | None = None,
        output_attentions: bool | None = None,
        *,
        patch_mask: Tensor | None = None,
        patch_features: Tensor | None = None,
        patch_boxes: Tensor | None = None,
    ) -> ClassificationOutput:
        """Score every answer. The baselines share this; its arguments and result are those of `PATForVQA.forward`."""
        word_mask = mask_of(input_ids, attention_mask)
        words = self.embed_words(input_ids, word_mask, token_vectors)
        vision = self.embed_picture(
            region_mask, region_features, region_boxes, region_name_ids, patch_mask, patch_features, patch_boxes
        )
        fused, *weights = self.fuse(words, word_mask, vision)
        fused = self.vector_dropout(fused)
        logits = self.classifier(fused) + self.answer_word_scores(fused, input_ids)
        loss = self.classification_loss(logits, labels, num_items_in_batch)
        return ClassificationOutput(loss, logits, *(weights if output_attentions else ()))

    # From the inputs to answers

    def predict(self, **inputs: Any) -> list[Prediction]:
        """Take the arguments of `forward`, and return each question's likeliest class with its probability."""
        return [best for (best,) in self.predict_several(1, **inputs)]

    @torch.no_grad()
    def predict_several(self, count: int, **inputs: Any) -> list[list[Prediction]]:
        """Take the arguments of `forward`, and return each question's `count` likeliest classes."""
        probabilities = self(**inputs).logits.float().softmax(dim=-1)
        scores, classes = probabilities.topk(min(count, self.config.num_labels), dim=-1)
        return [
            [Prediction([index], score) for index, score in zip(row_classes, row_scores, strict=True)]
            for row_classes, row_scores in zip(classes.tolist(), scores.tolist(), strict=True)
        ]
