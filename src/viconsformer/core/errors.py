"""The error for input that the user can mend."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A fault in a file, record or setting. The command line prints it without a traceback."""


class InputCutWarning(UserWarning):
    """Part of a picture's text or regions is left out."""


@contextmanager
def collected(faults: list[InputError] | None) -> Iterator[None]:
    """Add an `InputError` raised inside to `faults` and go on. With `None`, let it through."""
    try:
        yield
    except InputError as error:
        if faults is None:
            raise
        faults.append(error)


@contextmanager
def located(place: object) -> Iterator[None]:
    """Put `place`, such as a file and a record, before the message of any `InputError` raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from error
