"""ViConsFormer's settings."""

from typing import Any, ClassVar

from ...core.errors import InputError
from ..common.configuration import GenerativeConfig


class ViConsFormerConfig(GenerativeConfig):
    """The settings of `ViConsFormerForTextVQA`. The defaults are the paper's equations.

    It also has the fields of `GenerativeConfig`, such as `text_config` and `use_pointer`, and of `VQAConfig`.

    Args:
        use_region_boxes: the objects' boxes in equation 8.
        constituent_layers: blocks in the constituent module; 0 leaves it out.
        use_attention_scores: A (table 2).
        use_constituent_scores: C (table 2).
        use_link_prior: with several blocks, each one's links are the prior of the next.
        use_scene_tokens: the scene text's subwords in equation 9 (table 3, whose other column is `use_region_labels`).
        use_layout: add each subword's typography and line. Not in the paper.
        use_matches: add how each subword stands to the words that the question quotes. Not in the paper.

    Examples:
        >>> from viconsformer import ViConsFormerConfig
        >>> config = ViConsFormerConfig(text_config={"d_model": 128}, use_constituent_scores=False)
        >>> config.text_config.model_type
        't5'
    """

    model_type = "viconsformer"
    reads_patches: ClassVar[bool] = True

    use_region_boxes: bool = True
    constituent_layers: int = 1
    use_attention_scores: bool = True
    use_constituent_scores: bool = True
    use_link_prior: bool = True
    use_scene_tokens: bool = True
    use_layout: bool = False
    use_matches: bool = False

    def __post_init__(self, **kwargs: Any) -> None:
        super().__post_init__(**kwargs)
        if self.constituent_layers and not (self.use_attention_scores or self.use_constituent_scores):
            raise InputError("A and C are both off. To leave the constituent module out, set constituent_layers to 0.")
        if not self.use_scene_tokens and (self.use_pointer or self.use_layout or self.use_matches):
            raise InputError(
                "use_pointer, use_layout and use_matches read the scene's tokens. Turn them off with use_scene_tokens."
            )
