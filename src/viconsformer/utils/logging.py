"""Notices about what a long job is doing.

They go to standard error through the `viconsformer` logger. To silence them, call
`logging.getLogger("viconsformer").setLevel(logging.WARNING)`.
"""

import logging
import sys

from .escaping import terminal_text
from .ranks import local_rank


class _TerminalHandler(logging.Handler):
    """Prints once for each machine, and spells out any control characters in users' text."""

    def emit(self, record: logging.LogRecord) -> None:
        if local_rank() == 0:
            print(terminal_text(self.format(record)), file=sys.stderr, flush=True)


_package_logger = logging.getLogger("viconsformer")
_package_logger.addHandler(_TerminalHandler())
_package_logger.propagate = False  # as in transformers, or a configured root logger would print each notice again
if _package_logger.level == logging.NOTSET:
    _package_logger.setLevel(logging.INFO)


def get_logger(name: str) -> logging.Logger:
    """Return the logger of the module with this `__name__`."""
    return logging.getLogger(name)
