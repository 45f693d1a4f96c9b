"""Make the starter PAT's data. ViVQA's questions are translations, so half of them are reworded as people ask.

python scripts/starter/reword_vivqa.py VIVQA DATA
"""

import re
import sys
from pathlib import Path
from random import Random

from viconsformer.core.text import normalize, strip_accents
from viconsformer.training.recipe import load_recipe
from viconsformer.training.splits import load_questions_of
from viconsformer.utils.files import write_json

_COLOUR = ("{} màu gì", "{} có màu gì", "{} này màu gì", "{} là màu gì", "{} có màu nào", "{} trong ảnh màu gì vậy")
_ANIMAL = ("đây là con gì", "trong ảnh có con gì", "con gì đây", "con vật trong hình là con gì", "đó là con vật nào")
_THING = ("trong ảnh có gì", "đây là cái gì", "bức ảnh chụp gì", "có gì trong hình")
_PLACE = ("ảnh này chụp ở đâu", "đây là đâu", "đây là nơi nào")
_ANIMALS = re.compile("(con )?(mèo|chó|chim|ngựa( vằn)?|voi|gấu|bò|cừu|hươu cao cổ)")


def reworded(question, subjects, rng):
    text = normalize(question.question).rstrip("?. ")
    if question.type == "colour":
        # Any subject will do, or the model would learn which things have colours, not which words ask for one.
        text = rng.choice(_COLOUR).format(rng.choice(subjects))
    elif question.type == "number":
        text = rng.choice(("{}", "trong ảnh {}", "{} trong hình")).format(text.replace("bao nhiêu", "mấy"))
    elif rng.random() < 0.4:
        is_animal = _ANIMALS.fullmatch(normalize(question.answers[0]))
        text = rng.choice(_PLACE if question.type == "location" else _ANIMAL if is_animal else _THING)
    return question._replace(question=strip_accents(text) if rng.random() < 0.3 else text)


splits, rng = load_questions_of(load_recipe("vivqa-small", {"data": sys.argv[1]})), Random(0)
subjects = [each.answers[0] for each in splits["train"] if each.type == "object"]
subjects += [found[1] for each in splits["train"] if (found := re.match("màu của (.+) là gì", each.question))]
for split, questions in splits.items():
    mixed = [reworded(each, subjects, rng) if split != "test" and rng.random() < 0.5 else each for each in questions]
    write_json(Path(sys.argv[2], f"{split}.json"), [each._asdict() for each in mixed])
