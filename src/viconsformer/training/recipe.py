"""Recipes: YAML files that say what to train, on what, and how."""

import inspect
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from math import inf
from pathlib import Path
from typing import Any, get_type_hints

import yaml
from pydantic import TypeAdapter, ValidationError
from transformers import PreTrainedConfig, T5Config, TrainingArguments

from ..core.errors import InputError, located
from ..data.augmentation import Augmentation
from ..metrics.open_ended import OPEN_ENDED
from ..models import ARCHITECTURES
from ..models.common.backbone import is_backbone, saved_model_type
from ..models.common.generative import GenerativeVQAModel
from ..processing.objectives import OBJECTIVES
from ..utils.files import open_text
from ..utils.logging import get_logger

logger = get_logger(__name__)

RECIPES = Path(__file__).parent / "recipes"
_GENERATION_FIELDS = ("max_new_tokens", "num_beams", "length_penalty", "no_repeat_ngram_size", "repetition_penalty")
_SET_BY_THE_RUN = {
    *("output_dir", "per_device_train_batch_size", "gradient_accumulation_steps", "train_sampling_strategy"),
    *("tokenizer", "needs", "answers", "region_labels", "format_version", "region_vocab_size", "untied_output"),
    *("longest_answer", "use_token_vectors", "starting_weights"),
}
_SECTION = re.compile(r"(with\.\w+\.)?(config(\.text_config)?|processor|augmentation|generation|training)|with(\.\w+)?")
_RANGES = {
    r"dropout|smoothing|^augmentation|dev_share|min_score|chance": (0, 1),
    r"batch_size|ensemble_size|patience|^processor|num_beams|max_new_tokens": (1, inf),
    r"heads|\.d_|(hidden|intermediate|vector|vocab)_size|longest_": (
        1,
        inf,
    ),
}


@dataclass
class Recipe:
    """docs/training.md describes each field."""

    architecture: str = "viconsformer"
    paper: bool = False
    objective: str = "answering"
    model: str | None = None
    backbone: str | None = None
    trim_vocabulary: bool = False
    backbone_learning_rate: float | None = None
    word_vectors: str | None = None
    data: str | None = None
    scenes: list[str] = field(default_factory=list)
    images: str | None = None
    extract_regions: bool = False
    made_up_scenes: int = 0
    made_up_objects: bool = False
    decline_types: list[str] = field(default_factory=list)
    dev_share: float = 0.1
    dev_by_picture: bool = True
    score_test: bool = True
    aggregate: str = "best"
    open_ended: bool = False
    batch_size: int = 32
    max_device_batch_size: int = 32
    group_by_length: bool = True
    patience: int = 5
    fast: bool | None = None
    push_to_hub: bool = False
    hub_model_id: str | None = None
    hub_private_repo: bool | None = None
    config: dict[str, Any] = field(default_factory=dict)
    processor: dict[str, Any] = field(default_factory=dict)
    augmentation: dict[str, Any] = field(default_factory=dict)
    generation: dict[str, Any] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)


class _Loader(yaml.SafeLoader):
    """Reads 1e-4 as a number, as YAML 1.2 does. It refuses a repeated key, of which PyYAML would keep the last."""

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise InputError(f"line {key.start_mark.line + 1}: {key.value!r} is given twice. Keep one.")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^\d[\d.]*[eE][-+]?\d+$"), list("0123456789"))


def parse_yaml(text: str) -> Any:
    try:
        return yaml.load(text, _Loader)
    except RecursionError:
        raise InputError("nested hundreds of levels deep. Check that it is the right file.") from None
    except yaml.YAMLError as error:
        raise InputError(f"not valid YAML. {' '.join(str(error).split())}") from error


