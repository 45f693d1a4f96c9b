"""Initialising the model that a recipe names, with the sizes and vocabularies of its training split."""

from dataclasses import dataclass, field
from typing import Any

from transformers import AutoConfig

from ..core.needs import feature_size
from ..core.text import normalize, syllables
from ..data.mixing import MixedScenes, set_name_of
from ..data.readers.vectors import load_word_vectors
from ..inference.checkpoints import load_checkpoint
from ..models import ARCHITECTURES
from ..models.common.backbone import own_fields, saved_backbone_type
from ..models.common.base import VQAModel
from ..models.common.classification import ClassificationVQAModel
from ..models.common.configuration import VQAConfig
from ..models.common.generative import GenerativeVQAModel
from ..processing.base import VQAProcessor
from ..utils.logging import get_logger
from .recipe import Recipe
from .splits import Splits

logger = get_logger(__name__)


@dataclass
class _Survey:
    """What the training split holds."""

    questions: list[str]
    answers: list[str]
    texts: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    parts: set[str] = field(default_factory=set)
    extractors: dict[str, str] = field(default_factory=dict)
    scene_feature_size: int = 0
    region_feature_size: int = 0
    patch_feature_size: int = 0
    has_region_boxes: bool = False


def _survey(splits: Splits, use_grid: bool) -> _Survey:
    found = _Survey(
        questions=[question.question for question in splits.train],
        answers=[answer for question in splits.train for answer in question.answers],
    )
    for picture in dict.fromkeys(question.picture for question in splits.train):
        for scene in splits.scenes.find(*picture).pages:
            regions = scene.grid if use_grid else scene.regions
            contents = {"text": scene.texts, "regions": scene.regions, "grid": scene.grid}
            found.parts.update(part for part, content in contents.items() if content)
            found.texts += scene.texts
            found.labels.update(regions.labels or ())
            found.extractors = scene.extractors | found.extractors
            found.scene_feature_size = found.scene_feature_size or feature_size(scene.features)
            found.region_feature_size = found.region_feature_size or feature_size(regions.features)
            found.patch_feature_size = found.patch_feature_size or feature_size(scene.grid.features)
            found.has_region_boxes = found.has_region_boxes or (regions.boxes is not None and len(regions) > 0)
    return found


def _survey_shared(splits: Splits, use_grid: bool) -> _Survey:
    """Of several data sets, a model reads only the features that all of them have from one extractor."""
    found = _survey(splits, use_grid)
    if not isinstance(splits.scenes, MixedScenes):
        return found
    surveys = [
        _survey(splits._replace(train=[each for each in splits.train if set_name_of(each) == name]), use_grid)
        for name in splits.scenes.sets
    ]
    for part, size in (("text", "scene_feature_size"), ("grid" if use_grid else "regions", "region_feature_size")):
        kinds = {(getattr(each, size), each.extractors.get(part)) for each in surveys if part in each.parts}
        if getattr(found, size) and len(kinds) > 1:
            logger.info(f"The features of {part} are left out, since the data sets do not all have the same kind.")
            setattr(found, size, 0)
    return found


def _inferred_config(recipe: Recipe, found: _Survey, defaults: VQAConfig) -> dict[str, Any]:
    """Take the features' widths from the data, and leave out the parts that it lacks."""
    config = {name: getattr(defaults, name) for name in ("use_region_boxes", "use_region_labels")}
    config |= {name: getattr(found, name) for name in defaults.inferred_fields if hasattr(defaults, name)}
    if recipe.config.get("use_patches"):
        config["patch_feature_size"] = found.patch_feature_size
    config |= recipe.config
    reads_regions = config["region_feature_size"] or config["use_region_labels"] or config["use_region_boxes"]
    if not (defaults.reads_text or reads_regions):
        logger.info("Regions are read by their labels and boxes.")
        config |= {"use_region_labels": True, "use_region_boxes": True}
    for name, is_in_data in (("use_region_labels", bool(found.labels)), ("use_region_boxes", found.has_region_boxes)):
        if config[name] and not is_in_data:
            config[name] = False
            if recipe.config.get(name):
                logger.info(f"{name} is off: the scenes have none.")
    if not found.labels and config.pop("use_region_counts", False):
        logger.info("use_region_counts is off: the regions have no labels to count.")
    return config


