"""The answers that a synthetic picture holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...core.scene import Scene
from .markup import MarkedWord


class Field(NamedTuple):
    """One thing that can be asked for, such as a shop's name, and where it stands.

    Args:
        text: whole words, as they stand in the picture, in reading order.
        lines: its indices in `Scene.texts`.
        words: its indices in `Scene.words`.
    """

    text: str
    lines: tuple[int, ...]
    words: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class LabelledScene:
    """A picture's text, with the answers in it.

    Args:
        kind: one of `ALL_KINDS`.
        scene: the text and its boxes.
        fields: by name. `price:3` goes with `item:3`, and `phone:nearby1` is on a neighbouring board.
        boards: their (4, 2) outlines in pixels, the subject's first.
        subject_lines: how many of `scene.texts` are the subject's; the rest is clutter.
        noun: what people call the subject, such as "nhà thuốc".
        theme: the grammar rules by which the subject was written.
    """

    kind: str
    scene: Scene
    fields: dict[str, Field]
    boards: tuple[np.ndarray, ...]
    subject_lines: int
    noun: str
    theme: Mapping[str, str]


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
    words_seen: Counter[int] = Counter()  # of each line
    for index, word in enumerate(words):
        marked_word = marked_lines[word.source][words_seen[word.source]]
        words_seen[word.source] += 1
        for name in marked_word.fields:
            members.setdefault(name, []).append(index)
    return {
        name: Field(
            text=" ".join(words[index].text for index in indices),
            lines=tuple(dict.fromkeys(words[index].source for index in indices)),
            words=tuple(indices),
        )
        for name, indices in members.items()
    }
