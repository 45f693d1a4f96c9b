"""Changing training examples at random, so that a small data set cannot be learnt by heart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from random import Random
from typing import NamedTuple

import numpy as np

from ..core.alignment import align
from ..core.pages import index_of_page_with
from ..core.picture_names import Picture
from ..core.question import Question
from ..core.scene import Scene
from ..core.scene_set import SceneSet
from ..core.text import normalize, split_words


@dataclass(frozen=True)
class Augmentation:
    """Each is a probability, except `move_boxes`. Text changes alike in the scene and in the answer."""

    swap_answers: float = 0.0  # an answer in the picture becomes another training answer of its type
    swap_words: float = 0.0  # a word of the picture becomes any other
    change_case: float = 0.0  # an answer in the picture changes to or from capitals
    drop_lines: float = 0.0  # a line that answers nothing goes
    add_lines: float = 0.0  # another picture lends a line that answers nothing, where there is room
    move_boxes: float = 0.0  # how far the picture is stretched and shifted; each box also moves a little

    def __bool__(self) -> bool:
        return any(astuple(self))


class _Field(NamedTuple):
    """An answer that stands in the picture word for word."""

    type: str
    positions: list[int]  # in `Scene.words`


class _Annotation(NamedTuple):
    """What the training questions say about one page's words."""

    fields: dict[str, _Field]  # by answer
    fixed: set[int]  # words that a question names, or that an answer uses in another way
    spare_lines: list[int]


def _in_case_of(model: str, word: str) -> str:
    return word.upper() if model.isupper() else word.capitalize() if model[0].isupper() else word.lower()


def _moved(points: np.ndarray, amount: float, rng: Random) -> np.ndarray:
    """Move (boxes, points, 2) together, then change each box's size and place by a little."""
    noise = np.random.default_rng(rng.getrandbits(32))
    centres = points.mean(axis=1, keepdims=True)
    offsets = (points - centres) * (1 + 0.4 * amount * noise.uniform(-1, 1, centres.shape))
    centres = centres + 0.3 * amount * np.abs(offsets).max(axis=1, keepdims=True) * noise.uniform(-1, 1, centres.shape)
    points = centres + offsets
    low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
    scale = np.minimum(1 + amount * noise.uniform(-1, 1, 2), 1 / np.maximum(high - low, 1e-6))
    half = scale * (high - low) / 2
    middle = np.minimum(np.maximum((low + high) / 2 + 0.3 * amount * noise.uniform(-1, 1, 2), half), 1 - half)
    return np.asarray((points - (low + high) / 2) * scale + middle)


def _overlaps_any(box: np.ndarray, boxes: np.ndarray) -> bool:
    """For the corners of one box (points, 2) and of several (boxes, points, 2)."""
    overlaps_by_axis = (boxes.min(axis=1) < box.max(axis=0)) & (boxes.max(axis=1) > box.min(axis=0))
    return bool(overlaps_by_axis.all(axis=1).any())


def _questions_by_page(
    questions: Sequence[Question], scenes: SceneSet
) -> Iterator[tuple[tuple[Picture, int], Scene, list[Question]]]:
    """Each page that answers a question: its picture and index, its scene, and those questions."""
    by_picture = defaultdict(list)
    for question in questions:
        by_picture[question.picture].append(question)
    for picture, asked in by_picture.items():
        document, by_page = scenes.find(*picture), defaultdict(list)
        for question in asked:
            by_page[index_of_page_with(question.answers[0], document)].append(question)
        for index, answered_here in by_page.items():
            yield (picture, index), document.pages[index], answered_here