def _answers_are_copied(splits: Splits) -> bool:
    """A model that may only copy would decline answers such as "có", and its corrections of the OCR."""
    for question in splits.train:
        pages = splits.scenes.find(*question.picture).pages
        text = normalize(" ".join(text for page in pages for text in page.texts))
        if not all(word in text for word in syllables(question.answers[0]) if word.isalnum()):
            logger.info(
                f"must_copy is off: the answer {question.answers[0]!r} is not in the text of {question.image_id}."
            )
            return False
    return True


def _start_generative(model_class: Any, recipe: Recipe, found: _Survey, settings: dict[str, Any]) -> tuple[Any, Any]:
    texts = [*found.questions, *dict.fromkeys(found.answers), *found.texts, *sorted(found.labels)]
    if recipe.backbone:
        return model_class.from_backbone(recipe.backbone, texts, trim_vocabulary=recipe.trim_vocabulary, **settings)
    return model_class.from_scratch(texts, **settings)


def _start_classifier(model_class: Any, recipe: Recipe, found: _Survey, settings: dict[str, Any]) -> tuple[Any, Any]:
    has_table = not (recipe.backbone or recipe.processor.get("token_vectors"))
    vectors = load_word_vectors(recipe.word_vectors, found.questions) if recipe.word_vectors and has_table else None
    has_other_width = vectors and len(next(iter(vectors.values()))) != settings.get("hidden_size")
    if settings.get("use_answer_words") and (has_other_width or recipe.processor.get("token_vectors")):
        logger.info("use_answer_words is off: it needs a backbone, or a table of word vectors as wide as hidden_size.")
        settings = settings | {"use_answer_words": False}
    split = found.questions, found.answers, found.labels
    if recipe.backbone:
        return model_class.from_backbone(recipe.backbone, *split, trim_vocabulary=recipe.trim_vocabulary, **settings)
    return model_class.from_scratch(*split, vectors, **settings)


def _start_from_checkpoint(name: str, recipe: Recipe, splits: Splits) -> tuple[VQAModel, VQAProcessor]:
    config = dict(recipe.config)
    if "text_config" in config and (backbone_type := saved_backbone_type(name)):
        config["text_config"] = own_fields(AutoConfig.for_model(backbone_type), config["text_config"])
    model, processor = load_checkpoint(name, **config)
    for weight in model.parameters():
        weight.data = weight.data.clone()  # Windows cannot replace a file that is still mapped
    found = _survey(splits, model.config.use_grid)
    if getattr(model.config, "must_copy", False) and "must_copy" not in recipe.config:
        model.config.must_copy = _answers_are_copied(splits)
    texts = found.questions + found.texts if model.config.reads_text else found.questions
    return model.with_vocabulary_of(processor.replace(**recipe.processor), texts, found.answers, found.labels)


def start_model(recipe: Recipe, splits: Splits) -> tuple[VQAModel, VQAProcessor]:
    """Make the model to train. Every vocabulary comes from the training split alone.

    Args:
        recipe: which names an architecture, and a checkpoint or a backbone to start from, or neither.
        splits: the data.

    Returns:
        The model and its processor.
    """
    if recipe.model:
        return _start_from_checkpoint(recipe.model, recipe, splits)
    model_class = ARCHITECTURES[recipe.architecture]
    defaults = model_class.config_class()
    found = _survey_shared(splits, recipe.config.get("use_grid", defaults.use_grid))
    settings = {"processor_settings": recipe.processor, **_inferred_config(recipe, found, defaults)}
    if issubclass(model_class, GenerativeVQAModel):
        model, processor = _start_generative(model_class, recipe, found, settings)
    elif issubclass(model_class, ClassificationVQAModel):
        model, processor = _start_classifier(model_class, recipe, found, settings)
    else:
        vectors = load_word_vectors(recipe.word_vectors, found.texts) if recipe.word_vectors else None
        model, processor = model_class.from_scratch(found.questions + found.texts, found.answers, vectors, **settings)
    processor.needs["extractors"] = found.extractors
    return model, processor
