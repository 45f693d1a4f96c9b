"""Measure a starter on the dev sets: its EM, how often it declines, and how often its sure answers are right.

python scripts/starter/measure.py MODEL DATA [--answers FILE]

DATA is what read_photos.py wrote.
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from viconsformer import load_scenes
from viconsformer.core.answer import Answer
from viconsformer.core.question import Question
from viconsformer.data.readers.questions import read_questions
from viconsformer.devices import best_device
from viconsformer.inference.answering import answer_data_set
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.training.evaluation import are_right
from viconsformer.utils.files import write_json

SURE = 0.7


def print_scores(answers: Sequence[Answer], questions: Sequence[Question]) -> None:
    results = list(zip(answers, are_right(answers, questions), strict=True))
    by_type = defaultdict(list)
    for question, result in zip(questions, results, strict=True):
        by_type[question.type].append(result)
    print(f"{'':24}{'Questions':>10}{'EM':>7}{'Declined':>10}")
    for name, rows in by_type.items():
        exact_match = 100 * mean(is_right for _, is_right in rows)
        declined = 100 * mean(not answer.text for answer, _ in rows)
        print(f"{name:24}{len(rows):10}{exact_match:7.1f}{declined:10.1f}")
    for low, high in ((0, 0.3), (0.3, 0.5), (0.5, SURE), (SURE, 1)):
        band = [is_right for answer, is_right in results if answer.text and low < answer.score <= high]
        print(f"Scores from {low} to {high}: {sum(band)} of {len(band)} answers are right")


def main(command_line: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("data", type=Path)
    parser.add_argument("--answers", type=Path, help="a JSON file to write each question's answer and score to")
    arguments = parser.parse_args(command_line)

    model, processor = load_checkpoint(arguments.model)
    model.to(best_device())
    questions = read_questions(arguments.data / "dev", "dev")
    answers = answer_data_set(model, processor, questions, load_scenes(arguments.data / "dev"))
    print_scores(answers, questions)
    if arguments.answers:
        rows = zip(questions, answers, are_right(answers, questions), strict=True)
        records = [
            question._asdict() | {"answer": answer.text, "score": answer.score, "is_right": is_right}
            for question, answer, is_right in rows
        ]
        write_json(arguments.answers, records)


if __name__ == "__main__":
    main()
