"""Real book covers, varied and asked about in new words."""

import re
from collections import defaultdict
from pathlib import Path
from random import Random

from asked_picture import AskedPicture, ask_for
from dev_sets import HeldOut
from lacking import lacking_fields
from misreading import misread
from variations import Variations

from viconsformer import Scene, load_scenes
from viconsformer.data.augmentation import Augmentation
from viconsformer.data.readers.questions import read_questions
from viconsformer.data.synthetic import Asked, Corpus, make_up

_VARIATION = Augmentation(
    swap_answers=0.55, swap_words=0.05, change_case=0.15, drop_lines=0.1, add_lines=0.5, move_boxes=0.2
)
_CREDITS = ("author", "publisher", "translator")
_NEVER_ON_A_COVER = ("phone", "address", "hours", "count", "off_topic", "off_topic")
_LENDERS = 2000
_QUESTIONS_EACH = 4
_TEMPLATE_SHARE = 0.15
# The covers have no label for translators, so a rule finds them.
_TRANSLATOR = re.compile(
    r"(?:người dịch|dịch giả|biên dịch|chuyển ngữ)\s*:\s*(.+)|((?:\S+ ){1,8}?)(?:- )?\(?(?:biên )?dịch\)?",
    re.IGNORECASE,
)
_TRANSLATOR_LINES = (*4 * ["{} dịch"], "{} (dịch)", "{} - dịch", "{} biên dịch", "Người dịch: {}", "Dịch giả: {}")
_NEW_TRANSLATOR_SHARE = 0.3
_MAY_LACK = ("translator", "publisher", "year", "only_price")


def _translator(scene: Scene) -> str | None:
    found = [match for text in scene.texts if (match := _TRANSLATOR.fullmatch(text))]
    name = (found[0][1] or found[0][2]).strip() if len(found) == 1 else ""
    return name if name[:1].isupper() and name.lower() not in ("người", "biên", "bản") else None


def _without(scene: Scene, answer: str) -> Scene | None:
    """The cover as it would be without the lines that hold this answer."""
    kept = [index for index, text in enumerate(scene.texts) if text not in answer and answer not in text]
    rest = " ".join(scene.texts[index] for index in kept)
    if len(kept) == len(scene.texts) or " ".join(answer.split()[-2:]).lower() in rest.lower():
        return None
    return Scene([scene.texts[index] for index in kept], scene.corners[kept], width=scene.width, height=scene.height)


def _with_line(scene: Scene, text: str, rng: Random) -> Scene:
    """Add a line in a free place, as translated books have their first title and their praise."""
    height = min(rng.uniform(0.25, 0.7) * max(line.height for line in scene.lines), 1.5 * scene.aspect / len(text))
    width, boxes = 0.55 * height * len(text) / scene.aspect, scene.boxes
    for _ in range(5):
        left, top = (1 - width) * rng.choice((0.5, 0.5, rng.random())), rng.uniform(0, 1 - height)
        if not ((boxes[:, :2] < (left + width, top + height)) & (boxes[:, 2:] > (left, top))).all(axis=1).any():
            corners = [*scene.corners, [left, top, left + width, top + height]]
            return Scene([*scene.texts, text], corners, width=scene.width, height=scene.height)
    return scene


class Covers:
    """The training covers.

    Args:
        folder: with `train.json` and the covers' transcribed lines.
        held_out: titles whose covers are left out.
        corpus: lends titles, names and lines of praise.
        foreign_titles: lent as further lines.
        rng: draws what is lent.
    """

    def __init__(self, folder: Path, held_out: HeldOut, corpus: Corpus, foreign_titles: list[str], rng: Random) -> None:
        self._templates: dict[str, list[str]] = defaultdict(list)
        labelled: dict[str, dict[str, str]] = defaultdict(dict)
        for question in read_questions(folder, "train"):
            self._templates[question.type].append(question.question)
            labelled[question.image_id][question.type] = question.answers[0]
        answers = {name: fields for name, fields in labelled.items() if fields["title"] not in held_out}
        all_scenes = load_scenes(folder)
        scenes = {name: all_scenes[name] for name in answers}
        for name, fields in answers.items():
            if translator := _translator(scenes[name]):
                fields["translator"] = translator

        self._names = list(answers)
        self._lent_lines = (foreign_titles, corpus.phrases)
        lenders = [make_up("cover", rng, corpus, clutter=False) for _ in range(_LENDERS)]
        self._translators = [each.fields["translator"].text for each in lenders if "translator" in each.fields]
        self._variations = Variations(_VARIATION, scenes, answers, swapped=("title", *_CREDITS), lenders=lenders)

    def picture(self, index: int, rng: Random) -> AskedPicture:
        scene, answers = self._variations.vary(self._names[index % len(self._names)], rng)
        if rng.random() < _NEW_TRANSLATOR_SHARE and lacking_fields(scene, ["translator"]):
            name = rng.choice((str, str, str.upper))(rng.choice(self._translators))
            credited = _with_line(scene, rng.choice(_TRANSLATOR_LINES).format(name), rng)
            if credited is not scene:
                scene, answers["translator"] = credited, name
        for field in lacking_fields(scene, _MAY_LACK):
            if field not in answers and rng.random() < 0.2:
                answers[field] = ""
        for lines in self._lent_lines:
            if rng.random() < 0.35:
                recase = rng.choice((str.upper, str.upper, str))
                scene = _with_line(scene, recase(rng.choice(lines)), rng)
        lost = rng.choice(_CREDITS)
        if rng.random() < 0.25 and answers.get(lost) and (smaller := _without(scene, answers[lost])):
            scene, answers[lost] = smaller, ""
        if rng.random() < 0.1:
            answers[rng.choice(_NEVER_ON_A_COVER)] = ""

        chosen = rng.sample(list(answers), min(len(answers), _QUESTIONS_EACH))
        return misread(AskedPicture(scene, [self._ask(field, answers[field], rng) for field in chosen]), rng)

    def _ask(self, field: str, answer: str, rng: Random) -> Asked:
        if field in self._templates and rng.random() < _TEMPLATE_SHARE:
            return Asked(rng.choice(self._templates[field]), answer, field)
        return ask_for(field, answer, rng)
