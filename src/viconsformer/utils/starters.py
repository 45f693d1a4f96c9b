"""The checkpoints that come with the package."""

from pathlib import Path

from ..core.errors import InputError

DEFAULT_MODEL = "starter"
STARTERS = (DEFAULT_MODEL, "starter-pat")


def starter_path(name: str = DEFAULT_MODEL) -> Path:
    """The folder of a starter checkpoint, for `from_pretrained`."""
    if name not in STARTERS:
        raise InputError(f"there is no starter named {name!r}. Give one of: {', '.join(STARTERS)}.")
    return Path(__file__).parents[1] / "checkpoints" / name
