"""The fields of a recipe, with their types and ranges."""

import inspect
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import Field, TypeAdapter, ValidationError
from transformers import CONFIG_MAPPING, PreTrainedConfig, T5Config, TrainingArguments

from ..core.errors import InputError
from ..data.augmentation import Augmentation
from ..models import ARCHITECTURES
from ..models.common.backbone import saved_backbone_type, saved_model_type
from ..models.common.generative import GenerativeVQAModel
from .data_sets import DataSet, parse_data_sets
from .micro_batches import DEFAULT_DEVICE_BATCH_TOKENS
from .yaml_files import DOTTED_THOUSANDS

TEXT_CONFIG = "config.text_config."

_FRACTION = Field(ge=0, le=1)
_SHARE = Field(ge=0, lt=1)
_POSITIVE = Field(ge=1)
_NON_NEGATIVE = Field(ge=0)
_ANY_SIGN = Field()


@dataclass
class Recipe:
    """What to train, on what, and how. `load_recipe` makes one, and docs/training.md describes each field."""

    architecture: str = "viconsformer"
    paper: bool = False
    objective: str = "answering"
    model: str | None = None
    backbone: str | None = None
    trim_vocabulary: bool = False
    backbone_learning_rate: Annotated[float | None, _NON_NEGATIVE] = None
    lora_rank: Annotated[int, _NON_NEGATIVE] = 0
    lora_alpha: Annotated[int | None, _POSITIVE] = None
    lora_dropout: Annotated[float, _FRACTION] = 0.0
    lora_target_modules: list[str] = field(default_factory=list)
    word_vectors: str | None = None
    data: str | None = None
    scenes: list[str] = field(default_factory=list)
    images: str | None = None
    data_sets: list[Any] = field(default_factory=list)
    extract_regions: bool = False
    made_up_scenes: Annotated[int, _NON_NEGATIVE] = 0
    made_up_objects: bool = False
    rehearsal: Annotated[float, _SHARE] = 0.0
    decline_types: list[str] = field(default_factory=list)
    dev_share: Annotated[float, _FRACTION] = 0.1
    dev_by_picture: bool = True
    score_test: bool = True
    aggregate: Literal["best", "mean"] = "best"
    open_ended: bool = False
    batch_size: Annotated[int, _POSITIVE] = 32
    max_device_batch_size: Annotated[int, _POSITIVE] = 32
    max_device_batch_tokens: Annotated[int, _POSITIVE] = DEFAULT_DEVICE_BATCH_TOKENS
    group_by_length: bool = True
    patience: Annotated[int, _POSITIVE] = 5
    fast: bool | None = None
    push_to_hub: bool = False
    hub_model_id: str | None = None
    hub_private_repo: bool | None = None
    config: dict[str, Any] = field(default_factory=dict)
    processor: dict[str, Any] = field(default_factory=dict)
    augmentation: dict[str, Any] = field(default_factory=dict)
    generation: dict[str, Any] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)

    @property
    def model_class(self) -> Any:
        """The class that `architecture` names."""
        return ARCHITECTURES[self.architecture]

    @property
    def is_generative(self) -> bool:
        """Whether the model generates its answer with an encoder and a decoder."""
        return issubclass(self.model_class, GenerativeVQAModel)

    @property
    def reads_word_vectors(self) -> bool:
        """Whether `word_vectors` is used. A checkpoint has its own, and a generative model has subwords."""
        return self.word_vectors is not None and not (self.model or self.is_generative)

    @property
    def mixture(self) -> list[DataSet]:
        """The entries of `data_sets`, checked and named. A recipe with plain `data` has none."""
        return parse_data_sets(self.data_sets)

    def on(self, data_set: DataSet) -> "Recipe":
        """Return this recipe with one `data_set` of its mixture as its only data."""
        return replace(self, data=data_set.data, scenes=data_set.scenes, images=data_set.images, data_sets=[])


