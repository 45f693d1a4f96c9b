"""ViConsFormer's settings."""

from typing import Any, ClassVar

from ...core.errors import InputError
from ..common.configuration import GenerativeConfig


class ViConsFormerConfig(GenerativeConfig):
    """The settings of `ViConsFormerForTextVQA`. The defaults are the paper's equations.

    It also has the fields of `GenerativeConfig`, such as `text_config` and `use_pointer`, and of `VQAConfig`.

    Args:
        use_region_boxes: whether equation 8 includes the objects' boxes.
        constituent_layers: the number of blocks in the constituent module. With 0, there is no module.
        use_attention_scores: whether the module uses the attention scores A. The paper's table 2 turns them off.
        use_constituent_scores: whether the module uses the constituent scores C. The paper's table 2 turns them off.
        use_link_prior: with several blocks, whether each block can only strengthen the links of the block below.
        use_scene_tokens: whether equation 9 includes the word embeddings of the scene text. The paper's table 3 turns
            them off.
        use_layout: whether to add an embedding of each word's position, size, capitals and line. It is not in the
            paper.
        use_matches: whether to add an embedding of where each word is, relative to the words that the question quotes
            from the picture. It is not in the paper.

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
