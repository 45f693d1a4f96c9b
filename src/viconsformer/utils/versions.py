"""Versions of what the package saves."""

from ..core.errors import InputError

CHECKPOINT_FORMAT = 2
STORE_FORMAT = 1


def check_format(kind: str, found: object, newest: int) -> None:
    """Refuse a checkpoint or a store, as `kind` says, whose format is `found` and is past the `newest` known one."""
    if not isinstance(found, int) or not 1 <= found <= newest:
        raise InputError(
            f"this {kind} has format {found!r}, and this release reads up to {newest}. Upgrade viconsformer."
        )
