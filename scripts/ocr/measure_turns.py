"""Measure a checkpoint's EM on question files' pictures: upright, turned, and mirrored."""

import argparse
from pathlib import Path

from PIL import Image

from viconsformer import answer
from viconsformer.data.readers.questions import read_questions
from viconsformer.extractors.ocr import VietnameseOCR
from viconsformer.extractors.pictures import open_picture
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.training.evaluation import are_right

WAYS = {
    "upright": None,
    "90": Image.Transpose.ROTATE_90,
    "180": Image.Transpose.ROTATE_180,
    "270": Image.Transpose.ROTATE_270,
    "mirrored": Image.Transpose.FLIP_LEFT_RIGHT,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, nargs="+", help="question files, each beside an images/")
    parser.add_argument("--model", default="starter")
    parser.add_argument("--pictures", type=int, default=20, help="take the first so many of each file")
    arguments = parser.parse_args()

    asked = []  # each question with its picture's path
    for path in arguments.questions:
        questions = read_questions(path)
        names = list(dict.fromkeys(question.file_name for question in questions))[: arguments.pictures]
        asked += [(each, path.parent / "images" / each.file_name) for each in questions if each.file_name in names]
    pictures = {path: open_picture(path) for _, path in asked}
    model, processor = load_checkpoint(arguments.model)
    ocr = VietnameseOCR(threads=1)

    right = {}
    for way, change in WAYS.items():
        scenes = {path: ocr(each if change is None else each.transpose(change)) for path, each in pictures.items()}
        answers = answer(model, processor, [each.question for each, _ in asked], [scenes[path] for _, path in asked])
        right[way] = sum(are_right(answers, [each for each, _ in asked]))
        print(f"{way}: {right[way]} of {len(asked)} answers about {len(pictures)} pictures are right", flush=True)
    print(f"Turned, as a share of upright: {(right['90'] + right['180'] + right['270']) / 3 / right['upright']:.1%}")


if __name__ == "__main__":
    main()
