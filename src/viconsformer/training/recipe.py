"""Loading a recipe: its YAML file, those that it extends, and the overrides on top."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..core.errors import InputError, located
from ..metrics.open_ended import OPEN_ENDED
from ..metrics.scores import SCORE_NAMES
from ..models import ARCHITECTURES
from ..models.common.backbone import is_backbone, saved_model_type
from ..processing.objectives import OBJECTIVES
from ..utils.logging import get_logger
from .schema import TEXT_CONFIG, Recipe, Schema
from .yaml_files import find_yaml, parse_yaml

logger = get_logger(__name__)

RECIPES = Path(__file__).parent / "recipes"

Entry = tuple[str, Any]  # a field's bare or dotted name, and its value
Overrides = Mapping[str, Any] | Sequence[Entry]

_SECTION = re.compile(r"(with\.\w+\.)?(config(\.text_config)?|processor|augmentation|generation|training)|with(\.\w+)?")
_T5_WIDTHS = [TEXT_CONFIG + name for name in ("vocab_size", "d_model", "d_kv", "num_heads", "d_ff")]
_T5_SIZES = [*_T5_WIDTHS, TEXT_CONFIG + "num_layers", TEXT_CONFIG + "num_decoder_layers"]
# Stating a field clears these in the layers below, where they would overrule it or no longer apply.
_SUPERSEDES = {
    "training.num_train_epochs": ["training.max_steps"],
    "training.eval_steps": ["training.eval_strategy"],
    "backbone": ["model", "word_vectors", "processor.token_vectors", *_T5_SIZES],
    "word_vectors": ["processor.token_vectors"],
    "data": ["data_sets"],
    "data_sets": ["data", "scenes", "images"],
}


class _Layer(NamedTuple):
    """Fields that were stated together. A later layer overrules an earlier one."""

    entries: list[Entry]
    file: str | None = None  # None for overrides


class _Stated(NamedTuple):
    value: Any
    level: int  # the index of its layer
    in_file: bool


def load_recipe(source: str, *overrides: Overrides) -> Recipe:
    """Read a recipe, and check every field of it.

    Args:
        source: a shipped recipe's name, or the path of a YAML file.
        *overrides: fields by their bare or dotted names, with text as it is typed on a command line. Each set of them
            overrules the recipe and the sets before it.

    Returns:
        The recipe, with only the fields that its architecture has.

    Examples:
        >>> load_recipe("quickstart", {"max_steps": "10"}).training["max_steps"]
        10
    """
    files = _read_files(source)
    override_layers = [_override_layer(fields) for fields in overrides]
    architecture = _choose_architecture(files, override_layers)
    layers = [*_apply_with_sections(files, architecture), *override_layers]
    start = _starting_point(layers)
    schema = Schema(architecture, backbone=start.get("backbone"), checkpoint=start.get("model"))

    stated = _merge(layers, schema)
    _drop_superseded(stated)
    _drop_unused(stated)
    values = {name: each.value for name, each in stated.items()}
    recipe = Recipe(**_nest(values | {"architecture": architecture}))
    _check_combination(recipe)
    return recipe


def _flatten(entries: Iterable[Entry], prefix: str = "") -> list[Entry]:
    flat = []
    for key, value in entries:
        name = f"{prefix}{key}"
        if _SECTION.fullmatch(name) and isinstance(value, dict):
            flat += _flatten(value.items(), f"{name}.")
        elif name == "model" and isinstance(value, str) and is_backbone(value):
            flat.append(("backbone", value))
        else:
            flat.append((name, value))
    return flat


def _nest(values: Mapping[str, Any]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for name, value in values.items():
        *sections, key = name.split(".")
        branch = tree
        for section in sections:
            branch = branch.setdefault(section, {})
        branch[key] = value
    return tree


def _read_files(source: str, children: tuple[Path, ...] = ()) -> list[_Layer]:
    """A recipe's file, after those that it `extends`."""
    path, text = find_yaml(source, "recipe", RECIPES, beside=children[-1] if children else None)
    path = path.resolve()
    with located(source):
        tree = parse_yaml(text)
        if not isinstance(tree, dict) or path in children:
            raise InputError("a recipe is a list of `name: value` lines, and cannot extend itself.")
        parents = _read_files(str(tree.pop("extends")), (*children, path)) if "extends" in tree else []
    return [*parents, _Layer(_flatten(tree.items()), source)]