# The ranges of the fields that other classes declare, by exact name. Any other number must be 0 or more.
_RANGES = {
    **{entry.name: _FRACTION for entry in fields(Augmentation)},
    "activation_dropout": _FRACTION,
    "adam_beta1": _FRACTION,
    "adam_beta2": _FRACTION,
    "attention_dropout": _FRACTION,
    "attention_probs_dropout_prob": _FRACTION,
    "dropout": _FRACTION,
    "dropout_rate": _FRACTION,
    "hidden_dropout_prob": _FRACTION,
    "label_smoothing": _FRACTION,
    "min_decline_chance": _FRACTION,
    "min_score": _FRACTION,
    "vector_dropout": _FRACTION,
    "word_dropout": _FRACTION,
    "d_ff": _POSITIVE,
    "d_kv": _POSITIVE,
    "d_model": _POSITIVE,
    "ensemble_size": _POSITIVE,
    "hidden_size": _POSITIVE,
    "intermediate_size": _POSITIVE,
    "light_decoder_layers": _POSITIVE,
    "longest_ngram": _POSITIVE,
    "max_new_tokens": _POSITIVE,
    "max_regions": _POSITIVE,
    "max_scene_subwords": _POSITIVE,
    "num_attention_heads": _POSITIVE,
    "num_beams": _POSITIVE,
    "num_heads": _POSITIVE,
    "num_queries": _POSITIVE,
    "per_device_eval_batch_size": _POSITIVE,
    "qformer_size": _POSITIVE,
    "vocab_size": _POSITIVE,
    "word_vector_size": _POSITIVE,
    "repetition_penalty": Field(gt=0),
    "input_scale": Field(gt=0),
    "length_penalty": _ANY_SIGN,
    "max_steps": Field(ge=-1),  # `Trainer` takes -1 for "count epochs"
}
GENERATION_FIELDS = {
    "max_new_tokens": int,
    "num_beams": int,
    "length_penalty": float,
    "no_repeat_ngram_size": int,
    "repetition_penalty": float,
}
_SET_BY_THE_RUN = {
    "answers",
    "format_version",
    "longest_answer",
    "needs",
    "output_dir",
    "region_labels",
    "region_vocab_size",
    "starting_weights",
    "text_config",
    "tokenizer",
    "train_sampling_strategy",
    "untied_output",
    "use_subwords",
    "use_token_vectors",
}
# Fields of `TrainingArguments` that a run cannot honour, and what to do instead.
_REFUSED = {
    "per_device_train_batch_size": "follows from batch_size and max_device_batch_size. Set those.",
    "gradient_accumulation_steps": "follows from batch_size and max_device_batch_size. Set those.",
    "auto_find_batch_size": "would change the updates. Lower max_device_batch_tokens instead.",
    "hub_token": "would be saved with the model, so a recipe takes no token. Run `hf auth login`, or set HF_TOKEN.",
}
# `Trainer` would smooth the labels in a loss of its own, which knows nothing of the pointer or an ensemble.
_ALIASES = {
    "label_smoothing_factor": "config.label_smoothing",
    "training.label_smoothing_factor": "config.label_smoothing",
}
_PLAIN_TYPES = {int, float, bool, str, NoneType}


def _field_types(dataclass_type: type) -> dict[str, Any]:
    return {entry.name: entry.type for entry in fields(dataclass_type) if entry.init}


def own_config_fields(config_class: type) -> dict[str, Any]:
    """List the fields that a recipe can set in a model's config.

    Args:
        config_class: a subclass of `PreTrainedConfig`.

    Returns:
        The type of each by its name, without those that every config has and those that a run works out.
    """
    excluded = _field_types(PreTrainedConfig).keys() | _SET_BY_THE_RUN
    return {name: kind for name, kind in _field_types(config_class).items() if name not in excluded}


def _training_fields() -> dict[str, Any]:
    types = {name: kind for name, kind in _field_types(TrainingArguments).items() if "hub" not in name.split("_")}
    return types | {"resume_from_checkpoint": bool | str | None, "report_to": str | list[str]}


def _section(prefix: str, types: dict[str, Any]) -> dict[str, Any]:
    excluded = _SET_BY_THE_RUN | _REFUSED.keys() | _ALIASES.keys()
    return {prefix + name: kind for name, kind in types.items() if name not in excluded}


def _members(kind: Any) -> set[Any]:
    """The types that a field's annotation allows."""
    if get_origin(kind) is Annotated:
        kind = get_args(kind)[0]
    return set(get_args(kind)) if get_origin(kind) in (Union, UnionType) else {kind}


def _first_match(name: str, types: dict[str, Any]) -> str | None:
    return next((full_name for full_name in types if f".{full_name}".endswith(f".{name}")), None)


