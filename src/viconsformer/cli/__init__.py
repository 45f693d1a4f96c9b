"""The command line. Each command imports its heavy libraries only when it runs."""

import argparse
import gc
import io
import sys
import warnings
from collections.abc import Sequence

from .. import __version__
from ..core.errors import InputCutWarning, InputError
from ..utils.escaping import terminal_text
from . import (
    ask,
    benchmark,
    check,
    compare,
    demo,
    explain,
    export,
    extract,
    import_features,
    predict,
    push,
    read,
    report,
    score,
    selftest,
    train,
)
from .memory import is_out_of_memory, out_of_memory_message
from .options import StrictParser

_OBJECTS_BETWEEN_COLLECTIONS = 100_000  # importing torch makes very many, and nearly all of them last
_COMMANDS = {
    "ask": ask,
    "read": read,
    "explain": explain,
    "demo": demo,
    "check": check,
    "train": train,
    "predict": predict,
    "score": score,
    "report": report,
    "push": push,
    "extract": extract,
    "import": import_features,
    "export": export,
    "compare": compare,
    "benchmark": benchmark,
    "selftest": selftest,
}


def _parser() -> argparse.ArgumentParser:
    parser = StrictParser(prog="viconsformer", description="Answer Vietnamese questions about pictures.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", required=True)
    for name, command in _COMMANDS.items():
        command.add_arguments(commands.add_parser(name, help=command.__doc__, description=command.__doc__))
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command.

    Args:
        argv: its words; by default, those of the command line.

    Returns:
        The exit status: 0 for success, 1 for a fault that the user can mend, and 130 after Ctrl-C.
    """
    if argv is None:  # the process is ours
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # Windows pipes cannot hold Vietnamese
    parser = _parser()
    arguments, unknown = parser.parse_known_args(argv)
    arguments.overrides = unknown
    if arguments.overrides and arguments.command not in ("train", "compare"):
        parser.error(f"unrecognized arguments: {' '.join(arguments.overrides)}")
    try:
        with warnings.catch_warnings():
            if arguments.command in ("train", "compare", "predict"):
                warnings.simplefilter("ignore", InputCutWarning)  # they give the totals before they start
            _COMMANDS[arguments.command].run(arguments)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        message = _describe(error, arguments)
        if message is None:
            raise
        print(terminal_text(f"error: {message}"), file=sys.stderr)
        return 1
    return 0


def _describe(error: Exception, arguments: argparse.Namespace) -> str | None:
    """The message for a fault that the user can mend. Any other is a bug, and keeps its traceback."""
    if is_out_of_memory(error):
        return out_of_memory_message(arguments)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error) if isinstance(error, InputError | OSError) else None