def _override_layer(fields: Overrides) -> _Layer:
    entries = fields.items() if isinstance(fields, Mapping) else fields
    layer = _Layer(_flatten((name, None if value == "null" else value) for name, value in entries))
    given = dict(layer.entries)
    if given.get("model") and given.get("backbone"):
        raise InputError("a checkpoint brings its own backbone. Give --model or --backbone, but not both.")
    return layer


def _starting_point(layers: Sequence[_Layer]) -> dict[str, str]:
    """Either `{"model": name}` or `{"backbone": name}`, whichever is stated last; or neither."""
    latest: dict[str, Any] = {}
    for layer in layers:
        given = dict(layer.entries)
        for name in ("backbone", "model"):
            if name in given:
                latest.pop(name, None)
                latest[name] = given[name]
    named = [(name, str(value)) for name, value in latest.items() if value]
    return dict(named[-1:])


def _stated_architecture(layers: Sequence[_Layer]) -> str | None:
    names = [str(value) for layer in layers for name, value in layer.entries if name == "architecture" and value]
    return names[-1] if names else None


def _choose_architecture(files: list[_Layer], overrides: list[_Layer]) -> str:
    """A checkpoint to fine-tune brings its own."""
    asked = _stated_architecture(overrides)
    model = _starting_point(files + overrides).get("model")
    saved = saved_model_type(model) if model else None
    if saved not in ARCHITECTURES:
        return asked or _stated_architecture(files) or Recipe.architecture
    if asked and asked != saved:
        raise InputError(f"{model} is a {saved} model, not {asked}. Leave out --architecture, or give --model null.")
    return str(saved)


def _apply_with_sections(files: list[_Layer], architecture: str) -> list[_Layer]:
    """Split each file into its general fields and its `with` sections for this architecture and its base classes.

    A `with` section overrules the fields of any file that was written for another architecture. A file that was
    written for this one overrules all that it extends.
    """
    lineage = ARCHITECTURES[architecture].__mro__ if architecture in ARCHITECTURES else ()
    prefixes = [f"with.{name}." for base in reversed(lineage) for name, model in ARCHITECTURES.items() if model is base]
    layers: list[_Layer] = []
    waiting: list[_Layer] = []  # `with` sections, which go after the general fields that they overrule
    for count, file in enumerate(files, start=1):
        if _stated_architecture(files[:count]) == architecture:
            layers += waiting
            waiting = []
        general = [(name, value) for name, value in file.entries if name.partition(".")[0] != "with"]
        layers.append(_Layer(general, file.file))
        for prefix in prefixes:
            special = [(name.removeprefix(prefix), value) for name, value in file.entries if name.startswith(prefix)]
            waiting.append(_Layer(special, file.file))
    return layers + waiting


def _is_for_another_model(name: str, schema: Schema) -> bool:
    if name.startswith(TEXT_CONFIG) and not schema.has_text_config:
        return True
    return any(Schema(architecture).find(name) for architecture in ARCHITECTURES)


def _resolve_layer(layer: _Layer, schema: Schema, left_out: list[str]) -> dict[str, Any]:
    """A layer's checked values by their full names. Fields of a file that only other models have go in `left_out`."""
    values: dict[str, Any] = {}
    for name, value in layer.entries:
        with located(layer.file or f"--{name}"):
            if _SECTION.fullmatch(name) and value is None:
                values[name] = None
                continue
            full_name = schema.find(name)
            if full_name is None:
                if not (layer.file and _is_for_another_model(name, schema)):
                    raise schema.unknown_field_error(name)
                left_out.append(name.rpartition(".")[2])
                continue
            if not layer.file and isinstance(value, str) and not schema.takes_text(full_name):
                value = parse_yaml(value)
            value = schema.validate(full_name, value)
            if full_name not in values:
                values[full_name] = value
            elif schema.takes_list(full_name):
                values[full_name] = _as_list(values[full_name]) + _as_list(value)
            else:
                raise InputError(f"{full_name} is given twice, and takes one value. Keep one.")
    return values