def _flattened(tree: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for key, value in tree.items():
        name = f"{prefix}{key}"
        is_section = _SECTION.fullmatch(name)
        flat |= _flattened(value or {}, f"{name}.") if is_section and isinstance(value or {}, dict) else {name: value}
    return flat


def find_yaml(source: str, kind: str, shipped: Path, *folders: Path) -> tuple[Path, str]:
    """The path and text of a shipped recipe or study by its name, or of a file in `folders` or the working one."""
    candidates = [shipped / f"{source}.yaml", *(folder / source for folder in folders), Path(source)]
    path = next((path for path in candidates if path.is_file()), None)
    if path is None:
        names = ", ".join(sorted(path.stem for path in shipped.glob("*.yaml")))
        raise InputError(f"{source}: no such {kind} or file. Give a YAML file, or one of: {names}.")
    with open_text(path) as file:
        return path, file.read()


def _read(source: str, seen: tuple[Path, ...] = ()) -> dict[str, Any]:
    """A recipe's fields by dotted name, over those of the one it `extends`."""
    path, text = find_yaml(source, "recipe", RECIPES, *(child.parent for child in seen[-1:]))
    path = path.resolve()
    with located(source):
        tree = parse_yaml(text)
        if not isinstance(tree, dict) or path in seen:
            raise InputError("a recipe is a list of `name: value` lines, and cannot extend itself.")
        base = _read(str(tree.pop("extends")), (*seen, path)) if "extends" in tree else {}
    return base | _flattened(tree)


def _types_of(kind: type) -> dict[str, Any]:
    return {entry.name: entry.type for entry in fields(kind) if entry.init}


def _known_fields(architecture: object) -> dict[str, Any]:
    """The type of every field by its dotted name. A bare name means the first of them that ends in it."""
    if architecture not in ARCHITECTURES:
        raise InputError(
            f"architecture is {architecture!r}. Give one of: {', '.join(ARCHITECTURES)}; "
            "or, on the command line, --architecture FILE.py:Class."
        )
    model = ARCHITECTURES[str(architecture)]
    config = {
        name: kind for name, kind in _types_of(model.config_class).items() if name not in _types_of(PreTrainedConfig)
    }
    writes = config.pop("text_config", None) is not None
    settings = {name: entry.annotation for name, entry in inspect.signature(model.processor_class).parameters.items()}
    sections = {
        "": {name: kind for name, kind in get_type_hints(Recipe).items() if kind != dict[str, Any]},
        "training.": {
            name: kind for name, kind in _types_of(TrainingArguments).items() if "hub" not in name.split("_")
        },
        "config.": config,
        "processor.": {name: kind for name, kind in settings.items() if name not in config},
        "augmentation.": _types_of(Augmentation),
        "generation.": {name: float if name.endswith("penalty") else int for name in _GENERATION_FIELDS if writes},
        "config.text_config.": _types_of(T5Config) if writes else {},
    }
    known = {
        prefix + name: kind
        for prefix, part in sections.items()
        for name, kind in part.items()
        if name not in _SET_BY_THE_RUN
    }
    return known | {"training.resume_from_checkpoint": bool | str | None, "training.report_to": str | list[str]}


def _resolve(name: str, known: Mapping[str, Any]) -> str:
    for full_name in (name, *known):
        if full_name in known and f".{full_name}".endswith(f".{name}"):
            return full_name
    last = name.rpartition(".")[2]
    if last in ("per_device_train_batch_size", "gradient_accumulation_steps"):
        raise InputError(f"{last} follows from batch_size and max_device_batch_size. Set those.")
    if last == "hub_token":
        raise InputError(
            "a recipe is saved with the model, so it takes no token. Run `hf auth login`, or set HF_TOKEN."
        )
    close = get_close_matches(last, [full_name.rpartition(".")[2] for full_name in known], n=1)
    raise InputError(
        f"no field is named {name!r}. " + (f"Did you mean {close[0]!r}?" if close else "See docs/training.md.")
    )


def _checked(name: str, value: Any, kind: Any) -> Any:
    if value is None and "." in name:
        return None  # back to the default
    if kind in (int, float, bool, str, str | None, int | None, float | None, bool | None, float | int, list[str]):
        try:
            value = TypeAdapter(kind).validate_python(
                [value] if kind == list[str] and isinstance(value, str) else value
            )
        except ValidationError as error:
            raise InputError(f"{name} is {value!r}. {error.errors()[0]['msg']}.") from None
    if name.endswith("strategy") and value is False:
        return "no"  # which YAML reads as false
    if type(value) in (int, float) and name != "training.max_steps":
        low, high = next((limits for pattern, limits in _RANGES.items() if re.search(pattern, name)), (0, inf))
        if not low <= value <= high:
            raise InputError(f"{name} is {value}. Give a number from {low} {'up' if high == inf else f'to {high}'}.")
    return value


def _fitting(stated: Mapping[str, Any], architecture: str, known: Mapping[str, Any]) -> dict[str, Any]:
    """Apply the recipe's `with` section for this architecture, and leave out the fields that only others have."""
    kinds = ARCHITECTURES[architecture].__mro__
    owners = [f"with.{name}." for kind in reversed(kinds) for name, model in ARCHITECTURES.items() if model is kind]
    general = [(name, value) for name, value in stated.items() if not name.startswith("with.")]
    special = [
        (name.removeprefix(own), value) for own in owners for name, value in stated.items() if name.startswith(own)
    ]
    values, left_out = {}, []
    every: dict[str, Any] = {}
    for name, value in general + special:
        try:
            name = _resolve(name, known)
        except InputError:
            every = every or {field: kind for other in ARCHITECTURES for field, kind in _known_fields(other).items()}
            left_out.append(_resolve(name, every).split(".")[1])
        else:
            values[name] = _checked(name, value, known[name])
    if left_out:
        logger.info(f"Left out, as {architecture} has no such fields: {', '.join(dict.fromkeys(left_out))}.")
    return values


def _architecture(stated: Mapping[str, Any], overrides: Mapping[str, str]) -> str:
    """A checkpoint to fine-tune brings its own."""
    asked = str(overrides.get("architecture", stated.get("architecture", Recipe.architecture)))
    model = overrides.get("model", None if "backbone" in overrides else stated.get("model"))
    saved = saved_model_type(str(model)) if model and model != "null" else None
    if saved not in ARCHITECTURES:
        return asked
    if "architecture" in overrides and asked != saved:
        raise InputError(f"{model} is a {saved} model, not {asked}. Leave out --architecture, or give --model null.")
    return str(saved)


def load_recipe(source: str, overrides: Mapping[str, str] | None = None) -> Recipe:
    """Read a recipe by its name or path. `overrides` are as typed on a command line, by bare or dotted name."""
    overrides = overrides or {}
    stated = _read(source)
    architecture = _architecture(stated, overrides)
    known = _known_fields(architecture)
    with located(source):
        values = _fitting(stated, architecture, known)
    if "model" in overrides and not is_backbone(overrides["model"]):
        # A checkpoint brings its own shape and processor.
        values = {name: value for name, value in values.items() if not name.startswith(("config.", "processor."))}
    for name, text in overrides.items():
        with located(f"--{name}"):
            name = _resolve(name, known)
            is_text = known[name] in (str, str | None) and text != "null"
            values[name] = _checked(name, text if is_text else parse_yaml(text), known[name])
    given = {_resolve(name, known) for name in overrides}
    if "training.num_train_epochs" in given and "training.max_steps" not in given:
        values.pop("training.max_steps", None)  # it would overrule them
    if "backbone" in given and "model" not in given:
        values.pop("model", None)
    tree: dict[str, Any] = {}
    for name, value in values.items():
        if value is None and "." in name:
            continue
        *sections, last = name.split(".")
        branch = tree
        for section in sections:
            branch = branch.setdefault(section, {})
        branch[last] = value
    tree["architecture"] = architecture
    recipe = Recipe(**tree)
    if recipe.model and is_backbone(recipe.model):
        recipe.backbone, recipe.model = recipe.model, None
    _check_combination(recipe)
    return recipe


def _check_combination(recipe: Recipe) -> None:
    if recipe.training.get("label_smoothing_factor"):
        raise InputError("label_smoothing_factor would replace the model's own loss. PAT has --label_smoothing.")
    metric = recipe.training.get("metric_for_best_model", "f1").removeprefix("eval_").removeprefix("fair_")
    if metric not in ("exact_match", "f1", *(OPEN_ENDED if recipe.open_ended else ())):
        raise InputError(
            "metric_for_best_model must be exact_match, f1, fair_exact_match or fair_f1; "
            f"or, with open_ended, one of: {', '.join(OPEN_ENDED)}."
        )
    has_t5 = issubclass(ARCHITECTURES[recipe.architecture], GenerativeVQAModel)
    if recipe.objective != "answering" and not (has_t5 and recipe.objective in OBJECTIVES):
        raise InputError(
            f"objective is {recipe.objective!r}. Give answering; or, with a T5, {' or '.join(OBJECTIVES)}."
        )
    if recipe.backbone and not has_t5:
        raise InputError(f"{recipe.architecture} has no T5. Give --backbone null.")
    if recipe.training.get("fp16") and has_t5:
        raise InputError("T5 overflows in fp16. Leave it off: bf16 is used where the hardware has it.")
    if recipe.aggregate not in ("best", "mean"):
        raise InputError(f"aggregate is {recipe.aggregate!r}. Give best or mean.")
