"""PAT's settings."""

from typing import Any

from ...core.errors import InputError
from ..common.configuration import ClassificationConfig

_QUESTION_ENCODERS = ("ngrams", "lstm", "none")


class PATConfig(ClassificationConfig):
    """The settings of `PATForVQA`. The defaults are the paper's.

    It also has the fields of `ClassificationConfig`, such as `hidden_size` and `ensemble_size`, and of `VQAConfig`.

    Args:
        num_hidden_layers: the number of parallel attention layers.
        num_attention_heads: the number of heads in each attention block.
        intermediate_size: the width inside the feed-forward layers.
        dropout: the dropout rate on each block's outputs.
        question_encoder: `ngrams`, `lstm`, or `none` for a linear map of each word (table II).
        longest_ngram: the width of the widest convolution over the question, in words.
        use_unigram_convolution: whether to use the convolution over one word. The paper's table III turns it off.
        parallel: whether both sides attend to the layer's input. If false, language attends to the vision that was just
            updated.

    Examples:
        >>> from viconsformer import PATConfig
        >>> PATConfig(question_encoder="lstm").hidden_size
        512
    """

    model_type = "pat"

    num_hidden_layers: int = 4
    num_attention_heads: int = 8
    intermediate_size: int = 2048
    dropout: float = 0.1
    question_encoder: str = "ngrams"
    longest_ngram: int = 4
    use_unigram_convolution: bool = True
    parallel: bool = True

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if self.question_encoder not in _QUESTION_ENCODERS:
            raise InputError(f"question_encoder is {self.question_encoder!r}. Give one of {_QUESTION_ENCODERS}.")
        if not self.use_unigram_convolution and (self.word_vector_size > self.hidden_size or self.longest_ngram < 2):
            raise InputError(
                "without the unigram convolution, word vectors are added to the longer n-grams. "
                "Make hidden_size at least word_vector_size, and longest_ngram at least 2."
            )
