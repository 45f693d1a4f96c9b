"""The settings that several models share."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, ClassVar

from transformers import AutoConfig, PreTrainedConfig, T5Config

from ...core.errors import InputError
from ...core.needs import SceneNeeds
from ...hub.stub import AUTO_MAP, write_stub
from ...utils.versions import CHECKPOINT_FORMAT, check_format
from .backbone import ALL_FAMILIES, BART_FAMILY, ENCODER_FAMILY, T5_FAMILY, check_family, dropout_fields


def _as_config(text_config: PreTrainedConfig | dict[str, Any]) -> PreTrainedConfig:
    if isinstance(text_config, PreTrainedConfig):
        return text_config
    return AutoConfig.for_model(**{"model_type": "t5"} | text_config)


class VQAConfig(PreTrainedConfig):
    """The settings of every model in this package.

    Args:
        region_feature_size: the width of a region's features; 0 to read none.
        use_region_labels: read the objects' labels.
        use_region_boxes: read the objects' boxes.
        use_grid: read a grid of image patches in place of the regions.
        use_patches: read a grid of image patches as well as the regions.
        patch_feature_size: the width of those patches' features. `train` takes it from the data.
        calibration: the slope and offset that turn the model's probability into a score. `train` fits them on dev.
        min_score: an answer with a lower score is declined, and left empty.
        starting_weights: checksums of a few new layers before training, by which an untrained model is recognised. The
            model sets them itself.
        format_version: the version of the checkpoint's format.
    """

    reads_text: ClassVar[bool] = True  # the text in the picture
    reads_patches: ClassVar[bool] = False  # whether the architecture offers `use_patches`
    # What `train` takes from the data, unless the recipe states it.
    inferred_fields: ClassVar[tuple[str, ...]] = ("region_feature_size", "scene_feature_size")

    format_version: int = CHECKPOINT_FORMAT
    region_feature_size: int = 0
    use_region_labels: bool = False
    use_region_boxes: bool = False
    use_grid: bool = False
    use_patches: bool = False
    patch_feature_size: int = 0
    calibration: list[float] | tuple[float, float] = (1.0, 0.0)
    min_score: float = 0.0
    starting_weights: dict[str, float] | None = None

    def __post_init__(self, **kwargs: Any) -> None:
        check_format("checkpoint", self.format_version, CHECKPOINT_FORMAT)
        self.format_version = CHECKPOINT_FORMAT  # an older checkpoint's weights are migrated as they load
        heads = getattr(self, "num_attention_heads", 0)
        if heads and self.hidden_size % heads:
            raise InputError(f"hidden_size is {self.hidden_size}. Give a multiple of {heads} heads.")
        if self.patch_feature_size and not self.use_patches:
            raise InputError("patch_feature_size is set and use_patches is off. Turn it on, or set the size to 0.")
        if self.use_patches and not self.reads_patches:
            raise InputError(f"{self.model_type} cannot read patches beside regions. Turn use_patches off.")
        if self.use_patches and self.use_grid:
            raise InputError("use_grid reads patches in place of regions, and use_patches beside them. Choose one.")
        super().__post_init__(**kwargs)

    @classmethod
    def check_fields(cls, names: Iterable[str]) -> None:
        """Refuse any of `names` that is not a field. transformers would keep it, and save it with the model."""
        known = {entry.name for entry in fields(cls)} | {"attn_implementation", "num_labels"}
        for name in names:
            if name in ("token", "revision", "cache_dir", "local_files_only", "subfolder"):
                raise TypeError(f"{name!r} is not a field of {cls.__name__}. Give it in from_backbone's hub_options.")
            if name not in known:
                close = get_close_matches(name, known, n=1, cutoff=0.8)
                remedy = f"Did you mean {close[0]!r}?" if close else "A backbone's own fields go in text_config."
                raise TypeError(f"{name!r} is not a field of {cls.__name__}. {remedy}")

    def save_pretrained(self, save_directory: str | Path, **options: Any) -> None:
        """Save this config in `save_directory`, with the file that tells transformers to install this package."""
        self.auto_map = AUTO_MAP
        write_stub(Path(save_directory))
        super().save_pretrained(save_directory, **options)

    def scene_needs(self) -> dict[str, Any]:
        """Return the `needs` of this model's processor, which are the fields of `SceneNeeds`."""
        defaults = asdict(SceneNeeds(text=self.reads_text))
        return {name: getattr(self, name, default) for name, default in defaults.items()}