class Augmenter:
    """Makes random variants of training examples. Of a document, it takes the page that holds the answer.

    Args:
        settings: how often each change is made.
        questions: the training split alone, since all borrowed words and lines come from these.
        scenes: their pictures' text.
    """

    def __init__(self, settings: Augmentation, questions: Sequence[Question], scenes: SceneSet) -> None:
        self.settings, self.scenes = settings, scenes
        self.pages: dict[tuple[Picture, int], _Annotation] = {}  # by the picture and the page's index
        self.answers: dict[tuple[str, int], list[list[str]]] = defaultdict(list)  # by type and length
        self.spare_lines: list[tuple[str, np.ndarray | None]] = []  # each with its upright corners, if it has a box
        words: Counter[str] = Counter()
        for key, scene, asked in _questions_by_page(questions, scenes):
            picture = self.pages[key] = self._annotate(scene, asked)
            words.update(word.text for word in scene.words)
            for field in picture.fields.values():
                self.answers[field.type, len(field.positions)].append([scene.words[at].text for at in field.positions])
            spare = (scene.lines[index] for index in picture.spare_lines)
            upright_corners = scene.orientation.to_upright(scene.corners)
            self.spare_lines += [
                (line.text, upright_corners[line.words[0].source] if scene.has_boxes else None)
                for line in spare
                if len({word.source for word in line.words}) == 1
            ]
        self.words = sorted(words)

    @staticmethod
    def _annotate(scene: Scene, questions: list[Question]) -> _Annotation:
        spellings = [normalize(word.text) for word in scene.words]
        fields: dict[str, _Field] = {}
        used: set[int] = set()
        fixed: set[int] = set()
        for answer, kind in {question.answers[0]: question.type for question in questions}.items():
            positions = align([normalize(word) for word in split_words(answer)], spellings)
            if positions and -1 not in positions and len(set(positions) - used) == len(positions):
                fields[answer] = _Field(kind, positions)
            else:
                fixed.update(positions)
            used.update(positions)
        busy = {scene.words[position].line for position in used - {-1}}
        return _Annotation(fields, fixed, [index for index in range(len(scene.lines)) if index not in busy])

    def __call__(self, question: Question, rng: Random) -> tuple[Scene, str]:
        """Return a changed scene and answer for one of the training questions, drawing from `rng`."""
        document, answer = self.scenes.find(*question.picture), question.answers[0]
        page_index = index_of_page_with(answer, document)
        scene = document.pages[page_index]
        if scene.words:
            picture = self.pages[question.picture, page_index]
            named = self._named_in(question.question, scene)
            words = self._rewritten(scene, picture, picture.fixed | named, rng)
            if answer in picture.fields:
                answer = " ".join(words[position] for position in picture.fields[answer].positions)
            scene = self._laid_out(scene, words, set(picture.spare_lines) - {scene.words[at].line for at in named}, rng)
        return scene, answer

    @staticmethod
    def _named_in(question: str, scene: Scene) -> set[int]:
        asked = set(normalize(question).rstrip("?").split())
        return {position for position, word in enumerate(scene.words) if word.text.lower() in asked}

    @staticmethod
    def _is_free(field: _Field, picture: _Annotation, fixed: set[int]) -> bool:
        """Whether swapping it leaves the questions true. One that quotes it would then ask about nothing."""
        named_words = len(fixed.intersection(field.positions))
        return picture.fixed.isdisjoint(field.positions) and 2 * named_words <= len(field.positions)

    def _rewritten(self, scene: Scene, picture: _Annotation, fixed: set[int], rng: Random) -> list[str]:
        words = [word.text for word in scene.words]
        for field in picture.fields.values():
            if field.type and rng.random() < self.settings.swap_answers and self._is_free(field, picture, fixed):
                # The start of one answer and the end of another make one that the model has not seen.
                head, tail = rng.choices(self.answers[field.type, len(field.positions)], k=2)
                cut = rng.randrange(len(head))
                for position, word in zip(field.positions, head[:cut] + tail[cut:], strict=True):
                    words[position] = _in_case_of(words[position], word)
            if rng.random() < self.settings.change_case:
                change = str.capitalize if words[field.positions[0]].isupper() else str.upper
                for position in field.positions:
                    words[position] = change(words[position])
        for position, word in enumerate(words):
            if rng.random() < self.settings.swap_words and position not in fixed:
                words[position] = _in_case_of(word, rng.choice(self.words))
        return words

    def _laid_out(self, scene: Scene, words: list[str], spare_lines: set[int], rng: Random) -> Scene:
        dropped = {line for line in sorted(spare_lines) if rng.random() < self.settings.drop_lines}
        entries: dict[int, list[str]] = defaultdict(list)
        line_of = {}
        for word, text in zip(scene.words, words, strict=True):
            if word.line not in dropped:
                entries[word.source].append(text)
                line_of[word.source] = word.line
        kept, texts = list(entries), [" ".join(entry) for entry in entries.values()]
        corners, line_ids = scene.corners[kept], list(line_of.values())
        # A lent line would have no features.
        while self.spare_lines and scene.features is None and rng.random() < min(self.settings.add_lines, 0.9):
            text, lent = rng.choice(self.spare_lines)
            lent = None if lent is None else scene.orientation.to_shown(lent)
            if not scene.has_boxes:
                # The order is all that places a line, so it goes before the others or after them.
                position = rng.choice([0, len(texts)])
                texts.insert(position, text)
                line_ids.insert(position, -len(texts))
            elif lent is not None and not _overlaps_any(lent, corners):
                texts.append(text)
                line_ids.append(-len(texts))
                corners = np.concatenate([corners, lent[None]])
        if self.settings.move_boxes and texts and scene.has_boxes:
            corners = _moved(corners, self.settings.move_boxes, rng)
        boxes = corners if scene.has_boxes else None
        features = None if scene.features is None else scene.features[kept]
        return scene.replace(texts=texts, boxes=boxes, line_ids=line_ids, features=features, scores=None)
