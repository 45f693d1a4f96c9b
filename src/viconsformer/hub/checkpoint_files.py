"""Which files of a folder make up a checkpoint. A run's other files hold its data, paths and optimizer."""

import json
import re
from pathlib import Path

from .stub import AUTO_MAP, STUB_NAME

MODEL_CONFIG = "config.json"
GENERATION_CONFIG = "generation_config.json"
PROCESSOR_CONFIG = "processor_config.json"
TOKENIZER_CONFIG = "tokenizer_config.json"
SETTINGS_FILES = (MODEL_CONFIG, GENERATION_CONFIG, PROCESSOR_CONFIG, TOKENIZER_CONFIG)

_WEIGHTS = re.compile(r"model(-\d+-of-\d+)?\.safetensors(\.index\.json)?")
_FILES_OF_ANY_TOKENIZER = {TOKENIZER_CONFIG, "tokenizer.json", "added_tokens.json", "special_tokens_map.json"}
_USUAL_VOCABULARY_FILES = {
    "bpe.codes",
    "dict.txt",
    "merges.txt",
    "sentencepiece.bpe.model",
    "spiece.model",
    "tokenizer.model",
    "vocab.json",
    "vocab.txt",
}


def is_weights_file(name: str) -> bool:
    """Tell whether a file holds a model's weights, a shard of them, or the shards' index.

    Args:
        name: the file's name.

    Returns:
        Whether it does.
    """
    return _WEIGHTS.fullmatch(name) is not None


def is_tokenizer_file(name: str) -> bool:
    """Tell whether a file is one that the usual tokenizers read, whether fast or slow.

    Args:
        name: the file's name.

    Returns:
        Whether it is.
    """
    return name in _FILES_OF_ANY_TOKENIZER or name in _USUAL_VOCABULARY_FILES


def is_our_settings(content: bytes) -> bool:
    """Tell whether this package saved a model's or a processor's config.

    Args:
        content: of the JSON file.

    Returns:
        Whether it has the fields that only our checkpoints have.
    """
    try:
        settings = json.loads(content)
    except ValueError:
        return False
    if not isinstance(settings, dict) or "format_version" not in settings:
        return False
    return settings.get("auto_map") == AUTO_MAP or "needs" in settings


def _vocabulary_files(folder: Path) -> set[str]:
    """The files that the class of the folder's tokenizer declares."""
    import transformers

    try:
        class_name = json.loads((folder / TOKENIZER_CONFIG).read_bytes())["tokenizer_class"]
        return set(getattr(transformers, class_name).vocab_files_names.values())
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return set()


def _files_named(folder: Path, vocabulary_files: set[str]) -> list[Path]:
    names = {*SETTINGS_FILES, STUB_NAME} | _FILES_OF_ANY_TOKENIZER | vocabulary_files
    return [path for path in sorted(folder.iterdir()) if path.name in names or is_weights_file(path.name)]


def list_checkpoint_files(folder: Path) -> list[Path]:
    """List what `from_pretrained` could read in a folder, for any model, processor and tokenizer.

    Args:
        folder: any folder.

    Returns:
        The files, by name. The card is not among them.
    """
    return _files_named(folder, _USUAL_VOCABULARY_FILES | _vocabulary_files(folder))


def list_saved_files(folder: Path) -> list[Path]:
    """List what the model, the processor and the tokenizer in a folder have saved there.

    Args:
        folder: any folder.

    Returns:
        The files, by name. A `vocab.txt` or a `dict.txt` that this kind of tokenizer does not read is someone else's.
    """
    declared = _vocabulary_files(folder)
    has_unknown_tokenizer = not declared and (folder / TOKENIZER_CONFIG).is_file()
    return _files_named(folder, _USUAL_VOCABULARY_FILES if has_unknown_tokenizer else declared)


def list_own_checkpoint_files(folder: Path) -> list[Path]:
    """List the files of a model that this package saved.

    Args:
        folder: any folder.

    Returns:
        The files of its model and of its own kind of tokenizer; none if the folder's config is not ours.
    """
    config = folder / MODEL_CONFIG
    if not (config.is_file() and is_our_settings(config.read_bytes())):
        return []
    return _files_named(folder, _vocabulary_files(folder))
