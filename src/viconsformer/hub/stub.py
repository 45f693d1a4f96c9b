"""What someone who loads a checkpoint without this package is told."""

from pathlib import Path

from ..utils.files import write_text
from .cards import INSTALL

STUB_NAME = "needs_viconsformer.py"
# transformers uses a registered class where there is one, and turns to this file only where there is none.
AUTO_MAP = {"AutoConfig": "needs_viconsformer.Config"}
_STUB = f"""raise ImportError(
    "This checkpoint needs the viconsformer package: {INSTALL}. "
    "Then put `import viconsformer.models` before loading it."
)
"""


def write_stub(folder: Path) -> None:
    """Write the file that `AUTO_MAP` names.

    Args:
        folder: a checkpoint's.
    """
    write_text(folder / STUB_NAME, _STUB)
