"""Real training receipts as the OCR read them, varied and asked about in new words."""

import re
from collections import defaultdict
from random import Random

from asked_picture import AskedPicture, ask_for
from lacking import lacking_fields
from matching import find_figure, find_words
from photos import PhotoSet
from variations import Variations

from viconsformer import Scene
from viconsformer.core.question import Question
from viconsformer.data.augmentation import Augmentation
from viconsformer.data.synthetic import Asked, Corpus, make_up, unlisted_name

_FIELD_OF_TYPE = {"date": "purchase_date", "time": "purchase_time"}
# The receipts come from a few shops. A total is not swapped, since it is printed again in other rows.
_SWAPPED = ("seller", "address", "purchase_date", "purchase_time")
_VARIATION = Augmentation(swap_answers=0.7, change_case=0.1, move_boxes=0.15)
_LENDERS = 1000
_AMOUNT = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]\d{3})+(?![.,]?\d)")
_DIGITS = "123456789"
_SHORTEST_NAME = 4  # letters; a shorter label is a scrap of the name
_NEAR_MISSES_EACH = 2
_MAY_LACK = ("wifi", "website", "email", "fax", "hours", "table", "tax_code", "tax", "rebate", "change", "points")
# The receipts have no label for phones, so a rule finds them. Otherwise a real receipt would never have one.
_PHONE = re.compile(r"\b(?:s?đt|tel|hotline|điện thoại)\W*?(\(?[01]\d[\d .()-]{6,14}\d)(?!\S)", re.IGNORECASE)


def _with_other_amounts(scene: Scene, answers: dict[str, str], rng: Random) -> tuple[Scene, dict[str, str]]:
    """One exchange of digits for the whole receipt keeps equal amounts equal. No total can be learnt by heart."""
    exchange = str.maketrans(_DIGITS, "".join(rng.sample(_DIGITS, len(_DIGITS))))

    def changed(text: str) -> str:
        return _AMOUNT.sub(lambda amount: amount[0].translate(exchange), text)

    new_answers = {field: changed(answer) for field, answer in answers.items()}
    return scene.replace(texts=list(map(changed, scene.texts))), new_answers


def _answer_as_read(question: Question, scene: Scene) -> str | None:
    if question.type in ("date", "time", "total"):
        return find_figure(scene, question.answers)
    if len(question.answers[0]) < _SHORTEST_NAME:
        return None
    return find_words(scene, question.answers[0], min_similarity=0.7)


class Receipts:
    """The training receipts. A label that the OCR did not read is not asked for.

    Args:
        photos: with questions of the types seller, address, date, time and total.
        corpus: lends names, and dishes that were not bought.
        rng: draws what is lent.
    """

    def __init__(self, photos: PhotoSet, corpus: Corpus, rng: Random) -> None:
        self.answers: dict[str, dict[str, str]] = defaultdict(dict)
        for question in photos.questions:
            if answer := _answer_as_read(question, photos.scenes[question.file_name]):
                self.answers[question.file_name][_FIELD_OF_TYPE.get(question.type, question.type)] = answer
        for name, fields in self.answers.items():
            phones = [found[1] for line in photos.scenes[name].lines if (found := _PHONE.search(line.text))]
            if len(phones) == 1:
                fields["phone"] = phones[0]

        self._names = list(self.answers)
        self._dishes = corpus.menu_items
        lenders = (make_up("receipt", rng, corpus, clutter=False) for _ in range(_LENDERS))
        self._variations = Variations(_VARIATION, photos.scenes, self.answers, _SWAPPED, lenders)

    def picture(self, index: int, rng: Random) -> AskedPicture:
        scene, answers = self._variations.vary(self._names[index % len(self._names)], rng)
        scene, answers = _with_other_amounts(scene, answers, rng)
        asked = [ask_for(field, answer, rng) for field, answer in answers.items()]
        asked += rng.sample(self._unanswerable(scene, rng), rng.randint(1, _NEAR_MISSES_EACH))
        return AskedPicture(scene, asked)

    def _unanswerable(self, scene: Scene, rng: Random) -> list[Asked]:
        lacking = lacking_fields(scene, _MAY_LACK)
        fields = [*rng.sample(lacking, min(len(lacking), 4)), "comparison", "off_topic"]
        asked = [ask_for(field, "", rng) for field in fields]
        if dish := unlisted_name([line.text for line in scene.lines], [rng.choice(self._dishes)], rng):
            asked.append(ask_for("price", "", rng, the_item=dish.lower()))
        return asked