class GenerativeConfig(VQAConfig):
    """The settings of the models that generate their answer. `VQAConfig` has the others.

    Args:
        text_config: the backbone's config, or its fields. Without a `model_type`, it is a T5's.
        untied_output: whether the decoder's output layer has weights of its own, apart from the word embeddings, as in
            flan-t5 and vit5-large. `from_backbone` sets it.
        light_decoder_layers: the depth of the decoder that is added to a backbone which is only an encoder.
        scene_feature_size: the width of the OCR's feature vectors; 0 to read none.
        use_pointer: whether the decoder can copy tokens from the scene text and the question. It is not in the paper.
        selection_loss_weight: the weight of the pointer's loss on which input tokens are in the answer.
        loop_penalty: with the pointer, the penalty for repeating three tokens more often than the input does. With 0,
            there is none.
        label_smoothing: the label smoothing of the loss on the answer's tokens.
        must_copy: decline an answer that has a word which is not in the picture.
        min_decline_chance: if the probability of "no answer" is below this threshold, the model gives its best
            non-empty answer.
        input_scale: word embeddings are multiplied by this while the sequence is fused, and divided again for the
            encoder. BERT's are so small that the normed terms of equations 8 and 9 would otherwise drown them.
        embedding_scale: the typical magnitude of the word embeddings after `input_scale`. Added embeddings, such as the
            layout's, are scaled to match it. `from_backbone` sets it.
        is_encoder_decoder: always true. It tells `generate` to run the encoder once, before the decoder.
    """

    sub_configs: ClassVar = {"text_config": AutoConfig}
    keys_to_ignore_at_inference: ClassVar = ["cache", "past_key_values", "encoder_last_hidden_state"]

    text_config: Any = None
    untied_output: bool = False
    light_decoder_layers: int = 1
    scene_feature_size: int = 0
    use_pointer: bool = False
    selection_loss_weight: float = 1.0
    loop_penalty: float = 3.0
    label_smoothing: float = 0.0
    must_copy: bool = False
    min_decline_chance: float = 0.0
    input_scale: float = 1.0
    embedding_scale: float = 1.0
    is_encoder_decoder: bool = True

    def __post_init__(self, **kwargs: Any) -> None:
        text = self.text_config = _as_config(self.text_config or {})
        check_family(text, ALL_FAMILIES, self.model_type)
        if text.model_type in BART_FAMILY:
            text.decoder_start_token_id = text.eos_token_id
        elif getattr(text, "decoder_start_token_id", None) is None:
            text.decoder_start_token_id = text.pad_token_id
        tokens = {name: getattr(text, name) for name in ("decoder_start_token_id", "pad_token_id", "eos_token_id")}
        attention = getattr(text, "_attn_implementation", None)
        super().__post_init__(**kwargs | tokens)
        # transformers has just cleared it, but a loaded backbone shares this config, and makes no masks without it.
        if attention and not text._attn_implementation:
            text._attn_implementation = attention

    @property
    def has_light_decoder(self) -> bool:
        """Whether the backbone is only an encoder, so that the model adds a decoder."""
        return self.text_config.model_type in ENCODER_FAMILY

    def block_sizes(self) -> dict[str, Any]:
        """Return the `hidden_size`, `heads`, `inner_size` and `dropout` of the backbone's encoder, in any family."""
        text = self.text_config
        if text.model_type in T5_FAMILY:
            inner_size = text.d_ff
        elif text.model_type in BART_FAMILY:
            inner_size = text.encoder_ffn_dim
        else:
            inner_size = text.intermediate_size
        return {
            "hidden_size": text.hidden_size,
            "heads": text.num_attention_heads,
            "inner_size": inner_size,
            "dropout": getattr(text, dropout_fields(text)[0]),
        }

    def light_decoder_config(self) -> PreTrainedConfig:
        """Return the config of the T5, without encoder layers, that answers from an encoder backbone's states."""
        sizes = self.block_sizes()
        return T5Config(
            vocab_size=self.text_config.vocab_size,
            d_model=sizes["hidden_size"],
            num_heads=sizes["heads"],
            d_kv=sizes["hidden_size"] // sizes["heads"],
            d_ff=2 * sizes["hidden_size"],
            dropout_rate=sizes["dropout"],
            num_layers=0,
            num_decoder_layers=self.light_decoder_layers,
            decoder_start_token_id=self.decoder_start_token_id,
            pad_token_id=self.pad_token_id,
            eos_token_id=self.eos_token_id,
            attn_implementation=getattr(self.text_config, "_attn_implementation", None),
        )

    def get_text_config(self, decoder: bool | None = None, encoder: bool | None = None) -> PreTrainedConfig:
        """Return the backbone's config or, for `decoder=True`, the one from which `generate` sizes its cache."""
        if not decoder or encoder or self.text_config.model_type in T5_FAMILY:
            return super().get_text_config(decoder=decoder, encoder=encoder)
        seq2seq = self.light_decoder_config() if self.has_light_decoder else self.text_config
        decoder_config = seq2seq.get_text_config(decoder=True)
        if self.has_light_decoder:
            decoder_config.num_hidden_layers = self.light_decoder_layers
        return decoder_config


