"""Answer the questions of a data set, and write the answers to a file."""

import shutil
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..core.messages import say
from ..data.predictions import check_suffix, read_predictions, write_predictions
from .shared import (
    add_model_arguments,
    add_question_arguments,
    answering_options,
    load_model,
    positive,
    questions_by_source,
)


def add_arguments(parser: ArgumentParser) -> None:
    add_question_arguments(parser)
    parser.add_argument("--output", required=True, type=Path, metavar="FILE", help="answers.json or answers.csv")
    parser.add_argument("--scenes", nargs="+", default=[], metavar="FILE", help="scenes files or feature stores")
    parser.add_argument("--images", metavar="DIR", help="a folder or zip file of pictures, for what --scenes lacks")
    add_model_arguments(parser)
    parser.add_argument("--batch_size", type=positive, default=32)


def _check_output(path: Path) -> None:
    """Only earlier answers may be replaced, never a file of questions that was named by mistake."""
    check_suffix(path)
    if path.exists() and path.stat().st_size:
        try:
            read_predictions(path)
            replaceable = path.suffix.lower() == ".json" or path.read_bytes().startswith(b"ID,Answer\n")
        except InputError:
            replaceable = False
        if not replaceable:
            raise InputError(f"{path}: this file exists, and does not hold answers. Give another --output.")


def run(arguments: Namespace) -> None:
    _check_output(arguments.output)
    if not (arguments.scenes or arguments.images):
        raise InputError("the questions need their pictures. Give --images, --scenes or both.")
    sources = questions_by_source(arguments)
    questions = [question for part in sources.values() for question in part]

    from ..data.scenes import load_scenes
    from ..models.answering import answer_data_set
    from ..models.checkpoints import place_for_answering
    from ..models.devices import process_state
    from ..processing.checks import check_data

    model, processor = load_model(arguments)
    options = answering_options(arguments, model)
    # It lasts until the answers are written, so that a stopped run resumes.
    spare_store = arguments.output.with_name(f".{arguments.output.name}.scenes")
    if arguments.images:
        from ..data.extraction import scenes_with_pictures

        scenes = scenes_with_pictures(questions, arguments.scenes, arguments.images, processor.scene_needs, spare_store)
    else:
        scenes = load_scenes(*arguments.scenes)
    for source, part in sources.items():
        check_data(source, part, scenes, processor)
    state = process_state()
    place_for_answering(model, state.device, arguments.precision)
    answers = answer_data_set(model, processor, questions, scenes, arguments.batch_size, **options)
    if state.is_main_process:
        write_predictions(
            arguments.output, {each.id: answer.text for each, answer in zip(questions, answers, strict=True)}
        )
        if arguments.images:
            shutil.rmtree(spare_store, ignore_errors=True)
        say(f"Wrote {len(answers)} answers to {arguments.output}")
    state.destroy_process_group()
