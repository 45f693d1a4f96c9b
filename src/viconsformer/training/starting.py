"""Starting the model that a recipe names, fitted to what the training split holds."""

from dataclasses import dataclass, field
from typing import Any

from ..core.needs import feature_size
from ..core.text import normalize, syllables
from ..data.readers.vectors import load_word_vectors
from ..inference.checkpoints import load_checkpoint
from ..models import ARCHITECTURES
from ..models.common.base import VQAConfig, VQAModel
from ..models.common.classification import ClassificationVQAModel
from ..models.common.generative import GenerativeVQAModel
from ..processing.base import VQAProcessor
from ..utils.logging import get_logger
from .recipe import Recipe
from .splits import Splits

logger = get_logger(__name__)


@dataclass
class _Survey:
    """What the training scenes hold."""

    texts: list[str] = field(default_factory=list)
    labels: set[str] = field(default_factory=set)
    extractors: dict[str, str] = field(default_factory=dict)
    scene_feature_size: int = 0
    region_feature_size: int = 0
    boxes: bool = False


def _survey(splits: Splits, use_grid: bool) -> _Survey:
    found = _Survey()
    for picture in dict.fromkeys((question.image_id, question.file_name) for question in splits.train):
        scene = splits.scenes.find(*picture)
        regions = scene.grid if use_grid else scene.regions
        found.texts += scene.texts
        found.labels.update(regions.labels or ())
        found.extractors = scene.extractors | found.extractors
        found.scene_feature_size = found.scene_feature_size or feature_size(scene.features)
        found.region_feature_size = found.region_feature_size or feature_size(regions.features)
        found.boxes = found.boxes or (regions.boxes is not None and len(regions) > 0)
    return found


def _fitted_config(recipe: Recipe, found: _Survey, defaults: VQAConfig) -> dict[str, Any]:
    """Take the features' widths from the data, and leave out the parts that it lacks."""
    config = {name: getattr(defaults, name) for name in ("use_region_boxes", "use_region_labels")}
    config |= {name: getattr(found, name) for name in defaults.fitted_fields if hasattr(defaults, name)} | recipe.config
    reads_regions = config["region_feature_size"] or config["use_region_labels"] or config["use_region_boxes"]
    if not (defaults.scene_needs()["text"] or reads_regions):
        logger.info("Regions are read by their labels and boxes.")
        config |= {"use_region_labels": True, "use_region_boxes": True}
    for name, held in (("use_region_labels", bool(found.labels)), ("use_region_boxes", found.boxes)):
        if config[name] and not held:
            config[name] = False
            if recipe.config.get(name):
                logger.info(f"{name} is off: the scenes have none.")
    if not found.labels and config.pop("use_region_counts", False):
        logger.info("use_region_counts is off: the regions have no labels to count.")
    return config


def _answers_are_copied(splits: Splits) -> bool:
    """A model that may only copy would decline answers such as "có", and its corrections of the OCR."""
    for question in splits.train:
        text = normalize(" ".join(splits.scenes.find(question.image_id, question.file_name).texts))
        if not all(word in text for word in syllables(question.answers[0]) if word.isalnum()):
            logger.info(
                f"must_copy is off: the answer {question.answers[0]!r} is not in the text of {question.image_id}."
            )
            return False
    return True


def _start_t5(model_class: Any, backbone: str | None, texts: list[str], settings: dict[str, Any]) -> tuple[Any, Any]:
    if backbone:
        # The backbone has its own sizes; a recipe's are for starting from scratch.
        sizes = settings.pop("text_config", {})
        settings["text_config"] = {name: value for name, value in sizes.items() if name == "dropout_rate"}
        return model_class.from_backbone(backbone, texts, **settings)
    return model_class.from_scratch(texts, **settings)


def start_model(recipe: Recipe, splits: Splits) -> tuple[VQAModel, VQAProcessor]:
    """Every vocabulary comes from the training split alone."""
    questions = [question.question for question in splits.train]
    answers = [answer for question in splits.train for answer in question.answers]
    if recipe.model:
        model, processor = load_checkpoint(recipe.model, **recipe.config)
        for weight in model.parameters():
            weight.data = weight.data.clone()  # Windows cannot replace a file that is still mapped
        found = _survey(splits, model.config.use_grid)
        if getattr(model.config, "must_copy", False) and "must_copy" not in recipe.config:
            model.config.must_copy = _answers_are_copied(splits)
        texts = questions + found.texts if processor.scene_needs.text else questions
        return model.extended(processor.replace(**recipe.processor), texts, answers, found.labels)

    model_class = ARCHITECTURES[recipe.architecture]
    defaults = model_class.config_class()
    found = _survey(splits, recipe.config.get("use_grid", defaults.use_grid))
    settings = {"processor_settings": recipe.processor, **_fitted_config(recipe, found, defaults)}
    if issubclass(model_class, GenerativeVQAModel):
        texts = [*questions, *dict.fromkeys(answers), *found.texts, *sorted(found.labels)]
        model, processor = _start_t5(model_class, recipe.backbone, texts, settings)
    elif issubclass(model_class, ClassificationVQAModel):
        vectors = load_word_vectors(recipe.word_vectors, questions) if recipe.word_vectors else None
        other_width = vectors and len(next(iter(vectors.values()))) != settings.get("hidden_size")
        if settings.get("use_answer_words") and (other_width or recipe.processor.get("token_vectors")):
            logger.info("use_answer_words is off: it needs a table of word vectors as wide as hidden_size.")
            settings["use_answer_words"] = False
        model, processor = model_class.from_scratch(questions, answers, found.labels, vectors, **settings)
    else:
        vectors = load_word_vectors(recipe.word_vectors, found.texts) if recipe.word_vectors else None
        model, processor = model_class.from_scratch(questions + found.texts, answers, vectors, **settings)
    processor.needs["extractors"] = found.extractors
    return model, processor
