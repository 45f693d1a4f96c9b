"""Running one check, and what comes of it."""

import traceback
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

PASSED, FAILED, SKIPPED = "passed", "FAILED", "skipped"
_NEEDED = ("", "viconsformer", "torch", "transformers", "accelerate")  # a module that these lack is a fault


class CheckFailedError(Exception):
    """A check ran to its end, and found something wrong."""


class CannotCheckError(Exception):
    """This machine lacks something that a check needs."""


class Result(NamedTuple):
    """What a check found, with the figures or the traceback in `detail`."""

    name: str
    outcome: str
    detail: str
    seconds: float

    def __str__(self) -> str:
        return f"{self.name:11} {self.outcome:8}{self.seconds:4.0f} s  {self.detail}"


def expect(holds: bool, finding: str) -> str:
    """Return `finding` if a condition `holds`, and otherwise fail the check with it."""
    if not holds:
        raise CheckFailedError(finding)
    return finding


def run_check(name: str, check: Callable[[], str]) -> Result:
    """Run `check`, which returns what it found. No error of its own stops the checks that follow."""
    start = perf_counter()
    try:
        outcome, detail = PASSED, check()
    except CheckFailedError as error:
        outcome, detail = FAILED, str(error)
    except CannotCheckError as error:
        outcome, detail = SKIPPED, str(error)
    except ModuleNotFoundError as error:
        is_optional = (error.name or "").partition(".")[0] not in _NEEDED
        outcome, detail = (SKIPPED, f"it needs {error.name}") if is_optional else (FAILED, traceback.format_exc())
    except Exception:
        outcome, detail = FAILED, traceback.format_exc()
    return Result(name, outcome, detail.strip(), perf_counter() - start)
