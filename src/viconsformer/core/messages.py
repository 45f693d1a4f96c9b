"""Telling the user what a long job is doing."""

import os
import sys

from .escaping import terminal_text


def say(message: str) -> None:
    """Print to standard error, once for each machine under `accelerate launch`."""
    if int(os.environ.get("LOCAL_RANK", 0)) <= 0:
        print(terminal_text(message), file=sys.stderr, flush=True)
