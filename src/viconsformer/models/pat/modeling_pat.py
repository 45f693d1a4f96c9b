"""PAT: the parallel attention transformer."""

from typing import Any

from torch import Tensor, nn
from transformers.utils import can_return_tuple

from ...layers.attention import ParallelAttention
from ...layers.pooling import AttentionPooling
from ...layers.question import LSTMEncoder, NgramEncoder
from ...layers.unpadding import Tokens
from ..common.classification import ClassificationVQAModel, mask_of
from ..common.ensemble import ensembled
from ..common.outputs import ClassificationOutput
from ..common.regions import RegionEmbedding
from .configuration_pat import PATConfig


def _question_encoder(config: PATConfig) -> nn.Module:
    if config.question_encoder == "lstm":
        return LSTMEncoder(config.word_vector_size, config.hidden_size)
    if config.question_encoder == "none":
        return NgramEncoder(config.word_vector_size, config.hidden_size, widths=[1])
    narrowest = 1 if config.use_unigram_convolution else 2
    return NgramEncoder(config.word_vector_size, config.hidden_size, widths=range(narrowest, config.longest_ngram + 1))


class PATForVQA(ClassificationVQAModel):
    """Picks the answer to a question from the objects in a picture.

    From *PAT: Parallel Attention Transformer for Visual Question Answering in Vietnamese*.

    | In the paper | Here |
    | --- | --- |
    | Section III-A, n-grams | `NgramEncoder`, in `layers/question.py` |
    | Section III-B, regions | `RegionEmbedding`, in `models/common/regions.py` |
    | Equations 1 and 2, and figure 3 | `Attention` and `ParallelAttention`, in `layers/attention.py` |
    | Equations 3 to 6 | `AttentionPooling`, in `layers/pooling.py` |
    | Equation 7 | `fuse` |
    | Equation 8 | `forward` |

    Args:
        config: the model's.

    Examples:
        >>> from viconsformer import PATForVQA, PATProcessor, Regions, Scene, starter_path
        >>> model = PATForVQA.from_pretrained(starter_path("starter-pat"))
        >>> processor = PATProcessor.from_pretrained(starter_path("starter-pat"))
        >>> scene = Scene(regions=Regions(["cat"], [[0.1, 0.2, 0.8, 0.9]]))
        >>> output = model(**processor(text="Con gì đang nằm?", scenes=scene, return_tensors="pt"))
        >>> model.config.id2label[int(output.logits.argmax())]
        'con mèo'
    """

    config_class = PATConfig
    supports_gradient_checkpointing = True

    def __init__(self, config: PATConfig) -> None:
        super().__init__(config)
        size = config.hidden_size
        self.question = _question_encoder(config)
        self.regions = RegionEmbedding(config)
        self.layers = nn.ModuleList(
            ParallelAttention(
                size, config.num_attention_heads, config.intermediate_size, config.dropout, config.parallel
            )
            for _ in range(config.num_hidden_layers)
        )
        self.vision_pooling = AttentionPooling(size)
        self.language_pooling = AttentionPooling(size)
        self.vision_output = nn.Linear(size, size)  # W_v
        self.language_output = nn.Linear(size, size)  # W_l
        self.post_init()

    def fuse(self, words: Tensor, word_mask: Tensor, vision: Tokens) -> tuple[Tensor, Tensor, Tensor]:
        """Turn the question and the picture into one vector (sections III-A, III-C and III-D).

        Args:
            words: (batch, length, word_vector_size), the question's word vectors.
            word_mask: (batch, length), true at real words.
            vision: the embedded regions.

        Returns:
            x_f, (batch, hidden); attr_v, (batch, regions); and attr_l, (batch, length).
        """
        language = self.tokens(self.question(words, word_mask), word_mask)  # the sum of 1-grams to 4-grams
        for layer in self.layers:
            vision, language = layer(vision, language)  # equations 1 and 2
        x_v, attr_v = self.vision_pooling(vision)  # equations 3 and 5
        x_l, attr_l = self.language_pooling(language)  # equations 4 and 6
        x_f = self.vision_output(x_v) + self.language_output(x_l)  # equation 7: x_f = W_v x_v + W_l x_l
        return x_f, attr_v, attr_l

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
        **added_inputs: Any,
    ) -> ClassificationOutput:
        """Score every answer. The processor makes every input that the config asks for.

        Args:
            input_ids: (batch, length), the question's words, or its subwords if there is a pretrained encoder.
            attention_mask: (batch, length), 1 at real words. Without it, there is no padding.
            region_mask: (batch, regions), 1 at real regions.
            region_features: (batch, regions, region_feature_size), from the object detector.
            region_boxes: (batch, regions, 4), as x0, y0, x1, y1 from 0 to 1.
            region_name_ids: (batch, regions), the objects' labels, with 0 for an unknown one, padded with -1.
            token_vectors: (batch, length, word_vector_size), with `use_token_vectors`.
            labels: (batch,), each answer's class, or -100 for one that is not a class.
            num_items_in_batch: the number of labels in the whole update, which `Trainer` gives.
            output_attentions: return attr_v and attr_l, as `region_weights` and `question_weights`.
            patch_mask: (batch, patches), 1 at real patches, with `use_patches`.
            patch_features: (batch, patches, patch_feature_size), from the vision encoder.
            patch_boxes: (batch, patches, 4).
            added_inputs: those that a subclass names in its `fuse`. Any other argument is a `TypeError`.

        Returns:
            The (batch, answers) logits, the loss if there are `labels`, and the weights if they were asked for.
        """
        word_mask = mask_of(input_ids, attention_mask)
        words = self.embed_words(input_ids, word_mask, token_vectors)
        vision = self.embed_picture(
            region_mask, region_features, region_boxes, region_name_ids, patch_mask, patch_features, patch_boxes
        )
        x_f, attr_v, attr_l = self.fuse(words, word_mask, vision, **added_inputs)
        x_f = self.vector_dropout(x_f)
        logits = self.classifier(x_f)  # equation 8: the answer is the largest of W_vocab x_f
        logits = logits + self.answer_word_scores(x_f, input_ids)
        return ClassificationOutput(
            loss=self.classification_loss(logits, labels, num_items_in_batch),
            logits=logits,
            region_weights=attr_v if output_attentions else None,
            question_weights=attr_l if output_attentions else None,
        )
