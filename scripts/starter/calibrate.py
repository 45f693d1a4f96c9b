"""Calibrate a starter's scores on all the dev sets together, and set when it declines. Its config changes in place.

python scripts/starter/calibrate.py MODEL DATA [--min_score S] [--min_decline_chance P]
"""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path

from measure import print_scores

from viconsformer import load_scenes
from viconsformer.data.readers.questions import read_questions
from viconsformer.inference.answering import answer_data_set
from viconsformer.inference.calibration import UNCALIBRATED, fit_calibration
from viconsformer.inference.checkpoints import load_checkpoint
from viconsformer.inference.choosing import apply_thresholds
from viconsformer.training.evaluation import are_right


def main(command_line: Sequence[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("model", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--min_score", type=float, default=0.0)
    parser.add_argument("--min_decline_chance", type=float, default=0.0)
    arguments = parser.parse_args(command_line)

    model, processor = load_checkpoint(arguments.model)
    config = model.config
    config.calibration, config.min_decline_chance = list(UNCALIBRATED), arguments.min_decline_chance
    questions = read_questions(arguments.data / "dev", "dev")
    answers = answer_data_set(model, processor, questions, load_scenes(arguments.data / "dev"), min_score=0)
    # A score is shown beside an answer, so refusals take no part in the fit.
    results = zip(answers, are_right(answers, questions), strict=True)
    scores, right = zip(*((answer.score, is_right) for answer, is_right in results if answer.text), strict=True)
    config.calibration, config.min_score = fit_calibration(scores, right), arguments.min_score
    config.save_pretrained(arguments.model)
    print_scores([apply_thresholds(answer, config) for answer in answers], questions)


if __name__ == "__main__":
    main()
