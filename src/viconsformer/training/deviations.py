"""Where a run of a paper's recipe deviates from the paper."""

from collections.abc import Iterator

from ..core.needs import SceneNeeds
from ..models.common.configuration import VQAConfig
from ..models.common.generative import DEFAULT_BACKBONE
from .schema import Recipe

_PAPERS_EXTRACTORS = {"text": "SwinTextSpotter", "regions": "VinVL", "grid": "VinVL"}
_PAPERS_WORD_VECTORS = "facebook/fasttext-vi-vectors"
_ADDITIONS = ("use_pointer", "use_layout", "use_matches", "use_region_counts", "use_answer_words")
_REGULARISERS = ("vector_dropout", "word_dropout", "label_smoothing")


def list_deviations(recipe: Recipe, config: VQAConfig, needs: SceneNeeds) -> list[str]:
    """Compare a model that is about to be trained with its paper.

    Args:
        recipe: the run's.
        config: the model's, as it was started.
        needs: what its processor reads of a scene.

    Returns:
        A clause for each deviation, such as "use_pointer is on".
    """
    return [*_in_features(needs), *_in_starting_point(recipe), *_in_additions(recipe, config)]


def _in_features(needs: SceneNeeds) -> Iterator[str]:
    feature_sizes = needs.parts
    feature_sizes.setdefault(needs.visual_part, 0)
    for part, feature_size in feature_sizes.items():
        theirs = _PAPERS_EXTRACTORS[part]
        ours = needs.extractors.get(part, "an unnamed extractor")
        if not feature_size:
            yield f"the model reads no features of {part}, where the paper has {theirs}'s"
        elif ours != theirs.lower():
            yield f"the features of {part} come from {ours}, not {theirs}"


def _in_starting_point(recipe: Recipe) -> Iterator[str]:
    if recipe.model:
        yield f"training starts from {recipe.model}"
    elif recipe.is_generative:
        if recipe.backbone != DEFAULT_BACKBONE:
            yield f"the backbone is {recipe.backbone or 'trained from scratch'}, not {DEFAULT_BACKBONE}"
    elif encoder := recipe.backbone or recipe.processor.get("token_vectors"):
        yield f"the question is read with {encoder}, not with fastText's vectors"
    elif not recipe.word_vectors:
        yield "word vectors are learnt from scratch, not fastText's"
    elif recipe.word_vectors != _PAPERS_WORD_VECTORS:
        yield f"word vectors come from {recipe.word_vectors}, not {_PAPERS_WORD_VECTORS}"
    if recipe.backbone and recipe.trim_vocabulary:
        yield "the backbone's vocabulary is trimmed"


def _in_additions(recipe: Recipe, config: VQAConfig) -> Iterator[str]:
    for name in _ADDITIONS:
        if getattr(config, name, False):
            yield f"{name} is on"
    for name in _REGULARISERS:
        if value := getattr(config, name, 0):
            yield f"{name} is {value}, where the paper has none"
    if getattr(config, "ensemble_size", 1) > 1:
        yield "the model is an ensemble"
    if any(recipe.augmentation.values()):
        yield "the examples are augmented"