class ClassificationConfig(VQAConfig):
    """The settings of the models that pick one of the answers in `id2label`. `VQAConfig` has the others.

    Args:
        region_feature_size: the width of a region's features; 0 to read none.
        vocab_size: the number of words in the questions' vocabulary.
        word_vector_size: the width of a word vector.
        use_token_vectors: the processor gives a vector for each token, and the model has no table of its own.
        text_config: the config of a pretrained encoder that gives those vectors, and is trained with the model.
        hidden_size: the model's width.
        longest_answer: the number of words in the longest answer.
        region_vocab_size: the number of object labels, plus one for "unknown".
        pad_token_id: the id of padding.
        eos_token_id: the id of the token that ends a question, for a pretrained encoder.
        unk_token_id: the id of a word that is not in the vocabulary.
        use_answer_words: also score an answer by how many of its words are in the question and, without a backbone, by
            the vectors of its words.
        use_region_counts: tell each region how many regions have the same label.
        vector_dropout: the dropout rate on the word vectors, the embedded regions and the fused vector.
        word_dropout: the probability, in training, that a word is read as unknown.
        label_smoothing: the label smoothing of the loss.
        ensemble_size: train this many models side by side, and average their probabilities. They share one encoder.

    The last six are not in the papers.
    """

    sub_configs: ClassVar = {"text_config": AutoConfig}
    reads_text: ClassVar[bool] = False
    reads_patches: ClassVar[bool] = True

    vocab_size: int = 2000
    word_vector_size: int = 300
    use_token_vectors: bool = False
    text_config: Any = None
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
        if self.text_config is not None:
            self.text_config = _as_config(self.text_config)
            check_family(self.text_config, ENCODER_FAMILY, self.model_type)
            self.word_vector_size = self.text_config.hidden_size
        super().__post_init__(**kwargs)
        if not (self.region_feature_size or self.use_region_labels or self.use_region_boxes):
            raise InputError(
                "this model reads regions. Set region_feature_size, use_region_labels or use_region_boxes."
            )
        if self.use_region_counts and not self.use_region_labels:
            raise InputError("use_region_counts counts labels. Turn it off, or give regions with labels.")
        if self.use_token_vectors and self.text_config is not None:
            raise InputError("token_vectors and a backbone both encode the question. Give one of them.")
        has_fitting_table = self.has_word_table and self.word_vector_size == self.hidden_size
        if self.use_answer_words and not (has_fitting_table or self.text_config is not None):
            raise InputError(
                f"use_answer_words needs a backbone, or a table of word vectors that is {self.hidden_size} wide."
            )

    @property
    def has_word_table(self) -> bool:
        """Whether the model looks its word vectors up in a table of its own."""
        return not self.use_token_vectors and self.text_config is None
