"""Real book covers, varied and asked about in new words."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

from misreading import Asked

from viconsformer import Scene, load_scenes
from viconsformer.core.question import Question
from viconsformer.core.scene_set import SceneSet
from viconsformer.data.augmentation import Augmentation, Augmenter
from viconsformer.data.readers.questions import read_questions
from viconsformer.data.synthetic import Corpus, make_up, word_question

VARIATION = Augmentation(
    swap_answers=0.75, swap_words=0.05, change_case=0.15, drop_lines=0.1, add_lines=0.5, move_boxes=0.2
)
FIELDS = ("title", "author", "publisher", "translator")
NEVER_ON_A_COVER = ("phone", "address", "hours", "off_topic", "off_topic")
# The covers have no label for translators, so a rule finds them.
_TRANSLATOR = re.compile(
    r"(?:người dịch|dịch giả|biên dịch|chuyển ngữ)\s*:\s*(.+)|((?:\S+ ){1,8}?)(?:- )?\(?(?:biên )?dịch\)?",
    re.IGNORECASE,
)
_SIGNS_OF = {"translator": "dịch|chuyển ngữ", "publisher": "xuất bản|nxb", "author": "."}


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


def real_covers(
    folder: Path, split: str, corpus: Corpus, foreign_titles: list[str], rng: Random
) -> Iterator[tuple[Scene, list[Asked]]]:
    questions, real = read_questions(folder, split), load_scenes(folder)
    templates, labelled = defaultdict(list), defaultdict(dict)
    for question in questions:
        templates[question.type].append(question.question)
        labelled[question.image_id][question.type] = question._replace(question="")
    scenes = {name: real[name] for name in labelled}
    for name, fields in labelled.items():
        if translator := _translator(scenes[name]):
            fields["translator"] = Question("", name, "", (translator,), "translator", fields["title"].file_name)
    names, pool = list(labelled), [question for fields in labelled.values() for question in fields.values()]
    for index in range(3000):  # made-up covers lend more titles and names to swap in
        made_up = make_up("cover", rng, corpus, clutter=False)
        scenes[f"lent-{index}"] = made_up.scene
        pool += [
            Question("", f"lent-{index}", "", (made_up.fields[kind].text,), kind)
            for kind in FIELDS
            if kind in made_up.fields
        ]
    vary = Augmenter(VARIATION, pool, SceneSet(scenes))

    while True:
        fields, seed = labelled[rng.choice(names)], rng.random()
        varied = {kind: vary(question, Random(seed)) for kind, question in fields.items()}  # one seed, one cover
        scene, answers = varied["title"][0], {kind: answer for kind, (_, answer) in varied.items()}
        text = " ".join(scene.texts).lower()
        for lent in (foreign_titles, corpus.phrases):
            if rng.random() < 0.35:
                scene = _with_line(scene, rng.choice((str.upper, str.upper, str))(rng.choice(lent)), rng)
        answers |= {kind: "" for kind, sign in _SIGNS_OF.items() if kind not in answers and not re.search(sign, text)}
        lost = rng.choice(FIELDS[1:])
        if rng.random() < 0.35 and answers.get(lost) and (smaller := _without(scene, answers[lost])):
            scene, answers[lost] = smaller, ""
        if rng.random() < 0.3:
            answers[rng.choice(NEVER_ON_A_COVER)] = ""
        asked = []
        for kind, answer in rng.sample(list(answers.items()), min(len(answers), 4)):
            use_template = kind in templates and rng.random() < 0.15
            wording = rng.choice(templates[kind]) if use_template else word_question(kind, rng, bool(answer))
            asked.append((wording, answer, kind))
        yield scene, asked
