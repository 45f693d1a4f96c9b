"""The checkpoints that come with the package."""

from pathlib import Path

from ..core.errors import InputError

DEFAULT_MODEL = "starter"
STARTERS = (DEFAULT_MODEL, "starter-pat")


def starter_path(name: str = DEFAULT_MODEL) -> Path:
    """Find one of the checkpoints that come with the package.

    Args:
        name: `starter`, which reads text, or `starter-pat`, which answers from objects.

    Returns:
        Its folder, for `from_pretrained`.

    Examples:
        >>> from viconsformer import starter_path
        >>> (starter_path() / "config.json").is_file()
        True
    """
    if name not in STARTERS:
        raise InputError(f"there is no starter named {name!r}. Give one of: {', '.join(STARTERS)}.")
    return Path(__file__).parents[1] / "checkpoints" / name
