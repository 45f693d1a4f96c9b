"""The answers that a synthetic picture holds."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...core.scene import Scene
from .markup import MarkedWord


class Field(NamedTuple):
    """One thing that can be asked for, such as a shop's name, and where it stands."""

    text: str  # whole words, as they stand in the picture, in reading order
    lines: tuple[int, ...]  # indices in `Scene.texts`
    words: tuple[int, ...]  # indices in `Scene.words`


def find_fields(scene: Scene, marked_lines: Sequence[Sequence[MarkedWord]]) -> dict[str, Field]:
    """Gather each field's words in the scene's own reading order.

    Args:
        scene: the picture's text.
        marked_lines: the words of each of `scene.texts`.

    Returns:
        The fields by name.
    """
    words = scene.words
    members: dict[str, list[int]] = {}
    read: Counter[int] = Counter()
    for index, word in enumerate(words):
        for name in marked_lines[word.source][read[word.source]].fields:
            members.setdefault(name, []).append(index)
        read[word.source] += 1
    return {
        name: Field(
            " ".join(words[index].text for index in indices),
            tuple(dict.fromkeys(words[index].source for index in indices)),
            tuple(indices),
        )
        for name, indices in members.items()
    }
