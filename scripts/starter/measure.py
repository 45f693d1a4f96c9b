"""Measure a starter's EM and how it declines on real photos, and optionally calibrate its scores on them.

python scripts/starter/measure.py MODEL COVER_PHOTOS STREET_PHOTOS --store DIR [--also FILE ...] [--save_calibrated DIR]

Each set is a folder with questions.json and images/. A photo is taken to lack a field if nobody asks about it there.
Such a field is asked for in a wording from another photo.
"""

from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from random import Random
from statistics import mean

from viconsformer import answer
from viconsformer.data.gathering import scenes_with_pictures
from viconsformer.data.readers.questions import read_questions
from viconsformer.inference.calibration import UNCALIBRATED, fit_calibration
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.metrics.scores import question_scores

# Only the covers are labelled in full, so a street photo is asked for nothing but a book's fields.
MAY_LACK = (("author", "publisher", "translator", "phone"), ("author", "publisher", "translator"))

parser = ArgumentParser(description=__doc__)
parser.add_argument("model")
parser.add_argument("sets", nargs=2, type=Path)
parser.add_argument("--store", type=Path, required=True, help="where the photos' scenes are kept")
parser.add_argument("--also", nargs="+", type=Path, default=[], help="more question files, of which only EM is given")
parser.add_argument("--save_calibrated", type=Path)
parser.add_argument("--min_score", type=float, default=0.0, help="the default to save")
parser.add_argument("--min_decline_chance", type=float, default=0.0, help="the default to save")
arguments = parser.parse_args()

model, processor = load_checkpoint(arguments.model)


def scenes_of(questions, folder):
    store = arguments.store / folder.name
    return scenes_with_pictures(questions, [], folder / "images", processor.scene_needs, store).scenes


sets = [read_questions(folder / "questions.json") for folder in arguments.sets]
wordings, rng = defaultdict(list), Random(0)
for question in sets[0] + sets[1]:
    wordings[question.type].append(question.question)
held, lacking = [], []  # (question, scene, references or field)
for folder, questions, fields in zip(arguments.sets, sets, MAY_LACK, strict=True):
    scenes = scenes_of(questions, folder)
    asked = defaultdict(set)
    for question in questions:
        held.append((question.question, scenes.find(question.image_id, question.file_name), question.answers))
        asked[question.image_id, question.file_name].add(question.type)
    for picture, types in asked.items():
        absent = [field for field in fields if field not in types]
        lacking += [(rng.choice(wordings[field]), scenes.find(*picture), f"{folder.name} {field}") for field in absent]


def ask(examples, **options):
    return answer(
        model, processor, [example[0] for example in examples], [example[1] for example in examples], **options
    )


def right(answers, examples=held):
    scores = question_scores([each.text for each in answers], [example[2] for example in examples], "fair", "best")
    return [match == 1 for match, _ in scores]


if arguments.save_calibrated:
    model.config.calibration, model.config.min_decline_chance = list(UNCALIBRATED), arguments.min_decline_chance
    answers = ask(held, min_score=0)
    given = [(each.score, match) for each, match in zip(answers, right(answers), strict=True) if each.text]
    model.config.calibration, model.config.min_score = fit_calibration(*zip(*given, strict=True)), arguments.min_score
    model.save_pretrained(arguments.save_calibrated)
    processor.save_pretrained(arguments.save_calibrated)

for path in [folder / "questions.json" for folder in arguments.sets] + arguments.also:
    questions = read_questions(path)
    scenes = scenes_of(questions, path.parent)
    examples = [(each.question, scenes.find(*each.picture), each.answers) for each in questions]
    print(f"{path.parent.name}: EM {mean(right(ask(examples), examples)):.1%} of {len(examples)} questions")

answers, in_vain = ask(held), ask(lacking)
print(f"Declined {mean(not each.text for each in answers):.1%} of {len(held)} questions that have an answer")
print(f"Declined {mean(not each.text for each in in_vain):.1%} of {len(lacking)} questions that have none")
for field in sorted({example[2] for example in lacking}):
    declined = [not each.text for each, example in zip(in_vain, lacking, strict=True) if example[2] == field]
    print(f"  {field}: {sum(declined)} of {len(declined)}")
for low, high in ((0, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 1)):
    band = [
        match for each, match in zip(answers, right(answers), strict=True) if each.text and low < each.score <= high
    ]
    print(f"Scores from {low} to {high}: {sum(band)} of {len(band)} answers are right")
