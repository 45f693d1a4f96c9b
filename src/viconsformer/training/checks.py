"""The checks of a recipe that cost little. They all come before the first picture is read, which can take hours."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from accelerate.utils import parse_flag_from_env
from huggingface_hub import get_token
from huggingface_hub.errors import HFValidationError, StrictDataclassError
from huggingface_hub.utils import validate_repo_id
from transformers import Trainer, TrainingArguments
from transformers.integrations import get_reporting_integration_callbacks

from ..core.errors import InputError, located
from ..data.readers.sources import is_hub_id
from ..data.readers.vectors import check_word_vectors
from ..inference.checkpoints import load_checkpoint
from ..metrics.open_ended import require_scorers
from ..models.common.backbone import check_backbone, load_backbone
from ..processing.pretrained_tokenizers import load_backbone_tokenizer
from ..processing.token_vectors import open_token_vectors
from .arguments import training_arguments
from .lora import check_lora
from .schema import Recipe
from .splits import load_questions_of
from .trainer import backbone_type, check_fp16_suits

# Whether these suit the model is known only once the scenes and the vectors have been read.
_DEPEND_ON_THE_DATA = ("use_region_counts", "use_answer_words", "region_feature_size")


@contextmanager
def refusing_bad_settings() -> Iterator[None]:
    """Turn the errors with which transformers meets a bad setting, or a missing package, into an `InputError`."""
    try:
        yield
    except InputError:
        raise
    except (ValueError, KeyError, ImportError, RuntimeError, StrictDataclassError) as error:
        raise InputError(f"these settings do not work: {' '.join(str(error).split())}") from error


def check_recipe(recipe: Recipe, output: Path, *, model_exists: bool = True) -> None:
    """Refuse a recipe that cannot be trained here, without reading any picture or writing any file.

    Args:
        recipe: what is to be trained.
        output: where it would be saved.
        model_exists: false if `recipe.model` is the output of a run that comes first.
    """
    for each in [recipe, *map(recipe.on, recipe.mixture)]:
        _check_scenes_exist(each)
    if recipe.trim_vocabulary and not recipe.backbone:
        raise InputError("trim_vocabulary trims a pretrained backbone's. Give --backbone, or turn it off.")
    if recipe.open_ended:
        require_scorers()
    if recipe.push_to_hub:
        _check_upload(repository_of(recipe, output))
    arguments = training_arguments(recipe, output)
    with refusing_bad_settings():
        _check_training_packages(arguments)
        model_type = _check_starting_point(recipe) if model_exists else None
    if recipe.lora_rank and model_exists:
        check_lora(recipe, model_type)
    if parse_flag_from_env("ACCELERATE_USE_FSDP"):
        _check_fsdp(recipe)
    if arguments.fp16:
        check_fp16_suits(model_type)
        if arguments.device.type == "cpu":
            raise InputError("fp16 needs a GPU. Leave it off, in the recipe and in accelerate's mixed_precision.")
    if recipe.reads_word_vectors:
        check_word_vectors(str(recipe.word_vectors))
    if source := recipe.processor.get("token_vectors"):
        _check_token_vectors(source, recipe)


def repository_of(recipe: Recipe, output: Path) -> str:
    """Name the Hub repository of a run.

    Args:
        recipe: the run's.
        output: its folder.

    Returns:
        `hub_model_id`, or else the folder's name.
    """
    return recipe.hub_model_id or output.resolve().name


def _check_scenes_exist(recipe: Recipe) -> None:
    # With pictures to read, `scenes` may name a store that is yet to be made.
    for source in [recipe.images] if recipe.images else recipe.scenes:
        if not (Path(source).exists() or is_hub_id(source)):
            raise InputError(f"{source}: no such file or folder. Check its name.")


def _check_fsdp(recipe: Recipe) -> None:
    remedy = "Start from examples/accelerate/fsdp2.yaml."
    if os.environ.get("FSDP_VERSION") != "2" or os.environ.get("FSDP_STATE_DICT_TYPE") != "FULL_STATE_DICT":
        raise InputError(f"a run needs fsdp_version 2, and the fsdp_state_dict_type FULL_STATE_DICT. {remedy}")
    if parse_flag_from_env("FSDP_CPU_RAM_EFFICIENT_LOADING"):
        raise InputError(f"every process loads the model, so turn fsdp_cpu_ram_efficient_loading off. {remedy}")
    if recipe.lora_rank:
        raise InputError("LoRA is not combined with FSDP. Leave out lora_rank, or launch without FSDP.")


def _check_upload(repository: str) -> None:
    try:
        validate_repo_id(repository)
    except HFValidationError:
        raise InputError(
            f"{repository!r} cannot name a Hub repository. Give --hub_model_id, such as my-name/my-model."
        ) from None
    if get_token() is None:
        raise InputError("push_to_hub needs a token. Run `hf auth login`, or set HF_TOKEN.")


def _check_training_packages(arguments: TrainingArguments) -> None:
    for callback_class in get_reporting_integration_callbacks(arguments.report_to):
        callback_class()  # which fails without its package
    with suppress(ValueError):  # some optimizers can only be set up with the model, and are checked again then
        Trainer.get_optimizer_cls_and_kwargs(arguments)


def _check_starting_point(recipe: Recipe) -> str | None:
    """Check the checkpoint or the backbone, and the config. Return the backbone's `model_type`, if there is one."""
    if recipe.model:
        model, _ = load_checkpoint(recipe.model, **recipe.config)
        return backbone_type(model.config)
    fields = {name: value for name, value in recipe.config.items() if name not in _DEPEND_ON_THE_DATA}
    if not recipe.is_generative and (recipe.word_vectors or recipe.backbone or recipe.processor.get("token_vectors")):
        fields["word_vector_size"] = 1  # the vectors bring their own, and this one suits any model
    if not recipe.backbone:
        return backbone_type(recipe.model_class.config_class(**fields))
    backbone_config = check_backbone(recipe.backbone, recipe.model_class)
    _check_backbone_loads(recipe.backbone, recipe)
    fields.pop("text_config", None)
    recipe.model_class.config_class(**fields)
    return str(backbone_config.model_type)


def _check_backbone_loads(name: str, recipe: Recipe) -> None:
    """A config alone does not show that the weights and the tokenizer are there, and whole."""
    try:
        load_backbone(name, recipe.model_class, recipe.config.get("text_config") or {})
        load_backbone_tokenizer(name)
    except (InputError, ValueError, StrictDataclassError):  # these are about the settings
        raise
    except Exception as error:  # safetensors, pickle and tokenizers share no base class for their errors
        raise InputError(
            f"{name}: the backbone cannot be loaded ({' '.join(str(error).split())}). Download or copy it again."
        ) from error


def _check_token_vectors(source: str, recipe: Recipe) -> None:
    vectors = open_token_vectors(source)
    for split, questions in load_questions_of(recipe).items():
        for question in questions:
            with located(f"{split}, question {question.id}"):
                vectors.check(question.question)
