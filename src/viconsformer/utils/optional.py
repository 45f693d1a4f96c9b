"""Imports of packages that come with an extra."""

from importlib import import_module
from types import ModuleType

from ..core.errors import InputError


def require(module: str, extra: str) -> ModuleType:
    """Import an optional package.

    Args:
        module: its name.
        extra: the extra of this package that installs it, for the message if it is missing.

    Returns:
        The module.
    """
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise InputError(
            f'This needs {error.name}. In the viconsformer checkout, run: pip install ".[{extra}]"'
        ) from error
