"""Answer the questions of a data set, and write the answers to a file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.errors import InputError
from ..data.readers.predictions import check_suffix, read_predictions, write_predictions
from ..utils.files import stamp
from ..utils.logging import get_logger
from .shared import (
    add_model_arguments,
    add_question_arguments,
    answering_options,
    load_model,
    positive,
    questions_by_source,
)

logger = get_logger(__name__)

_QUESTIONS_IN_A_PART = 2048  # a kill loses at most this much work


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

    from accelerate.utils import broadcast_object_list

    from ..data.progress import Progress, scenes_digest
    from ..data.readers.scenes import load_scenes
    from ..inference.answering import answer_data_set
    from ..inference.checkpoints import place_for_answering, saved_folder
    from ..inference.devices import process_state
    from ..processing.checks import check_data

    model, processor = load_model(arguments)
    options = answering_options(arguments, model)
    # It lasts until all answers are written, so that a stopped run resumes.
    scratch = arguments.output.with_name(f".{arguments.output.name}.unfinished")
    unread: list[InputError] = []
    if arguments.images:
        from ..data.extraction import scenes_with_pictures

        scenes, questions = scenes_with_pictures(
            questions, arguments.scenes, arguments.images, processor.scene_needs, scratch / "scenes", unread
        )
    else:
        scenes = load_scenes(*arguments.scenes)
    readable = set(questions)
    for source, part in sources.items():
        check_data(source, [question for question in part if question in readable], scenes, processor)
    state = process_state()
    place_for_answering(model, state.device, arguments.precision)
    settings = arguments.precision, options, stamp(saved_folder(model)), scenes_digest(scenes)
    progress = Progress(scratch, *settings)
    answers: dict[str, str] = {}
    for start in range(0, len(questions), _QUESTIONS_IN_A_PART):
        part = questions[start : start + _QUESTIONS_IN_A_PART]
        (texts,) = broadcast_object_list([progress.read(part) if state.is_main_process else None])
        if texts is None:
            if len(part) < len(questions):
                logger.info(f"Answering questions {start + 1} to {start + len(part)} of {len(questions)}")
            texts = [
                each.text for each in answer_data_set(model, processor, part, scenes, arguments.batch_size, **options)
            ]
            if state.is_main_process:
                progress.write(part, texts)
        answers |= {question.id: text for question, text in zip(part, texts, strict=True)}
    if state.is_main_process:
        if answers:
            write_predictions(arguments.output, answers)
            logger.info(f"Wrote {len(answers)} answers to {arguments.output}")
        if not unread:
            progress.remove()
    state.destroy_process_group()
    if unread:
        listed = "".join(f"\n  {fault}" for fault in unread)
        raise InputError(
            f"{len(unread)} pictures could not be read, so their questions have no answers. "
            f"Mend them and run again.{listed}"
        )
