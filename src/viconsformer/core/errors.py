"""The error for input that the user can mend."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class InputError(ValueError):
    """A fault in a file, record or setting. The command line prints it without a traceback."""


class InputCutWarning(UserWarning):
    """Part of a picture's text or regions is left out."""


@contextmanager
def collected(faults: list[InputError] | None) -> Iterator[None]:
    """Go on past an `InputError` that is raised inside.

    Args:
        faults: the list that it is added to. With `None`, it is let through.
    """
    try:
        yield
    except InputError as error:
        if faults is None:
            raise
        faults.append(error)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Add context to any `InputError` that is raised inside.

    Args:
        place: such as a file and a record. It is put before the message.
    """
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def list_faults(faults: Sequence[InputError], most: int = 20) -> str:
    """Spell out several faults for the end of a message.

    Args:
        faults: in the order in which they are shown.
        most: how many are shown. The rest are counted.

    Returns:
        An indented line for each, with a line break before it.
    """
    lines = [str(fault) for fault in faults[:most]]
    if len(faults) > most:
        lines.append(f"and {len(faults) - most} more")
    return "".join(f"\n  {line}" for line in lines)
