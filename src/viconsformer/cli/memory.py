"""What a command says when memory runs out."""

import re
from argparse import Namespace

from ..core.errors import InputError

# On a CPU, torch, onnxruntime and OpenCV report it as errors of their own, which only their words tell apart.
_FAILED_ALLOCATION = re.compile(
    r"can't allocate memory|Cannot allocate memory|not enough memory|out of memory|bad_alloc|bad allocation"
    r"|Failed to allocate|Insufficient memory|could not create a (primitive|memory)"
)
_TRAINING_ADVICE = (
    "Lower {settings}, which leaves the updates the same, and repeat the command to resume. "
    "If that is not enough, add --gradient_checkpointing, or train a smaller model."
)
# A study's runs are named after max_device_batch_size too, so lowering that would train the finished ones again.
_TRAINING_SETTINGS = {
    "train": "--max_device_batch_tokens or --max_device_batch_size",
    "compare": "--max_device_batch_tokens",
}
_ADVICE_BY_OPTION = {
    "batch_size": "lower --batch_size",
    "num_beams": "lower --num_beams",
    "precision": "give --precision fastest",
    "regions": "extract the text, --regions and --grid in separate runs",
    "tiny": "add --tiny",
}


def is_out_of_memory(error: BaseException | None) -> bool:
    """Tell whether an error, or any that caused it, is a failure to get memory on any device.

    Args:
        error: what a command raised.

    Returns:
        Whether it is.
    """
    while error is not None:
        is_from_library = not isinstance(error, InputError)  # whose message may quote the user's own text
        if isinstance(error, MemoryError) or (is_from_library and _FAILED_ALLOCATION.search(str(error))):
            return True
        error = error.__cause__
    return False


def out_of_memory_message(arguments: Namespace) -> str:
    """Name the settings of a command that lower its use of memory.

    Args:
        arguments: the command's.

    Returns:
        The message.
    """
    if settings := _TRAINING_SETTINGS.get(arguments.command):
        return f"out of memory. {_TRAINING_ADVICE.format(settings=settings)}"
    advice = [text for option, text in _ADVICE_BY_OPTION.items() if hasattr(arguments, option)]
    return f"out of memory. Close other programs, or {', or '.join(advice) or 'give it smaller files'}."
