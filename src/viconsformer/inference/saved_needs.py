"""Learning what a checkpoint reads without loading its weights."""

from pathlib import Path

from ..core.needs import SceneNeeds
from ..processing.base import VQAProcessor
from ..utils.starters import STARTERS, starter_path
from .checkpoints import load_checkpoint


def saved_needs(name: str | Path) -> SceneNeeds:
    """Read a checkpoint's input requirements from its processor's settings.

    Args:
        name: a starter, a folder or a Hub id.

    Returns:
        The parts of a scene that its model reads, and their extractors.
    """
    location = starter_path(name) if isinstance(name, str) and name in STARTERS else name
    try:
        settings, _ = VQAProcessor.get_processor_dict(str(location))
        return SceneNeeds(**settings["needs"])
    except (OSError, ValueError, KeyError, TypeError):
        # Something is wrong with it, and `load_checkpoint` has the words for each such fault.
        return load_checkpoint(name)[1].scene_needs
