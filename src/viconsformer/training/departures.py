"""Where a run of a paper's recipe differs from the paper."""

from collections.abc import Iterator

from ..core.needs import SceneNeeds
from ..models.common.base import VQAConfig
from ..models.common.generative import DEFAULT_BACKBONE, GenerativeConfig
from .recipe import Recipe

_PAPERS_EXTRACTORS = {"text": "SwinTextSpotter", "regions": "VinVL", "grid": "VinVL"}
_ADDITIONS = ("use_pointer", "use_layout", "use_region_counts", "use_answer_words")


def departures(recipe: Recipe, config: VQAConfig, needs: SceneNeeds) -> Iterator[str]:
    parts = {"text": needs.scene_feature_size} if needs.text else {}
    for part, feature_size in (parts | {needs.visual_part: needs.region_feature_size}).items():
        theirs, ours = _PAPERS_EXTRACTORS[part], needs.extractors.get(part, "an unnamed extractor")
        if not feature_size:
            yield f"the model reads no features of {part}, where the paper has {theirs}'s"
        elif ours != theirs.lower():
            yield f"the features of {part} come from {ours}, not {theirs}"
    if recipe.model:
        yield f"training starts from {recipe.model}"
    elif isinstance(config, GenerativeConfig) and recipe.backbone != DEFAULT_BACKBONE:
        yield f"the backbone is {recipe.backbone or 'trained from scratch'}, not {DEFAULT_BACKBONE}"
    elif not isinstance(config, GenerativeConfig) and not recipe.word_vectors:
        yield "word vectors are learnt from scratch, not fastText's"
    yield from (f"{name} is on" for name in _ADDITIONS if getattr(config, name, False))
    if getattr(config, "ensemble_size", 1) > 1:
        yield "the model is an ensemble"
    if recipe.augmentation:
        yield "the examples are augmented"