def _as_list(value: list[str] | str | None) -> list[str]:
    return [value] if isinstance(value, str) else value or []


def _merge(layers: list[_Layer], schema: Schema) -> dict[str, _Stated]:
    stated: dict[str, _Stated] = {}
    left_out: list[str] = []
    for level, layer in enumerate(layers):
        for name, value in _resolve_layer(layer, schema, left_out).items():
            if value is None:  # it clears a field, or a whole section
                stated = {other: each for other, each in stated.items() if not f"{other}.".startswith(f"{name}.")}
            else:
                stated[name] = _Stated(value, level, in_file=layer.file is not None)
    if left_out:
        logger.info(f"Left out, as this model has no such fields: {', '.join(dict.fromkeys(left_out))}.")
    return stated


def _drop_superseded(stated: dict[str, _Stated]) -> None:
    for name, others in _SUPERSEDES.items():
        for other in others:
            if name in stated and other in stated and stated[other].level < stated[name].level:
                del stated[other]


def _drop_unused(stated: dict[str, _Stated]) -> None:
    """Leave out what the starting point makes pointless, so that it is neither downloaded nor put on the card."""
    unused = []
    if "model" in stated:
        # A checkpoint brings its own backbone, shape and processor.
        unused.append("backbone")
        inherited = [name for name, each in stated.items() if each.in_file and each.level < stated["model"].level]
        unused += [name for name in inherited if name.startswith(("config.", "processor.", "trim_vocabulary"))]
    elif "backbone" in stated and (widths := [name for name in _T5_WIDTHS if name in stated]):
        for name in widths:
            if not stated[name].in_file:
                raise InputError(f"{name}: a pretrained backbone has its own. Leave it out, or give --backbone null.")
        # The file describes a T5 to train from scratch.
        unused += [name for name in _T5_SIZES if name in stated and stated[name].in_file]
    if "processor.token_vectors" in stated:
        unused.append("word_vectors")
    for name in unused:
        stated.pop(name, None)


def _check_combination(recipe: Recipe) -> None:
    metric = recipe.training.get("metric_for_best_model", "f1").removeprefix("eval_")
    metrics = [*SCORE_NAMES, "loss"]
    names = [data_set.name for data_set in recipe.mixture]
    if names and (recipe.data or recipe.scenes or recipe.images):
        raise InputError(
            "with several data sets, each has its own data, scenes and images. Give them under `data_sets` in a "
            "recipe file, as docs/training.md shows."
        )
    name, _, own_metric = metric.rpartition("/")
    if name in names and own_metric != "loss":
        metric = own_metric
    if metric not in metrics and not (recipe.open_ended and metric in OPEN_ENDED):
        raise InputError(
            f"metric_for_best_model is {metric!r}. Give one of: {', '.join(metrics)}; "
            f"or, with open_ended, one of: {', '.join(OPEN_ENDED)}."
            + (f" For one data set's score, write {names[0]}/f1." if names else "")
        )
    if not recipe.lora_rank and (recipe.lora_alpha or recipe.lora_dropout or recipe.lora_target_modules):
        raise InputError("LoRA's settings do nothing without lora_rank. Give it, as in --lora_rank 16.")
    if recipe.objective != "answering" and not (recipe.is_generative and recipe.objective in OBJECTIVES):
        raise InputError(
            f"objective is {recipe.objective!r}. Give answering; or, for a generative model, {' or '.join(OBJECTIVES)}."
        )
    has_vectors = recipe.word_vectors or recipe.processor.get("token_vectors")
    if recipe.backbone and has_vectors and not recipe.is_generative:
        raise InputError(
            f"{recipe.architecture} reads words with a backbone or with vectors, but not both. Give --backbone null, "
            "or leave out the vectors."
        )