class Schema:
    """The fields that a recipe for one model may have. They go by dotted names, such as `training.max_steps`.

    Args:
        architecture: a registered architecture's name.
        backbone: the pretrained model whose fields `config.text_config` takes. Without one, it takes a T5's.
        checkpoint: the model to fine-tune, whose own backbone then stands for `backbone`.
    """

    def __init__(self, architecture: str, backbone: str | None = None, checkpoint: str | None = None) -> None:
        if architecture not in ARCHITECTURES:
            raise InputError(
                f"architecture is {architecture!r}. Give one of: {', '.join(ARCHITECTURES)}; "
                "or, on the command line, --architecture FILE.py:Class."
            )
        recipe = Recipe(architecture)
        self.backbone = backbone
        self.start = checkpoint or backbone
        has_own_backbone = checkpoint is not None and saved_backbone_type(checkpoint) is not None
        self.has_text_config = recipe.is_generative or backbone is not None or has_own_backbone

        top_level = get_type_hints(Recipe, include_extras=True)
        config = own_config_fields(recipe.model_class.config_class)
        parameters = inspect.signature(recipe.model_class.processor_class).parameters
        processor = {name: entry.annotation for name, entry in parameters.items() if name not in config}
        # A bare name means the first field that has it, so the order of the sections matters.
        self._types = {name: kind for name, kind in top_level.items() if kind != dict[str, Any]}
        self._types |= _section("training.", _training_fields())
        self._types |= _section("config.", config)
        self._types |= _section("processor.", processor)
        self._types |= _section("augmentation.", _field_types(Augmentation))
        if recipe.is_generative:
            self._types |= _section("generation.", GENERATION_FIELDS)

    @cached_property
    def _text_config_types(self) -> dict[str, Any]:
        """These are looked up only when a name needs them, since the backbone's config may have to be downloaded."""
        if not self.has_text_config:
            return {}
        model_type = saved_backbone_type(self.start) if self.start else None
        config_class = CONFIG_MAPPING[model_type] if model_type in CONFIG_MAPPING else T5Config
        # `from_backbone` takes T5's name for the dropout rates of any backbone.
        return _section(TEXT_CONFIG, _field_types(config_class) | {"dropout_rate": float})

    def _type_of(self, full_name: str) -> Any:
        return self._types[full_name] if full_name in self._types else self._text_config_types[full_name]

    def find(self, name: str) -> str | None:
        """Look a field up.

        Args:
            name: its bare or dotted name.

        Returns:
            Its full dotted name, or `None` if this model has no such field.
        """
        name = _ALIASES.get(name, name)
        return _first_match(name, self._types) or _first_match(name, self._text_config_types)

    def unknown_field_error(self, name: str) -> InputError:
        """Explain a name that `find` does not know.

        Args:
            name: as the user wrote it.

        Returns:
            The error to raise, with the closest name if there is one.
        """
        bare_name = name.rpartition(".")[2]
        if bare_name in _REFUSED:
            return InputError(f"{bare_name} {_REFUSED[bare_name]}")
        if self.backbone and saved_model_type(self.backbone) is None:
            return InputError(
                f"no field is named {name!r}, unless the backbone has it, and {self.backbone} cannot be read. "
                "Check both names and the network."
            )
        bare_names = [full_name.rpartition(".")[2] for full_name in self._types | self._text_config_types]
        close = get_close_matches(bare_name, bare_names, n=1)
        advice = f"Did you mean {self.find(close[0]) if close[0] == bare_name else close[0]!r}?" if close else ""
        return InputError(f"no field is named {name!r}. {advice or 'See docs/training.md.'}")

    def takes_text(self, full_name: str) -> bool:
        """Tell whether a field is plain text, so that what is typed for it must not be parsed.

        Args:
            full_name: from `find`.

        Returns:
            True for a field such as `data`, where `2024` is a folder and not a number.
        """
        return _members(self._type_of(full_name)) <= {str, NoneType}

    def takes_list(self, full_name: str) -> bool:
        """Tell whether a field is a list, to which a repeated option adds.

        Args:
            full_name: from `find`.

        Returns:
            True for a field such as `scenes`.
        """
        return list[str] in _members(self._type_of(full_name))

    def validate(self, full_name: str, value: Any) -> Any:
        """Check a value's type and range.

        Args:
            full_name: from `find`.
            value: as YAML gives it.

        Returns:
            The value in the field's own type, or `None` to go back to the default.
        """
        kind = self._type_of(full_name)
        members = _members(kind)
        if value is None or value == {}:
            return None
        if full_name.endswith("strategy") and value is False:
            return "no"  # which YAML reads as false
        if kind in (list[str], list[Any]) and isinstance(value, str):
            value = [value]
        if members - {NoneType} <= {int, float}:
            _check_number_is_clear(full_name, value, is_count=float not in members or full_name.endswith("_steps"))
            if get_origin(kind) is not Annotated:
                kind = Annotated[kind, _RANGES.get(full_name.rpartition(".")[2], _NON_NEGATIVE)]
        elif not (members <= _PLAIN_TYPES or kind in (list[str], list[Any]) or get_origin(kind) is Literal):
            return value  # the class that takes it checks it
        try:
            return TypeAdapter(kind, config={"allow_inf_nan": False}).validate_python(value)
        except ValidationError as error:
            raise InputError(f"{full_name} is {value!r}. {error.errors()[0]['msg']}.") from None


def _check_number_is_clear(name: str, value: Any, is_count: bool) -> None:
    """Refuse what pydantic would turn into a number that the user may not have meant."""
    if isinstance(value, bool):  # an option with nothing after it is true
        raise InputError(f"{name} is a number. Give one after its name.")
    if is_count and isinstance(value, str) and DOTTED_THOUSANDS.fullmatch(value):
        raise InputError(
            f"{name} is {value}, and a dot can mark thousands or decimals. Write {value.replace('.', '')}, "
            "or whichever count you mean, without a dot."
        )
    if name == "training.max_steps" and value == 0:
        raise InputError(f"{name} is 0, which `Trainer` takes for no limit. Give 1 or more, or null to count epochs.")
